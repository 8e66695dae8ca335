"""Kernels for the flight of a shot: a closed-form ray cast, and the snap to a cell.

The walls are mirrors. Seen through them a shot flies straight, past images of the board.
"""

import math

import numpy as np

from rules.bubble.board import Cells
from rules.bubble.grid import Grid, Point, around, centre, contains, row_length, width
from rules.compiling import inlined

Ray = tuple[float, float, float]  # From the launcher: dx and dy of a unit vector, and 1 / dy.

# Diameters. Cells this nearly equidistant are a tie, so that rounding cannot choose between them.
TIE = 1e-4

# Diameters. A shot that overlaps a bubble by less is past it, so that rounding cannot stop it.
_GRAZE = 1e-10


def depth_of(cells: Cells) -> int:
    """Count the rows down to the lowest bubble."""
    for row in range(cells.shape[0] - 1, -1, -1):
        for column in range(cells.shape[1]):
            if cells[row, column]:
                return row + 1
    return 0


def ray_at(angle: float) -> Ray:
    dx, dy = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
    return dx, dy, 1 / dy


@inlined
def folded(across: float, span: float) -> float:
    """Bring a place among the images back between two mirrors, at 0 and at `span`."""
    return abs(across - 2 * span * float(np.rint(across * (0.5 / span))))


@inlined
def place_on(grid: Grid, ray: Ray, run: float) -> Point:
    """Return where the centre of a shot is once it has flown so far."""
    across = grid.launcher_x - 0.5 + run * ray[0]
    return 0.5 + folded(across, width(grid) - 1), grid.launcher_y + run * ray[1]


def bounces_within(grid: Grid, ray: Ray, run: float) -> int:
    """A wall that the shot meets just as it stops is not counted."""
    behind = grid.launcher_x - 0.5 if ray[0] > 0 else width(grid) - 0.5 - grid.launcher_x
    return max(0, math.floor((behind + run * abs(ray[0]) - _GRAZE) / (width(grid) - 1)))


def cast(cells: Cells, grid: Grid, depth: int, ray: Ray) -> float:
    """Return how far a shot flies."""
    dx, dy, per_y = ray
    run = (0.5 - grid.launcher_y) * per_y
    spread = -grid.contact * per_y  # Along a row, only centres this near to the ray can be hit.
    for row in range(depth - 1, -1, -1):
        first_x, y = centre(grid, row, 0)
        if y + grid.contact < grid.launcher_y + run * dy:
            break
        across = grid.launcher_x - 0.5 + (y - grid.launcher_y) * per_y * dx
        crossing = 0.5 + folded(across, width(grid) - 1) - first_x
        last = min(row_length(grid, row) - 1, math.floor(crossing + spread))
        for column in range(max(0, math.ceil(crossing - spread)), last + 1):
            if cells[row, column]:
                for image in range(images(grid)):
                    run = min(run, strike(grid, ray, first_x + column, y, image))
    return run


@inlined
def images(grid: Grid) -> int:
    """Count the images of a bubble, of each hand, that a shot may meet first.

    Only between walls that are very close can the second stand in the way of the first.
    """
    return 1 if 2 * (width(grid) - 1) > math.sqrt(5) * grid.contact else 2


@inlined
def strike(grid: Grid, ray: Ray, x: float, y: float, image: int) -> float:
    """Return how far a shot flies before it is within `contact` of a bubble at (x, y), if ever."""
    cos, sin, reach, period = abs(ray[0]), -ray[1], grid.contact - _GRAZE, 2 * (width(grid) - 1)
    # Turn the picture so that the shot flies to the right, from the origin.
    start, rise = math.copysign(grid.launcher_x - 0.5, ray[0]), grid.launcher_y - y
    # An image is missed if it is left of the ray, or level with the launcher and behind it.
    nearest = (reach - rise * cos) * ray[2]
    nearest = (
        max(nearest, -math.sqrt(max(reach**2 - rise**2, 0.0))) if rise < reach * cos else nearest
    )
    run = math.inf
    for offset in (x - 0.5 - start, 0.5 - x - start):
        ahead = offset + period * (float(np.ceil((nearest - offset) * (1 / period))) + image)
        along, aside = ahead * cos + rise * sin, ahead * sin - rise * cos
        half_chord = math.sqrt(max(reach**2 - aside**2, 0.0))
        met = (aside < reach) & (along + half_chord > _GRAZE)
        run = min(run, max(0.0, along - half_chord) if met else math.inf)
    return run


@inlined
def clearly_nearest(grid: Grid, x: float, y: float) -> tuple[float, float, float]:
    """Find the nearest cell, empty or not, and the square of its distance: infinite on a tie."""
    upper = min(max(float(np.floor((y - 0.5) * (1 / grid.row_height))), 0.0), grid.rows - 1.0)
    indent = abs(upper - 2 * float(np.floor(upper * 0.5)) - grid.first_indented)
    one, one_squared, one_rival = _nearest_in_row(grid, upper, indent, x, y)
    other, other_squared, other_rival = _nearest_in_row(grid, upper + 1, 1 - indent, x, y)
    best, lower = min(one_squared, other_squared), other_squared < one_squared
    second = min(max(one_squared, other_squared), one_rival, other_rival)
    clear = (second - best > 2 * TIE) & (best < 0.8)  # Within 0.9, that is over a TIE apart.
    return upper + lower, other if lower else one, best if clear else math.inf


@inlined
def _nearest_in_row(
    grid: Grid, row: float, indent: float, x: float, y: float
) -> tuple[float, float, float]:
    """Return the column, and the squares of the distances to it and to the place beside it."""
    last = grid.columns - 1 - indent * (not grid.indented_full)
    column = min(max(float(np.floor(x - 0.5 * indent)), 0.0), last)
    aside, below = abs(column + 0.5 + 0.5 * indent - x), 0.5 + row * grid.row_height - y
    return column, aside**2 + below**2, (1 - aside) ** 2 + below**2


def snap(cells: Cells, grid: Grid, x: float, y: float) -> tuple[int, int]:
    """Find the nearest empty cell that is in row 0 or touches a bubble.

    Ties go to the lowest row, then column. The row below the board takes part: an answer in
    row `grid.rows` means that the board is full.
    """
    nearest = clearly_nearest(grid, x, y)
    row, column = int(nearest[0]), int(nearest[1])
    if nearest[2] < math.inf and holds(cells, grid, row, column):
        return row, column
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
