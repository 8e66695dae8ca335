"""Make the manual's pictures of the live lab and of a report."""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.common import ROOT
from benchmarks.lab import LAB, chromium, served

IMAGES = ROOT / "docs/images"


def live_lab(browser):
    with served() as address:
        page = browser.new_page(viewport={"width": 1200, "height": 760}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(f"{address}#build")
        page.get_by_label("Chosen block").select_option(label="top (box)")
        page.get_by_label("x", exact=True).fill("1.45")
        page.keyboard.press("Enter")
        page.wait_for_selector(".strip .engine:has-text('falls')")
        page.wait_for_selector(".figures:has-text('none')")
        page.get_by_label("Time").fill("1")
        page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
        page.screenshot(path=IMAGES / "lab.png")


def report(browser):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.html")
        cases = ROOT / "scenarios/stack/overhangs.yaml"
        subprocess.run([*LAB, "run", cases, "--html", path], check=True, capture_output=True)
        page = browser.new_page(viewport={"width": 1200, "height": 860}, reduced_motion="reduce")
        page.goto(f"{path.as_uri()}#case/blocks-that-balance-in-pairs-topple-together")
        page.wait_for_selector("canvas", timeout=120_000)
        page.screenshot(path=IMAGES / "report.png", timeout=120_000)


if __name__ == "__main__":
    with chromium("--enable-unsafe-swiftshader") as browser:
        live_lab(browser)
        report(browser)
