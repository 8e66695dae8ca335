"""Make the manual's picture of the live lab.

python -m benchmarks.screens
"""

from benchmarks.common import ROOT
from benchmarks.lab import chromium, served

with served() as address, chromium("--enable-unsafe-swiftshader") as browser:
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
    page.screenshot(path=ROOT / "docs/images/lab.png")
