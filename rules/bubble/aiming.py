"""Kernels that find every cell that a shot can reach, without casting every ray."""

import math

import numpy as np
from numpy.typing import NDArray

from rules.bubble.board import Cells
from rules.bubble.flight import TIE, cast, depth_of, heading, snap
from rules.bubble.grid import Cell, Grid, centre, flattest_angle, row_length, width

# (2, rows, columns). For each cell, the best angle to it in tenths of a degree, or 0 if there is
# none; then the number of neighbouring angles that lead there too.
Aims = NDArray[np.int16]

# For each angle that is tried, how its shot ends (see `_trace`), or UNKNOWN.
Fan = NDArray[np.int64]
UNKNOWN = -1

_FLATTEST_AIM = 10  # Tenths of a degree.
_WIDEST_GAP = 32  # Angles between the first rays cast. One cell seldom takes more.
_HEADINGS = np.array([heading(tenths / 10) for tenths in range(1801)])
_SLOPES = np.array([dx / dy if dy else 0.0 for dx, dy in _HEADINGS])

# An ending has a byte each for the column and row of its cell. A shot that stops within _USUAL of
# that cell's centre has the bit _CLOSE. A closer one has instead two bytes for the bubble that it
# hit (with rows from 1, and 0 for the ceiling), and above them the way that it went.
_CELL, _CLOSE, _HIT, _WAY = 0xFFFF, 1 << 16, 16, 32
_USUAL = 0.7  # Diameters.
_OUT_OF_TOUCH = 2.8  # Diameters: twice _USUAL, and the most that can lie between neighbours.


def blank_aims(grid: Grid) -> Aims:
    return np.zeros((2, grid.rows, grid.columns), np.int16)


def blank_fans(count: int) -> Fan:
    return np.full((count, len(_HEADINGS)), UNKNOWN, np.int64)


def mark_aims(
    cells: Cells, grid: Grid, field: Grid, flattest: int, stride: int, aims: Aims, fan: Fan
) -> bool:
    """Try a fan of angles, and keep for each cell the middle of the widest run that reaches it.

    Return whether any is reached: none is once the board is clear, crushed or full.
    """
    for row in range(grid.rows):
        for column in range(grid.columns):
            aims[0, row, column] = aims[1, row, column] = 0
    depth = depth_of(cells, grid)
    if depth == 0 or depth > field.rows or _covers_launcher(cells, field, depth):
        return False
    first = max(flattest, _first_aim(field))
    count = len(range(first, 1801 - first, stride))
    _fill(cells, field, depth, first, stride, count, fan)
    reached, run = False, 0
    for number in range(count):
        run += 1
        if number + 1 == count or (fan[number] ^ fan[number + 1]) & _CELL:
            row, column = _unpacked(fan[number])
            if row < field.rows and run > aims[1, row, column]:
                aims[0, row, column] = first + (number - run // 2) * stride
                aims[1, row, column] = run
                reached = True
            run = 0
    return reached


def forget(fan: Fan, count: int) -> None:
    for number in range(count):
        fan[number] = UNKNOWN


def forget_changed(cells: Cells, field: Grid, landed: Cell, fan: Fan) -> None:
    """Forget each ending that the last shot may have changed, in a fan of every angle.

    An ending stands if its path keeps clear of the new bubble, and nothing that decides its cell
    has changed.
    """
    first, last, stands, in_reach = _first_aim(field), UNKNOWN, False, False
    x, y = centre(field, landed[0], landed[1])
    stayed = cells[landed] != 0
    period, reach = 2 * (width(field) - 1), field.contact + TIE  # Of the mirror images in walls.
    for number in range(1801 - 2 * first):
        if fan[number] != last:
            last = fan[number]
            row, column = _unpacked(last)
            cell_x, cell_y = centre(field, row, column)
            if last >> _WAY > 0:
                hit_row, hit_column = _unpacked(last >> _HIT)
                stands = hit_row == 0 or cells[hit_row - 1, hit_column] != 0
            else:
                far = (cell_x - x) ** 2 + (cell_y - y) ** 2 > _OUT_OF_TOUCH**2
                stands = last >= _CLOSE and stayed and far
            in_reach = stayed and cell_y - _USUAL < y + reach
        if not stands:
            fan[number] = UNKNOWN
        elif in_reach:
            across = field.launcher_x - 0.5 + (y - field.launcher_y) * _SLOPES[first + number]
            passes = 0.5 + abs(across - period * np.rint(across * (1 / period)))
            if abs((passes - x) * _HEADINGS[first + number, 1]) < reach:
                fan[number] = UNKNOWN


def _first_aim(field: Grid) -> int:
    return max(_FLATTEST_AIM, math.ceil(10 * flattest_angle(field)))


def _near(field: Grid) -> float:
    """Return how near a shot must stop to a cell's centre for that to be its cell, come what may.

    No other cell is then as near, and this one is empty and touches what the shot hit.
    """
    spacing = min(math.hypot(0.5, field.row_height), 1.0)
    return min(min(field.contact, spacing) / 2, 2 * field.row_height - field.contact) - TIE


def _fill(
    cells: Cells, field: Grid, depth: int, first: int, stride: int, count: int, fan: Fan
) -> None:
    """Find the unknown endings by bisection: between two shots that end alike, all do."""
    near = _near(field)
    low = 0
    while low < count:
        if fan[low] != UNKNOWN:
            low += 1
            continue
        high, limit = low, min(low + _WIDEST_GAP, count - 1) if low else 0
        while high < limit and fan[high] == UNKNOWN:
            high += 1
        while True:
            if fan[high] == UNKNOWN:
                fan[high] = _trace(cells, field, depth, first + high * stride, near)
            if high == low or (fan[high] >> _WAY and fan[high] == fan[low - 1]):
                break
            high = (low + high - 1) // 2
        for number in range(low, high):
            fan[number] = fan[high]
        low = high + 1


def _trace(cells: Cells, field: Grid, depth: int, tenths: int, near: float) -> int:
    """Return a shot's cell, with its bounces and what it hit if it stops `near` that cell's centre.

    Take two shots that agree in all this. Seen through the walls as mirrors, they bound a wedge
    narrower than `contact`, so no other bubble reaches into it unnoticed. Every shot between them
    thus stops on the same arc, which is all `near` the centre.
    """
    x, y, bounces, hit = cast(cells, field, depth, _HEADINGS[tenths, 0], _HEADINGS[tenths, 1])
    upper = max(0, int((y - 0.5) / field.row_height))
    for row in range(upper, min(upper + 1, field.rows) + 1):
        first_x, row_y = centre(field, row, 0)
        column = min(max(int(x - first_x + 0.5), 0), row_length(field, row) - 1)
        if (first_x + column - x) ** 2 + (row_y - y) ** 2 < near * near:
            way = 1 + 2 * bounces + int(bounces > 0 and tenths > 900)
            return way << _WAY | _packed(hit[0] + 1, hit[1]) << _HIT | _packed(row, column)
    row, column = snap(cells, field, x, y)
    cell_x, cell_y = centre(field, row, column)
    return _packed(row, column) | _CLOSE * ((cell_x - x) ** 2 + (cell_y - y) ** 2 < _USUAL**2)


def _packed(row: int, column: int) -> int:
    return row << 8 | column


def _unpacked(code: int) -> Cell:
    return code >> 8 & 255, code & 255


def _covers_launcher(cells: Cells, field: Grid, depth: int) -> bool:
    for row in range(max(0, int((field.launcher_y - 1.5) / field.row_height)), depth):
        for column in range(field.columns):
            x, y = centre(field, row, column)
            near = math.hypot(x - field.launcher_x, y - field.launcher_y) < field.contact
            if near and cells[row, column]:
                return True
    return field.launcher_y <= 0.5
