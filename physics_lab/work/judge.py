"""The rules that a user named, and how each is put to a case."""

import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, RuleFailed, unknown
from physics_lab.core.kind import Answer, BadAnswer, Kind
from physics_lab.kinds import kind_named
from physics_lab.work.own_rules import (
    Function,
    OwnRule,
    guarded,
    installed_rules,
    own_rule,
    parameter_counts,
)
from physics_lab.work.workers import Broken, Workers, doing

RuleName = str | Function


@dataclass(frozen=True)
class Panel:
    named: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By the kind that they judge.
    own: dict[str, OwnRule] = field(default_factory=dict)
    seconds: float = limits.RULE_SECONDS

    def answer(self, kind: Kind[Any], rule: str, case: Case, brief: bool = False) -> Answer:
        """Put a case to a rule; if `brief`, without evidence. Raises RuleFailed."""
        doing(rule)
        if rule not in self.own:
            return kind.screen(rule, case) if brief else kind.rules[rule](case)
        try:
            return kind.ask(guarded(self.own[rule], self.seconds), case)
        except BadAnswer as error:
            raise RuleFailed(f"{rule} {error}") from None

    def identity(self) -> dict[str, str]:
        """Tell this panel from any other that could answer differently."""
        return {
            name: self.own[name].digest if name in self.own else kind_named(kind).rule_version(name)
            for name, kind in sorted((n, k) for k, names in self.named.items() for n in names)
        }


def convene(
    rules: Sequence[RuleName],
    kinds: Iterable[str],
    workers: Workers,
    seconds: float = limits.RULE_SECONDS,
) -> Panel:
    """Find the rules, and which of the kinds each judges. A user's own tells by its parameters."""
    if not 0 < seconds < 1e9:
        raise InputError(f"the rule timeout must be a number of seconds above 0, not {seconds}.")
    present = [kind_named(name) for name in dict.fromkeys(kinds)]
    built_in = dict.fromkeys(name for kind in present for name in kind.rules)
    named: dict[str, dict[str, None]] = {kind.name: {} for kind in present}
    own: dict[str, OwnRule] = {}
    for rule in rules if present else ():
        if not isinstance(rule, str) and not callable(rule):
            raise InputError(f"a rule is a name or a function, not {reprlib.repr(rule)}.")
        if isinstance(rule, str) and rule.lower() in built_in:
            name = rule.lower()
            judged = [kind for kind in present if name in kind.rules]
            for kind in judged:
                kind.rule_version(name)  # Refuses bad settings before the work starts.
        elif isinstance(rule, str) and ":" not in rule and rule not in installed_rules():
            choices = [*built_in, *installed_rules()]
            hint = "A rule of your own is named as file.py:function."
            raise InputError(f"{unknown('rule', rule, choices)} {hint}")
        else:
            found = own_rule(rule)
            name = found.name
            while own.setdefault(name, found) != found:  # Two lambdas, say.
                name += "'"
            judged = _kinds_judged(found, present, workers)
        for kind in judged:
            named[kind.name][name] = None
    return Panel({kind: tuple(names) for kind, names in named.items()}, own, seconds)


def _kinds_judged(rule: OwnRule, kinds: list[Kind[Any]], workers: Workers) -> list[Kind[Any]]:
    counts = workers.call(_inspect, rule)
    if isinstance(counts, Broken):
        raise InputError(counts.cause)
    judged = [kind for kind in kinds if len(kind.rule_parameters) in counts]
    if not judged:
        forms = "; ".join(f"for {k.name}, f({', '.join(k.rule_parameters)})" for k in kinds)
        raise InputError(f"{rule.name} has the wrong parameters for these cases. Write: {forms}.")
    return judged


def _inspect(rule: OwnRule) -> list[int]:
    doing(f"loading {rule.name}")
    return parameter_counts(rule)
