"""Work out the keys under which the standard rule would answer as a game does."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from physics_lab.kinds.match3 import histories
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.diagnosis import fitting
from physics_lab.kinds.match3.told import Told, Unreadable
from rules.match3 import Cascade, Points
from rules.match3.swaps import copying, follow

# The ways of scoring that are tried, each with the keys that take one and the same number.
_SCORINGS = (("gem",), ("run", "longer"), ("run",))


def settings(case: Match3Case, answer: Match3Answer) -> Iterator[str]:
    with suppress(Unreadable):
        told = Told.of(case, answer)
        if (history := fitting(told)) is None:
            yield from _switches(told)
        elif told.fits(histories.cascade_of(case)) or told.shown is not None:
            yield from _points(told, history.cascade)
        fits = (each.order for each in histories.named(case) if told.fits(each.cascade))
        if case.refill_order not in (orders := list(fits)):
            yield from (f"refill_order: {order}" for order in orders)


def _switches(told: Told) -> Iterator[str]:
    for key in ("squares", "diagonal", "specials"):
        switched = replace(told, case=told.case.model_copy(update={key: True}))
        if not told.case.sets(key) and fitting(switched):
            yield f"{key}: true"


def _points(told: Told, cascade: Cascade) -> Iterator[str]:
    case, shown = told.case, [wave.board for wave in cascade.waves]
    score = told.score or sum(wave.score for wave in told.waves or ())
    for keys, combo in itertools.product(_SCORINGS, (False, True)):
        ruleset = replace(case.ruleset, points=Points(**dict.fromkeys(keys, 1), combo=combo))
        units = follow(case.start, case.swap, case.supply(), ruleset, fill=copying(shown)).score
        if score > 0 and units and score % units == 0:
            parts = [f"{key}: {score // units}" for key in keys] + ["combo: true"] * combo
            yield f"points: {{{', '.join(parts)}}}"
