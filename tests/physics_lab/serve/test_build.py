"""The Build tab in real Chromium, through the real server."""

import json
import math
import re

import pytest

import physics_lab
from tests.physics_lab.pointing import (
    SIZES,
    button,
    downloaded,
    drag_from,
    enter,
    field,
    has_touch,
    pixel,
    press,
    scrolls_from,
    unlabelled,
)

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

HOSTILE = "<img src=x onerror=alert(1)>"


def carton(x, z, **keys):
    return {"name": "water", "size": [400, 400, 200], "position": [x, 200, z], "mass": 12} | keys


PALLET = {"kind": "stack", "name": "pallet", "deck": [1200, 400]}
PALLET |= {"blocks": [carton(200, 100), carton(1000, 100), carton(200, 300)]}


def exact(page):
    return page.locator(".strip[aria-busy=false] .rule b").first


def engine(page):
    return page.locator(".strip .engine b")


def message(page):
    return page.locator(".message")


def drop(page, name, text):
    """Drop a file on the page's header."""
    files = page.evaluate_handle(
        """([name, text]) => {
            const sent = new DataTransfer();
            sent.items.add(new File([text], name));
            return sent;
        }""",
        [name, text],
    )
    page.locator("header").dispatch_event("drop", {"dataTransfer": files})


def emptied(browse, server, **options):
    page = browse(
        f"{server.address}#build", **{"webgl": False, "reduced_motion": "reduce"} | options
    )
    expect(exact(page)).to_have_text("stands")
    button(page, "New").click()
    return page


def opened(browse, server, case, **options):
    page = emptied(browse, server, **options)
    drop(page, "case.json", json.dumps(case))
    expect(field(page, "Name of the stack")).to_have_value(case.get("name", "case"))
    return page


def drag(page, block, dx, dy=0):
    """Take a block by its middle and move it so many pixels. Return a function that lets go."""
    return drag_from(page, *pixel(page, block), dx, dy)


def saved(page, folder):
    return physics_lab.load(downloaded(page, "Save", folder))[0]


def test_build_a_stack_that_falls_mend_it_save_it_and_run_it(browse, server, device, tmp_path):
    page = emptied(browse, server, **device, reduced_motion="no-preference")
    button(page, "box").click()  # 2 long and 0.5 high.
    button(page, "Copy").click()
    expect(field(page, "z")).to_have_value("0.75")
    pixels = (pixel(page, 0)[1] - pixel(page, 1)[1]) / 0.5

    let_go = drag(page, 1, 1.3 * pixels)
    expect(field(page, "x")).to_have_value("1.3")
    expect(exact(page)).to_have_text("falls")
    expect(page.locator(".strip .rule small").first).to_have_text("margin -0.3")
    expect(engine(page)).to_have_text("on release")
    let_go()
    expect(page.locator(".caption")).to_have_text("PyBullet's replay")
    field(page, "Description").scroll_into_view_if_needed()
    for part in (engine(page), page.get_by_role("application"), message(page)):
        expect(part).to_be_in_viewport(ratio=1)
    expect(engine(page)).to_have_text("falls")
    expect(message(page)).to_contain_text("block 1 tips")

    enter(page, "x", 0.8)
    expect(engine(page)).to_have_text("stands")
    assert unlabelled(page) == []
    shown = page.locator(".strip .rule").evaluate_all(
        "rules => rules.map((rule) => [rule.children[0].textContent, rule.children[1].textContent])"
    )
    (result,) = physics_lab.run([saved(page, tmp_path)], jobs=1)
    assert (result.status, result.simulation["stands"]) == ("pass", True)
    assert {rule: word == "stands" for rule, word in shown} == {
        rule: answer["stands"] for rule, answer in result.rules.items()
    }


def test_a_pallet_is_braked_walled_and_pushed(browse, server, size, tmp_path):
    page = opened(browse, server, PALLET, **size)
    # The column is as high as it is wide, so it would tip at 45°. It slides first, at atan 0.5.
    expect(page.locator(".figures")).to_contain_text("26.6° slides at 0.50 g")
    enter(page, "Friction", 0.2)
    enter(page, "Braking in g", 0.4)
    expect(message(page)).to_contain_text(re.compile("brakes at 0.4 g.* friction 0.2, need 0.4"))
    expect(page.locator(".figures")).to_contain_text("0.4 has 0.2")

    field(page, "On the road").check()
    field(page, "Check each step").check()
    press(page, 2)
    button(page, "Add a force").click()
    for name, value in (("Force 1 along z", -5), ("Step", 2), ("Container height", 900)):
        enter(page, name, value)
    enter(page, "Pose error", 1)
    enter(page, "Limit for all", 20)
    case = saved(page, tmp_path)
    assert (case.acceleration, case.build, case.container) == ("road", True, (1200, 400, 900))
    assert (case.pose_error, case.max_load, case.blocks[1].position[2]) == (1, 20, 300)
    assert [(force.on, force.force) for force in case.forces] == [(1, (2.4, 0, -5))]


def test_a_drag_stops_at_contact_takes_the_group_and_goes_off_the_deck(browse, server, device):
    tied = [carton(200, 100, group="pair"), carton(1000, 100), carton(200, 300, group="pair")]
    page = opened(browse, server, PALLET | {"blocks": tied}, **device)
    pixels = (pixel(page, 1)[0] - pixel(page, 0)[0]) / 800
    drag(page, 0, 700 * pixels)()
    expect(field(page, "x")).to_have_value("600")
    field(page, "Chosen block").select_option(label="water #3 (box)")
    expect(field(page, "x")).to_have_value("600")
    expect(field(page, "z")).to_have_value("300")

    drag(page, 1, 260 * pixels)()
    expect(message(page)).to_contain_text("It falls: water #2 tips")
    button(page, "Undo").click()
    expect(field(page, "Chosen block")).to_have_value("1")

    button(page, "lift").click()
    drag(page, 1, 0, -100 * pixels)()  # It is chosen, so a finger lifts it and does not scroll.
    expect(field(page, "z")).to_have_value("200")
    button(page, "Let fall").click()
    expect(field(page, "z")).to_have_value("100")
    if has_touch(page):
        page.evaluate("scrollTo(0, 0)")
        scrolls_from(page, *pixel(page, 0))
        expect(field(page, "Chosen block")).to_have_value("1")


def test_a_ladder_is_leaned_on_a_wall_by_hand(browse, server, size):
    wall = {"size": [1, 3, 6], "position": [-0.5, 0, 3], "fixed": True}
    ladder = {"size": [6, 1, 0.2], "position": [3, 0, 2.648076], "rotation": [0, 60, 0]}
    page = opened(browse, server, {"kind": "stack", "blocks": [wall, ladder]}, **size)
    expect(exact(page)).to_have_text("falls")
    drag(page, 1, pixel(page, 0)[0] - pixel(page, 1)[0])()
    expect(exact(page)).to_have_text("stands")
    reach = 3 * math.cos(math.pi / 3) + 0.1 * math.sin(math.pi / 3)
    assert float(field(page, "x").input_value()) == pytest.approx(reach, abs=1e-4)


def test_typing_moves_nothing_and_masses_follow_twins(browse, server, size, tmp_path):
    described = PALLET | {"description": "Three cartons.", "expect": {"falls": False}}
    page = opened(browse, server, described, **size)
    expect(engine(page)).to_have_text("stands")
    assert saved(page, tmp_path).description == "Three cartons."

    field(page, "Friction").fill("0.3")
    places = pixel(page, 1), button(page, "Copy").bounding_box()
    press(page, 1)
    expect(field(page, "Chosen block")).to_have_value("1")
    expect(engine(page)).to_have_text("stands")
    assert (pixel(page, 1), button(page, "Copy").bounding_box()) == places

    field(page, "Mass").fill("99")
    button(page, "Copy").click()
    expect(field(page, "Chosen block")).to_have_value("3")
    enter(page, "Mass", "")
    expect(field(page, "Mass")).to_have_value("12")
    button(page, "box").click()
    expect(field(page, "Mass")).to_have_value("12")
    enter(page, "Tilt in degrees", 200)
    expect(message(page)).to_contain_text("from -89 to 89, not 200")
    expect(field(page, "Tilt in degrees")).to_have_value("")
    case = saved(page, tmp_path)
    assert (case.friction, case.description, case.expected()) == (0.3, "", {"falls": False})


def test_a_sheet_is_questioned_mended_and_downloaded(browse, server, size, tmp_path):
    page = emptied(browse, server, **size)
    rows = "name,x,y,z,length,width,height\nbase,0,0,0,400,400,200\nSüd,250,0,200,400,400,200\n"
    drop(page, "a.csv", rows)
    page.get_by_role("dialog").get_by_role("button", name="corner").first.click()
    expect(message(page)).to_contain_text("Süd tips")
    button(page, "Mend").click()
    expect(message(page)).to_contain_text("mended by moving 1 of 2")
    expect(exact(page)).to_have_text("stands")
    button(page, "What can be taken away").click()
    expect(message(page)).to_contain_text("To clear it, take Süd, base")
    (back,) = physics_lab.import_file("csv", downloaded(page, "Download sheet", tmp_path)).cases
    assert [block.name for block in back.blocks] == ["base", "Süd"]
    assert back.blocks[1].position[0] < 400

    headings = "name,centre_x,centre_y,centre_z,length,width,height\n"
    drop(page, "b.csv", f"{headings}A,0,0,100,400,400,200\nB,0,0,250,400,400,200\n")
    for choice in page.get_by_role("dialog").get_by_role("button", name="as it is").all():
        choice.click()
    expect(message(page)).to_contain_text(re.compile("No verdict: .*overlaps"))
    expect(page.locator(".strip .rule")).to_have_count(0)
    purple = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
        .data.filter((green, n, all) => n % 4 === 1 && all[n + 1] > green + 30).length"""
    assert page.locator("canvas.side").evaluate(purple) > 1000
    assert "name: B" in downloaded(page, "Save", tmp_path).read_text()
    drop(page, "my plan.yaml", "kind: jenga\nlayers: x")
    expect(message(page)).to_contain_text("Not opened: my plan.yaml:2")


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
    expect(message(page)).to_contain_text(f"{HOSTILE} roll")
    for name in ("Side", "turn"):
        button(page, name).press("Enter")

    page.reload()
    expect(exact(page)).to_have_text("falls")
    expect(field(page, "Name")).to_have_value(HOSTILE)
    for name in ("Side", "turn"):
        expect(button(page, name)).to_have_attribute("aria-pressed", "true")
    screen.press("Control+z")
    expect(exact(page)).to_have_text("stands")
    screen.press("Control+Shift+z")
    expect(field(page, "Tilt in degrees")).to_have_value("5")

    button(page, "Edit as text…").press("Enter")
    text = field(page, "The scenario")
    text.fill(text.input_value().replace("tilt: 5", "tilt: 7"))
    button(page, "Apply").press("Enter")
    expect(field(page, "Tilt in degrees")).to_have_value("7")


@pytest.mark.slow
def test_in_3d_a_block_is_dragged_turned_and_resized(browse, server):
    page = emptied(browse, server, webgl=True)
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


@pytest.mark.slow
def test_on_a_phone_a_swipe_on_the_3d_view_scrolls(browse, server):
    page = emptied(browse, server, webgl=True, **SIZES["phone"])
    scrolls_from(page, 60, 280)


def test_a_block_drops_onto_any_shape(browse, server):
    ball = {"shape": "sphere", "radius": 1, "position": [0, 0, 1]}
    cube = {"size": [2, 2, 2], "position": [0, 0, 1]}
    plank = {"size": [9, 1, 1], "position": [0, 0, 5], "rotation": [0, 30, 0]}
    diamond = cube | {"yaw": 45}
    drops = [
        (ball | {"position": [1, 0, 9]}, ball, 1 + math.sqrt(3)),
        (ball | {"position": [0, 0, 9]}, plank, 5 + 1.5 / math.cos(math.pi / 6)),
        (ball | {"position": [0, 0, 2]}, plank, 1),  # From under it.
        (cube | {"position": [1, 0, 2.99]}, cube, 2.99),  # It does not fall through.
        (diamond | {"position": [math.sqrt(2), math.sqrt(2), 9]}, diamond, 1),  # Face to face.
    ]
    heights = browse(f"{server.address}#build", webgl=False).evaluate(
        """async (drops) => {
            const { letFall } = await import("./assets/lab/edits.js");
            for (const [block, other] of drops) letFall({ blocks: [block, other] }, [0]);
            return drops.map(([block]) => block.position[2]);
        }""",
        drops,
    )
    assert heights == pytest.approx([height for *_, height in drops], abs=1e-4)


def test_an_answer_that_comes_late_is_not_shown_for_the_new_stack(browse, server):
    page = emptied(browse, server)
    button(page, "box").click()
    expect(engine(page)).to_have_text("stands")
    page.route(re.compile("/api/(rules|glance)"), lambda route: None)
    with page.expect_event("requestfailed"):
        enter(page, "z", 0.25001)
        enter(page, "z", 3)
    expect(page.locator(".strip .rule span").first).to_have_text("equilibrium (before)")
    expect(engine(page)).to_have_text("running…")
    expect(message(page)).to_contain_text("The rules are working")
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.slow
def test_a_slow_stack_holds_nothing_up(browse, start_server, write, tmp_path):
    write(
        "rule.py", "import time\ndef stands(b):\n  time.sleep(900 * (len(b) == 3))\n  return True"
    )
    server = start_server("--rule", "rule.py:stands", "--rule-timeout", 999, "--timeout", 999)
    page = opened(browse, server, PALLET)
    expect(message(page)).to_contain_text("The rules are working")
    assert len(saved(page, tmp_path).blocks) == 3
    button(page, "New").click()
    button(page, "box").click()
    expect(engine(page)).to_have_text("stands")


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
