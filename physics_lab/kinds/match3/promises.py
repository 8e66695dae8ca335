"""Name the promise that a board breaks."""

from collections.abc import Iterator, Sequence

import numpy as np

from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.differences import Fault
from physics_lab.kinds.match3.readings import Reading
from rules.match3 import falling, matching, waves
from rules.match3.gems import EMPTY, HITS, HOLE, NEW, Cell, Gems, cells_where, is_loose, to_rows

_WHY = {
    names.FLOATS: "the gem at {} has not fallen.",
    names.STANDING: "a part of the match is not cleared: {}.",
    names.PASSES: "the gem from {} is passed by one above it.",
    names.VANISHES: "what was at {} is gone, though it is in no match.",
}


def cells_text(cells: Sequence[Cell], most: int = 6) -> str:
    listed = ", ".join(f"({row}, {column})" for row, column in cells[:most])
    return listed + (f" and {len(cells) - most} more" if len(cells) > most else "")


def require_fallen(board: Gems, wave: int | None = None) -> None:
    for row, column in cells_where(board == EMPTY):
        above = [r for r in range(row) if board[r, column] != HOLE]
        if above and is_loose(board[above[-1], column]):
            gem, gap = cells_text([(above[-1], column)]), cells_text([(row, column)])
            raise Fault(names.FLOATS, f"the gem at {gem} floats over the empty cell {gap}.", wave)


def unfilled(board: Gems) -> tuple[Cell, ...]:
    """List the empty cells that new gems can reach."""
    falling.fall(fallen := board.copy())
    return cells_where(fallen == NEW)


def require_still(board: Gems, squares: bool) -> None:
    require_fallen(board)
    if cells := unfilled(board):
        raise Fault(names.UNFILLED, f"no new gem has filled {cells_text(cells)}.")
    work = matching.scratch(*board.shape)
    if matching.mark_runs(board, work) + (squares and matching.mark_squares(board, work)):
        where = cells_text(cells_where(work[matching.HIT] != 0))
        raise Fault(names.STANDING, f"a match is left standing at {where}.")
    if waves.mark_deliveries(board, work):
        where = cells_text(cells_where(work[matching.HIT] != 0))
        raise Fault(names.WRONG_BOARD, f"the ingredient at {where} has not left.")


def mislisted(reading: Reading, listed: Sequence[Cell], wave: int) -> Fault:
    if spared := sorted(set(cells_where(reading.emptied)).difference(listed)):
        return Fault(names.STANDING, f"it does not clear {cells_text(spared)}.", wave)
    extra = sorted(set(listed).difference(cells_where(reading.touched)))
    return Fault(names.VANISHES, f"it clears {cells_text(extra)}, in no match.", wave)


def misplaced(before: Gems, reading: Reading, given: Gems, wave: int | None) -> Fault:
    """Tell what went wrong in a wave that should not have left `given`."""
    free = (reading.fallen == NEW) & (given & HITS == 0) & (given != HOLE)
    right = np.where(free, given, reading.fallen)
    wrong, place = cells_where(right != given), (wave, to_rows(right))
    if fixed := [c for c in wrong if (right[c] | given[c]) & HITS or HOLE in (right[c], given[c])]:
        why = f"a hole, a blocker or a lock is not as it should be at {cells_text(fixed)}."
        return Fault(names.WRONG_BOARD, why, *place)
    found: dict[str, list[Cell]] = {name: [] for name in _WHY}
    for column in sorted({column for _, column in wrong}):
        cells = [(r, column) for r in range(len(before))[::-1] if is_loose(before[r, column])]
        kept = [cell for cell in cells if not reading.cleared[cell]]
        changed = [cell for cell in cells if given[cell] != before[cell]]
        if changed and set(changed).isdisjoint(kept):
            found[names.FLOATS] += [cell for cell in kept if cell < changed[0]][:1]
            continue
        pile = [gem for gem in given[::-1, column] if is_loose(gem)]
        if slip := next(_in_column({c: before[c] for c in cells}, kept, pile), None):
            found[slip[0]] += slip[1]
    for name, where in found.items():
        if where:
            return Fault(name, _WHY[name].format(cells_text(sorted(where))), *place)
    return Fault(names.WRONG_BOARD, f"the wrong gems are at {cells_text(wrong)}.", *place)


def _in_column(
    gems: dict[Cell, int], kept: list[Cell], pile: list[int]
) -> Iterator[tuple[str, list[Cell]]]:
    """Yield the slips that would make a pile, bottom first, of the gems that should be `kept`."""

    def explains(cells: Sequence[Cell]) -> bool:
        return pile[: len(cells)] == [gems[cell] for cell in cells]

    cleared = [cell for cell in gems if cell not in kept]
    for spared in _stretches(cleared, len(cleared)):
        if explains([cell for cell in gems if cell in kept or cell in spared]):
            yield names.STANDING, spared
    if explains(kept):
        return
    if cleared and sorted(pile[: len(kept)]) == sorted(gems[cell] for cell in kept):
        passed = [cell for cell, gem in zip(kept, pile, strict=False) if gems[cell] != gem]
        yield names.PASSES, passed[:1]
    for lost in _stretches(kept, 5):
        if explains([cell for cell in kept if cell not in lost]):
            yield names.VANISHES, lost


def _stretches(cells: list[Cell], longest: int) -> Iterator[list[Cell]]:
    for length in range(1, longest + 1):
        yield from (cells[first : first + length] for first in range(len(cells) - length + 1))
