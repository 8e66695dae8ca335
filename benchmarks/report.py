"""The size of a report, and how quickly Chromium opens, searches and replays it.

python -m benchmarks.report

The long reports repeat a few simulated cases under different names. Each case's drawing is
compressed alone, so they are as large as those of distinct cases.
"""

import random
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

import physics_lab
from benchmarks.common import ROOT, print_header, print_machine, print_row
from benchmarks.judging import judgement
from physics_lab.show.page.building import build_report
from physics_lab.work.sweeping.source import Source

CASES, DISTINCT = 5000, 10
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def uneven_pallet(rng):
    """Six layers of 3 × 3 cartons, no two of one size or in line."""
    blocks = [
        {
            "size": [rng.randint(300, 360), rng.randint(300, 360), 200],
            "position": [400 * x + rng.randint(-15, 15), 400 * y + rng.randint(-15, 15), z],
        }
        for z in range(100, 1200, 200)
        for x in range(3)
        for y in range(3)
    ]
    return physics_lab.make_case("stack", blocks=blocks)


def repeated(cases, status):
    judged = [judgement(case, record=True) for case in cases]
    for number in range(CASES):
        result = judged[number % len(judged)]
        case = result.case.model_copy(update={"name": f"generated case {number}"})
        yield replace(result, case=case, status=status)


def reports():
    rng = random.Random(0)
    yield (
        "scenarios/",
        [judgement(case, record=True) for case in physics_lab.load(ROOT / "scenarios")],
    )
    sources = [Source(kind) for kind in ("jenga", "stack", "bubble", "match3")]
    mixed = [source.case(number) for source in sources for number in range(DISTINCT)]
    yield "all four kinds, all passing", list(repeated(mixed, "pass"))
    towers = [Source("jenga", families=("full",)).case(number) for number in range(DISTINCT)]
    yield "18-layer Jenga games, all failing", list(repeated(towers, "fail"))
    pallets = [uneven_pallet(rng) for _ in range(DISTINCT)]
    yield "54 uneven cartons, all failing", list(repeated(pallets, "fail"))


def seconds(page, action, selector):
    start = time.perf_counter()
    action()
    page.wait_for_selector(selector)
    return f"{time.perf_counter() - start:.2f} s"


def measure(browser, path, results):
    build_report(results).save(path)
    page = browser.new_page()
    opening = seconds(page, lambda: page.goto(path.as_uri()), ".cases a")
    name = results[-1].name
    searching = seconds(page, lambda: page.fill("[type=search]", name), f"a:text-is('{name}')")
    page.fill("[type=search]", "")
    showing = seconds(page, lambda: page.click(".cases a"), ".caption:not(:empty)")
    replays, drawn = page.evaluate(
        """() => { const report = JSON.parse(document.getElementById("data").textContent);
        return [report.replayed.length, report.drawings.filter(Boolean).length]; }"""
    )
    page.close()
    size = f"{path.stat().st_size / 1e6:.1f} MB"
    return f"{len(results):,}", size, f"{replays:,}", f"{drawn:,}", opening, searching, showing


def main():
    print_machine()
    print_header("Report", "Cases", "Size", "Replays", "Drawn", "Open", "Search", "Show a case")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name, results in reports():
            print_row(name, *measure(browser, Path(folder, "report.html"), results))


if __name__ == "__main__":
    main()
