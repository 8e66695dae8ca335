"""Kernels that find every cell that a shot can reach, and the best angle to each."""

import math

import numpy as np
from numpy.typing import NDArray

from rules.bubble import flight
from rules.bubble.board import Cells
from rules.bubble.grid import Grid, centre, flattest_angle

# (2, rows, columns). For each cell, the best angle to it in tenths of a degree, or 0 if there is
# none; then the number of neighbouring angles that lead there too.
Aims = NDArray[np.int16]

_FLATTEST_AIM = 10  # Tenths of a degree, by which angles are numbered.
RAYS = np.array([flight.ray_at(max(tenths, 1) / 10) for tenths in range(1800)])


def blank_aims(grid: Grid) -> Aims:
    return np.zeros((2, grid.rows, grid.columns), np.int16)


def mark_aims(cells: Cells, field: Grid, flattest: int, stride: int, aims: Aims) -> bool:
    """Try a fan of angles, and keep for each cell the middle of the widest run that reaches it.

    Return whether any is reached: none is once the board is clear, crushed or full.
    """
    aims.fill(0)
    depth = flight.depth_of(cells)
    if not can_shoot(cells, field, depth):
        return False
    first, last = angles(field)
    if max(first, flattest) <= min(last, 1800 - flattest):
        first, last = max(first, flattest), min(last, 1800 - flattest)
    reached, cell, run = False, (field.rows, 0), 0
    for tenths in range(first, last + stride + 1, stride):
        before, cell = cell, (field.rows, 0)
        if tenths <= last:
            ray = RAYS[tenths, 0], RAYS[tenths, 1], RAYS[tenths, 2]
            x, y = flight.place_on(field, ray, flight.cast(cells, field, depth, ray))
            cell = flight.snap(cells, field, x, y)
        if cell != before:
            if before[0] < field.rows and run > aims[1, before[0], before[1]]:
                aims[0, before[0], before[1]] = tenths - (1 + run // 2) * stride
                aims[1, before[0], before[1]] = run
                reached = True
            run = 0
        run += 1
    return reached


def can_shoot(cells: Cells, field: Grid, depth: int) -> bool:
    """Tell whether there are bubbles, and they leave the launcher free."""
    if depth == 0 or is_crushed(field, depth):
        return False
    highest = int((field.launcher_y - 0.5 - field.contact) / field.row_height)
    for row in range(max(0, highest), depth):
        for column in range(field.columns):
            if cells[row, column]:
                x, y = centre(field, row, column)
                if (x - field.launcher_x) ** 2 + (y - field.launcher_y) ** 2 < field.contact**2:
                    return False
    return True


def is_crushed(field: Grid, depth: int) -> bool:
    return depth > field.rows or field.launcher_y <= 0.5


def angles(field: Grid) -> tuple[int, int]:
    """Return the first and the last angle that the launcher can take."""
    flattest = max(_FLATTEST_AIM, math.ceil(10 * flattest_angle(field)))
    first = max(flattest, math.ceil(10 * field.min_angle - 1e-9))
    return first, min(1800 - flattest, math.floor(10 * field.max_angle + 1e-9))
