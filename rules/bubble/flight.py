"""Kernels for the flight of a shot: a closed-form ray cast, and the snap to a cell."""

import math

from rules.bubble.board import Cells
from rules.bubble.grid import Cell, Grid, Point, around, centre, contains, row_length, width

# Diameters. Cells this nearly equidistant are a tie, so that rounding cannot choose between them.
TIE = 1e-4

# Diameters. A bubble that a shot leaves within this distance is behind it, not in its way.
_BEHIND = 1e-9

NOTHING = (-1, 0)  # In place of the cell of a bubble that was hit.


def depth_of(cells: Cells, grid: Grid) -> int:
    """Count the rows down to the lowest bubble."""
    for row in range(grid.rows - 1, -1, -1):
        for column in range(grid.columns):
            if cells[row, column]:
                return row + 1
    return 0


def heading(angle: float) -> Point:
    """Return the unit vector of a shot at `angle` degrees."""
    return math.cos(math.radians(angle)), -math.sin(math.radians(angle))


def cast(
    cells: Cells, grid: Grid, depth: int, dx: float, dy: float
) -> tuple[float, float, int, Cell]:
    """Return where the centre of a shot stops, its number of bounces and the bubble that it hit."""
    x, y, bounces = grid.launcher_x, grid.launcher_y, 0
    left, right = 0.5, width(grid) - 0.5
    slope, per_x, per_y = dx / dy, 1 / dx, 1 / dy  # No double has a cosine of 0.
    # Below every bubble, each crossing from wall to wall is like the last: skip to the final one.
    open_y = 0.5 + (depth - 1) * grid.row_height + grid.contact if depth else 0.5
    to_wall = ((right if dx > 0 else left) - x) * per_x
    if y + to_wall * dy > open_y:
        crossings = int((y + to_wall * dy - open_y) * abs(slope) / (right - left))
        y += (to_wall + crossings * (right - left) * abs(per_x)) * dy
        x, bounces = (right if (dx > 0) == (crossings % 2 == 0) else left), crossings + 1
        if crossings % 2 == 0:
            dx, slope, per_x = -dx, -slope, -per_x
    while True:
        to_ceiling, to_wall = (0.5 - y) * per_y, ((right if dx > 0 else left) - x) * per_x
        ray = x, y, dx, dy, slope, per_y
        run, hit = _free_run(cells, grid, depth, ray, min(to_ceiling, to_wall))
        x, y = x + run * dx, y + run * dy
        if run < to_wall or to_ceiling <= to_wall:
            return x, y, bounces, hit
        dx, slope, per_x = -dx, -slope, -per_x
        bounces += 1


def _free_run(
    cells: Cells, grid: Grid, depth: int, ray: tuple[float, ...], run: float
) -> tuple[float, Cell]:
    """Cut a straight run short at the first bubble that it comes within `contact` of."""
    x, y, dx, dy, slope, per_y = ray
    reach, hit = grid.contact, NOTHING
    spread = -reach * per_y  # Along a row, only centres this near to the ray's line can be hit.
    for row in range(min(depth - 1, int((y + reach - 0.5) / grid.row_height)), -1, -1):
        first_x, row_y = centre(grid, row, 0)
        if row_y + reach < y + run * dy:
            break
        crossing = x + (row_y - y) * slope - first_x
        first = max(0, math.ceil(crossing - spread))
        last = min(row_length(grid, row) - 1, math.floor(crossing + spread))
        for column in range(first, last + 1):
            if cells[row, column]:
                along = (first_x + column - x) * dx + (row_y - y) * dy
                aside = (first_x + column - x) * dy - (row_y - y) * dx
                if abs(aside) < reach and along - reach < run:
                    half_chord = math.sqrt(reach * reach - aside * aside)
                    if along + half_chord > _BEHIND and along - half_chord < run:
                        run, hit = max(0.0, along - half_chord), (row, column)
    return run, hit


def snap(cells: Cells, grid: Grid, x: float, y: float) -> tuple[int, int]:
    """Find the nearest empty cell that is in row 0 or touches a bubble.

    Ties go to the lowest row, then column. The row below the board takes part: an answer in
    row `grid.rows` means that the board is full.
    """
    for within in (0.7, 1.25, math.inf):  # A shot that stops on touching is nearly always in 0.7.
        distance, row, column, tied = _nearest(cells, grid, x, y, within, -1.0)
        if distance + TIE < within:
            break
    if tied:
        _, row, column, _ = _nearest(cells, grid, x, y, within, distance + TIE)
    return row, column


def _nearest(
    cells: Cells, grid: Grid, x: float, y: float, within: float, near_enough: float
) -> tuple[float, int, int, bool]:
    """Find the nearest holding cell within a distance, or the first that is near enough.

    Return its distance, row and column, and whether it is tied with an earlier one.
    """
    best, best_row, best_column, tied = within, grid.rows, 0, False
    span = 1 if within < 1.5 * grid.row_height else grid.rows + grid.columns
    middle_row = min(max(math.floor((y - 0.5) / grid.row_height + 0.5), 0), grid.rows)
    for row in range(max(0, middle_row - span), min(grid.rows, middle_row + span) + 1):
        first_x, row_y = centre(grid, row, 0)
        length = row_length(grid, row)
        middle = min(max(math.floor(x - first_x + 0.5), 0), length - 1)
        for column in range(max(0, middle - span), min(length, middle + span + 1)):
            squared = (first_x + column - x) ** 2 + (row_y - y) ** 2
            if squared < best * best and holds(cells, grid, row, column):
                tied = best <= math.sqrt(squared) + TIE
                best, best_row, best_column = math.sqrt(squared), row, column
                if best <= near_enough:
                    return best, best_row, best_column, tied
    return best, best_row, best_column, tied


def holds(cells: Cells, grid: Grid, row: int, column: int) -> bool:
    """Tell whether a cell is empty, and a bubble in it would touch the ceiling or another."""
    if row < grid.rows and cells[row, column]:
        return False
    for other_row, other_column in around(grid, row, column):
        if contains(grid, other_row, other_column) and cells[other_row, other_column]:
            return True
    return row == 0
