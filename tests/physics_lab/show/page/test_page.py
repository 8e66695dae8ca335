"""The page in real Chromium. Every test also fails on a console error or a network request."""

import io
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

import physics_lab
from benchmarks.judging import broken, judgement, simulated
from physics_lab import make_case
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import document

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

SCENARIOS = Path(__file__).resolve().parents[4] / "scenarios"
HOSTILE = "</script><img src=x onerror=alert(1)>"

# In millimetres, far from the origin and listed top first, so that no conversion can cancel out.
TOPPLES = make_case(
    "stack",
    name="topples",
    blocks=[
        {"size": [200, 100, 100], "position": [5130, -700, 150], "yaw": 10, "com": [10, 0, 0]},
        {"size": [200, 100, 100], "position": [5000, -700, 50]},
    ],
)
STANDS = make_case("jenga", name="stands", layers="111/010/111")
# The third red pops the other two, and the blue that hung from them drops: 3 × 10 + 20.
BANK = make_case(
    "bubble",
    name="bank",
    board=[".........RR", ".........B"],
    shot={"angle": 60, "colour": "R"},
)
# Three 0s at 10, then three 1s at 15 doubled, then three 2s at 20 trebled.
CASCADE = make_case("match3", name="cascade", board=["000"], refill="111222345")
FAILS = make_case("jenga", name="fails", layers="111/100/111", expect={"stands": True})


@pytest.fixture
def visit(browse, tmp_path):
    def open_page(html, link="", webgl=True, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(html, "utf-8")
        return browse(f"{path.as_uri()}#{link}", webgl, offline=True, **options)

    return open_page


@pytest.fixture(scope="module")
def results():
    broke = broken(STANDS.model_copy(update={"name": "broke"}), "the worker crashed.")
    return [*map(judgement, [TOPPLES, STANDS, BANK, CASCADE]), broke, judgement(FAILS)]


@pytest.fixture(scope="module")
def sample(results):
    return build_report(results).html


def names(page):
    return page.locator(".cases tbody a")


def drawn(page):
    expect(page.locator(".caption")).not_to_be_empty()
    return page.locator(".screen")


def pixels(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


@pytest.mark.slow
def test_the_report_of_the_scenarios_is_small_and_every_case_plays(visit, tmp_path):
    path = tmp_path / "scenarios.html"
    command = [sys.executable, "-m", "physics_lab", "run", SCENARIOS, "--html", path]
    subprocess.run(command, capture_output=True, check=False)
    assert path.stat().st_size < 5_000_000

    page = visit(path.read_text("utf-8"), webgl=False)
    expect(page.get_by_text("Every simulated case has a replay.")).to_be_visible()
    played = page.evaluate(
        """async () => {
            const played = [];
            for (const { link } of JSON.parse(document.getElementById("data").text).cases) {
                const before = document.querySelector("#case h1");
                location.hash = link;
                while (document.querySelector("#case h1") === before) await new Promise(setTimeout);
                const slider = document.querySelector("[type=range]");
                for (const share of [0.7, 1]) {
                    slider.value = share * slider.max;
                    slider.dispatchEvent(new Event("input"));
                }
                if (document.querySelector(".caption").textContent)
                    played.push(document.querySelector("#case h1").textContent);
            }
            return played;
        }"""
    )
    assert played == [case.name for case in physics_lab.load(SCENARIOS)]


@pytest.mark.parametrize("webgl", [True, False])
def test_the_last_frame_has_the_poses_that_the_engine_reported(visit, sample, webgl):
    reported = np.array(simulated(TOPPLES, record=True).recording["frames"][-1])
    assert reported[0, 2] < 120  # The upper block has come down.

    page = visit(sample, "case/topples", webgl)
    screen = drawn(page)
    expect(page.get_by_role("button", name="3D")).to_have_count(int(webgl))
    expect(page.locator("canvas.side")).to_have_count(int(not webgl))
    start = np.array(screen.evaluate("screen => screen.poses()"))
    assert start[:, :3] == pytest.approx(np.array([[5130, -700, 150], [5000, -700, 50]]), abs=0.02)

    page.get_by_label("Time").press("End")
    shown = np.array(screen.evaluate("screen => screen.poses()"))
    assert shown[:, :3] == pytest.approx(reported[:, :3], abs=1e-3)
    same_sign = np.sign((shown[:, 3:] * reported[:, 3:]).sum(axis=1, keepdims=True))
    assert shown[:, 3:] * same_sign == pytest.approx(reported[:, 3:], abs=1e-5)


def test_a_hostile_name_stays_text_everywhere(visit):
    block = {"size": [1, 1, 1], "position": [0, 0, 3], "name": HOSTILE}
    case = make_case("stack", name=HOSTILE, description=f"<!--<script>{HOSTILE}", blocks=[block])
    result = judgement(case)
    answers = result.answers | {HOSTILE: result.answers["original"]}
    comparisons = result.comparisons | {HOSTILE: result.comparisons["original"]}
    result = replace(result, answers=answers, comparisons=comparisons, message=HOSTILE)
    report = build_report([result], HOSTILE, notes=[HOSTILE])

    page = visit(report.html, webgl=False)
    drawn(page)
    expect(page.locator("#case h1")).to_have_text(HOSTILE)
    expect(page.locator(".why").first).to_contain_text(f"{HOSTILE} is unsupported")
    assert page.title().startswith(HOSTILE)
    assert page.locator("img").count() == 0
    page.get_by_role("link", name="Overview").click()
    expect(names(page)).to_have_text([HOSTILE])
    assert page.locator("img").count() == 0


def test_the_overview_counts_plots_filters_and_puts_failures_first(visit, sample):
    page = visit(sample, webgl=False)
    expect(names(page)).to_have_text(["fails", "broke", "topples", "stands", "bank", "cascade"])
    expect(page.locator(".total").first).to_have_text("4passed")
    expect(page.locator(".plot a")).to_have_count(3)

    # Those that fall have no margin and much drift, so lie left of and above the one that stands.
    falls, stands = (page.locator(f".plot .{v}").first.bounding_box() for v in ("falls", "stands"))
    assert falls["x"] < stands["x"]
    assert falls["y"] < stands["y"]

    page.keyboard.press("/")
    page.keyboard.type("BUBBLE lands")
    expect(names(page)).to_have_text(["bank"])
    page.get_by_label("Search cases").fill("")
    page.get_by_label("Status").select_option("error")
    expect(names(page)).to_have_text(["broke"])
    page.get_by_role("button", name="1 wrongly stands").first.click()  # original, on jenga.
    expect(names(page)).to_have_text(["fails"])

    page.locator(".plot .stands").click()
    expect(page.locator("#case h1")).to_have_text("stands")
    page.go_back()
    expect(names(page)).to_have_text(["fails"])


@pytest.mark.slow
def test_the_keyboard_plays_steps_orbits_and_changes_case(visit, sample):
    page = visit(sample, "case/topples")
    drawn(page)
    clock = page.locator("output")
    for key in ["ArrowRight"] * 7 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(clock).to_have_text("0.25 s")  # Six frames of 24.

    for key in ("Shift+ArrowLeft", "+"):
        before = pixels(page, "canvas.over")
        page.keyboard.press(key)
        assert pixels(page, "canvas.over") != before
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Again")).to_be_visible()

    page.keyboard.press("n")
    expect(page.locator("#case h1")).to_have_text("stands")
    expect(page.get_by_label("contact forces")).to_be_checked()
    page.keyboard.press("Escape")
    expect(names(page).first).to_be_visible()


def test_slow_motion_and_pause(visit, sample):
    page = visit(sample, "case/cascade", webgl=False)
    drawn(page)
    page.clock.install(time=0)
    page.clock.pause_at(600)
    page.get_by_label("Speed").select_option("0.25")
    page.get_by_role("button", name="Play").dispatch_event("click")
    page.clock.run_for(1000)
    page.get_by_role("button", name="Pause").dispatch_event("click")
    page.clock.run_for(1000)
    assert float(page.get_by_label("Time").input_value()) == pytest.approx(0.25, abs=0.02)


def test_each_piece_of_evidence_is_drawn_and_can_be_hidden(visit, sample):
    page = visit(sample, "case/stands", webgl=False)
    drawn(page)
    for layer in ("centre of mass", "support polygon", "contact forces"):
        before = pixels(page, "canvas.over")
        page.get_by_label(layer).uncheck()
        assert pixels(page, "canvas.over") != before

    page.keyboard.press("p")
    expect(page.locator(".answer.engine .verdict")).to_have_text("falls")
    before = pixels(page, "canvas.side")
    page.get_by_label("gives way").uncheck()
    assert pixels(page, "canvas.side") != before


@pytest.mark.parametrize("webgl", [True, False])
def test_a_block_that_is_tapped_tells_its_name_mass_and_load(visit, webgl):
    drum = {"shape": "cylinder", "radius": 2, "height": 6, "position": [0, 0, 3], "mass": 30}
    ball = {"shape": "sphere", "radius": 0.5, "position": [0, 0, 6.5], "mass": 7, "name": "ball"}
    case = make_case("stack", blocks=[ball, drum | {"name": HOSTILE, "max_load": 9}])
    page = visit(build_report([judgement(case, simulate=False)]).html, "", webgl, has_touch=True)
    expect(page.locator(".badge.unsure").first).to_have_text("– does not apply")
    drawn(page).tap()
    card = page.locator(".block-card")
    expect(card).to_have_text(f"{HOSTILE}mass 30 · carries 7 · max_load 9")
    drawn(page).hover(position={"x": 5, "y": 100})
    expect(card).to_be_hidden()
    drawn(page).hover()
    expect(card).to_be_visible()


def test_a_block_that_settles_is_named(visit):
    # The lid's centre is over the lower post, so it rocks down the 2 that it lacks.
    blocks = [
        {"size": [400, 300, 152], "position": [0, 0, 76]},
        {"size": [400, 300, 150], "position": [400, 0, 75]},
        {"size": [400, 300, 150], "position": [220, 0, 227], "name": "lid"},
    ]
    page = visit(build_report([judgement(make_case("stack", blocks=blocks))]).html, webgl=False)
    expect(page.locator(".answer.engine .verdict")).to_have_text("settles")
    page.locator(".movers").get_by_role("button", name="lid").click()
    expect(page.locator(".block-card")).to_contain_text("settles by PyBullet")
    page.get_by_label("Time").press("End")
    expect(page.locator(".caption")).to_contain_text("In PyBullet, lid has moved 2")


def test_each_engine_has_its_verdict_and_its_replay(visit):
    pytest.importorskip("mujoco")
    page = visit(build_report([judgement(TOPPLES, engines=("bullet", "mujoco"))]).html, webgl=False)
    expect(page.locator(".answer.engine h2")).to_have_text(["PyBullet", "MuJoCo"])
    page.get_by_role("button", name="MuJoCo").click()
    drawn(page).press("End")
    expect(page.locator(".caption")).to_contain_text("In MuJoCo, block 0 has moved")


def test_a_shot_flies_lands_pops_and_drops(visit, sample):
    page = visit(sample, "case/bank", webgl=False)
    expect(page.locator(".caption")).to_have_text("Pymunk flies the shot: 1 bounce.")
    expect(page.locator("#case .legend")).to_contain_text("Pymunk's path")
    expect(page.locator("#case .legend")).to_contain_text("where a rule wrongly puts it")
    for phase, caption in (("landing", "(0, 11)"), ("pop", "3 of one"), ("drop", "Score 50")):
        page.get_by_role("button", name=phase, exact=True).click()
        expect(page.locator(".caption")).to_contain_text(caption)


def test_a_cascade_shows_the_score_of_each_wave(visit, sample):
    page = visit(sample, "case/cascade", webgl=False)
    waves = page.get_by_role("button", name="Wave")
    expect(waves).to_have_text(["Wave 1: +30", "Wave 2: +90", "Wave 3: +180"])
    waves.nth(1).click()
    expect(page.locator(".caption")).to_have_text("Wave 2 clears 3 gems for 90. Total 120.")


def test_narrow_and_dark(visit, sample):
    page = visit(sample, webgl=False, viewport={"width": 340, "height": 640}, color_scheme="dark")
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    expect(names(page).first).to_be_visible()
    assert page.evaluate(red) < 50
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    for name in ("topples", "bank", "cascade"):
        page.evaluate("link => location.hash = link", f"case/{name}")
        expect(page.locator("#case h1")).to_have_text(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_role("button", name="Light mode").click()
    assert page.evaluate(red) > 200


def test_a_game_keeps_its_order_with_cases_that_broke_or_were_not_simulated(visit):
    cases = [TOPPLES, BANK, CASCADE]
    moves = [
        *map(partial(judgement, simulate=False), cases),
        *(broken(c, "It broke.") for c in cases),
    ]
    page = visit(build_report(moves, in_order=True).html, webgl=False)
    for number, move in enumerate(moves, start=1):
        expect(page.locator(".place")).to_have_text(f"{number} of 6")
        expect(page.locator("#case h1")).to_have_text(move.name)
        expect(page.get_by_text("It broke.").locator("visible=true")).to_have_count(int(number > 3))
        drawn(page).press("End")
        page.keyboard.press("n")


def test_a_game_plays_on_from_move_to_move(visit):
    moves = map(partial(judgement, simulate=False), [BANK, STANDS, CASCADE])
    page = visit(build_report(moves, in_order=True).html, webgl=False)
    drawn(page)
    page.get_by_label("Time").fill("3")
    page.get_by_label("Play on").check()
    expect(page.locator(".place")).to_have_text("3 of 3")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def played(lab, tmp_path, *arguments):
    lab("play", *arguments, "--jobs", 1, "--html", "game.html", status=0)
    return (tmp_path / "game.html").read_text("utf-8")


def test_a_lost_game_of_jenga_names_the_move_and_shows_the_fall(visit, lab, write, tmp_path):
    # Whichever of the two blocks at the bottom is taken, the tower is left on the other's side.
    write("a.yaml", "{kind: jenga, layers: 101/111}")
    page = visit(played(lab, tmp_path, "jenga", "--from", "a.yaml"), webgl=False)
    expect(page.locator(".scoreboard")).to_contain_text("Move 1 lost")
    page.get_by_role("link", name="Watch the fall").click()
    expect(page.get_by_role("button", name="Again")).to_be_visible()
    expect(page.locator(".caption")).to_contain_text(
        re.compile(r"In PyBullet, block .* has moved \d")
    )


def test_a_game_shows_its_score_its_goal_and_the_moves_left(visit, lab, write, tmp_path):
    level = "board: 001/230/456, refill: 123456, moves: 1, goal: {collect: {0: 5}}"
    write("a.yaml", f"{{kind: match3, {level}}}")
    page = visit(played(lab, tmp_path, "match3", "--from", "a.yaml"), webgl=False)
    expect(page.locator(".scoreboard dd")).to_have_text(["1 of 1", "30 +30", "0", "3 of 5"])


def test_a_link_keeps_every_letter_and_an_old_one_still_opens(visit, results):
    cases = [STANDS.model_copy(update={"name": name}) for name in ("塔", "Süd", "s d")]
    page = visit(
        build_report([replace(results[1], case=c) for c in cases], record=False).html, webgl=False
    )
    names(page).first.click()
    assert unquote(page.url).endswith("#case/塔")
    for link, name in (("süd", "Süd"), ("/1", "塔"), ("s-d", "Süd"), ("s-d/2", "s d")):
        page.evaluate("link => location.hash = link", f"case/{link}")
        expect(page.locator("#case h1")).to_have_text(name)


def test_a_window_that_narrows_keeps_the_stack_and_the_verdict_in_sight(visit):
    plank = make_case("stack", blocks=[{"size": [12, 1, 1], "position": [0, 0, 0.5], "name": "P"}])
    page = visit(build_report([judgement(plank, simulate=False)]).html)
    drawn(page)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".brief b")).to_be_in_viewport()
    picture = np.array(Image.open(io.BytesIO(drawn(page).screenshot())).convert("RGB"), int)
    columns = np.nonzero((picture[..., 0] > picture[..., 2] + 40).any(axis=0))[0]
    assert 5 < columns.min() < 60 < picture.shape[1] - 60 < columns.max() < picture.shape[1] - 5


def test_a_sweep_shows_its_rates_and_replays_its_counterexamples(visit):
    findings = physics_lab.sweep("bubble", "original", cases=5, keep=1, jobs=1)
    page = visit(findings.report().html, webgl=False)
    expect(page.locator(".total").nth(1)).to_have_text(f"{findings.disagreements}disagreements")
    expect(page.locator(".rates")).to_contain_text(f"{findings.counts['wrong cell'] / 5:.2%}")
    names(page).click()
    drawn(page)
    expect(page.locator(".why")).to_have_text(findings.counterexamples[0].why)


def test_a_rate_that_was_not_checked_is_not_shown_as_zero(visit):
    def cell_alone(board, shot):
        return {"cell": [0, 0]}

    page = visit(physics_lab.sweep("bubble", cell_alone, cases=2, keep=1, jobs=1).report().html)
    expect(page.get_by_role("row", name="wrong pop")).to_have_text("wrong popnot checked")


def test_a_report_works_inside_a_notebook(visit, results):
    frame = visit(build_report(results[2:4])._repr_html_(), webgl=False).frame_locator("iframe")
    frame.get_by_role("link", name="cascade").click()
    expect(frame.locator(".caption")).to_contain_text("Wave 1")


def test_a_kind_with_no_view_shows_its_verdicts(visit, results, contents):
    data = contents(build_report(results[:1], record=False).html) | {"drawings": [None]}
    data["kinds"]["stack"]["script"] = None
    page = visit(document(data))
    expect(page.locator(".answer.engine .verdict")).to_have_text("falls")
    expect(page.locator(".theatre")).to_have_count(0)


@pytest.mark.slow
def test_5000_cases_stay_small_and_only_a_page_of_them_is_laid_out(visit, results):
    kinds = [results[2], results[3], results[2], results[3], results[0]]
    many = [
        replace(result, case=result.case.model_copy(update={"name": f"number {n}"}))
        for n, result in enumerate(kinds * 1000)
    ]
    many[4999] = replace(many[4999], status="fail")
    html = build_report(many, replays=3).html
    assert len(html.encode()) < 20_000_000

    page = visit(html, webgl=False)
    expect(names(page)).to_have_count(100)
    expect(page.get_by_text("1 that did not pass and 3 that passed")).to_be_visible()
    expect(names(page).first).to_have_text("number 4999")
    page.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_count(200)
    page.get_by_label("Search cases").fill("number 4321")
    names(page).click()
    drawn(page)
    expect(page.get_by_text("frames of this case are not in this page")).to_be_visible()
