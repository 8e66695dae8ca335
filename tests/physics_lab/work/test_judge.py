"""When a case passes."""

import pytest

from benchmarks.judging import result_of
from physics_lab import make_case
from physics_lab.core.witness import Simulated
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.witness import BulletWitness

FALLS = "111/100/111"  # And `original` says that it stands.
YES, NO = {"stands": True}, {"stands": False}


@pytest.fixture
def engine_says(monkeypatch):
    def pretend(stands, wavers=True):
        answer = Simulated(BoxAnswer(stands=stands, resolution=0.05))
        monkeypatch.setattr(BulletWitness, "simulate", lambda *_: answer)
        monkeypatch.setattr(BulletWitness, "diagnose", lambda witness, case, seen: seen)
        monkeypatch.setattr(BulletWitness, "wavers", lambda *_: wavers)

    return pretend


@pytest.mark.parametrize(
    ("expect", "named", "engine", "status"),
    [
        ({}, (), False, "pass"),
        (NO, (), False, "pass"),
        (YES, (), False, "fail"),
        ({"stands": "marginal"}, (), False, "fail"),
        (NO, (), True, "fail"),
        (NO, (), "marginal", "pass"),
        (NO, ("original",), "marginal", "fail"),
        (NO | {"rules": {"mine.py:stands": YES}}, (), False, "fail"),
        (NO, ("original",), False, "fail"),
        (NO, ("support",), False, "pass"),
        (NO | {"rules": {"original": YES}}, ("original",), False, "pass"),
        (NO | {"rules": {"original": NO}}, (), False, "fail"),
        (NO | {"simulation": YES}, (), True, "pass"),
        (NO | {"simulation": YES}, (), False, "fail"),
        (NO | {"simulation": YES}, ("original", "support"), True, "pass"),
        (YES | {"rules": {"equilibrium": NO}}, (), True, "pass"),
        (YES | {"rules": {"equilibrium": NO}}, (), False, "fail"),
        ({"margin": -0.5}, (), False, "pass"),
        ({"margin": -0.49}, (), False, "fail"),
    ],
)
def test_status(engine_says, expect, named, engine, status):
    engine_says(engine)
    result = result_of(make_case("jenga", layers=FALLS, expect=expect), rules=named)
    assert result.status == status
    assert bool(result.message) == (status == "fail" or engine == "marginal")


def test_without_the_engine_the_exact_rule_stands_in():
    result = result_of(make_case("jenga", layers=FALLS), rules=["original"], simulate=False)
    assert (result.status, result.simulation) == ("fail", None)
    assert {rule: answer["agrees"] for rule, answer in result.rules.items()} == {
        "original": False,
        "support": True,
        "equilibrium": True,
    }
    assert result.exact["level"] == 2
    assert "top of level 1" in result.message


@pytest.mark.parametrize(("x", "status"), [(0.54, "pass"), (0.56, "fail")])
def test_a_difference_inside_the_resolution_is_too_close_to_call(engine_says, x, status):
    engine_says(True)
    blocks = [{"size": [1, 1, 1], "position": position} for position in ([0, 0, 0.5], [x, 0, 1.5])]
    result = result_of(make_case("stack", blocks=blocks))
    assert result.status == status
    assert ("Too close to call" in result.message) == (status == "pass")


def test_a_difference_is_never_too_close_where_the_exact_rule_and_the_engine_agree(engine_says):
    engine_says(False)
    blocks = [
        {"size": [1, 1, 1], "position": position} for position in ([0, 0, 0.5], [0.54, 0, 1.5])
    ]
    result = result_of(make_case("stack", blocks=blocks), rules=["original"])
    assert (result.status, result.rules["original"]["comparison"]) == ("fail", "wrongly stands")


def cubes(*places):
    blocks = [{"size": [1, 1, 1], "position": [x, 0, z + 0.5]} for x, z in places]
    return make_case("stack", blocks=blocks)


def test_a_small_margin_is_no_excuse_unless_the_engine_wavers(engine_says):
    engine_says(True, wavers=False)
    assert result_of(cubes((0, 0), (0.54, 1))).status == "fail"


EGGS = {"size": [1, 1, 1], "position": [0, 0, 0.5], "mass": 4, "max_load": 10}


@pytest.mark.parametrize(
    ("mass", "expect", "status"),
    [
        (10, None, "pass"),
        (18, None, "fail"),
        (18, YES, "fail"),
        (18, {"overloaded": []}, "fail"),
        (18, {"overloaded": [0]}, "pass"),
    ],
)
def test_an_overload_fails_unless_it_is_expected(mass, expect, status):
    blocks = [EGGS, {"size": [1, 1, 1], "position": [0, 0, 1.5], "mass": mass}]
    case = make_case("stack", blocks=blocks, expect=expect)
    assert result_of(case, simulate=False).status == status


def test_marginal_is_never_a_yes_in_python():
    result = result_of(cubes((0, 0), (0.5, 1)), simulate=False)
    assert result.exact["stands"] == result.exact["falls"] == "marginal"
    assert (bool(result.exact["stands"]), bool(result.exact["falls"])) == (False, True)


def test_a_pin_of_the_simulation_is_not_checked_without_it():
    case = make_case("jenga", layers=FALLS, expect={"simulation": NO})
    assert list(result_of(case, simulate=False).not_checked) == ["the simulation"]


@pytest.mark.parametrize(("expect", "status"), [({}, "pass"), ({"settles_by": 0.05}, "fail")])
def test_a_figure_that_is_expected_must_be_borne_out(monkeypatch, expect, status):
    seen = BoxAnswer(stands=False, falls=False, settles_by=0.001)
    monkeypatch.setattr(BulletWitness, "simulate", lambda *_: Simulated(seen))
    result = result_of(cubes((0, 0.05)).changed(expect=expect))
    assert (result.status, result.differences) == (status, ["settles_by"])


@pytest.mark.parametrize(
    ("places", "wavers"),
    [
        ([(0, 0), (0.495, 1)], True),
        ([(0, 0), (0.508, 1)], True),
        ([(0, 0), (0.4, 1)], False),
        ([(0, 0), (0.6, 1)], False),
        ([(0, 0), (-0.508, 1), (0.508, 1)], True),  # No one nudge holds both.
        ([(0, 0), (-0.508, 1), (0.7, 1)], False),
    ],
)
def test_the_engine_wavers_only_where_the_true_margin_is_small(places, wavers):
    case, witness = cubes(*places), BulletWitness()
    assert witness.wavers(case, witness.simulate(case).answer) is wavers
