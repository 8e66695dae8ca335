import json
import os
import threading
import time

import pytest

from physics_lab import InputError, make_case, run
from physics_lab.core import versions
from physics_lab.kinds.boxes.witness import BulletWitness
from physics_lab.work.sweeping.source import Source

TOWERS = [make_case("jenga", name=str(count), layers=count) for count in (1, 2, 3)]


def test_results_and_their_file_are_the_same_with_any_number_of_workers(tmp_path):
    cases = [Source(kind, 3).case(n) for kind in ("stack", "bubble", "match3") for n in range(6)]
    one, two = (run(cases, jobs=jobs, results=tmp_path / f"{jobs}.jsonl") for jobs in (1, 2))
    assert one == two
    assert [result.case for result in one] == cases
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="only forked workers see the patch")
@pytest.mark.parametrize(
    ("trouble", "cause"), [(os.abort, "crashed"), (lambda: time.sleep(99), "timed out")]
)
def test_an_engine_that_crashes_or_hangs_costs_one_case(monkeypatch, trouble, cause):
    simulate = BulletWitness.simulate
    patched = lambda self, case, *_: trouble() if case.name == "2" else simulate(self, case)  # noqa: E731
    monkeypatch.setattr(BulletWitness, "simulate", patched)
    results = run(TOWERS, timeout=4)
    assert [result.status for result in results] == ["pass", "error", "pass"]
    assert results[1].message.startswith(f"the simulation {cause}")


def test_resuming_judges_only_what_is_missing_or_edited(write, tmp_path):
    log, journal = tmp_path / "log", tmp_path / "r.jsonl"
    code = f"def f(b):\n open({str(log)!r}, 'a').write(f'{{len(b)}} ')\n return True"
    options = {
        "rules": f"{write('r.py', code)}:f",
        "simulate": False,
        "jobs": 1,
        "results": journal,
    }
    whole = run(TOWERS, **options)
    journal.write_bytes(journal.read_bytes()[:-30])  # As a kill in mid-line leaves it.
    log.unlink()
    assert run(TOWERS, **options) == whole
    run([make_case("jenga", name="1", layers=4), *TOWERS[1:]], **options)
    assert log.read_text() == "9 12 "
    assert len([json.loads(line) for line in journal.read_text().splitlines()]) == 1 + 4


def test_a_file_of_other_work_is_neither_resumed_nor_touched(write, tmp_path):
    run(TOWERS, simulate=False, results=tmp_path / "r.jsonl")
    for path, cause in (
        (tmp_path / "r.jsonl", "differs in: simulate"),
        (write("n.txt", "notes"), "not a file of"),
    ):
        before = path.read_bytes()
        with pytest.raises(InputError, match=cause):
            run(TOWERS, results=path)
        assert path.read_bytes() == before


def test_a_named_rule_is_each_kinds_own():
    stack = make_case("stack", blocks=[{"size": [1, 1, 1], "position": [0, 0, 0.5]}])
    tower = make_case("jenga", layers="111/100/111")
    results = run([tower, stack], rules="support", simulate=False, jobs=1)
    assert results[0].rules["support"]["level"] == 1
    assert "level" not in results[1].rules["support"]


def test_two_runs_that_start_on_one_new_file_lose_nothing(tmp_path):
    path, both = tmp_path / "r.jsonl", threading.Barrier(2)

    def judge(who):
        cases = [make_case("jenga", name=f"{who} {n}", layers=2) for n in range(40)]
        both.wait()
        run(cases, simulate=False, jobs=1, results=path)

    threads = [threading.Thread(target=judge, args=[who]) for who in "ab"]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    assert len({json.loads(line)["name"] for line in path.read_text().splitlines()[1:]}) == 80


def test_a_new_solver_has_every_case_judged_again(tmp_path, monkeypatch):
    options = {"simulate": False, "jobs": 1, "results": (path := tmp_path / "r.jsonl")}
    run(TOWERS, **options)
    path.write_text(path.read_text().replace('"pass"', '"fail"'))
    installed = versions._version
    monkeypatch.setattr(versions, "_version", lambda n: "99" if n == "clarabel" else installed(n))
    assert {result.status for result in run(TOWERS, **options)} == {"pass"}


@pytest.mark.parametrize("rule", ["mine.py:stands", "ours.check:stands"])
def test_results_are_not_resumed_after_an_edit_to_what_a_rule_imports(
    write, tmp_path, monkeypatch, rule
):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.py", "ours/check.py"):
        write(name, "from limits import MOST\ndef stands(blocks): return len(blocks) < MOST")
    write("limits.py", "MOST = 99")
    options = {"rules": rule, "simulate": False, "jobs": 1, "results": "r.jsonl"}
    run(TOWERS, **options)
    write("limits.py", "MOST = 1")
    with pytest.raises(InputError, match="differs in: rules"):
        run(TOWERS, **options)
