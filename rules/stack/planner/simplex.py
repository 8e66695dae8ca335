"""A dense simplex method that only looks for a feasible point, as a kernel.

The table has a row for each slack, which must not be negative: its value, and then how it grows
with each unknown. The unknowns start at 0 and may take either sign. A pivot swaps a row's variable
with a column's. `names` says which each row's is, and then each column's: a slack by its first
row, and unknown j as -1 - j.
"""

from rules.stack.planner.records import Floats, Integers

FEASIBLE, STUCK = -1, -2

TINY = 1e-9  # In a table whose entries are about 1, anything smaller is rounding error.


def feasible(cells: Floats, names: Integers, rows: int, columns: int) -> int:
    """Return FEASIBLE, STUCK, or a negative row that no column can raise, which is a disproof."""
    for r in range(rows):
        names[r] = r
    for j in range(columns):
        names[rows + j] = -1 - j
    for _ in range(20 + 10 * columns):
        row, worst = FEASIBLE, -TINY
        for r in range(rows):
            if cells[r, 0] < worst and names[r] >= 0:
                row, worst = r, cells[r, 0]
        if row == FEASIBLE:
            return FEASIBLE
        column, best = -1, TINY
        for j in range(columns):
            rate = cells[row, 1 + j]
            if names[rows + j] < 0:
                rate = abs(rate)
            if rate > best:
                column, best = j, rate
        if column < 0:
            return row
        _pivot(cells, rows, columns + 1, row, column + 1)
        names[row], names[rows + column] = names[rows + column], names[row]
    return STUCK


def _pivot(cells: Floats, rows: int, width: int, row: int, column: int) -> None:
    own = cells[row]
    inverse, own[column] = 1 / own[column], -1.0
    for j in range(width):
        own[j] *= -inverse
    for r in range(rows):
        other, rate = cells[r], cells[r, column]
        if r != row and rate != 0:
            other[column] = 0.0
            for j in range(width):
                other[j] += rate * own[j]
