import json
import shlex
import subprocess
import sys
import time

import pytest

from physics_lab import InputError, load, run, sweep
from physics_lab.core.intervals import wilson
from physics_lab.core.witness import Simulated
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.witness import BulletWitness
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium, support

WEIGHTLESS = """
    from dataclasses import replace
    from rules.stack import equilibrium
    def faulty(blocks): return equilibrium([replace(b, mass=None) for b in blocks]).stands
    def mended(blocks): return equilibrium(blocks).stands
"""


def test_original_comes_down_to_three_blocks_or_fewer_without_mirror_images():
    found = sweep("jenga", "original", cases=20, families=["short"], grounded=False)
    assert found.disagreements == found.counts["wrongly stands"] > 0
    assert 0 < max(each.size for each in found.counterexamples) <= 3
    towers = {tuple(each.case.layers) for each in found.counterexamples}
    assert not {("000", "100"), ("000", "001")} <= towers


def test_by_default_nothing_is_left_in_mid_air():
    found = sweep("jenga", "original", cases=10, families=["short"])
    assert {each.case.layers[0] for each in found.counterexamples} <= {"100", "001"}
    assert {each.size for each in found.counterexamples} == {2}


@pytest.mark.slow
def test_support_comes_down_to_four_blocks_of_which_none_can_go():
    found = sweep("stack", "support", cases=200, seed=1, families=["wall"])
    assert found.counterexamples
    for each in found.counterexamples:
        blocks = each.case.to_blocks()
        assert len(blocks) <= 4
        assert (support(blocks).stands, equilibrium(blocks).stands) == (True, False)
        for fewer in (blocks[:i] + blocks[i + 1 :] for i in range(len(blocks))):
            exact = equilibrium(fewer)
            assert support(fewer).stands in (exact.stands, "marginal") or exact.within(0.05)


@pytest.mark.slow
def test_a_saved_case_fails_until_the_rule_is_mended_and_no_file_is_overwritten(
    lab, write, tmp_path
):
    rules = write("mine.py", WEIGHTLESS)
    arguments = shlex.split(
        "sweep stack --rule mine.py:faulty --cases 80 --edge --save found --keep 3 --json"
    )
    report = json.loads(lab(*arguments, status=1).stdout)
    assert (report["cases"], len(report["counterexamples"])) == (80, 3)
    cases, faulty = (
        load(tmp_path / "found"),
        load(*(tmp_path / p for p in report["counterexamples"])),
    )
    assert {result.status for result in run(faulty, rules=f"{rules}:faulty")} == {"fail"}
    assert {result.status for result in run(cases, rules=f"{rules}:mended")} == {"pass"}
    for case in cases:
        assert not equilibrium(case.to_blocks()).within(0.04)
        assert all(round(v, 3) == v for block in case.blocks for v in block.position)

    edited = write(report["counterexamples"][0], "# mine now")
    again = json.loads(lab(*arguments, "--jobs", 1, status=1).stdout)
    assert edited.read_text() == "# mine now"
    assert again["counterexamples"][1:] == report["counterexamples"][1:]
    assert (again["rates"], again["smallest"]) == (report["rates"], report["smallest"])


@pytest.mark.parametrize("kind", ["jenga", "stack", "bubble", "match3"])
def test_the_exact_rule_holds_against_the_simulation(lab, kind):
    text = lab("sweep", kind, "--against", "simulation", "--cases", 6, status=0).stdout
    assert "is wrong on 0 of 6 cases" in text
    assert "0.00% to 39.03%" in text


def test_only_the_simulation_can_fault_the_exact_rule_and_then_it_has_the_last_word(monkeypatch):
    monkeypatch.setattr(BulletWitness, "simulate", everything_stands)
    assert sweep("stack", lambda blocks: True, cases=12).counts["unconfirmed"] > 0
    found = sweep("stack", cases=12)  # With no rule, every case goes to the engine.
    assert found.counterexamples[0].case.expected() == {"stands": True}


def everything_stands(*_, **__):
    return Simulated(BoxAnswer(stands=True, resolution=0.01))


@pytest.mark.parametrize(
    ("kind", "rule", "family"),
    [
        ("jenga", "original", "short"),
        ("jenga", lambda blocks: False, "short"),
        ("stack", lambda blocks: True, "column"),
        ("stack", lambda blocks: False, "column"),
    ],
)
def test_no_constant_rule_passes_what_is_saved_and_a_right_one_does(kind, rule, family, tmp_path):
    sweep(kind, rule, cases=4, families=family, keep=1, save=tmp_path, jobs=1)
    cases = load(tmp_path)
    assert sorted(case.expect.stands for case in cases) == [False, True]
    assert not any("wrongly" in case.name or "original" in case.name for case in cases)
    right = run(cases, rules=lambda blocks: equilibrium(blocks).stands, simulate=False, jobs=1)
    assert [result.status for result in right] == ["pass", "pass"]


def test_each_fault_is_shrunk_under_its_own_name():
    def backwards(blocks):
        return not equilibrium(blocks).stands

    found = sweep("stack", backwards, cases=6, families="column", keep=2, jobs=1)
    examples = {fault: (e.size, e.case.expect.stands) for fault, e in found.examples.items()}
    assert examples == {"wrongly falls": (1, True), "wrongly stands": (2, False)}
    assert [each.fault for each in found.counterexamples] == ["wrongly falls", "wrongly stands"]


def test_a_fault_that_shows_only_on_the_way_gets_its_own_example():
    found = sweep("jenga", lambda b: len(b) > 5, cases=4, families="short", jobs=1)
    assert (found.counts["wrongly falls"], found.examples["wrongly falls"].size) == (0, 1)
    assert found.examples["wrongly stands"].size == 6


def test_marginal_on_a_clear_case_has_its_own_rate():
    found = sweep("jenga", lambda blocks: "marginal", cases=3, families="short", jobs=1)
    assert (found.rates()["wrongly marginal"]["rate"], found.passed) == (1, False)


@pytest.mark.parametrize("rule", [lambda blocks: {}, lambda blocks: 1 / 0])
def test_a_sweep_in_which_nothing_was_checked_does_not_return(rule):
    with pytest.raises(InputError, match="decided no case"):
        sweep("stack", rule, cases=2, jobs=1)


def test_a_rule_that_breaks_is_counted_apart():
    found = sweep("stack", lambda blocks: 1 / (len(blocks) % 2) > 0, cases=12, families=["column"])
    even = sum(len(Source("stack", 0, ("column",)).case(n).blocks) % 2 == 0 for n in range(12))
    assert found.counts["error"] == even > 0
    assert "ZeroDivisionError" in found.errors[0]


@pytest.mark.slow
def test_a_killed_sweep_resumes_without_repeating_or_losing_a_case(lab, tmp_path):
    arguments = shlex.split(
        "sweep stack --rule original --family column --cases 100 --json --results"
    )
    cut = tmp_path / "cut.jsonl"
    with subprocess.Popen([sys.executable, "-m", "physics_lab", *arguments, cut]) as process:
        while process.poll() is None and not (cut.exists() and cut.read_text().count("\n") > 20):
            time.sleep(0.01)
        process.kill()
    assert cut.read_text().count("\n") < 100
    assert lab(*arguments, cut).stdout == lab(*arguments, "whole.jsonl").stdout
    assert cut.read_text() == (tmp_path / "whole.jsonl").read_text()
    assert "differs in: seed" in lab(*arguments, cut, "--seed", 1, status=2).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"families": ["wal"]}, "Did you mean 'wall'"),
        ({"against": "engine"}, "exact, simulation"),
        ({"keys": {"frction": 1}}, "Did you mean 'friction'"),
        ({"cases": 0}, "1 or more"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        sweep("stack", **options)


def test_wilsons_interval():
    # The roots of (0.1 − p)² = 1.96² p (1 − p) / 100, and z² / (n + z²) for none at all.
    assert wilson(10, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert wilson(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)
