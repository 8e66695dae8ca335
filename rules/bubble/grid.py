"""The hexagonal grid. Lengths are in bubble diameters, and y grows down from the ceiling.

The functions that take a `Grid` are kernels (see `rules.compiling`).
"""

import math
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Point = tuple[float, float]

# Diameters between rows whose bubbles just touch. Games round it to whole pixels, as in 28 / 32.
ROW_HEIGHT = math.sqrt(3) / 2

# Diameters. Between these, the six cells around a cell are clearly nearer to it than any other.
MIN_ROW_HEIGHT, MAX_ROW_HEIGHT = 0.6, 1.25

# Diameters. Just under 1, so that a shot which exactly fits a gap passes through it.
DEFAULT_CONTACT = 0.999

# Diameters. Any more, and a shot could stop a whole cell away from what it hit.
MAX_CONTACT = 1.5

# Of a shot across the empty board. On the usual board this allows 0.08° and steeper.
MAX_BOUNCES = 1000

MAX_SIDE = 64  # Rows, and columns.


class Grid(NamedTuple):
    """The shape of a board and how shots fly on it. Build one with `make_grid`."""

    rows: int
    columns: int
    first_indented: bool  # Whether rows 0, 2, ... sit half a cell to the right, or rows 1, 3, ...
    indented_full: bool  # Whether those rows keep all their columns.
    launcher_x: float
    launcher_y: float
    contact: float  # The distance between centres at which a shot stops.
    row_height: float = ROW_HEIGHT
    min_angle: float = 0.0  # Degrees, between which the launcher turns.
    max_angle: float = 180.0


def make_grid(
    rows: int = 20,
    columns: int = 15,
    *,
    first_row: Literal["long", "short"] = "long",
    odd_rows: Literal["short", "full"] = "short",
    launcher: Point | None = None,
    contact: float = DEFAULT_CONTACT,
    row_height: float = ROW_HEIGHT,
    aim: tuple[float, float] = (0, 180),
) -> Grid:
    """Describe a board. By default the launcher is midway between the walls, one row below it."""
    if not (1 <= rows <= MAX_SIDE and 2 <= columns <= MAX_SIDE):
        raise ValueError(
            f"cannot make a board of {rows} × {columns}. "
            f"Use 1 to {MAX_SIDE} rows, and 2 to {MAX_SIDE} columns."
        )
    if not MIN_ROW_HEIGHT <= row_height <= MAX_ROW_HEIGHT:
        raise ValueError(
            f"cannot put rows {row_height:g} diameters apart. Use {MIN_ROW_HEIGHT} to "
            f"{MAX_ROW_HEIGHT}: the pixels between rows, divided by the pixels between columns."
        )
    indents = first_row == "short", odd_rows == "full"
    grid = Grid(
        rows, columns, *indents, 0.0, 0.0, float(contact), float(row_height), *map(float, aim)
    )
    x, y = launcher or (width(grid) / 2, 0.5 + rows * row_height)
    return grid._replace(launcher_x=float(x), launcher_y=float(y))


def lowered(grid: Grid, steps: int, flips: int = 0) -> Grid:
    """Return the grid as seen from a ceiling that has come down by `steps` rows.

    Each of `flips` is a row that was pushed in, after which the other rows are the indented ones.
    """
    rows, columns, first_indented, full, x, y, contact, height, low, high = grid
    indented, y = first_indented != (flips % 2 == 1), y - steps * height
    return Grid(rows - steps, columns, indented, full, x, y, contact, height, low, high)


def flattest_angle(grid: Grid) -> float:
    """Return the least angle above level, in degrees, that keeps within MAX_BOUNCES."""
    return math.degrees(math.atan2(grid.launcher_y - 0.5, MAX_BOUNCES * (width(grid) - 1)))


def width(grid: Grid) -> float:
    """Measure the distance between the walls."""
    return grid.columns + (0.5 if grid.indented_full else 0.0)


def indent(grid: Grid, row: int) -> int:
    """Return 1 for a row that sits half a cell to the right, else 0."""
    return (row + grid.first_indented) & 1


def row_length(grid: Grid, row: int) -> int:
    return grid.columns if grid.indented_full else grid.columns - indent(grid, row)


def contains(grid: Grid, row: int, column: int) -> bool:
    return 0 <= row < grid.rows and 0 <= column < row_length(grid, row)


def centre(grid: Grid, row: int, column: int) -> Point:
    return column + 0.5 + 0.5 * indent(grid, row), 0.5 + row * grid.row_height


def around(grid: Grid, row: int, column: int) -> tuple[Cell, ...]:
    """Return the six cells that touch one, in reading order, on the grid or not."""
    left = column - 1 + indent(grid, row)
    return (
        (row - 1, left),
        (row - 1, left + 1),
        (row, column - 1),
        (row, column + 1),
        (row + 1, left),
        (row + 1, left + 1),
    )
