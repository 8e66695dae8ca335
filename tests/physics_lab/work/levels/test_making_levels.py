"""`physics-lab levels` for match-3, and for a band of difficulty."""

import pytest

from benchmarks.judging import result_of
from physics_lab import load
from physics_lab.work.levels.level import orders


def test_a_match3_level_is_shaped_solved_and_as_hard_as_asked(command):
    line = "levels --game match-3 --difficulty 30-60% --count 1 --seed 2 --save made --json"
    (level,) = command(line)["levels"]
    cases = load(level["path"])
    assert "." in "".join(cases[0].board)
    assert len(cases) == len(level["solution"]) <= cases[0].moves
    assert {result_of(case).status for case in cases} == {"pass"}
    assert [case.expected()["board"] for case in cases[:-1]] == [list(c.board) for c in cases[1:]]
    typed = "".join("{} {} {} {}\n".format(*a, *b) for a, b in level["solution"])
    assert "Won." in command(f"play match3 --from {level['path']} --player human", typed)
    (graded,) = command("grade made --player ordinary --jobs 1 --json")["levels"]
    assert 0.3 <= graded["win_rate"] == cases[0].win_rate <= 0.6


@pytest.mark.parametrize(
    ("typed", "ends"),
    [("Easy", (70, 100)), ("medium", (35, 69)), ("0.3-0.5", (30, 50)), ("5% to 20%", (5, 20))],
)
def test_a_band_is_a_grade_or_two_win_rates(typed, ends):
    for order in orders(3, 0, typed):
        assert (order.band[0], order.band[-1]) == ends
        assert ends[0] < 100 * order.aim < ends[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [("--game jenga", "bubble, match3"), ("--difficulty 50-52", "at least 10 points wide")],
)
def test_what_cannot_be_made_is_refused(command, options, message):
    assert message in command(f"levels {options}", status=2)
