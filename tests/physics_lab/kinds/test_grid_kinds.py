"""What the bubble and match-3 kinds both owe to the runner and the sweep."""

import inspect
import json
import pickle
import random
import subprocess
import sys

import pytest

from benchmarks.faulty_rules import bubble, match3
from benchmarks.judging import simulated
from physics_lab.core.answer import AGREES
from physics_lab.kinds.registry import kind_named, space_of

FAMILIES = [(name, family) for name in ("bubble", "match3") for family in space_of(name).families]
FAULTY = [
    pytest.param(kind_named(module.__name__.rpartition(".")[2]), function, id=name)
    for module in (bubble, match3)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if not name.startswith("_")
]


def exact(kind, case):
    return kind.exact.answer(case)


@pytest.mark.parametrize(("name", "family"), FAMILIES)
@pytest.mark.parametrize("edge", [False, True])
def test_the_engine_agrees_with_the_exact_rule_on_generated_cases(name, family, edge):
    kind, rng = kind_named(name), random.Random(family)
    for _ in range(25 if name == "bubble" else 4):
        case = space_of(name).generate(rng, family, edge)
        assert kind.compare(exact(kind, case), simulated(case).answer) == AGREES


@pytest.mark.parametrize(("name", "family"), FAMILIES)
def test_cases_and_answers_are_plain_data(name, family):
    kind = kind_named(name)
    case = space_of(name).generate(random.Random(1), family, False)
    assert case == space_of(name).generate(random.Random(1), family, False)
    assert case == pickle.loads(pickle.dumps(case))
    assert case == kind.case_type.model_validate(json.loads(json.dumps(case.as_data())))
    recorded = simulated(case, record=True)
    assert recorded.answer == simulated(case).answer
    for data in (
        recorded.answer.to_json(),
        recorded.recording,
        *(rule.answer(case).to_json() for rule in kind.rules),
    ):
        assert json.loads(json.dumps(data, allow_nan=False)) == data


@pytest.mark.parametrize(("kind", "rule"), FAULTY)
def test_each_faulty_rule_is_caught_and_shrinks_to_a_small_case(kind, rule):
    def wrong(case):
        return kind.compare(kind.own_rules.ask(rule, case), exact(kind, case)) != AGREES

    space, rng = space_of(kind.name), random.Random(0)
    cases = (space.generate(rng, space.families[n % 3], False) for n in range(1000))
    case = next(filter(wrong, cases))
    for reduce in (space.smaller, space.rounder):
        while better := next(filter(wrong, reduce(case)), None):
            case = better
    assert space.size(case) <= {"bubbles": 3, "gems": 20}[space.unit]
    pinned = case.changed(expect=kind.pin(exact(kind, case))).expected()
    assert {"score"} < pinned.keys()
    assert all(kind.meets(case, *item, simulated(case).answer) for item in pinned.items())


def test_a_verdict_needs_no_compiler():
    script = """
import random, sys
from physics_lab.kinds.registry import kind_named, space_of
for kind in map(kind_named, ("bubble", "match3")):
    case = space_of(kind.name).generate(random.Random(0), space_of(kind.name).families[0], False)
    [rule.answer(case) for rule in kind.rules]
sys.exit("numba" in sys.modules or "pymunk" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
