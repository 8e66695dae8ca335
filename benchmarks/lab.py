"""Time the live lab, from an edit of a stack to the rules' verdicts on the page.

python -m benchmarks lab
"""

import contextlib
import http.client
import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from urllib.parse import urlsplit

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.kinds.stack.blocks import block_data
from rules.jenga import to_blocks

LAB = [sys.executable, "-m", "physics_lab"]
TOWER = {"kind": "stack", "blocks": [block_data(block) for block in to_blocks(["111"] * 18)]}
EDITS = [0.01 * n for n in range(1, 31)]  # How far the top block is slid out.

# As in a drag: each edit follows the verdicts on the last, so the engine never gets its turn.
IN_THE_PAGE = """async (edits) => {
    const strip = document.querySelector(".strip");
    const labels = [...document.querySelectorAll("label")];
    const field = labels.find((label) => label.textContent === "x").control;
    const seconds = [];
    for (const value of edits) {
        const start = performance.now();
        field.value = value;
        field.dispatchEvent(new Event("change"));
        await new Promise((answered) => {
            const watch = () => strip.ariaBusy === "false" && answered(observer.disconnect());
            const observer = new MutationObserver(watch);
            observer.observe(strip, { attributes: true });
        });
        seconds.push((performance.now() - start) / 1000);
    }
    return seconds;
}"""


@contextlib.contextmanager
def served(*paths):
    """Yield the address of a lab."""
    command = [*LAB, "serve", "--no-browser", "--port", "0", *paths]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        flags = ["--disable-background-networking", *flags]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def uneven_cartons(seed=0):
    """Interlock 48 cartons in four layers. Their heights are up to 3 mm off."""
    rng, blocks = random.Random(seed), []
    for layer in range(4):
        length, width = (200, 300) if layer % 2 else (300, 200)
        below = list(blocks)
        for x in range(length // 2, 600, length):
            for y in range(width // 2, 1200, width):
                tops = [
                    b["position"][2] + b["size"][2] / 2
                    for b in below
                    if abs(b["position"][0] - x) < (b["size"][0] + length) / 2 - 4
                    and abs(b["position"][1] - y) < (b["size"][1] + width) / 2 - 4
                ]
                height = 200 + round(rng.uniform(-3, 3), 1)
                at = [x, y, max(tops, default=0) + height / 2]
                blocks.append({"size": [length - 4, width - 4, height], "position": at, "mass": 8})
    return {"kind": "stack", "blocks": blocks}


def places(case):
    return [case["blocks"][-1]["position"][0] + edit for edit in EDITS]


def by_request(address, case=TOWER):
    connection, seconds = http.client.HTTPConnection(urlsplit(address).netloc), []
    path = f"{urlsplit(address).path}api/rules"
    *below, top = case["blocks"]
    for edit in places(case):
        moved = top | {"position": [edit, *top["position"][1:]]}
        start = time.perf_counter()
        body = json.dumps({"case": case | {"blocks": [*below, moved]}})
        connection.request("POST", path, body, {"Content-Type": "application/json"})
        assert json.load(connection.getresponse())["status"] == "pass"
        seconds.append(time.perf_counter() - start)
    return seconds


def in_chromium(address, case=TOWER):
    with chromium("--disable-3d-apis") as browser:  # With no GPU, 3D would be timed in software.
        page = browser.new_page(reduced_motion="reduce")
        page.goto(address)
        page.set_default_timeout(300_000)
        page.locator("input[type=file]").set_input_files(
            {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(case).encode()}
        )
        page.get_by_label("Chosen block").select_option(str(len(case["blocks"]) - 1))
        page.wait_for_selector(".strip .engine:has-text('PyBullet')")
        return page.evaluate(IN_THE_PAGE, places(case))


if __name__ == "__main__":
    print_machine()
    print_header("timed", "a perfect tower", "48 uneven cartons", "ratio")
    with served() as lab:
        for timed, way in (
            ("verdicts and evidence, by request", by_request),
            ("verdicts on the page", in_chromium),
        ):
            tower, cartons = (statistics.median(way(lab, c)) for c in (TOWER, uneven_cartons()))
            times = (f"{seconds * 1e3:.0f} ms" for seconds in (tower, cartons))
            print_row(timed, *times, f"{cartons / tower:.1f}")
