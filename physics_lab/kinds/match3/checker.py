"""Check what every match-3 game promises, in one pass over its own waves.

What cleared was matched or blasted, the rest kept its order and fell, the gaps were filled, and no
match is left at the end. New gems are taken from the game's boards.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3 import promises
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import Choice, Difference, Fault
from physics_lab.kinds.match3.readings import Reading, idle, readings
from rules.match3 import falling, parts
from rules.match3.gems import (
    HITS,
    HOLE,
    INGREDIENT,
    POWER,
    Gems,
    Rows,
    cells_where,
    to_array,
    to_rows,
)
from rules.match3.legality import NO_SWAP, Swapped, exchange, is_legal
from rules.match3.position import numbered_swaps
from rules.match3.ruleset import ORDER
from rules.match3.swaps import flatten, legal_mask
from rules.match3.waves import multiplier

Chosen = dict[Choice, int | None]  # With the first wave that shows each.

_MOST_TRIED = 5_000  # Readings of a wave: about a second. Usual boards have under a hundred.
_MOST_COMBINED = 200  # Ways to read a whole cascade, where new gems hide what a wave cleared.
GIVE_WAVES = "Give `waves`, each with its board after the refill."


class _Unchecked(Exception):
    """A wave cannot be followed. The text says why, and what would help."""


def check(case: Match3Case, told: Match3Answer, chosen: Sequence[Choice] = ()) -> Difference:
    """Return a fault, a convention, NOT_CHECKED or AGREES. `told` has its boards in digits."""
    try:
        try:
            return _pass(case, told, dict.fromkeys(chosen), 1)
        except Fault:  # The first reading that fits a wave need not be the game's.
            return _pass(case, told, dict.fromkeys(chosen), _MOST_COMBINED)
    except Fault as fault:
        return fault.found


def _pass(case: Match3Case, told: Match3Answer, chosen: Chosen, most: int) -> Difference:
    start, swapped = to_array(case.start), flatten(case.swap) if case.swap else NO_SWAP
    end = None if told.board is None else to_array(told.board)
    board: Gems | None = start
    if moves := _moves(case, told, chosen):
        board = _after(start, swapped)
    waves, fits, unchecked = told.waves, [], ""
    if moves and not told.gives("waves"):
        board, unchecked = None, GIVE_WAVES
    for number, wave in enumerate(waves):
        after = to_array(wave.board) if wave.board else None
        try:
            if board is None:
                raise _Unchecked(GIVE_WAVES)
            echo = number > 0 and (not fits[-1] or fits[-1][0].fired) and (board & POWER).any()
            first = NO_SWAP if number else swapped
            found = _fitting(case, board, first if moves else None, wave, number, bool(echo))
            fits.append(list(itertools.islice(found, most)))
        except _Unchecked as cause:
            unchecked = unchecked or str(cause)
            fits.append([])
        board = after
    if end is not None and board is not None and not np.array_equal(end, board):
        chosen.setdefault(_ending(case, board, end), None)
    elif (
        board is not None and moves and case.reshuffle and not legal_mask(board, case.squares).any()
    ):
        raise Fault(names.SHUFFLE.fault, "it leaves a dead board, though `reshuffle` is true.")
    if (end := board if end is None else end) is None:
        unchecked = unchecked or GIVE_WAVES * told.gives("dead")
    else:
        _check_end(case, told, end, moves or not np.array_equal(end, start), chosen)
    if told.depth not in (None, len(waves)) and (told.gives("waves") or not moves):
        raise Fault(names.WRONG_DEPTH, f"it counts {told.depth} for depth, not {len(waves)}.")
    found_so = _verdict(case, told, fits, chosen, most, whole=not unchecked)
    return Difference(NOT_CHECKED, unchecked) if unchecked else found_so


def _after(start: Gems, swapped: Swapped) -> Gems:
    board = start.copy()
    if swapped != NO_SWAP:
        exchange(board, swapped)
    return board


def _moves(case: Match3Case, told: Match3Answer, chosen: Chosen) -> bool:
    """Check that the game makes a legal swap and undoes any other. Tell whether it is made."""
    if case.swap is None:
        return True
    start, swapped = to_array(case.start), flatten(case.swap)
    if not is_legal(start, swapped, case.squares):
        kept = to_rows(_after(start, swapped))
        if kept != case.start and kept in (told.board, *(wave.board for wave in told.waves)):
            raise Fault(names.KEPT, "the swap makes no match, and is not undone.", None, case.start)
        return False
    nothing = told.depth == 0 or (told.gives("waves") and not told.waves)
    if told.waves or not (told.board == case.start or (told.board is None and nothing)):
        return True
    if is_legal(start & ~POWER, swapped, case.squares):
        cells = next(readings(case.ruleset, _after(start, swapped), NO_SWAP, start)).touched
        where = promises.cells_text(cells_where(cells))
        raise Fault(names.UNDONE, f"it undoes a swap that makes a match at {where}.")
    chosen[names.BLAST] = None  # Its special gems do not combine.
    return False


def _fitting(
    case: Match3Case, before: Gems, swapped: Swapped | None, wave: Wave, number: int, echo: bool
) -> Iterator[Reading]:
    """Yield the readings that fit a wave, or else raise. After an idle swap, `swapped` is None.

    With `echo`, a special gem of the last wave may fire again, as in some games.
    """
    ruleset, after = case.ruleset, to_array(wave.board) if wave.board else None
    if after is not None:
        promises.require_fallen(after, number)
    late = {names.LATE} if after is not None and promises.unfilled(after) else set()
    listed = [(r, c) for r, c in wave.cleared if 0 <= r < len(before) and 0 <= c < len(before[0])]
    shown = before if after is None else after
    every = () if swapped is None else readings(ruleset, before, swapped, shown, listed)
    tried, fitted = [], False
    for reading in itertools.islice(every, _MOST_TRIED):
        tried.append(reading)
        if wave.gives("cleared") and not reading.lists(wave.cleared):
            continue
        exactly = after is None or reading.gives(after)
        if exactly or (after is not None and ruleset.diagonal and reading.slides_to(after)):
            fitted, slid = True, set() if exactly else {names.SLIDES}
            yield replace(reading, choices=reading.choices | late | slid)
    if fitted:
        return
    nothing = idle(ruleset, before)
    listing = [r for r in tried or [nothing] if not wave.gives("cleared") or r.lists(wave.cleared)]
    blasts = (echo or any(each.fired for each in tried)) and not _pins(case, names.BLAST)
    if len(tried) == _MOST_TRIED:
        raise _Unchecked(f"Wave {number + 1} has too many matches at once. Use a smaller board.")
    if after is not None and promises.unfilled(before):
        if not nothing.gives(after):
            raise _Unchecked(
                f"Wave {number} has empty cells, so the next cannot be followed. {GIVE_WAVES}"
            )
        yield nothing
    elif after is not None and not (tried or wave.cleared) and _is_shuffle(case, before, after):
        yield replace(nothing, choices=frozenset({names.SHUFFLE}), points=0)
    elif blasts and not (wave.cleared and listing):
        remedy = "" if wave.cleared else " Give its `cleared`."
        raise _Unchecked(f"Wave {number + 1} has a blast of no known shape.{remedy}")
    elif not listing:
        raise promises.mislisted((tried or [nothing])[0], wave.cleared, number)
    elif after is None or (not tried and nothing.gives(after)):
        raise Fault(names.WRONG_WAVES, "there is no match left for such a wave.", number)
    else:
        raise promises.misplaced(before, listing[0], after, number)


def _is_shuffle(case: Match3Case, before: Gems, after: Gems) -> bool:
    """Unless the case says that the game reshuffles, a few other gems are no shuffle."""
    was, now = (np.where(each == HOLE, HOLE, each & HITS) for each in (before, after))
    same_gems, changed = sorted(before.flat) == sorted(after.flat), (before != after).sum()
    return bool(
        changed > (0 if same_gems or case.reshuffle else (was == 0).sum() / 3)
        and np.array_equal(was, now)
        and (before == INGREDIENT).sum() <= (after == INGREDIENT).sum()
        and not legal_mask(before & ~POWER, case.squares).any()
    )


def _ending(case: Match3Case, last: Gems, end: Gems) -> Choice:
    """Account for a final board that is not that of the last wave."""
    nothing = idle(case.ruleset, last)
    if promises.unfilled(last) and nothing.gives(end):
        return names.LATE
    if last.tobytes() != to_array(case.start).tobytes():
        promises.require_still(last, case.squares)
    if not _is_shuffle(case, last, end):
        promises.require_still(end, case.squares)
        fault = promises.misplaced(last, nothing, end, None).found
        raise Fault(
            fault.name, f"the board changes outside any wave: {fault.why}", None, fault.right
        )
    return names.SHUFFLE


def _check_end(
    case: Match3Case, told: Match3Answer, end: Gems, moved: bool, chosen: Chosen
) -> None:
    if moved:
        promises.require_still(end, case.squares)
    shuffled = names.SHUFFLE in chosen
    if not (shuffled or told.gives("dead")):
        return
    if not (told.dead or legal_mask(end, case.squares).any()):
        why = (
            "its reshuffle leaves no move" if shuffled else "it sees a move, but the board is dead"
        )
        raise Fault(names.WRONG_DEAD, f"{why}.")
    if told.dead and not shuffled and (legal := legal_mask(end & ~POWER, case.squares)).any():
        swap = promises.cells_text(numbered_swaps(*end.shape)[legal.argmax()])
        raise Fault(names.WRONG_DEAD, f"it calls the board dead, but {swap} can be swapped.")


def _verdict(
    case: Match3Case,
    told: Match3Answer,
    fits: list[list[Reading]],
    chosen: Chosen,
    most: int,
    whole: bool,
) -> Difference:
    """Find readings, one for each wave, that keep to the case's keys and the game's figures."""

    def departures(reading: Reading) -> int:
        return sum(_pins(case, choice) for choice in reading.choices)

    faults = []
    ranked: list[Sequence[Reading | None]] = [
        sorted(each, key=departures) or [None] for each in fits
    ]
    for cascade in itertools.islice(itertools.product(*ranked), most):
        try:
            return _account(case, told, cascade, dict(chosen), whole)
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def _account(
    case: Match3Case,
    told: Match3Answer,
    cascade: Sequence[Reading | None],
    chosen: Chosen,
    whole: bool,
) -> Difference:
    ruleset, supply, tally = case.ruleset, case.supply(), parts.new_tally(case.jelly)
    total, miscounted, followed = 0 if whole else None, "", case.sets("refill_order")
    right: dict[int | None, Rows] = {}
    for number, (wave, reading) in enumerate(zip(told.waves, cascade, strict=True)):
        if reading is None:
            followed = False
            continue
        chosen = dict.fromkeys(reading.choices, number) | chosen
        if followed and wave.board and names.SHUFFLE not in reading.choices:
            filled, order = reading.fallen.copy(), ruleset.switches[ORDER]
            falling.refill(filled, reading.work, supply, order)
            if not reading.choices & {names.SLIDES, names.LATE} and to_rows(filled) != wave.board:
                right.setdefault(chosen.setdefault(names.ORDER, number), to_rows(filled))
            followed = not reading.choices & {names.SLIDES, names.LATE}
        if case.jelly:
            tally[parts.LAYERS :] = np.maximum(tally[parts.LAYERS :] - reading.cleared.ravel(), 0)
        score = reading.points and reading.points * multiplier(ruleset.switches, number + 1)
        total = None if total is None or score is None else total + score
        if wave.gives("score") and score not in (None, wave.score) and not miscounted:
            chosen[names.POINTS], miscounted = number, f"it scores {wave.score}, not {score}."
    if not miscounted and None not in (told.score, total) and told.score != total:
        chosen[names.POINTS], miscounted = None, f"it scores {told.score}, not {total}."
    made = [choice for choice in names.CHOICES if choice in chosen]
    if case.reshuffle and names.SHUFFLE in made:
        made.remove(names.SHUFFLE)
    for choice in (each for each in made if _pins(case, each)):
        keys = " and ".join(f"`{key}`" for key in choice.keys if case.sets(key))
        why = miscounted if choice is names.POINTS else f"it goes against {keys} ({choice.name})."
        raise Fault(choice.fault, why, chosen[choice], right.get(chosen[choice], ()))
    left = parts.jelly_left(tally, case.shape[1])
    if whole and case.jelly and told.jelly not in (None, left):
        raise Fault(names.WRONG_JELLY, f"the jelly that its waves leave is {'/'.join(left)}.")
    return Difference(made[0].name if made else AGREES, score=total)


def _pins(case: Match3Case, choice: Choice) -> bool:
    return any(map(case.sets, choice.keys))
