"""The pages of played games and of graded levels, in Chromium."""

import json
import re
from functools import partial

import pytest

from benchmarks.judging import broken, judgement
from physics_lab.show.page.building import build_report
from tests.physics_lab.pointing import SIZES
from tests.physics_lab.show.page.samples import BANK, CASCADE, HOSTILE, STANDS, TOPPLES, drawn

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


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


@pytest.mark.slow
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
    expect(page.locator(".outcome")).to_contain_text("Move 1 lost")
    page.get_by_role("link", name="Watch the fall").click()
    expect(page.get_by_role("button", name="Again")).to_be_visible()
    expect(page.locator(".caption")).to_contain_text(
        re.compile(r"In PyBullet, block .* has moved \d")
    )


@pytest.mark.slow
def test_a_real_game_replays_every_move_and_scores_the_rules(visit, lab, tmp_path):
    html = played(lab, tmp_path, "jenga", "--real", "--layers", 4, "--player", "tapper")
    page = visit(html, webgl=False, **SIZES["phone"])
    top = "screen => Math.max(...screen.poses().map((pose) => pose[2]))"
    expect(drawn(page)).to_be_in_viewport(ratio=1)
    assert drawn(page).evaluate(top) == pytest.approx(3.5 * 15, abs=1)
    drawn(page).press("End")
    assert drawn(page).evaluate(top) == pytest.approx(4.5 * 15, abs=1)
    page.get_by_role("link", name="Overview").click()
    expect(page.locator(".games")).to_contain_text("Score of original")


def test_a_game_shows_its_score_its_goal_and_the_moves_left(visit, lab, write, tmp_path):
    level = "board: 001/230/456, refill: 123456, moves: 1, goal: {collect: {0: 5}}"
    write("a.yaml", f"{{kind: match3, {level}}}")
    page = visit(played(lab, tmp_path, "match3", "--from", "a.yaml"), webgl=False)
    expect(page.locator(".scoreboard dd")).to_have_text(["1 of 1", "30 +30", "0", "3 of 5"])


@pytest.mark.slow
def test_the_page_of_grades_has_each_curve_and_replays_the_win(visit, lab, write, tmp_path):
    # The only swap clears three 0s. Neither a green nor a blue can pop anything.
    write("set/sure.yaml", "{kind: match3, board: 001/230/456, moves: 3, goal: {score: 30}}")
    hopeless = {"kind": "bubble", "name": HOSTILE, "board": ["RR"], "colours": "GB"}
    write("set/vain.json", json.dumps(hopeless))
    options = ("--games", 4, "--player", "ordinary", "--jobs", 1, "--html", "grades.html")
    lab("grade", "set", *options, status=0)
    page = visit((tmp_path / "grades.html").read_text("utf-8"), webgl=False)
    # Wilson's interval for 4 of 4 starts at 4 / (4 + 1.96²).
    expect(page.locator(".grades tbody td:nth-of-type(1):has(b)")).to_have_text(
        ["100% (51% to 100%)", "0% (0% to 49%)"]
    )
    expect(page.locator(".grades .badge")).to_have_text(["easy", "hard"])
    curve = page.get_by_role("img", name="Win rate by moves allowed")
    expect(curve).to_contain_text("limit: 3")
    page.get_by_role("button", name=f"2. {HOSTILE}").click()
    expect(curve).to_contain_text("limit: 2")
    expect(page.get_by_text("Not solved: no win in 4 games")).to_be_visible()
    page.get_by_role("link", name="Watch a win").click()
    expect(page.locator(".outcome")).to_contain_text("Won. 1 move, score 30.")
    expect(drawn(page)).to_be_visible()
