"""What the report alone tells of a pallet, in Chromium."""

import pytest

from benchmarks.judging import judgement
from physics_lab import make_case
from physics_lab.show.page.building import build_report
from tests.physics_lab.pointing import SIZES, button, field, press_at, scrolls_from, unlabelled
from tests.physics_lab.show.page.samples import drawn, names

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

# Three cartons each way. The one in the very middle carries 5, and may carry 2.
CUBE = [
    {"name": "water", "size": [400, 300, 200], "position": [x, y, z], "mass": 5}
    for z in (100, 300, 500)
    for y in (150, 450, 750)
    for x in (200, 600, 1000)
]
CUBE[13] |= {"name": "eggs", "max_load": 2}
# At 0.4 g the vase tips, since 100 / 400 is less, and the pack slides, since 0.2 is less.
BRAKED = [
    {"name": "base", "size": [1200, 800, 200], "position": [600, 400, 100], "mass": 50},
    {"name": "vase", "size": [200, 300, 800], "position": [200, 200, 600], "mass": 5},
    {"name": "foil", "size": [400, 300, 150], "position": [900, 600, 275], "mass": 5},
]
BRAKED[2]["friction"] = 0.2


@pytest.fixture(scope="module")
def pallets():
    common = {"deck": [1200, 900], "expect": {"falls": False}}
    braking = common | {"acceleration": [-0.4, 0]}
    cases = [
        make_case("stack", name="cube", blocks=CUBE, **common),
        make_case("stack", name="braked", blocks=BRAKED, friction=0.7, **braking),
        make_case("stack", name="slippery", blocks=CUBE[:13], friction=0.1, **braking),
    ]
    return build_report([judgement(case, simulate=False) for case in cases]).html


@pytest.mark.parametrize("size", SIZES)
def test_a_hidden_box_is_found_by_name_and_the_layers_come_off(visit, pallets, size):
    page = visit(pallets, webgl=False, **SIZES[size])
    field(page, "Search cases").fill("EGG")
    page.reload()
    expect(names(page)).to_have_text(["cube", "eggs"])
    names(page).last.click()
    card, screen = page.locator(".block-card"), drawn(page)
    expect(card).to_contain_text("eggsmass 5 · carries 5 · max_load 2 · overloaded")
    expect(card).to_be_in_viewport(ratio=1)
    expect(page.locator(".caption")).to_be_in_viewport(ratio=1)
    assert unlabelled(page) == []

    field(page, "Find a block").fill("water #26")
    expect(card).to_contain_text("corner (800, 600, 400)")
    field(page, "Find a block").fill("")
    field(page, "Layers shown").select_option(label="Up to layer 1")
    page.evaluate("scrollTo(0, 0)")
    box = screen.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    press_at(page, *middle)
    expect(card).to_be_hidden()
    if size == "phone":
        scrolls_from(page, *middle)


def test_a_failure_is_told_in_the_terms_of_the_case(visit, pallets):
    page = visit(pallets, webgl=False)
    row = page.get_by_role("row").filter(has_text="braked")
    for words in ("vase tips", "foil slides", "brakes at 0.4 g", "has friction 0.2, needs 0.4"):
        expect(row).to_contain_text(words)
    row.get_by_role("link").click()
    expect(button(page, "equilibrium")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".legend")).to_contain_text("centre of mass of vase")

    page.evaluate("location.hash = 'case/slippery'")
    expect(page.locator(".legend")).not_to_contain_text("plumb line")
    page.locator(".movers").get_by_role("button", name="more").first.click()
    page.locator(".movers").get_by_role("button", name="water #9", exact=True).click()
    expect(page.locator(".block-card")).to_contain_text("corner (800, 600, 0)")


def test_a_stack_prints_as_a_loading_sheet(visit, pallets):
    page = visit(pallets, "case/cube", webgl=False)
    drawn(page)
    page.emulate_media(media="print")
    expect(page.locator(".loading h2")).to_have_text([f"Layer {n} of 3: 9 blocks" for n in "123"])
    cells = ["14", "eggs", "400", "300", "200", "400 × 300 × 200", "5", "5 of 2 ✗"]
    expect(page.get_by_role("row", name="eggs").locator("> *")).to_have_text(cells)
    expect(page.locator(".screen")).to_be_hidden()
    expect(page.locator(".brief")).to_be_visible()


def test_a_ball_that_rolls_away_stays_in_the_picture(visit):
    ball = {"shape": "sphere", "radius": 0.5, "position": [0, 0, 0.5]}
    page = visit(
        build_report([judgement(make_case("stack", blocks=[ball], tilt=30))]).html, "", False
    )
    drawn(page).press("End")
    assert drawn(page).evaluate("screen => screen.poses()[0][0]") > 4
    orange = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
        .data.filter((red, n, all) => n % 4 === 0 && red > all[n + 2] + 80).length"""
    assert page.locator("canvas.side").evaluate(orange) > 100


def test_a_stack_in_error_is_drawn_as_it_is_written(lab, write, tmp_path, contents):
    blocks = [BRAKED[0], {"size": [200, 300, 800], "position": [200, 200, 600]}]  # No mass.
    write("a.yaml", str({"kind": "stack", "blocks": blocks}))
    lab("run", "a.yaml", "--no-sim", "--html", "r.html")
    data = contents((tmp_path / "r.html").read_text("utf-8"))
    assert (data["cases"][0]["status"], len(data["drawings"][0]["start"])) == ("error", 2)
