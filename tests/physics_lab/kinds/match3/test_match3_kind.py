import io
import itertools

import numpy as np
import pytest
from rich.console import Console

from benchmarks.judging import answer_of, judgement, simulated
from physics_lab import InputError, load, make_case
from physics_lab.core.answer import AGREES
from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.show.registry import view_of, wording_of

KIND = kind_named("match3")
SPACE = space_of("match3")
BOARD = ("0102", "1023", "2345")


def case(board=BOARD, swap=((0, 1), (1, 1)), **keys):
    return make_case("match3", board=board, swap=swap, **keys)


@pytest.mark.parametrize(
    "board",
    [
        "[0102, 1023, 2345]",
        "0102/1023/2345",
        "|\n  0 1 0 2\n  1 0 2 3 \n  2 3 4 5\n",
        "[[0, 1, 0, 2], [1, 0, 2, 3], [2, 3, 4, 5]]",
    ],
)
@pytest.mark.parametrize("refill", ["045", "[0, 4, 5]", "0 4 5", "0,4,5"])
def test_a_board_means_what_it_looks_like(tmp_path, board, refill):
    text = f"kind: match-3\nswap: [0, 1, 1, 1]\nrefill: {refill}\nboard: {board}"
    (tmp_path / "case.yaml").write_text(text)
    (typed,) = load(tmp_path / "case.yaml")
    assert (typed.board, typed.swap, typed.refill) == (BOARD, ((0, 1), (1, 1)), "045")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": ["012", "01"]}, "ragged: row 1 has 2"),
        ({"board": ["017", "012"]}, "'7', which is not a gem"),
        ({"board": ["01-", "012"]}, "not a gem"),
        ({"board": "012 120"}, "only some"),
        ({"board": []}, "empty"),
        ({"board": ["01"] * 33}, "32 × 32"),
        ({"board": ["0" * 33] * 2}, "32 × 32"),
        ({"board": ["01b", "12"]}, "specials: true"),
        ({"swap": [[0, 0], [1, 1]]}, "not neighbours"),
        ({"swap": [[0, 0], [0, 0]]}, "not neighbours"),
        ({"swap": [[0, 0], [-1, 0]]}, "off the board"),
        ({"swap": [0, 1]}, "expected a cell"),
        ({"swap": None}, "no swap"),
        ({"refill": "48"}, "'8' is not a gem"),
        ({"gems": 5}, "gem 5 is not among"),
        ({"gems": 2}, "3 or more"),
    ],
)
def test_bad_input_names_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        case(**keys)


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ({"waves": [{"score": 30}, {"score": 90, "cleared": [[0, 2], [0, 0], [0, 1]]}]}, "pass"),
        ({"waves": [{"score": 30}]}, "fail"),
        ({"waves": [{"score": 30}, {"score": 90}, {}]}, "fail"),
        ({"waves": [{"score": 30}, {"score": 45}]}, "fail"),
        ({"waves": [{"board": ["234"]}, {}]}, "fail"),
        ({"dead": True, "depth": 2, "score": 120}, "pass"),
        ({"dead": False}, "fail"),
    ],
)
def test_every_wave_that_is_expected_is_checked(expect, status):
    twice = case(["000"], None, refill="111234", expect=expect)
    assert judgement(twice, simulate=False).status == status


def test_the_engine_catches_a_wrong_gravity(monkeypatch):
    from rules.match3.swaps import follow

    tall = case(["12", "34", "00", "05", "60"], ((4, 0), (4, 1)))
    right = simulated(tall).answer
    assert KIND.compare(answer_of("standard", tall), right) == AGREES
    monkeypatch.setitem(follow.__kwdefaults__, "fall", lambda board: board.sort(axis=0))
    assert simulated(tall).answer == right
    assert KIND.compare(answer_of("standard", tall), right) == "wrong board"


def test_the_recording_has_new_gems_fall_in_from_above():
    (wave,) = simulated(case(refill="456"), record=True).recording["waves"]
    assert wave["gems"][:3] == [[0, "4"], [0, "1"], [0, "2"]]
    assert (wave["frames"][0][:3], wave["frames"][-1][:3]) == ([-1, 1, 2], [0, 1, 2])


def test_a_users_rule_gets_the_refill_and_then_the_seed():
    seen = []

    def rule(board, swap, refill):
        seen.extend([board, swap, "".join(itertools.islice(refill, 5))])
        return np.array([[4, 5], [1, 1]])

    assert KIND.own_rules.ask(rule, case(refill="44", seed=42)).board == ("45", "11")
    assert seen == [list(BOARD), ((0, 1), (1, 1)), "44156"]


@pytest.mark.parametrize("returned", [None, True, "0102", [], [1, 2], [[0.5]], itertools.count()])
def test_a_users_rule_must_return_a_board(returned):
    with pytest.raises(BadAnswer, match="not a board"):
        KIND.own_rules.ask(lambda board, swap, refill: returned, case())


def test_shrinking_keeps_the_swap_on_its_gems():
    whole = case(["3456", "0102", "1023", "2345"], ((1, 1), (2, 1)))
    cropped = list(SPACE.smaller(whole))
    assert {each.shape for each in cropped} >= {(3, 4), (4, 3)}
    assert all([each.board[r][c] for r, c in each.swap] == ["1", "0"] for each in cropped)


def test_the_drawing_shows_each_wave_and_where_a_rule_differs():
    corner = case(["123", "145", "111"], None, refill="02346")
    judged = judgement(corner)
    console = Console(file=io.StringIO(), width=100)
    console.print(view_of("match3").in_terminal(judged))
    for part in ("wave 1: +90", "[1][1][1]", "original ends with", "!1!!1!"):
        assert part in console.file.getvalue()
    assert "3 gems for 45, not 5 gems for 90" in wording_of("match3").explain(judged, "original")
