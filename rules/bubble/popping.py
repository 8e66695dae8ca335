"""Kernels for what follows a landing: the group that pops and the bubbles that drop."""

import numpy as np
from numpy.typing import NDArray

from rules.bubble.board import Cells
from rules.bubble.grid import Grid, around, contains

Queue = NDArray[np.int64]

SMALLEST_GROUP = 3
POP_POINTS, DROP_POINTS = 10, 20

# What the kernels leave in `marks`. A bubble that is still unmarked after a pop has dropped.
UNMARKED, GROUPED, HANGING = 0, 1, 2


def scratch(grid: Grid) -> tuple[Cells, Queue]:
    """Allocate the `marks` and the `queue` in which the kernels work."""
    return (
        np.zeros((grid.rows, grid.columns), np.int8),
        np.zeros((grid.rows * grid.columns, 2), np.int64),
    )


def points(popped: int, dropped: int) -> int:
    return POP_POINTS * popped + DROP_POINTS * dropped


def mark_group(
    cells: Cells, grid: Grid, row: int, column: int, colour: int, marks: Cells, queue: Queue
) -> int:
    """Mark a cell, and the bubbles of `colour` joined to it, as GROUPED. Return their number."""
    marks[row, column] = GROUPED
    queue[0, 0], queue[0, 1] = row, column
    return _spread(cells, grid, colour, marks, queue, 1)


def mark_hanging(cells: Cells, grid: Grid, marks: Cells, queue: Queue) -> int:
    """Mark as HANGING whatever a chain of unmarked bubbles joins to row 0. Count the rest."""
    count = 0
    for column in range(grid.columns):
        if cells[0, column] and marks[0, column] == UNMARKED:
            marks[0, column] = HANGING
            queue[count, 0], queue[count, 1] = 0, column
            count += 1
    _spread(cells, grid, 0, marks, queue, count)
    loose = 0
    for row in range(grid.rows):
        for column in range(grid.columns):
            if cells[row, column] and marks[row, column] == UNMARKED:
                loose += 1
    return loose


def _spread(cells: Cells, grid: Grid, colour: int, marks: Cells, queue: Queue, count: int) -> int:
    """Pass the marks of the queued cells on through bubbles of `colour` (of any, if it is 0)."""
    done = 0
    while done < count:
        row, column = int(queue[done, 0]), int(queue[done, 1])
        done += 1
        for r, c in around(grid, row, column):
            if contains(grid, r, c) and marks[r, c] == UNMARKED:
                found = cells[r, c]
                if found and (colour == 0 or found == colour):
                    marks[r, c] = marks[row, column]
                    queue[count, 0], queue[count, 1] = r, c
                    count += 1
    return count


def worth(
    cells: Cells, grid: Grid, row: int, column: int, colour: int, marks: Cells, queue: Queue
) -> int:
    """Score a bubble landing in an empty cell, and mark the outcome. The board stays as it is."""
    marks.fill(UNMARKED)
    popped = mark_group(cells, grid, row, column, colour, marks, queue)
    if popped < SMALLEST_GROUP:
        return 0
    return points(popped, mark_hanging(cells, grid, marks, queue))


def land(
    cells: Cells, grid: Grid, row: int, column: int, colour: int, marks: Cells, queue: Queue
) -> int:
    """Put a bubble in an empty cell, take away what pops and drops, and return the score."""
    score = worth(cells, grid, row, column, colour, marks, queue)
    if score == 0:
        cells[row, column] = colour
        return 0
    for r in range(grid.rows):
        for c in range(grid.columns):
            if marks[r, c] != HANGING:
                cells[r, c] = 0
    return score
