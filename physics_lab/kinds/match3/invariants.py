"""Name the invariant that a board breaks."""

import numpy as np

from physics_lab.kinds.grids import cells_text
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.differences import Difference
from physics_lab.kinds.match3.readings import Reading
from rules.match3 import falling, matching, waves
from rules.match3.gems import EMPTY, HITS, HOLE, NEW, Cell, Gems, cells_where, is_loose, to_rows


def require_fallen(board: Gems, wave: int | None = None) -> None:
    for row, column in cells_where(board == EMPTY):
        above = [r for r in range(row) if board[r, column] != HOLE]
        if above and is_loose(board[above[-1], column]):
            why = f"the gem at {(above[-1], column)} floats over the empty cell {(row, column)}."
            raise Difference(names.FLOATS, why, wave)


def unfilled(board: Gems) -> tuple[Cell, ...]:
    """List the empty cells that new gems can reach."""
    falling.fall(fallen := board.copy())
    return cells_where(fallen == NEW)


def require_still(board: Gems, squares: bool) -> None:
    require_fallen(board)
    if cells := unfilled(board):
        raise Difference(names.UNFILLED, f"no new gem has filled {cells_text(cells)}.")
    work = matching.scratch(*board.shape)
    matched = matching.mark_runs(board, work) + (squares and matching.mark_squares(board, work))
    if matched or waves.mark_deliveries(board, work):
        what, cells = "a match" if matched else "an ingredient", cells_where(work[matching.HIT] > 0)
        raise Difference(names.STANDING, f"{what} is left standing at {cells_text(cells)}.")


def mislisted(reading: Reading, listed: set[Cell], wave: int) -> Difference:
    if spared := set(cells_where(reading.emptied)) - listed:
        return Difference(names.STANDING, f"it does not clear {cells_text(spared)}.", wave)
    extra = listed.difference(cells_where(reading.touched))
    return Difference(names.VANISHES, f"it clears {cells_text(extra)}, in no match.", wave)


def misplaced(before: Gems, reading: Reading, given: Gems, wave: int | None) -> Difference:
    """Tell what went wrong, in the first column that a wave should not have left as `given`."""
    free = (reading.fallen == NEW) & (given & HITS == 0) & (given != HOLE)
    right = np.where(free, given, reading.fallen)
    wrong, place = cells_where(right != given), (wave, to_rows(right))
    column = min(column for _, column in wrong)
    cells = [(r, column) for r in range(len(before))[::-1] if is_loose(before[r, column])]
    kept = [cell for cell in cells if not reading.cleared[cell]]
    pile = [gem for gem in given[::-1, column] if is_loose(gem)]
    lost = [cell for cell, gem in zip(kept, pile, strict=False) if before[cell] != gem]
    if not lost or any(not is_loose(right[cell] | given[cell]) for cell in wrong):
        return Difference(names.WRONG_BOARD, f"the board is wrong at {cells_text(wrong)}.", *place)
    first, found = lost[0], pile[kept.index(lost[0])]
    if spared := [c for c in cells if c > first and c not in kept and before[c] == found]:
        why = f"a part of the match is not cleared: {spared[0]}."
        return Difference(names.STANDING, why, *place)
    if kept != cells and all(given[cell] == before[cell] for cell in kept):
        return Difference(names.FLOATS, f"the gem at {first} has not fallen.", *place)
    if sorted(pile[: len(kept)]) == sorted(before[cell] for cell in kept):
        return Difference(names.PASSES, f"the gem from {first} is passed by one above it.", *place)
    return Difference(names.VANISHES, f"the gem from {first} is gone, but is in no match.", *place)
