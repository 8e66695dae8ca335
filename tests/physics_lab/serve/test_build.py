"""The Build tab in real Chromium, through the real server."""

import json
import math
import re

import pytest

import physics_lab

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

HOSTILE = "<img src=x onerror=alert(1)>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def field(page, name):
    return page.get_by_label(name, exact=True)


def enter(page, name, value):
    field(page, name).fill(str(value))
    field(page, name).press("Enter")


def exact(page):
    return page.locator(".strip[aria-busy=false] .rule b").first


def engine(page):
    return page.locator(".strip .engine b")


def emptied(browse, server, **options):
    page = browse(f"{server.address}#build", **{"webgl": False} | options)
    expect(exact(page)).to_have_text("stands")
    button(page, "New").click()
    return page


def drag(page, block, dx, dy=0):
    """Take a block by its middle and move it so many pixels. Return a function that lets go."""
    screen = page.get_by_role("application")
    screen.evaluate("screen => screen.scrollIntoView({ block: 'end' })")
    box, at = screen.bounding_box(), screen.evaluate("(screen, n) => screen.pixelOf(n)", block)
    x, y = box["x"] + at[0], box["y"] + at[1]
    if not page.evaluate("navigator.maxTouchPoints"):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=3)
        return page.mouse.up
    session = page.context.new_cdp_session(page)

    def touch(kind, *shares):
        points = [{"x": x + share * dx, "y": y + share * dy} for share in shares]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    touch("touchMove", 0.5)
    touch("touchMove", 1)
    return lambda: touch("touchEnd")


def saved(page, tmp_path):
    with page.expect_download() as download:
        button(page, "Save").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    return path


def test_build_a_stack_that_falls_mend_it_save_it_and_run_it(browse, server, device, tmp_path):
    page = emptied(browse, server, **device)
    button(page, "box").click()  # 2 long and 0.5 high.
    button(page, "Copy").click()
    expect(field(page, "z")).to_have_value("0.75")
    lower, upper = page.get_by_role("application").evaluate("s => [s.pixelOf(0), s.pixelOf(1)]")
    pixels = (lower[1] - upper[1]) / 0.5

    let_go = drag(page, 1, 1.3 * pixels)
    expect(field(page, "x")).to_have_value("1.3")
    expect(exact(page)).to_have_text("falls")
    expect(page.locator(".strip .rule small").first).to_have_text("margin -0.3")
    expect(engine(page)).to_have_text("on release")
    let_go()
    expect(engine(page)).to_have_text("falls")
    expect(engine(page)).to_be_in_viewport()
    expect(page.locator(".caption")).to_contain_text("block 1 has moved")

    enter(page, "x", 0.8)
    expect(engine(page)).to_have_text("stands")
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    shown = page.locator(".strip .rule").evaluate_all(
        "rules => rules.map((rule) => [rule.children[0].textContent, rule.children[1].textContent])"
    )
    (result,) = physics_lab.run(physics_lab.load(saved(page, tmp_path)), jobs=1)
    assert (result.status, result.simulation["stands"]) == ("pass", True)
    assert {rule: word == "stands" for rule, word in shown} == {
        rule: answer["stands"] for rule, answer in result.rules.items()
    }


def test_everything_by_keyboard_with_undo_and_a_reload(browse, server):
    page = emptied(browse, server)
    for shape in ("box", "cylinder", "sphere", "hull"):
        button(page, shape).press("Enter")
    screen = page.get_by_role("application")
    screen.press("Delete")
    for key in ("p", "ArrowRight", "ArrowRight", "r"):
        screen.press(key)
    numbers = {"x": "0.1", "z": "2", "Turn about y": "15"}  # The ball, on 0.5 of box and 1 of drum.
    for name, value in numbers.items():
        expect(field(page, name)).to_have_value(value)
    enter(page, "Diameter", 2)
    expect(field(page, "z")).to_have_value("2.5")
    enter(page, "Name", HOSTILE)
    enter(page, "Tilt in degrees", 5)
    expect(page.locator(".verdicts")).to_contain_text(f"{HOSTILE} rolls")

    page.reload()
    expect(exact(page)).to_have_text("falls")
    expect(field(page, "Chosen block").locator("option")).to_have_count(4)
    screen.press("Control+z")
    expect(exact(page)).to_have_text("stands")
    screen.press("Control+Shift+z")
    expect(field(page, "Tilt in degrees")).to_have_value("5")


@pytest.mark.slow
def test_in_3d_a_block_is_dragged_turned_and_resized(browse, server):
    page = emptied(browse, server, webgl=True, reduced_motion="reduce")
    button(page, "box").click()
    drag(page, 0, 60)()
    assert float(field(page, "x").input_value()) > 0.2
    expect(field(page, "z")).to_have_value("0.25")
    button(page, "resize").click()
    drag(page, 0, 0, -60)()
    height = float(field(page, "Height").input_value())
    assert height > 0.7
    assert float(field(page, "z").input_value()) == pytest.approx(height / 2)
    button(page, "turn").click()
    drag(page, 0, 60)()
    expect(field(page, "Turn about z")).to_have_value("30")


def test_a_block_drops_onto_any_shape(browse, server):
    ball = {"shape": "sphere", "radius": 1, "position": [0, 0, 1]}
    cube = {"size": [2, 2, 2], "position": [0, 0, 1]}
    plank = {"size": [9, 1, 1], "position": [0, 0, 5], "rotation": [0, 30, 0]}
    diamond = cube | {"yaw": 45}
    drops = [
        (ball | {"position": [1, 0, 9]}, [ball], 1 + math.sqrt(3)),
        (ball | {"position": [0, 0, 9]}, [plank], 5 + 1.5 / math.cos(math.pi / 6)),
        (ball | {"position": [0, 0, 2]}, [plank], 1),  # From under it.
        (cube | {"position": [1, 0, 1]}, [cube], 3),  # From inside it.
        (diamond | {"position": [math.sqrt(2), math.sqrt(2), 9]}, [diamond], 1),  # Face to face.
    ]
    heights = browse(f"{server.address}#build", webgl=False).evaluate(
        """async (drops) => {
            const { riseToRest } = await import("./assets/lab/blocks.js");
            return drops.map(([block, others]) => block.position[2] + riseToRest(block, others));
        }""",
        drops,
    )
    assert heights == pytest.approx([height for *_, height in drops], abs=1e-4)


def test_an_answer_that_comes_late_is_not_shown_for_the_new_stack(browse, server):
    page = emptied(browse, server)
    button(page, "box").click()
    expect(engine(page)).to_have_text("stands")
    held = []
    page.route(re.compile("/api/(rules|engine)"), lambda route: held.append(route))
    enter(page, "z", 0.25001)
    enter(page, "z", 3)
    with page.expect_request("**/api/rules"):
        held[0].continue_()  # It stands.
    expect(page.locator(".strip .rule span").first).to_have_text("equilibrium (before)")
    expect(engine(page)).to_have_text("running…")
    expect(page.locator(".verdicts, .caption")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")


def test_a_dropped_sheet_opens_and_an_overlap_is_explained(browse, server):
    page = emptied(browse, server)
    rows = "name,x,y,z,length,width,height\nbase,0,0,100,400,400,200\nSüd,250,0,300,400,400,200\n"
    files = page.evaluate_handle(
        """text => {
            const sent = new DataTransfer();
            sent.items.add(new File([text], "a.csv"));
            return sent;
        }""",
        rows,
    )
    page.get_by_role("application").dispatch_event("drop", {"dataTransfer": files})
    expect(page.locator(".verdicts")).to_contain_text("Süd tips")
    field(page, "Chosen block").select_option(label="Süd (box)")
    enter(page, "z", 250)
    expect(page.get_by_label("Editor").get_by_role("alert")).to_contain_text("overlaps")
    expect(page.locator(".strip .rule")).to_have_count(0)


@pytest.mark.slow
def test_a_given_file_opens_and_the_work_outlasts_the_server(browse, start_server, write):
    write("mine.json", json.dumps({"kind": "jenga", "layers": "111/100/111"}))
    first = start_server("mine.json")
    page = browse(f"{first.address}#build", webgl=False, excused="net::ERR_")
    expect(exact(page)).to_have_text("falls")
    first.close()
    field(page, "Chosen block").select_option("3")
    enter(page, "y", 0)  # The lone block goes under the middle.
    expect(page.get_by_text("The server does not answer.")).to_be_visible()

    start_server("mine.json", "--port", first.port)
    expect(exact(page)).to_have_text("stands")
    expect(page.get_by_text("The server does not answer.")).to_be_hidden()
    page.reload()
    expect(exact(page)).to_have_text("stands")
