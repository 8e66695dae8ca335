"""Verdicts and figures of a stack, on either side of each bound that the manual gives."""

import pytest

from benchmarks.common import ROOT
from benchmarks.judging import answer_of, judgement
from physics_lab import load, make_case
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.registry import kind_named
from physics_lab.show.registry import wording_of
from physics_lab.show.terminal import case_line
from physics_lab.work.checker import Checker
from physics_lab.work.sweeping.source import Source

KIND = kind_named("stack")
ANSWERS = {
    "stands": BoxAnswer(stands=True, falls=False),
    "settles": BoxAnswer(stands=False, falls=False),
    "falls": BoxAnswer(stands=False, falls=True),
    "marginal": BoxAnswer(stands="marginal", falls="marginal"),
}


def cubes(x, **keys):
    """Two cubes, 10 wide, with a tolerance of 0.1. The upper one has a margin of 5 − x."""
    places = ([0, 0, 5], [x, 0, 15])
    blocks = [{"size": [10, 10, 10], "position": at, "mass": 2} for at in places]
    return make_case("stack", blocks=blocks, **keys)


@pytest.mark.parametrize(
    ("said", "against_each"),
    [
        ({"stands": True}, ("agrees", "settles", "wrongly stands", "marginal")),
        ({"stands": False}, ("wrongly falls", "settles", "agrees", "marginal")),
        ({"stands": "marginal"}, ("marginal",) * 4),
        ({"falls": False}, ("agrees", "agrees", "wrongly stands", "marginal")),
        ({"falls": True}, ("wrongly falls", "wrongly falls", "agrees", "marginal")),
        ({"stands": False, "falls": False}, ("settles", "agrees", "wrongly stands", "marginal")),
        ({"margin": 1}, ("not checked",) * 4),
    ],
)
def test_each_verdict_against_one_that_stands_settles_falls_or_is_marginal(said, against_each):
    assert tuple(KIND.compare(BoxAnswer(**said), seen) for seen in ANSWERS.values()) == against_each


@pytest.mark.parametrize(
    ("field", "found", "met", "unmet"),
    [
        ("margin", 2, [1.991, 2.009], [1.989, 2.011, -2, None]),
        ("margin", None, [None], [0]),
        ("settles_by", 5, [4.55, 5.5], [4.4, 5.6, None]),
        ("settles_by", 0, [0.09], [0.11]),
        ("critical_angle", 20, [19.91, 20.09], [19.89, 20.11]),
        ("friction_needed", 0.5, [0.496, 0.504], [0.494, 0.506]),
        ("pull_force", 4, [3.97, 4.03], [3.95, 4.05]),
        ("collapse_probability", 0.3, [0.2, 0.4], [0.19, 0.41]),
        ("loads", (4, 2, 0), [[4.03, 1.99, 0]], [[4.05, 2, 0], [4, 2, 0.01], [2, 4, 0], [4, 2]]),
        ("overloaded", (0, 2), [[2, 0]], [[], [0], [0, 1]]),
        ("failing_step", 2, [2], [1, None]),
        ("stands", "marginal", ["marginal"], [True, False]),
    ],
)
def test_an_expected_figure_is_met_as_closely_as_the_manual_says(field, found, met, unmet):
    answer, case = BoxAnswer(**{field: found}, collapse_interval=(0.2, 0.4)), cubes(0)
    assert [value for value in met + unmet if KIND.meets(case, field, value, answer)] == met


@pytest.mark.parametrize("wrong", [{"stands": False}, {"margin": 1}, {"loads": [0, 0]}])
def test_one_wrong_field_of_several_fails_the_case(wrong):
    right = {"stands": True, "margin": 2, "loads": [2, 0]}
    assert judgement(cubes(3, expect=right), simulate=False).status == "pass"
    judged = judgement(cubes(3, expect=right | wrong), simulate=False)
    assert judged.status == "fail"
    assert judged.message.startswith(f"Expected {next(iter(wrong))}:")


def builds(collapses, unclear=0):
    return {"samples": 40, "collapse_probability": collapses / 40, "unclear_samples": unclear}


@pytest.mark.parametrize(
    ("said", "seen", "differences"),
    [
        ({"critical_angle": 20}, {"critical_angle": 21.9}, {}),
        ({"critical_angle": 20}, {"critical_angle": 17.9}, {"critical_angle": True}),
        ({"paired_collapses": 10}, builds(14), {}),
        ({"paired_collapses": 10}, builds(15), {"collapse_probability": True}),
        ({"paired_collapses": 10}, builds(5), {"collapse_probability": True}),
        ({"paired_collapses": 10}, builds(5, unclear=1), {}),
        ({"loads": (100, 1)}, {"loads": (81, 2.9)}, {}),
        ({"loads": (100, 1)}, {"loads": (79, 1)}, {"loads": False}),
        ({"loads": (100, 1)}, {"loads": (100, 3.1)}, {"loads": False}),
        ({"loads": (100, 1)}, {"loads": (100, 9), "overloaded": (1,)}, {"loads": True}),
        ({"loads": (100, 1), "overloaded": (0,)}, {"loads": (70, 1)}, {"loads": True}),
        ({"loads": (100, 1), "overloaded": (0,)}, {"loads": (99, 9)}, {"loads": False}),
        ({"settles_by": 2}, {"settles_by": 1.1}, {}),
        ({"settles_by": 2}, {"settles_by": 0.9}, {"settles_by": False}),
        ({"settles_by": 0}, {"settles_by": 0.19}, {}),
        ({"settles_by": 0}, {"settles_by": 0.21}, {"settles_by": False}),
        ({}, {"settles_by": 2, "pull_force": 10, "critical_angle": 20}, {}),
        ({"pull_force": 10}, {"pull_force": 7.1}, {}),
        ({"pull_force": 10}, {"pull_force": 6.9}, {"pull_force": False}),
        ({"failing_step": 1}, {"failing_step": 2}, {"failing_step": False}),
    ],
)
def test_which_differences_from_the_engine_are_real_and_which_fail_a_case(said, seen, differences):
    assert KIND.differences(cubes(0), BoxAnswer(**said), BoxAnswer(**seen)) == differences


@pytest.mark.parametrize(("x", "close"), [(4.4, False), (4.6, True), (5.4, True), (5.6, False)])
def test_a_stack_is_too_close_to_call_only_within_the_resolution_of_its_edge(x, close):
    case = cubes(x)
    assert KIND.too_close(case, KIND.exact.screen(case), ANSWERS["stands"], 0.05) is close


@pytest.mark.parametrize(("tilt", "close"), [(10, False), (10.6, True), (12, True), (12.6, False)])
def test_a_slope_is_too_close_to_call_within_a_degree_of_sliding(tilt, close):
    case = cubes(0, tilt=tilt, friction=0.2)  # It slides from 11.3°.
    assert KIND.too_close(case, KIND.exact.screen(case), ANSWERS["stands"], 0.01) is close


@pytest.mark.parametrize(("height", "close"), [(3, False), (4, True), (5, False)])
def test_a_load_on_the_road_is_too_close_to_call_by_its_weakest_direction(height, close):
    # 2 wide and 4 high, it tips sideways at just 0.5 g.
    crate = {"size": [8, 2, height], "position": [0, 0, height / 2]}
    case = make_case("stack", blocks=[crate], acceleration="road", friction=1)
    assert KIND.too_close(case, KIND.exact.screen(case), ANSWERS["stands"], 0.01) is close


def test_a_saved_case_tells_settling_from_falling():
    pins = [KIND.pin(ANSWERS[fate]) for fate in ("stands", "settles", "falls")]
    assert pins == [{"stands": True}, {"falls": False}, {"stands": False}]


def test_a_users_answer_on_a_build_keeps_the_least_margin_and_the_doubt_of_any_step():
    steps = {1: {"stands": "marginal", "margin": 0.01}, 2: {"stands": True, "margin": 3}}
    answer = KIND.own_rules.ask(lambda blocks: steps[len(blocks)], cubes(0, build=True))
    assert (answer.stands, answer.margin) == ("marginal", 0.01)
    del steps[1]["margin"]
    assert KIND.own_rules.ask(lambda blocks: steps[len(blocks)], cubes(0, build=True)).margin == 3


def test_a_users_doubt_about_a_fall_outlasts_the_steps_after_it():
    steps = {1: {"falls": "marginal"}, 2: {"falls": False}}
    answer = KIND.own_rules.ask(lambda blocks: steps[len(blocks)], cubes(0, build=True))
    assert answer.falls == "marginal"


def test_a_tower_of_no_blocks_has_no_loads():
    case = make_case("jenga", layers=["000"], expect={"loads": []})
    assert judgement(case, simulate=False).status == "pass"


def test_the_step_at_which_a_bare_no_came_is_no_claim_of_the_rules():
    case = cubes(6, build=True)  # It falls at the second step.
    bare = KIND.own_rules.ask(lambda blocks: False, case)
    whole = KIND.own_rules.ask(lambda blocks: {"stands": False, "failing_step": 1}, case)
    assert bare.failing_step == whole.failing_step == 1
    assert KIND.own_rules.audit(case, bare) == "agrees"
    assert KIND.own_rules.audit(case, whole) == "wrong figure"


def test_an_answer_has_the_force_at_each_contact():
    forces = answer_of("equilibrium", cubes(3)).forces
    assert {(f.lower, f.upper): (f.point, f.magnitude, f.vector) for f in forces} == {
        (None, 0): ((1.5, 0, 0), 4, (0, 0, 4)),
        (0, 1): ((3, 0, 10), 2, (0, 0, 2)),
    }


@pytest.mark.parametrize(("limit", "overloaded"), [(2, ()), (1.99, (0,))])
def test_a_block_is_overloaded_as_soon_as_it_is_over_its_limit(limit, overloaded):
    assert answer_of("equilibrium", cubes(0, max_load=limit)).overloaded == overloaded


def test_a_line_in_the_terminal_is_the_same_without_the_costly_evidence():
    (ladder,) = (case for case in load(ROOT / "scenarios/stack/ladder.yaml") if "41°" in case.name)
    cases = [ladder, *(Source(kind).case(n) for kind in ("stack", "jenga") for n in range(12))]
    brief, full = (
        [case_line(Checker(wording_of, simulate=False, brief=brief)(case)).plain for case in cases]
        for brief in (True, False)
    )
    assert brief == full
    # tan 41° = (1 − μ²) / 2μ at μ = 0.456, for a thin ladder.
    assert "Too slippery: ladder has friction 0.4, needs 0.4" in brief[0]
