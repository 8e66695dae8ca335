"""Run a sweep: try every case, then shrink every disagreement."""

import os
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from physics_lab.core import limits
from physics_lab.core.errors import InputError, unknown
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.kinds import kind_named
from physics_lab.scenario.files import atomic
from physics_lab.work.journal import Journal, Record
from physics_lab.work.judge import RuleName, convene
from physics_lab.work.sweeping.findings import ERROR, Findings
from physics_lab.work.sweeping.source import Source
from physics_lab.work.sweeping.trial import Trial
from physics_lab.work.workers import Broken, Workers

Progress = Callable[[str, int, int], None]  # The stage, how many are done, and of how many.


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a sweep. What was found until then has been saved."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings


def sweep(
    kind: str,
    rule: RuleName | None = None,
    *,
    cases: int = 1000,
    seed: int = 0,
    families: Sequence[str] = (),
    edge: bool = False,
    keys: Mapping[str, Any] | None = None,
    against: str = "exact",
    grounded: bool = False,
    keep: int = 10,
    save: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = limits.CASE_SECONDS,
    rule_timeout: float = limits.RULE_SECONDS,
    results: str | os.PathLike[str] | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Findings:
    """Try a rule (by default the exact one) on generated cases, and shrink those that it fails.

    The arguments are the flags of `physics-lab sweep`, where `keys` is `--set`.
    """
    if against not in ("exact", "simulation"):
        raise InputError(unknown("value of --against", against, ["exact", "simulation"]))
    if cases < 1 or keep < 1:
        raise InputError("the number of cases, and of counterexamples to keep, must be 1 or more.")
    chosen = kind_named(kind)
    source = Source(chosen.name, seed, tuple(families), edge, dict(keys or {}))
    source.case(0)  # Refuses bad keys now, and loads the generator before the workers fork.
    folder = None if save is None else Path(save)
    atomic.require_folder(folder)
    with Workers(jobs, scheduler, timeout) as workers:
        panel = convene([rule or chosen.exact_rule], [chosen.name], workers, rule_timeout)
        (name,) = panel.named[chosen.name]
        trial = Trial(source, panel, name, against == "simulation", grounded)
        findings = Findings(source, name, keep, _panel=panel)
        header = {
            "format": RESULTS_FORMAT,
            "command": "sweep",
            "versions": versions(),
            "rules": panel.identity(),
            "against": against,
            "grounded": grounded,
        }
        with Journal(
            None if results is None else Path(results), header | asdict(source)
        ) as journal:
            try:
                _Campaign(trial, findings, journal, cases).run(workers, progress)
            except KeyboardInterrupt:
                findings.interrupted = True
    if folder is not None:
        findings.save(folder)
    if findings.interrupted:
        raise Interrupted(findings)
    return findings


class _Campaign:
    """The journal has a record for each case, in order, and one for each that was shrunk."""

    def __init__(self, trial: Trial, findings: Findings, journal: Journal, cases: int) -> None:
        self.trial, self.findings, self.journal, self.cases = trial, findings, journal, cases
        self.failing = array("q")
        self.shrunk = 0

    def run(self, workers: Workers, progress: Progress) -> None:
        for record in self.journal.earlier():
            self._resume(record)
        waiting: Sequence[int] = range(self.findings.cases, self.cases)
        for index, outcome in zip(waiting, workers.map(self.trial.examine, waiting), strict=True):
            if isinstance(outcome, Broken):
                self._add({"index": index, "comparison": ERROR, "message": outcome.cause})
            else:
                self._add({"index": index, "comparison": outcome})
            progress("Trying", index + 1, self.cases)
        waiting = self.failing[self.shrunk :]
        for index, found in zip(waiting, workers.map(self.trial.shrink, waiting), strict=True):
            if isinstance(found, Broken):  # A smaller case crashed the rule. Keep this one whole.
                found = workers.call(self.trial.unshrunk, index)
            self._add({"shrunk": index, "to": None if isinstance(found, Broken) else found})
            progress("Shrinking", self.shrunk, len(self.failing))

    def _resume(self, record: Record) -> None:
        try:
            index = record["shrunk" if "shrunk" in record else "index"]
            if index >= self.cases:
                return
            expected = self.failing[self.shrunk] if "shrunk" in record else self.findings.cases
            if index != expected:
                raise LookupError
            self._take(record)
        except (LookupError, TypeError):
            raise self.journal.damaged() from None

    def _add(self, record: Record) -> None:
        self.journal.add(record)
        self._take(record)

    def _take(self, record: Record) -> None:
        if "shrunk" in record:
            self.shrunk += 1
            if record["to"] is not None:
                self.findings._offer(record["shrunk"], record["to"])
        else:
            self.findings._count(record)
            if record["comparison"] in self.trial.kind.faults:
                self.failing.append(record["index"])
