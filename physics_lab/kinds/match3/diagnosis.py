"""Tell a game's faults from its conventions."""

from collections.abc import Iterator
from dataclasses import replace

from physics_lab.core.answer import AGREES
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3 import histories
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.any_order import TooManyOrders, any_order
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import Difference
from physics_lab.kinds.match3.histories import History, cascade_of
from physics_lab.kinds.match3.told import Told, Unreadable
from rules.match3 import EndlessCascade
from rules.match3.swaps import copying


def diagnose(case: Match3Case, answer: Match3Answer) -> Difference:
    """Return a fault, a convention, or AGREES if the answer differs only in its new gems."""
    try:
        return _diagnosis(Told.of(case, answer))
    except Unreadable as error:
        return error.difference


def fitting(told: Told) -> History | None:
    """Find the cascade that a game most likely had, if it was a sound one."""
    try:
        return next((each for each in _histories(told) if told.fits(each.cascade)), None)
    except TooManyOrders:
        return None


def _diagnosis(told: Told) -> Difference:
    tried: list[History] = []
    miscounted = None
    try:
        for history in _histories(told):
            tried.append(history)
            if told.fits(history.cascade):
                found = _with_figures(told, history)
                if found.name == AGREES or found.name in names.CONVENTIONS:
                    return found
                miscounted = miscounted or found
    except TooManyOrders:
        return Difference(names.UNTRACED)
    if miscounted:
        return miscounted
    if told.is_unfilled(tried[0].cascade):
        found = _diagnosis(told.last_board_only())
        return Difference(names.NEW_GEMS) if found.name in (AGREES, names.ORDER) else found
    if told.case.sets("refill_order") and (order := _other_order(told, tried[0])):
        return order
    nearest = min((each.cascade for each in tried), key=told.distance)
    found = told.fault(nearest)
    in_wave = found.wave is not None and found.wave < nearest.depth
    return replace(found, right=nearest.waves[found.wave or 0].board if in_wave else nearest.board)


def _histories(told: Told) -> Iterator[History]:
    """Yield the cascades that the case allows, the likeliest first."""
    case, ours = told.case, History(cascade_of(told.case))
    if case.sets("refill_order") or not ours.cascade.waves:
        yield ours
    elif (shown := told.shown) is not None:
        try:
            yield History(cascade_of(case, copying(shown)))
        except EndlessCascade:
            yield ours
    else:
        yield ours
        if told.is_beyond_luck(ours.cascade):
            return
        plain = []
        for history in histories.named(case):
            plain.append(history)
            yield history
        if told.board is not None:
            if told.board in (history.cascade.board for history in plain):
                return  # That is no coincidence, so the fault is in another field.
            yield from histories.without_luck(case, told.board)
            yield from histories.habits(case, plain)
        yield from any_order(case, told.board, told.depth)


def _with_figures(told: Told, history: History) -> Difference:
    """Check the score and `dead`, given the cascade that the game had."""
    cascade, case = history.cascade, told.case
    shuffled = told.board not in (None, cascade.board)
    score = told.wrong_score(cascade)
    if score and case.sets("points"):
        return score
    if not shuffled and (dead := told.wrong_dead(cascade)):
        return dead
    if shuffled:
        return Difference(names.SHUFFLE)
    if score and history.convention == AGREES:
        return replace(score, name=names.POINTS)
    return Difference(history.convention)


def _other_order(told: Told, ours: History) -> Difference | None:
    """Tell whether the answer would be right but for the `refill_order` that the case sets."""
    keys = told.case.model_dump(exclude_unset=True, exclude={"refill_order", "expect"})
    free = replace(told, case=Match3Case.model_validate(keys))
    if (history := fitting(free)) is None:
        return None
    pairs = zip(ours.cascade.waves, history.cascade.waves, strict=False)
    wave = next((n for n, (one, other) in enumerate(pairs) if one.board != other.board), 0)
    other = f", but in the order {history.order}" if history.order else ""
    why = f"its new gems are not those of `refill` in the order {told.case.refill_order}{other}."
    if not told.waves:
        return Difference(names.WRONG_REFILL, why)
    return Difference(names.WRONG_REFILL, why, wave, ours.cascade.waves[wave].board)
