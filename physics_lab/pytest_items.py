"""A scenario file and its cases as pytest sees them."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from physics_lab.core import guest, limits  # noqa: F401
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.scenario.loader import Located, load, locate
from physics_lab.show.registry import wording_of
from physics_lab.show.terminal import answers_in_lines
from physics_lab.show.text import distinct, printable
from physics_lab.work.conclusion import Amendment, amendments, provisional
from physics_lab.work.judge import Judge, RuleName, as_judgement
from physics_lab.work.programs.rule import PREFIX, program_rule


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            cases = locate([self.path])
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        names = distinct(printable(found.case.name) for found in cases)
        for name, found in zip(names, cases, strict=True):
            yield ScenarioItem.from_parent(self, name=name, found=found)


class ScenarioItem(pytest.Item):
    def __init__(self, *, found: Located, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.found = found
        self.extra_keyword_matches.add(found.case.kind)

    def runtest(self) -> None:
        stash = self.config.stash
        try:
            if _RUN not in stash:
                stash[_RUN] = _Run(self.session)
        except InputError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        result = stash[_RUN].result_of(self)
        if result.status != "pass":
            lines = [printable(result.message), "", *answers_in_lines(result)]
            pytest.fail("\n".join([*lines, "", self.found.place()]), pytrace=False)
        if result.not_checked:
            pytest.skip(printable(result.message))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.found.line() - 1, self.name


class _Run:
    """The selected cases, and the judge, with one worker, that this process keeps to its end."""

    def __init__(self, session: pytest.Session) -> None:
        self._items = [item for item in session.items if isinstance(item, ScenarioItem)]
        config, kinds = session.config, [item.found.case.kind for item in self._items]
        typed, kept = config.getoption("--physics-lab-rule"), config.getini("physics_lab_rules")
        try:
            self._judge = _judge(config, kinds, kept, typed)
        except InputError:
            # A rule of the project's may be for cases that were not selected this time.
            _judge(config, kinds, [], typed).__exit__()
            every = (case.kind for case in load(*config.getini("physics_lab_scenarios")))
            self._judge = _judge(config, every, kept, typed)
        config.add_cleanup(self._judge.__exit__)

    def result_of(self, item: ScenarioItem) -> AnyJudgement:
        result = self._judge(item.found.case)
        for amend in self._amendments[item] if provisional(self._judge.checker, result) else ():
            result = amend(result)
        return result

    @cached_property
    def _amendments(self) -> dict[ScenarioItem, list[Amendment]]:
        """Put all the cases to the rules now, as under xdist no one process runs them all."""
        checker = replace(self._judge.checker, simulate=False)
        kinds = {kind for rule in checker.rules for kind in rule.kinds}
        items = [item for item in self._items if item.found.case.kind in kinds]
        cases = [item.found.case for item in items]
        results = list(map(as_judgement, cases, self._judge.workers.map(checker, cases)))
        found = defaultdict(list)
        for place, amendment in amendments(self._judge, results):
            found[items[place]].append(amendment)
        return found


_RUN = pytest.StashKey[_Run]()


def _judge(config: pytest.Config, kinds: Iterable[str], kept: list[str], typed: list[str]) -> Judge:
    present = tuple(dict.fromkeys(kinds))
    home = config.inipath.parent if config.inipath else config.rootpath
    with contextlib.chdir(home):  # Rules are named from there, wherever pytest is run.
        rules = [*kept, *(_renamed(config, rule, present) for rule in typed)]
        simulate = not config.getoption("--physics-lab-no-sim")
        return Judge(wording_of, present, rules=rules, simulate=simulate, jobs=1, fork=False)


def _renamed(config: pytest.Config, rule: str, kinds: tuple[str, ...]) -> RuleName:
    """Name from the current folder a rule's file that was typed where pytest was started."""
    if rule.startswith(PREFIX):
        with contextlib.chdir(config.invocation_params.dir):
            return program_rule(rule, kinds, limits.RULE_SECONDS)
    return os.path.relpath(config.invocation_params.dir / rule) if ".py:" in rule else rule
