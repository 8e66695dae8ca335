"""Judge many cases."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.core.result import Result, Results
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.work.checker import Judge
from physics_lab.work.journal import Journal, Record
from physics_lab.work.judge import RuleName, convene
from physics_lab.work.workers import Broken, Workers


def run(
    cases: Iterable[Case] | Case,
    *,
    rules: Sequence[RuleName] | RuleName = (),
    simulate: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = limits.CASE_SECONDS,
    rule_timeout: float = limits.RULE_SECONDS,
    results: str | os.PathLike[str] | None = None,
) -> Results:
    """Judge cases, and return their results in the same order.

    Each of `rules` (a built-in name, "file.py:function" or a function) must agree with the
    simulation for a case to pass. `results` names a JSON Lines file to stream to and resume from.
    """
    listed = [cases] if isinstance(cases, Case) else list(cases)
    if not all(isinstance(case, Case) for case in listed):
        raise InputError("run() takes cases. Read them from files with load() first.")
    names = [rules] if isinstance(rules, str) or callable(rules) else rules
    with Workers(jobs, scheduler, timeout) as workers:
        panel = convene(names, (case.kind for case in listed), workers, rule_timeout)
        journal = None if results is None else Path(results)
        done = dict(judge_all(listed, Judge(panel, simulate), workers, journal))
    return Results(done[index] for index in range(len(listed)))


def judge_all(
    cases: Sequence[Case], judge: Judge, workers: Workers, journal: Path | None = None
) -> Iterator[tuple[int, Result]]:
    """Yield each case's index and result as it comes, first those that the journal has."""
    if journal is None:
        for index, outcome in workers.as_completed(judge, cases):
            yield index, as_result(cases[index], outcome)
        return
    header = {
        "format": RESULTS_FORMAT,
        "command": "run",
        "versions": versions(),
        "rules": judge.panel.identity(),
        "simulate": judge.simulate,
    }
    keys = list(_keys(cases))
    with Journal(journal, header) as file:
        records: dict[str, Record] = {str(record.get("key")): record for record in file.earlier()}
        waiting = [index for index, key in enumerate(keys) if key not in records]
        for index, key in enumerate(keys):
            if key in records:
                yield index, _restored(cases[index], records[key], file)
        for n, result in judge_all([cases[index] for index in waiting], judge, workers):
            key = keys[waiting[n]]
            records[key] = {"key": key} | result.to_json()
            file.add(records[key])
            yield waiting[n], result
        # Into the order of the input, so that the file is the same with any number of workers.
        file.rewrite([*(records.pop(key) for key in keys), *records.values()])


def as_result(case: Case, outcome: Result | Broken) -> Result:
    return Result(case, "error", outcome.cause) if isinstance(outcome, Broken) else outcome


def _keys(cases: Sequence[Case]) -> Iterator[str]:
    """Name cases by their content, so that one that was edited is judged again."""
    seen: Counter[str] = Counter()
    for case in cases:
        digest = hashlib.sha256(json.dumps(case.as_data(), sort_keys=True).encode()).hexdigest()
        seen[digest] += 1
        yield f"{digest[:20]}-{seen[digest]}"


def _restored(case: Case, record: Record, journal: Journal) -> Result:
    try:
        return Result(case, *(record[key] for key in ("status", "message", "rules", "simulation")))
    except KeyError:
        raise journal.damaged() from None
