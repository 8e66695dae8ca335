"""Hold a rule's answer against what the engines saw. These are pure functions of answers."""

import itertools
from collections.abc import Callable, Mapping

from physics_lab.core.answer import (
    AGREES,
    DOES_NOT_APPLY,
    ENGINES_DIFFER,
    MARGINAL,
    NOT_CHECKED,
    TOO_CLOSE,
)
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C


def between(kind: Kind[C, A], answer: A, truth: A) -> str:
    """Compare two answers, either of which may have nothing to say."""
    if answer.does_not_apply:
        return DOES_NOT_APPLY
    return NOT_CHECKED if truth.does_not_apply else kind.compare(answer, truth)


def contradicts(kind: Kind[C, A], answer: A, truth: A) -> bool:
    return between(kind, answer, truth) in kind.faults


def sure(kind: Kind[C, A], answer: A) -> bool:
    return between(kind, answer, answer) == AGREES


def reviewed(kind: Kind[C, A], case: C, answer: A, truth: A, comparison: str) -> str:
    """Refine the comparison of a user's answer: excuse its conventions, and check its figures."""
    if comparison in kind.faults:
        return kind.own_rules.classify(case, answer, truth, comparison)
    if answer.does_not_apply:
        return comparison
    if (audited := kind.own_rules.audit(case, answer)) != AGREES:
        return audited
    if comparison in (MARGINAL, NOT_CHECKED):
        return kind.own_rules.undecided(case, answer, truth, comparison)
    return comparison


def unchecked(kind: Kind[C, A], answer: A, truth: A) -> list[str]:
    """List the fields that could have been checked, had the answer given them."""
    if answer.does_not_apply:
        return []
    return [field for field in kind.checks if truth.gives(field) and not answer.gives(field)]


def decisive(kind: Kind[C, A], simulations: Mapping[str, A]) -> str | None:
    """Name the first engine that is sure of its answer, or else the first."""
    decided = (engine for engine, seen in simulations.items() if sure(kind, seen))
    return next(decided, next(iter(simulations), None))


def compare(
    kind: Kind[C, A],
    answer: A,
    exact: A,
    simulations: Mapping[str, A],
    too_close: Callable[[str], bool],
    clear: Callable[[], bool],
) -> str:
    """Compare an answer with the simulations, or without any, with the exact rule.

    `too_close` tells whether the case lies inside the resolution of the engine that it is given.
    That is no excuse where the exact rule and the engine agree with each other. Nor is an engine
    that cannot decide: if the case is `clear`, a rule that contradicts the exact one is wrong.
    """
    if (engine := decisive(kind, simulations)) is None or answer.does_not_apply:
        return between(kind, answer, exact)
    if any(contradicts(kind, *pair) for pair in itertools.combinations(simulations.values(), 2)):
        return ENGINES_DIFFER
    seen = simulations[engine]
    comparison = between(kind, answer, seen)
    if comparison in kind.faults and between(kind, exact, seen) != AGREES and too_close(engine):
        return TOO_CLOSE
    undecided = comparison not in kind.faults and not sure(kind, seen)
    if undecided and contradicts(kind, answer, exact) and (seen.does_not_apply or clear()):
        return between(kind, answer, exact)
    return comparison
