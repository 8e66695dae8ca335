"""Loads that people really bring, through rule, engine and comparison together."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks.judging import judgement, result_of
from physics_lab import load, make_case, run, sweep
from physics_lab.core.witness import Simulated
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.registry import witness_named
from physics_lab.show.junit import junit_xml
from physics_lab.show.summary import agreement
from physics_lab.show.terminal import case_line

FAULTS = Path(__file__).parent / "faults"


def fault(name, **keys):
    (case,) = load(FAULTS / name)
    return case.changed(**keys) if keys else case


def cube(x, z, **keys):
    return {"size": [1, 1, 1], "position": [x, 0, z], **keys}


@pytest.fixture
def engine_says(monkeypatch):
    def pretend(**fields):
        witness, answer = type(witness_named("bullet", "stack")), BoxAnswer(**fields)
        monkeypatch.setattr(witness, "simulate", lambda *_: Simulated(answer))
        for method in ("diagnose", "study"):
            monkeypatch.setattr(witness, method, lambda witness, case, seen, *_: seen)

    return pretend


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("rocks-2mm.json", 1.8, 3), ("slides-3mm.json", 2.9, 3.2), ("uneven-pallet.json", 1, 8)],
)
def test_a_load_that_shifts_and_rests_is_no_fall(name, least, most):
    result = result_of(fault(name))
    assert result.status == "pass"
    for answer in (result.exact, result.simulation):
        assert answer["falls"] is False
        assert least <= answer["settles_by"] <= most


@pytest.mark.parametrize(
    "name", ["topples-on-step.yaml", "under-a-ceiling.json", "sliver.yaml", "beside-a-post.yaml"]
)
def test_a_clear_fall_excuses_no_rule_that_says_it_stands(name):
    (result,) = run(fault(name), rules=lambda blocks: True, jobs=1)
    assert result.status == "fail"
    for answer in (result.exact, result.simulation):
        assert (answer["stands"], answer["falls"], answer["settles_by"]) == (False, True, None)


def test_a_yes_or_no_on_a_stack_that_only_settles_is_counted_apart():
    judged = judgement(fault("rocks-2mm.json"), rules=["original", "vertical"], simulate=False)
    assert (judged.answers["original"].stands, judged.answers["vertical"].stands) == (True, False)
    assert judged.status == "pass"
    row = agreement([judged])["stack"]["vertical"]
    assert {word: count for word, count in row.items() if count} == {"settles": 1}


def test_the_settle_limit_decides_between_settling_and_falling():
    verdicts = [result_of(fault("slides-3mm.json", settle_limit=limit)) for limit in (4, 2)]
    assert [(r.exact["falls"], r.simulation["falls"]) for r in verdicts] == [
        (False,) * 2,
        (True,) * 2,
    ]


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ({"falls": False, "stands": False, "settles_by": 3}, "pass"),
        ({"falls": True}, "fail"),
        ({"stands": True}, "fail"),
        ({"settles_by": 9}, "fail"),
    ],
)
def test_expect_can_name_each_field(expect, status):
    assert result_of(fault("slides-3mm.json", expect=expect), simulate=False).status == status


def test_a_pin_on_the_simulation_excuses_no_rule_that_the_exact_one_contradicts_too():
    tower = make_case("jenga", layers="111/100/111", expect={"simulation": {"stands": False}})
    assert [judgement(tower, [rule]).status for rule in ("support", "original")] == ["pass", "fail"]


def test_a_pin_on_the_simulation_excuses_no_wrong_figure():
    tower = make_case("jenga", layers="111/100/111", expect={"simulation": {"stands": False}})
    (result,) = run(tower, rules=lambda blocks: {"stands": False, "margin": -2}, jobs=1)
    assert (result.status, [*result.rules.values()][-1]["comparison"]) == ("fail", "wrong figure")


def test_a_case_that_the_engine_cannot_run_says_that_it_was_not_checked(engine_says):
    engine_says(does_not_apply="It has no hand.")
    judged = judgement(make_case("jenga", layers=2))
    assert set(judged.comparisons.values()) == {"not checked"}
    assert judged.message == "Not checked by bullet: It has no hand."


def test_a_box_on_a_slope_needs_the_slope_as_friction():
    case = make_case("stack", blocks=[cube(0, 0.5)], acceleration=[0.3, 0])
    assert result_of(case, simulate=False).exact["friction_needed"] == pytest.approx(0.3, abs=2e-3)


def test_friction_holds_the_corbel_that_vertical_forces_cannot():
    judged = judgement(fault("corbel.yaml"), rules=["vertical"])
    assert (judged.exact.stands, judged.simulation.stands) == (True, True)
    assert judged.comparisons["vertical"] == "wrongly falls"
    assert "friction holds it up" in judged.message


def test_load_limits_hold_at_every_step_of_a_build():
    # At step 4 the 10 on the plank's end bears on block 0. The last block levers 5 of that off.
    result = result_of(fault("overload-in-build.json"))
    (overload,) = result.exact["overloads"]
    assert (result.status, overload["block"], overload["step"]) == ("fail", 0, 4)
    assert overload["load"] == pytest.approx(9.76, abs=0.01)
    assert result.simulation["overloaded"] == [0]


@pytest.mark.parametrize(
    ("block", "keys", "words"),
    [
        (cube(0.8, 1.5), {}, "Süd <1> tips"),
        (cube(3, 1.5), {}, "Süd <1> is unsupported"),
        (cube(3, 0.5), {"acceleration": [0.7, 0]}, "Süd <1> slide"),
        (cube(0, 1.5), {"max_load": 0.5}, "(base) carries 1"),
    ],
)
def test_the_terminal_json_and_junit_name_the_blocks(block, keys, words):
    blocks = [cube(0, 0.5, name="base"), block | {"name": "Süd <1>"}]
    judged = judgement(make_case("stack", blocks=blocks, **keys), simulate=False)
    assert words in case_line(judged).plain
    assert words in "".join(ElementTree.fromstring(junit_xml([judged])).itertext())
    named = json.dumps(judged.to_json()["rules"]["equilibrium"], ensure_ascii=False)
    assert ("base" if "max_load" in keys else "Süd <1>") in named


NOISY = {"noise": {"position": 0.001, "samples": 20, "simulations": 20}}
PINNED = {"expect": {"simulation": {"critical_angle": 7.25}}}


@pytest.mark.parametrize(
    ("keys", "seen", "figure", "status"),
    [
        ({}, {"critical_angle": 26.25}, None, "pass"),  # It slides at atan(0.5).
        ({}, {"critical_angle": 7.25}, "critical_angle", "fail"),
        (PINNED, {"critical_angle": 7.25}, "critical_angle", "pass"),
        (NOISY, {"samples": 20, "collapse_probability": 0.05}, None, "pass"),
        (NOISY, {"samples": 20, "collapse_probability": 0.25}, "collapse_probability", "fail"),
        ({"max_load": 3}, {"loads": (1.05, 0)}, None, "pass"),
        ({"max_load": 3}, {"loads": (2, 0)}, "loads", "pass"),
        ({"max_load": 3}, {"loads": (4, 0), "overloaded": (0,)}, "loads", "fail"),
    ],
)
def test_a_real_difference_between_figures_is_flagged(engine_says, keys, seen, figure, status):
    engine_says(stands=True, falls=False, **seen)
    flat = [{"size": [4, 4, 1], "position": [0, 0, z], "mass": 1} for z in (0.5, 1.5)]
    result = result_of(make_case("stack", blocks=flat, **keys), study=True)
    assert (result.status, result.differences) == (status, [figure] if figure else [])
    assert ("Rule and engine differ" in result.message) == bool(figure)


def test_a_field_that_a_rule_leaves_out_has_no_rate(lab, write):
    write("mine.py", "def cell(board, angle): return 0, 0")
    rates = sweep("bubble", lambda board, angle: (0, 0), cases=2, keep=1, jobs=1).rates()
    assert rates["wrong pop"] == {"count": 0, "rate": None, "interval": None, "checked": 0}
    text = lab("sweep", "bubble", "--rule", "mine.py:cell", "--cases", 2, status=1).stdout
    assert "not checked" in next(line for line in text.splitlines() if "wrong pop" in line)
