"""`physics-lab grade`."""

from pathlib import Path

import pytest

from benchmarks.judging import result_of
from physics_lab import load

RELEASED = Path(__file__).parents[3] / "released" / "format-1" / "level.yaml"
LEVEL = "{kind: match3, rows: 6, columns: 6, gems: 5, moves: 6, goal: {collect: {0: 12}}}"
QUICK = "--jobs 1 --json"


def test_a_sure_win_and_a_sure_loss_worked_out_on_paper(command, write):
    # The only swap clears three 0s. Neither a green nor a blue can pop anything.
    write("set/level-2.yaml", "{kind: match3, board: 001/230/456, moves: 3, goal: {score: 30}}")
    write("set/level-10.yaml", "{kind: bubble, board: [RR], colours: GB}")
    won, lost = command(f"grade set --games 10 {QUICK}")["levels"]
    assert (won["name"], won["win_rate"], won["solved"], won["grade"]) == (
        "level-2",
        1,
        True,
        "easy",
    )
    assert won["interval"] == pytest.approx([10 / (10 + 1.96**2), 1], abs=1e-4)
    assert won["solution"]["moves"] == [[[0, 2], [1, 2]]]
    assert [each["strength"] for each in won["players"]] == ["weak", "ordinary", "strong"]
    assert {each["moves_to_spare"]["mean"] for each in won["players"]} == {2}
    assert (lost["win_rate"], lost["solved"], lost["solution"]) == (0, False, None)
    assert lost["players"][1]["unmet"] == [{"part": "bubbles", "games": 10, "mean_left": 4}]
    shown = command("grade set -k level-10 --games 2 --jobs 1")
    assert "Not solved: no win in 6 games" in shown
    assert "impossible" not in shown


def test_the_curve_gives_the_win_rate_that_another_limit_would(command, write):
    write("level.yaml", LEVEL)
    line = f"grade level.yaml --player ordinary --games 40 {QUICK}"
    (level,) = command(line)["levels"]
    curve = {each["moves"]: each["win_rate"] for each in level["players"][0]["by_moves"]}
    assert 0 < curve[4] < curve[6] == level["win_rate"] < curve[9]
    assert command(f"{line} --moves 4")["levels"][0]["win_rate"] == curve[4]
    low, high = command(f"{line} --moves 9")["levels"][0]["interval"]
    assert low < curve[9] < high


def test_every_game_has_its_own_new_gems_and_no_two_seeds_share_a_game(command, write):
    write("level.yaml", LEVEL.replace("moves", f"refill: '{'01234' * 200}', moves"))
    line = f"grade level.yaml --player greedy --games 30 {QUICK} --seed"
    first, second = (command(f"{line} {seed}")["levels"][0] for seed in (0, 1))
    assert first["solution"]["seed"] < 30 <= 1_000_000 <= second["solution"]["seed"]
    assert "`refill` was left out" in first["notes"][0]
    write("level.yaml", LEVEL)
    assert command(f"{line} 0")["levels"][0]["players"] == first["players"]


def test_grades_are_the_same_with_any_workers_and_a_players_own_file(command, write):
    write("level.yaml", LEVEL)
    write("mine.py", "def first(game, state, rng):\n    return game.moves(state)[0]")
    line = "grade level.yaml --player mine.py:first --player strong --games 3 --json --jobs"
    alone = command(f"{line} 1")
    assert alone == command(f"{line} 2")
    assert alone["levels"][0]["player"] == "mine.py:first"


def test_a_released_level_is_one_level_and_no_harder_than_it_states(command):
    (level,) = command(f"grade {RELEASED} --player greedy {QUICK}")["levels"]
    first = load(RELEASED)[0]
    assert (level["name"], level["moves"]) == ("level-02", len(first.colours))
    assert level["win_rate"] >= first.win_rate  # Its player stuck useless shots anywhere.


def test_a_win_is_saved_as_cases_that_pass_and_is_on_the_page(command, write):
    write("level.yaml", "{kind: bubble, name: '<b>/..', board: [RRGG], colours: RGB}")
    command("grade level.yaml --games 2 --jobs 1 --save wins --html grades.html")
    cases = load("wins/b-win.yaml")
    assert [result_of(case).status for case in cases] == ["pass"] * 2
    assert result_of(cases[-1]).simulation["board"] == []
    assert "<title>How hard: &lt;b&gt;/.." in Path("grades.html").read_text("utf-8")


def test_a_board_that_no_shuffle_revives_is_reported(command, write):
    write("level.yaml", "{kind: match3, board: ['0.1', '...', '2.3'], goal: {score: 10}}")
    shown = command("grade level.yaml --games 2 --jobs 1")
    assert "6 of 6 games ended early" in shown
    assert "does not set `moves`, so 20 were allowed" in shown


@pytest.mark.parametrize(
    ("case", "options", "message"),
    [
        ("{kind: match3, moves: 5}", "", "level.yaml:1: the level has no goal"),
        ("{kind: bubble, board: []}", "", "won before its first move"),
        ("{kind: jenga, layers: 111/111}", "", "only match3 and bubble have levels"),
        (LEVEL, "--player human", "computer players"),
        (LEVEL, "--player minimax", "unknown player 'minimax'"),
        (LEVEL, "--player none.py:f", "Check --player"),
        (LEVEL, "--html level.yaml", "level.yaml"),
    ],
)
def test_what_cannot_be_graded_is_refused(command, write, case, options, message):
    write("level.yaml", case)
    assert message in command(f"grade level.yaml {options}", status=2)
