"""The judge: workers, rules and engines, kept for as long as there are cases."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.core.judgement import AnyJudgement, Judgement
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import Function
from physics_lab.core.plugins import installed_rules
from physics_lab.core.rule import Rule
from physics_lab.core.wording import WordingOf
from physics_lab.kinds.registry import engines_of, kind_named, witness_named
from physics_lab.work.checker import Checker
from physics_lab.work.own_code import OwnCode, own_code
from physics_lab.work.own_rules import FunctionRule, kinds_judged
from physics_lab.work.programs.rule import PREFIX, program_rule
from physics_lab.work.workers import Broken, Workers

# A built-in rule's name, an entry point, "file.py:function", "exec:COMMAND", a function or a rule.
RuleName = str | Function | Rule[Any, Any]


class Judge:
    """Use it in a `with`, which ends its workers. It refuses bad rules and engines at once.

    `kinds` are those of the cases to come, and each of `rules` must agree for a case to pass.
    """

    def __init__(
        self,
        wording_of: WordingOf,
        kinds: Iterable[str] = (),
        *,
        rules: Iterable[RuleName] = (),
        engines: Iterable[str] = (),
        simulate: bool = True,
        study: bool = False,
        brief: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        timeout: float = limits.CASE_SECONDS,
        rule_timeout: float = limits.RULE_SECONDS,
        fork: bool = True,
    ) -> None:
        if not 0 < rule_timeout < 1e9:
            cause = f"must be a number of seconds above 0, not {rule_timeout}."
            raise InputError(f"the rule timeout {cause}")
        present = [kind_named(name) for name in dict.fromkeys(kinds)]
        chosen = engines_chosen(engines, present, simulate)
        self.workers = Workers(jobs, scheduler, timeout, fork)
        try:
            found = tuple(self._rules(rules if present else (), present, rule_timeout))
        except BaseException:
            self.__exit__()
            raise
        self.checker = Checker(wording_of, found, chosen, simulate, study, brief)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.__exit__()

    def __call__(self, case: Case) -> AnyJudgement:
        return next(self.in_order([case]))

    def in_order(self, cases: Sequence[Case]) -> Iterator[AnyJudgement]:
        return map(as_judgement, cases, self.workers.map(self.checker, cases))

    def as_completed(self, cases: Sequence[Case]) -> Iterator[tuple[int, AnyJudgement]]:
        for index, outcome in self.workers.as_completed(self.checker, cases):
            yield index, as_judgement(cases[index], outcome)

    def _rules(
        self, rules: Iterable[RuleName], kinds: list[Kind[Any, Any]], seconds: float
    ) -> Iterator[Rule[Any, Any]]:
        built_in = [rule for kind in kinds for rule in kind.rules]
        own: dict[str, OwnCode] = {}
        for rule in rules:
            if isinstance(rule, Rule):
                yield rule
            elif not isinstance(rule, str) and not callable(rule):
                raise InputError(f"a rule is a name or a function, not {reprlib.repr(rule)}.")
            elif same := [each for each in built_in if each.name == str(rule).lower()]:
                for each in same:
                    each.version()  # Refuses bad settings before the work starts.
                yield from same
            elif isinstance(rule, str) and rule.startswith(PREFIX):
                yield program_rule(rule, tuple(kind.name for kind in kinds), seconds)
            elif isinstance(rule, str) and ":" not in rule and rule not in installed_rules():
                choices = dict.fromkeys([*(each.name for each in built_in), *installed_rules()])
                hint = "A rule of your own is named as file.py:function or exec:COMMAND."
                raise InputError(f"{unknown('rule', rule, choices)} {hint}")
            else:
                code = own_code(rule)
                name = code.name
                while own.setdefault(name, code) != code:  # Two lambdas, say.
                    name += "'"
                yield FunctionRule(name, kinds_judged(code, kinds, self.workers), code, seconds)


def as_judgement(case: Case, outcome: AnyJudgement | Broken) -> AnyJudgement:
    if isinstance(outcome, Broken):
        return Judgement(kind_named(case.kind), case, "error", outcome.cause)
    return outcome


def engines_chosen(
    typed: Iterable[str], kinds: list[Kind[Any, Any]], simulate: bool
) -> tuple[str, ...]:
    engines = tuple(dict.fromkeys(name.strip().lower() for name in typed))
    if engines and not simulate:
        raise InputError("--engine chooses what --no-sim skips. Leave one of them out.")
    for engine in engines if kinds else ():
        able = {name: kind.name for kind in kinds for name in engines_of(kind.name)}
        if engine not in able:
            raise InputError(unknown("engine for these cases", engine, able))
        witness_named(engine, able[engine])  # Refuses one that is not installed.
    return engines
