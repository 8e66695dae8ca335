"""The replay of each kind, with its evidence, in Chromium."""

import io

import numpy as np
import pytest
from PIL import Image

from benchmarks.judging import judgement, simulated
from physics_lab import make_case
from physics_lab.show.page.building import build_report
from tests.physics_lab.show.page.samples import (
    HOSTILE,
    TOPPLES,
    drawn,
    names,
)

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def pixels(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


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
    expect(card).to_have_text(f"{HOSTILE}mass 30 · carries 7 · max_load 9 · corner (-2, -2, 0)")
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
    page.get_by_role("button", name="Side").click()
    page.get_by_role("button", name="original").click()
    page.get_by_label("Time").fill("0.5")
    page.get_by_role("button", name="MuJoCo").click()
    expect(page.locator("output")).to_have_text("0.50 s")
    expect(page.locator("[aria-pressed=true]")).to_have_text(["MuJoCo", "Side", "original"])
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


def test_a_window_that_narrows_keeps_the_stack_and_the_verdict_in_sight(visit):
    plank = make_case("stack", blocks=[{"size": [12, 1, 1], "position": [0, 0, 0.5], "name": "P"}])
    page = visit(build_report([judgement(plank, simulate=False)]).html)
    drawn(page)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".brief b")).to_be_in_viewport()
    picture = np.array(Image.open(io.BytesIO(drawn(page).screenshot())).convert("RGB"), int)
    columns = np.nonzero((picture[..., 0] > picture[..., 2] + 40).any(axis=0))[0]
    assert 5 < columns.min() < 60 < picture.shape[1] - 60 < columns.max() < picture.shape[1] - 5
