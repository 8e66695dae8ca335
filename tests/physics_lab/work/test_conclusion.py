"""A run is green only if all that it was asked to check was checked."""

import json
from xml.etree import ElementTree

import pytest

from physics_lab import make_case, run, sweep
from physics_lab.core.own_rules import Flaw, Survey
from physics_lab.core.witness import Simulated
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.own_rules import BoxOwnRules
from physics_lab.kinds.registry import witness_named

WHOLE, TIPS = (make_case("jenga", name=name, layers=name) for name in ("111/111", "111/100/111"))
QUICK = {"simulate": False, "jobs": 1}


def only_what_tips(blocks):
    return False if len(blocks) == 7 else {"does_not_apply": "It is too small."}


@pytest.mark.parametrize("reply", [{}, {"does_not_apply": "No."}])
def test_a_rule_that_decides_no_case_fails_each(reply):
    results = run([WHOLE, TIPS], rules=[lambda blocks: reply, "support"], **QUICK)
    assert [each.status for each in results] == ["fail", "fail"]
    assert "<lambda> decided no case" in results[0].message


def test_so_does_a_built_in_rule():
    ball = make_case("stack", blocks=[{"shape": "sphere", "radius": 1, "position": [0, 0, 1]}])
    assert [run(ball, rules=rules, **QUICK)[0].status for rules in ([], "area")] == ["pass", "fail"]


def test_a_declined_case_is_not_checked_and_never_agreed(lab, write, tmp_path):
    write("towers.yaml", "kind: jenga\ncases: [{layers: 111/111}, {layers: 111/100/111}]")
    write("mine.py", "def f(blocks): return False if len(blocks) == 7 else {}")
    options = "--rule", "mine.py:f", "--no-sim", "--junit", "out.xml", "--json", "-j1"
    cases = json.loads(lab("run", "towers.yaml", *options, status=0).stdout)["cases"]
    assert [case["rules"]["mine.py:f"]["agrees"] for case in cases] == [None, True]
    assert [list(case.get("not_checked", ())) for case in cases] == [["mine.py:f"], []]
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [test.find("skipped") is not None for test in suite] == [True, False]
    assert suite.get("skipped") == "1"


def test_a_resumed_run_is_concluded_afresh(tmp_path):
    options = {"rules": only_what_tips, "results": tmp_path / "r.jsonl"} | QUICK
    runs = [run(cases, **options) for cases in ([WHOLE], [WHOLE, TIPS], [WHOLE])]
    assert [results[0].status for results in runs] == ["fail", "pass", "fail"]


@pytest.mark.parametrize("said", [{"does_not_apply": "No."}, {"stands": "marginal"}])
def test_an_engine_that_was_asked_for_must_answer_some_case(monkeypatch, said):
    answers = {WHOLE.name: BoxAnswer(**said), TIPS.name: BoxAnswer(stands=False)}
    witness = type(witness_named("bullet", "jenga"))
    monkeypatch.setattr(witness, "simulate", lambda _, case: Simulated(answers[case.name]))
    assert "bullet decided no case" in run(WHOLE, engines="bullet", jobs=1)[0].message
    whole, _ = run([WHOLE, TIPS], engines="bullet", jobs=1)
    assert (whole.status, list(whole.not_checked)) == ("pass", ["bullet"])


@pytest.mark.parametrize(
    ("x", "status"), [(0, "fail"), (0.48, "pass"), (0.5, "pass"), (0.6, "fail")]
)
def test_marginal_is_wrong_only_of_a_clear_case(x, status):
    blocks = [{"size": [1, 1, 1], "position": place} for place in ([0, 0, 0.5], [x, 0, 1.5])]
    (result,) = run(make_case("stack", blocks=blocks), rules=lambda blocks: "marginal", **QUICK)
    assert result.status == status


@pytest.fixture
def flawed(monkeypatch):
    """Have a survey blame the second answer. Forked workers see this too."""
    flaw = Flaw("wrongly falls", "All told, it is timid.", (1,), (WHOLE,))
    monkeypatch.setattr(BoxOwnRules, "sample", lambda *_: {"seen": True})
    monkeypatch.setattr(BoxOwnRules, "survey", lambda *_: Survey(flaws=(flaw,)))


def test_a_flaw_fails_the_cases_that_show_it(flawed):
    results = run([TIPS, TIPS], rules=lambda blocks: False, **QUICK)
    assert [each.status for each in results] == ["pass", "fail"]
    assert results[1].message.endswith("All told, it is timid.")


def test_a_flaw_counts_in_a_sweep_and_has_its_example(flawed):
    found = sweep("jenga", lambda blocks: False, cases=2, keys={"layers": "100/111"}, jobs=1)
    assert found.counts == {"agrees": 1, "wrongly falls": 1}
    assert list(found.examples["wrongly falls"].case.layers) == ["111", "111"]
