"""A scenario file and its cases as pytest sees them."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from physics_lab.core import guest, limits  # noqa: F401
from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import kind_names
from physics_lab.scenario.loader import Located, read_file
from physics_lab.show.registry import wording_of
from physics_lab.show.terminal import answers_in_lines
from physics_lab.show.text import distinct, printable
from physics_lab.work.judge import Judge, RuleName
from physics_lab.work.programs.rule import PREFIX, program_rule

_JUDGE = pytest.StashKey[Judge]()


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            cases = read_file(self.path)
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
        try:
            judge = _judge(self.config)
        except InputError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        result = judge(self.found.case)
        if result.status != "pass":
            lines = [
                printable(result.message),
                "",
                *answers_in_lines(result),
                "",
                self.found.place(),
            ]
            pytest.fail("\n".join(lines), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.found.line() - 1, self.name


def _judge(config: pytest.Config) -> Judge:
    """Return the judge, with one worker, that this pytest process keeps to its end."""
    if _JUDGE not in config.stash:
        home = config.inipath.parent if config.inipath else config.rootpath
        with contextlib.chdir(home):  # Rules are named from there, wherever pytest is run.
            typed = config.getoption("--physics-lab-rule")
            rules = config.getini("physics_lab_rules") + [_renamed(config, rule) for rule in typed]
            config.stash[_JUDGE] = Judge(
                wording_of,
                kind_names() if rules else (),
                rules=rules,
                simulate=not config.getoption("--physics-lab-no-sim"),
                jobs=1,
                fork=False,
            )
        config.add_cleanup(config.stash[_JUDGE].__exit__)
    return config.stash[_JUDGE]


def _renamed(config: pytest.Config, rule: str) -> RuleName:
    """Name from the current folder a rule's file that was typed where pytest was started."""
    if rule.startswith(PREFIX):
        with contextlib.chdir(config.invocation_params.dir):
            return program_rule(rule, tuple(kind_names()), limits.RULE_SECONDS)
    return os.path.relpath(config.invocation_params.dir / rule) if ".py:" in rule else rule
