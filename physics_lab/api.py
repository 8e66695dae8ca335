"""The functions of the Python API."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from physics_lab.core import guest, limits  # noqa: F401
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.core.progress import Progress, unwatched
from physics_lab.kinds.registry import kind_named
from physics_lab.results import Findings, Result, Results
from physics_lab.scenario.cases import make_case
from physics_lab.scenario.importers.doubt import Doubt
from physics_lab.scenario.importers.formats import import_file
from physics_lab.scenario.loader import load
from physics_lab.show.registry import wording_of
from physics_lab.work.judge import Judge, RuleName
from physics_lab.work.own_rules import rule
from physics_lab.work.runner import judge_all
from physics_lab.work.sweeping import campaign
from physics_lab.work.sweeping.source import Source

__all__ = [
    "Doubt",
    "InputError",
    "Result",
    "import_file",
    "load",
    "make_case",
    "rule",
    "run",
    "sweep",
]

FileName = str | os.PathLike[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a sweep. What was found until then has been saved."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings


class NothingChecked(InputError):
    """A sweep's rule decided no case, which `disagreements == 0` would take for a pass."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings.nothing_checked)
        self.findings = findings


def run(
    cases: Iterable[Case] | Case,
    *,
    rules: Sequence[RuleName] | RuleName = (),
    engines: Sequence[str] | str = (),
    simulate: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = limits.CASE_SECONDS,
    rule_timeout: float = limits.RULE_SECONDS,
    results: FileName | None = None,
) -> Results:
    """Judge cases, and return their results in the same order.

    Each of `rules` (a built-in name, "file.py:function", "exec:COMMAND" or a function) must agree
    with the simulation for a case to pass. `results` names a JSON Lines file to stream to and
    resume from.
    """
    listed = [cases] if isinstance(cases, Case) else list(cases)
    if not all(isinstance(case, Case) for case in listed):
        raise InputError("run() takes cases. Read them from files with load() first.")
    with Judge(
        wording_of,
        (case.kind for case in listed),
        rules=_listed(rules),
        engines=_listed(engines),
        simulate=simulate,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        rule_timeout=rule_timeout,
    ) as judge:
        done = dict(judge_all(judge, listed, _path(results)))
    return Results(Result(done[index]) for index in range(len(listed)))


def sweep(
    kind: str,
    rule: RuleName | None = None,
    *,
    cases: int = 1000,
    seed: int = 0,
    families: Sequence[str] | str = (),
    edge: bool = False,
    keys: Mapping[str, Any] | None = None,
    like: FileName | None = None,
    from_: FileName | None = None,
    against: str = "exact",
    engines: Sequence[str] | str = (),
    grounded: bool = True,
    keep: int = 10,
    save: FileName | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = limits.CASE_SECONDS,
    rule_timeout: float = limits.RULE_SECONDS,
    results: FileName | None = None,
    progress: Progress = unwatched,
) -> Findings:
    """Try a rule (by default the exact one) on generated cases, and shrink those that it fails.

    The arguments are the flags of `physics-lab sweep`, where `keys` is `--set` and `from_` is
    `--from`. Raises InputError if the rule decides no case.
    """
    chosen = kind_named(kind)
    source = Source(chosen.name, seed, tuple(_listed(families)), edge, dict(keys or {}))
    source = source.of_game(_path(like), _path(from_))
    plan = campaign.Plan(source, cases, keep, against, grounded, _path(save), _path(results))
    with Judge(
        wording_of,
        [chosen.name],
        rules=[rule or chosen.exact_rule],
        engines=_listed(engines),
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        rule_timeout=rule_timeout,
    ) as judge:
        findings = Findings(**vars(campaign.sweep(judge, plan, progress)))
    if findings.interrupted:
        raise Interrupted(findings)
    if findings.nothing_checked:
        raise NothingChecked(findings)
    return findings


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _path(name: FileName | None) -> Path | None:
    return None if name is None else Path(name)
