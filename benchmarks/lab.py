"""Time the live lab, from an edit of a 54-block tower to the rules' verdicts on the page.

python -m benchmarks.lab
"""

import contextlib
import http.client
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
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


def by_request(address):
    connection, seconds = http.client.HTTPConnection(urlsplit(address).netloc), []
    path = f"{urlsplit(address).path}api/rules"
    *below, top = TOWER["blocks"]
    for edit in EDITS:
        moved = top | {"position": [edit, *top["position"][1:]]}
        start = time.perf_counter()
        body = json.dumps({"case": TOWER | {"blocks": [*below, moved]}})
        connection.request("POST", path, body, {"Content-Type": "application/json"})
        assert json.load(connection.getresponse())["status"] == "pass"
        seconds.append(time.perf_counter() - start)
    return seconds


def in_chromium(address):
    with chromium("--disable-3d-apis") as browser:  # With no GPU, 3D would be timed in software.
        page = browser.new_page(reduced_motion="reduce")
        page.goto(address)
        page.wait_for_selector(".caption:not(:empty)", timeout=120_000)
        page.get_by_label("Chosen block").select_option("53")
        return page.evaluate(IN_THE_PAGE, EDITS)


def compare_and_edit(way=by_request):
    """Return the median seconds of `compare --no-sim` on the tower, and of an edit."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "tower.json")).write_text(json.dumps(TOWER))
        commands = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run([*LAB, "compare", path, "--no-sim"], check=True, capture_output=True)
            commands.append(time.perf_counter() - start)
        with served(path) as address:
            return statistics.median(commands), statistics.median(way(address))


if __name__ == "__main__":
    print_machine()
    print_header("timed", "compare --no-sim", "an edit", "ratio")
    for way in (by_request, in_chromium):
        command, edit = compare_and_edit(way)
        print_row(way.__name__, f"{command:.2f} s", f"{edit * 1e3:.0f} ms", f"{command / edit:.0f}")
