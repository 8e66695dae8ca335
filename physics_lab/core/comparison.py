"""Hold a rule's answer against what the engines saw. These are pure functions of answers."""

import itertools
from collections.abc import Callable, Mapping

from physics_lab.core.answer import AGREES, ENGINES_DIFFER, NO_FAULT, TOO_CLOSE
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C


def decisive(kind: Kind[C, A], simulations: Mapping[str, A]) -> str | None:
    """Name the first engine that is sure of its answer, or else the first."""
    sure = (engine for engine, seen in simulations.items() if kind.compare(seen, seen) == AGREES)
    return next(sure, next(iter(simulations), None))


def engines_differ(kind: Kind[C, A], simulations: Mapping[str, A]) -> bool:
    pairs = itertools.combinations(simulations.values(), 2)
    return any(kind.compare(one, other) not in NO_FAULT for one, other in pairs)


def compare(
    kind: Kind[C, A],
    answer: A,
    exact: A,
    simulations: Mapping[str, A],
    too_close: Callable[[str], bool],
) -> str:
    """Compare an answer with the simulations, or without any, with the exact rule.

    `too_close` tells whether the case lies inside the resolution of the engine that it is given.
    """
    if (engine := decisive(kind, simulations)) is None:
        return kind.compare(answer, exact)
    if engines_differ(kind, simulations):
        return ENGINES_DIFFER
    comparison = kind.compare(answer, simulations[engine])
    return TOO_CLOSE if comparison not in NO_FAULT and too_close(engine) else comparison
