"""What was found about a case reaches the totals, JUnit, the exit status and a file unchanged."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from benchmarks.judging import broken, judgement
from physics_lab import make_case
from physics_lab.core.judgement import Judgement
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.show.junit import junit_xml
from physics_lab.show.summary import agreement, statuses


@pytest.fixture(scope="module")
def judged():
    """One case of each status. The tower falls, and `original` says that it stands."""
    tower = make_case("jenga", layers="111/100/111")
    return {
        "pass": judgement(tower, simulate=False),
        "fail": judgement(tower, rules=["original"], simulate=False),
        "error": broken(tower, "the simulation crashed."),
    }


@pytest.mark.parametrize("status", ["pass", "fail", "error"])
def test_a_judgement_is_read_back_as_it_was_written(judged, status):
    written = judged[status]
    read = Judgement.from_json(
        written.kind, written.case, json.loads(json.dumps(written.to_json()))
    )
    assert (read.status, read) == (status, written)


def test_one_error_among_passes_exits_with_1(lab, write):
    write("towers.yaml", "kind: jenga\ncases: [{layers: 1}, {layers: 2}]")
    write("mine.py", "def stands(blocks): return 1 / (len(blocks) - 3) > 0")
    done = lab("run", "towers.yaml", "--no-sim", "--rule", "mine.py:stands", "-j1", status=1)
    assert "1 passed, 0 failed, 1 in error" in done.stdout


def test_junit_and_the_totals_tell_an_error_from_a_failure_and_from_a_pass(judged):
    results = [judged[status] for status in ("pass", "fail", "error", "error")]
    assert statuses(results) == {"pass": 1, "fail": 1, "error": 2}
    suite = ElementTree.fromstring(junit_xml(results)).find("testsuite")
    assert (suite.get("failures"), suite.get("errors")) == ("1", "2")
    problems = [[each.tag for each in test if each.tag != "system-out"] for test in suite]
    assert problems == [[], ["failure"], ["error"], ["error"]]


def test_junit_of_an_interrupted_run_is_not_green(judged):
    suite = ElementTree.fromstring(junit_xml([judged["pass"]], cut="Interrupted.")).find(
        "testsuite"
    )
    assert (suite.get("errors"), suite[1][0].get("message")) == ("1", "Interrupted.")


@pytest.mark.parametrize(
    ("comparison", "column"),
    [
        ("agrees", "agrees"),
        ("marginal", "marginal"),
        ("too close to call", "marginal"),
        ("not checked", "not checked"),
        ("does not apply", "does not apply"),
        ("the engines differ", "the engines differ"),
    ],
)
def test_the_totals_count_only_agreement_as_agreement(judged, comparison, column):
    result = replace(judged["pass"], comparisons={"support": comparison})
    row = agreement([result])["jenga"]["support"]
    assert {word: count for word, count in row.items() if count} == {column: 1}


def test_the_simulation_that_is_shown_is_the_one_that_the_rules_were_held_to(judged):
    unsure, falls = BoxAnswer(stands="marginal"), BoxAnswer(stands=False)
    result = replace(judged["pass"], simulations={"bullet": unsure, "mujoco": falls})
    assert (result.engine, result.truth) == ("mujoco", falls)


def test_no_figure_is_held_against_an_engine_that_another_contradicts(judged):
    answers = {"equilibrium": BoxAnswer(stands=True, critical_angle=30)}
    simulations = {"bullet": BoxAnswer(stands=True, critical_angle=10)}
    alone = replace(judged["pass"], answers=answers, simulations=simulations)
    assert alone.differences == {"critical_angle": True}
    disputed = replace(
        alone,
        simulations=simulations | {"mujoco": BoxAnswer(stands=False)},
        comparisons={"equilibrium": "the engines differ"},
    )
    assert disputed.differences == {}
