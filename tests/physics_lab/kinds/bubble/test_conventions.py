import numpy as np
import pytest

from benchmarks.judging import judgement
from physics_lab import InputError, make_case, run, sweep
from physics_lab.core.comparison import reviewed
from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.registry import kind_named
from physics_lab.show.sweeps import remarks
from rules.bubble import Board, exact, make_grid

KIND = kind_named("bubble")

# Straight up from x = 6.9, the shot lands at (1, 6). That pops the reds, and G drops.
BOARD = ["......RR", ".......G"]
RIGHT = {"cell": [1, 6], "popped": [[1, 6], [0, 7], [0, 6]], "dropped": [[1, 7]], "board": []}


def shot(board=BOARD, x=7.1, angle=90, **keys):
    keys = {"launcher": [x, 12]} | keys
    return make_case("bubble", board=board, shot={"angle": angle, "colour": "R"}, **keys)


def verdict(case, reply):
    answer, truth = KIND.own_rules.whole_answer(case, reply), KIND.exact.answer(case)
    return reviewed(KIND, case, answer, truth, KIND.compare(answer, truth))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "agrees"),
        ({"score": 50, "bounces": 0, "full": False, "contact_point": None}, "agrees"),
        ({"popped": {(0, 6), (0, 7), (1, 6)}, "cell": np.array([1, 6])}, "agrees"),
        ({"score": 300}, "points"),
        ({"popped": []}, "wrong pop"),
        ({"dropped": [], "score": 300}, "wrong drop"),
        ({"board": ["", ".......G"]}, "wrong board"),
        ({"bounces": 1}, "wrong bounces"),
        ({"contact_point": [3, 3]}, "wrong contact point"),
        ({"cell": [0, 6]}, "wrong cell"),
        ({"cell": [4, 6]}, "wrong cell"),
        ({"cell": [0, 12]}, "wrong cell"),
        ({"cell": [-1, 99]}, "wrong cell"),
        ({"cell": None}, "wrong cell"),
        ({"full": True}, "wrong cell"),
    ],
)
def test_each_field_is_checked(changes, expected):
    assert verdict(shot(x=6.9), RIGHT | changes) == expected


@pytest.mark.parametrize(
    ("reply", "message"),
    [({"pooped": []}, "Did you mean 'popped'"), ({"cell": [1.5, 2]}, "gave cell"), ({3: 1}, "'3'")],
)
def test_a_field_that_makes_no_sense_is_an_error(reply, message):
    with pytest.raises(BadAnswer, match=message):
        verdict(shot(), reply)


def test_either_side_of_a_tie_is_right_and_what_follows_is_held_to_that_side():
    # Under (0, 7), the cells (1, 6) and (1, 7) are equally near. Only the second touches the reds.
    case = shot([".......GRR"], x=7.5)
    assert verdict(case, {"cell": [1, 6], "popped": []}) == "agrees"
    assert verdict(case, {"cell": [1, 7], "popped": [[1, 7], [0, 8], [0, 9]]}) == "a tie"
    assert verdict(case, {"cell": [1, 7], "popped": []}) == "wrong pop"
    assert verdict(case.changed(stride=0.25), {"cell": [1, 7]}) == "agrees"
    assert verdict(case, {"board": [".......G"]}) == "the flight"
    assert verdict(shot(["......RRG"], x=7.4), {"popped": []}) == "wrong pop"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "the flight"),
        ({"contact": 0.75}, "agrees"),
        ({"contact": 1}, "wrong cell"),
        ({"stride": 0.1}, "the flight"),
        ({"stride": 0}, "wrong cell"),
    ],
)
def test_squeezing_past_a_bubble_is_a_convention_until_the_case_says_otherwise(keys, expected):
    # The shot passes 0.8 from (2, 8), on its way to the ceiling.
    case = shot(["........G"] * 3, x=7.7, **keys)
    assert verdict(case, {"cell": [0, 7]}) == expected


def test_a_stride_settles_a_stepped_flight():
    # At 45° the shot meets the ceiling at x = 9.9. One more frame carries it past 10.
    reply, keys = {"cell": [0, 10]}, {"board": [], "angle": 45, "launcher": [7.4, 3]}
    assert verdict(shot(**keys), reply) == "the flight"
    assert verdict(shot(**keys, stride=0.25), reply) == "agrees"


@pytest.mark.parametrize(("x", "expected"), [(10.05, "the flight"), (10.5, "wrong cell")])
def test_a_stepped_flight_must_stop_on_its_own_line(x, expected):
    # The line meets the ceiling at (9.9, 0.5), and goes on through (10.05, 0.35).
    reply = {"cell": [0, 10], "contact_point": [x, 0.35]}
    assert verdict(shot(board=[], angle=45, launcher=[7.4, 3]), reply) == expected


def test_an_answer_that_does_not_show_its_cell_is_held_to_the_exact_one():
    # The exact shot pops the reds. One that squeezed past them to (0, 7) would not.
    case = shot(["........G", "........R", "........R"], x=7.7)
    assert verdict(case, {"popped": []}) == "wrong pop"
    assert verdict(case, {"cell": [0, 7], "popped": []}) == "the flight"


def test_a_game_may_be_lost_below_the_last_row_where_the_exact_shot_slips_past():
    # It passes 0.8 from (0, 8). A game that stops it at a distance of 1 has no row for it.
    case = shot(["........G"], x=7.7, rows=1, contact=0.75)
    assert verdict(case, {"cell": [0, 7]}) == "agrees"
    assert verdict(case, {"cell": None}) == "the flight"


def test_no_cell_is_right_on_a_board_that_is_full():
    assert verdict(shot(["G" * 15], rows=1), {"cell": [0, 7]}) == "wrong cell"


def test_a_function_that_returns_a_bare_cell_is_held_to_the_exact_one():
    keys = {"board": [], "angle": 45, "launcher": [7.4, 3]}
    cases = [shot(**keys), shot(**keys, allow_conventions=True)]
    results = run(cases, rules=lambda board, angle: (0, 10), simulate=False, jobs=1)
    assert [result.status for result in results] == ["fail", "pass"]


def test_a_game_that_is_lost_in_the_last_row_need_not_pop():
    nothing = {"cell": [1, 6], "popped": [], "dropped": []}
    assert verdict(shot(["......RR"], x=6.9, rows=2), nothing) == "the last row"
    assert verdict(shot(["......RR"], x=6.9, rows=3), nothing) == "wrong pop"
    pair = nothing | {"popped": [[0, 6], [1, 6]]}
    assert verdict(shot(["......RR"], x=6.9, rows=2), pair) == "wrong pop"


def test_a_bubble_that_floats_from_the_start_may_drop_at_any_time():
    assert verdict(shot(["", "G"]), {"cell": [0, 7], "dropped": [[1, 0]]}) == "loose bubbles"


@pytest.mark.parametrize(
    ("keys", "board", "expected"),
    [
        ({"new_row": 5}, ["G" * 14, "B......B"], "agrees"),
        ({}, ["G" * 14, "B......B"], "wrong board"),
        ({"new_row": 5}, ["G" * 14, "B"], "wrong board"),
        ({"new_row": 5}, ["G" * 15, "B......B"], "wrong board"),
        ({"new_row": 5}, ["G.G" + "G" * 11, "B......B"], "wrong board"),
    ],
)
def test_a_game_with_new_rows_may_have_pushed_one_in(keys, board, expected):
    case = make_case("bubble", board=["B"], shot={"angle": 90, "colour": "B"}, **keys)
    assert verdict(case, {"cell": [0, 7], "board": board}) == expected


def test_a_contact_above_one_stops_a_shot_that_would_have_passed():
    # The shot passes 1.1 from (2, 8). Stopped 1.2 from it, at (7.4, 2.71), it is nearest to (2, 7).
    case = shot(["........G"] * 3, x=7.4, contact=1.2)
    assert judgement(case).simulation.cell == judgement(case).exact.cell == (2, 7)
    assert verdict(case, {"cell": [0, 7]}) == "wrong cell"


def test_a_convention_fails_a_case_only_if_it_expects_otherwise():
    expect = {"expect": {"score": 50}}
    cases = [shot(x=6.9, **keys) for keys in ({}, expect, expect | {"allow_conventions": True})]
    results = run(cases, rules=lambda board, angle: RIGHT | {"score": 7}, jobs=1)
    assert [result.status for result in results] == ["pass", "fail", "pass"]
    assert all("convention (points)" in result.message for result in results)


def test_a_sweep_says_a_convention_once_and_names_the_key():
    def squeezing(board, angle, *, case):
        return {"cell": exact(Board.of(board, make_grid(contact=0.8)), case["shot"]["angle"]).cell}

    found = sweep("bubble", squeezing, cases=200, jobs=1)
    (remark,) = (remark for remark in remarks(found) if "the flight" in remark)
    assert found.disagreements == 0
    assert 0.78 <= float(remark.partition("contact: ")[2].partition("'")[0]) <= 0.82
    assert found.rates()["wrong pop"]["rate"] is None
    settled = sweep("bubble", squeezing, cases=90, jobs=1, keys={"contact": 0.8})
    assert settled.counts == {"agrees": 90}


@pytest.mark.parametrize("row_height", [0.6, 0.875, 1.25])
def test_the_engine_hangs_the_same_bubbles_at_any_row_height(row_height):
    aim = {"cell": [0, 2], "colour": "R"}
    case = make_case("bubble", board=["RR..B", "G..B", "G...Y"], shot=aim, row_height=row_height)
    assert judgement(case).simulation.dropped == ((1, 0), (2, 0))


def test_a_shot_placed_in_mid_air_is_reported():
    keys = {"board": ["GBGB", "BGB"], "shot": {"cell": [4, 1], "colour": "R"}}
    bare, deliberate = (judgement(make_case("bubble", **keys, expect=e)) for e in (None, {}))
    assert (bare.status, deliberate.status) == ("fail", "pass")
    assert all("touches nothing" in judged.message for judged in (bare, deliberate))


def test_a_palette_is_filled_with_marks_like_those_of_the_board():
    assert shot(["RY"], palette=4).marks == "RYGB"
    assert make_case("bubble", board=["5"], shot={"angle": 9, "colour": 5}, palette=2).marks == "50"
    with pytest.raises(InputError, match=r"3 colours \(RGB\), not 2"):
        shot(["GB"], palette=2)


def test_too_many_colours_are_refused_before_each_is_read():
    with pytest.raises(InputError, match="are over the limit"):
        shot(["R"], colours="?" * 1_000_000)
