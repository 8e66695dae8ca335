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
    def pretend(stands):
        answer = Simulated(BoxAnswer(stands=stands, resolution=0.05))
        monkeypatch.setattr(BulletWitness, "simulate", lambda *_: answer)
        monkeypatch.setattr(BulletWitness, "diagnose", lambda witness, case, seen: seen)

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
    assert bool(result.message) == (status == "fail")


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
