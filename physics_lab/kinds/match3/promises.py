"""Name the promise that a board breaks. Boards are in digits, and of the case's size."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from physics_lab.kinds.match3.differences import (
    FLOATS,
    PASSES,
    STANDING,
    UNFILLED,
    VANISHES,
    WRONG_BOARD,
    Difference,
)
from rules.match3 import Wave, falling, matching
from rules.match3.gems import BLOCKER, EMPTY, HOLE, NEW, Cell, Rows, cells_where, is_gem, to_array

_WHY = {
    FLOATS: "the gem at {} has not fallen.",
    STANDING: "a part of the match is not cleared: {}.",
    PASSES: "the gem from {} is passed by one above it.",
    VANISHES: "what was at {} is gone, though it is in no match.",
}


def cells_text(cells: Sequence[Cell], most: int = 6) -> str:
    listed = ", ".join(f"({row}, {column})" for row, column in cells[:most])
    return listed + (f" and {len(cells) - most} more" if len(cells) > most else "")


def unsettled(rows: Rows) -> Difference | None:
    """Find a gem that has not fallen, or else a cell that a new gem would reach."""
    board = to_array(rows)
    if EMPTY not in board:
        return None
    for row, column in cells_where(board == EMPTY):
        above = [r for r in range(row) if board[r, column] != HOLE]
        if above and is_gem(board[above[-1], column]):
            gem, gap = cells_text([(above[-1], column)]), cells_text([(row, column)])
            return Difference(FLOATS, f"the gem at {gem} floats over the empty cell {gap}.")
    falling.fall(board)
    if cells := cells_where(board == NEW):
        return Difference(UNFILLED, f"no new gem has filled {cells_text(cells)}.")
    return None


def standing(rows: Rows, squares: bool) -> Difference | None:
    board = to_array(rows)
    cells = [(r, c) for r, c in np.ndindex(board.shape) if matching.in_match(board, r, c, squares)]
    if not cells:
        return None
    return Difference(STANDING, f"a match is left standing at {cells_text(cells)}.")


def could_slide_so(wave: Wave, rows: Rows) -> bool:
    """Tell whether another order of slides might have left `rows`.

    Only gems in and beside the columns of blockers can slide, and none may get lost on the way.
    """
    right, given = to_array(wave.board), to_array(rows)
    walled = {column for _, column in cells_where(right == BLOCKER)}
    wrong = [cell for cell in cells_where(right != given) if cell not in wave.new]
    if any(walled.isdisjoint(range(column - 1, column + 2)) for _, column in wrong):
        return False
    old = Counter(right[cell] for cell in cells_where(right != EMPTY) if cell not in wave.new)
    return old <= Counter(given.flat) and np.array_equal(right == BLOCKER, given == BLOCKER)


def misplaced(before: Rows, wave: Wave, rows: Rows) -> Difference:
    """Tell what went wrong in a wave that began with `before`, and should not have left `rows`."""
    start, right, given = to_array(before), to_array(wave.board), to_array(rows)
    wrong = [cell for cell in cells_where(right != given) if cell not in wave.new]
    if fixed := [cell for cell in wrong if {right[cell], given[cell]} & {HOLE, BLOCKER}]:
        why = f"a hole or a blocker has come, gone or failed to break at {cells_text(fixed)}."
        return Difference(WRONG_BOARD, why)
    found: dict[str, list[Cell]] = {name: [] for name in _WHY}
    for column in sorted({column for _, column in wrong}):
        cells = [(r, column) for r in range(len(start))[::-1] if is_gem(start[r, column])]
        kept = [cell for cell in cells if cell not in wave.cleared]
        changed = [cell for cell in cells if given[cell] != start[cell]]
        if changed and set(changed).isdisjoint(kept):
            found[FLOATS] += [cell for cell in kept if cell < changed[0]][:1]
            continue
        pile = [gem for gem in given[::-1, column] if is_gem(gem)]
        if slip := next(_in_column({c: start[c] for c in cells}, kept, pile), None):
            found[slip[0]] += slip[1]
    for name, where in found.items():
        if where:
            return Difference(name, _WHY[name].format(cells_text(sorted(where))))
    return Difference(WRONG_BOARD, f"the wrong gems are at {cells_text(wrong)}.")


def _in_column(
    gems: dict[Cell, int], kept: list[Cell], pile: list[int]
) -> Iterator[tuple[str, list[Cell]]]:
    """Yield the slips that would make a pile, bottom first, of the gems that should be `kept`."""

    def explains(cells: Sequence[Cell]) -> bool:
        return pile[: len(cells)] == [gems[cell] for cell in cells]

    cleared = [cell for cell in gems if cell not in kept]
    for spared in _stretches(cleared, len(cleared)):
        if explains([cell for cell in gems if cell in kept or cell in spared]):
            yield STANDING, spared
    if explains(kept):
        return
    if cleared and sorted(pile[: len(kept)]) == sorted(gems[cell] for cell in kept):
        yield PASSES, [cell for cell, gem in zip(kept, pile, strict=False) if gems[cell] != gem][:1]
    for lost in _stretches(kept, 5):
        if explains([cell for cell in kept if cell not in lost]):
            yield VANISHES, lost


def _stretches(cells: list[Cell], longest: int) -> Iterator[list[Cell]]:
    for length in range(1, longest + 1):
        yield from (cells[first : first + length] for first in range(len(cells) - length + 1))
