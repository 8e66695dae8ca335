"""One shot at a time, with its evidence: the exact rule."""

import math
from dataclasses import dataclass

from rules.bubble import flight, popping
from rules.bubble.board import Board, Cells
from rules.bubble.grid import MAX_BOUNCES, Cell, Grid, Point, contains, flattest_angle, width
from rules.errors import IllegalMove

MAX_SHOTS = 10_000  # In a game.


@dataclass(frozen=True)
class Flight:
    """The way that a shot takes. `cell` is None if the board is full."""

    path: tuple[Point, ...]  # The centre at the launcher, at each bounce and where it stops.
    cell: Cell | None

    @property
    def bounces(self) -> int:
        return len(self.path) - 2

    @property
    def contact_point(self) -> Point:
        return self.path[-1]


@dataclass(frozen=True)
class Landing:
    """What a bubble does once it is in its cell. Cells are in reading order."""

    popped: tuple[Cell, ...]
    dropped: tuple[Cell, ...]
    board: Board

    @property
    def score(self) -> int:
        return popping.points(len(self.popped), len(self.dropped))


def require_angle(grid: Grid, angle: float) -> None:
    """Refuse a shot that is level, downward, past the launcher's limits or all but endless."""
    if not 0 < angle < 180:
        raise IllegalMove(
            f"a shot at {angle:g}° never rises. "
            "Aim between 0° and 180°: 90° is straight up, less is to the right."
        )
    if not grid.min_angle <= angle <= grid.max_angle:
        raise IllegalMove(
            f"the launcher does not turn to {angle:g}°. "
            f"Aim between {grid.min_angle:g}° and {grid.max_angle:g}°."
        )
    flattest = flattest_angle(grid)
    if min(angle, 180 - angle) < flattest:
        raise IllegalMove(
            f"a shot at {angle:g}° is so flat that it would bounce past the limit of "
            f"{MAX_BOUNCES:,} bounces. Aim at least {math.ceil(flattest * 100) / 100:g}° "
            "above level."
        )


def require_vacant(board: Board, cell: Cell) -> None:
    """Refuse a cell that cannot take a bubble."""
    if not contains(board.grid, *cell):
        short = "" if board.grid.indented_full else ", one fewer in short rows"
        raise IllegalMove(
            f"cell {cell} is off the board. Rows run from 0 to {board.grid.rows - 1}, and columns "
            f"from 0 to {board.grid.columns - 1}{short}."
        )
    if cell in board.bubbles:
        raise IllegalMove(f"cell {cell} is occupied by {board.bubbles[cell]}. Choose an empty one.")


def exact(board: Board, angle: float) -> Flight:
    """Follow a shot at `angle` degrees (90 is straight up, less is to the right) to its cell."""
    grid = board.grid
    require_angle(grid, angle)
    ray = flight.ray_at(angle)
    run = flight.cast(board.cells(), grid, len(board.rows), ray)
    x, y = flight.place_on(grid, ray, run)
    path = [(grid.launcher_x, grid.launcher_y)]
    slope = abs(math.tan(math.radians(angle)))
    for bounce in range(flight.bounces_within(grid, ray, run)):
        wall = width(grid) - 0.5 if (angle < 90) == (bounce % 2 == 0) else 0.5
        path.append((wall, path[-1][1] - abs(wall - path[-1][0]) * slope))
    return Flight((*path, (x, y)), snap(board, (x, y)))


def snap(board: Board, point: Point) -> Cell | None:
    """Return the cell that takes a bubble stopped at `point`, or None if the board is full."""
    cell = flight.snap(board.cells(), board.grid, *point)
    return cell if contains(board.grid, *cell) else None


def popped_by(board: Board, cell: Cell, colour: str) -> tuple[Cell, ...]:
    """Return the group that a bubble in `cell` pops, itself included, or nothing."""
    marks, queue = popping.scratch(board.grid)
    size = popping.mark_group(board.cells(), board.grid, *cell, ord(colour), marks, queue)
    return _cells_of(marks == popping.GROUPED) if size >= popping.SMALLEST_GROUP else ()


def floating(board: Board) -> tuple[Cell, ...]:
    """Return the bubbles that no chain of neighbours joins to the ceiling."""
    marks, queue = popping.scratch(board.grid)
    popping.mark_hanging(board.cells(), board.grid, marks, queue)
    return tuple(cell for cell in board.bubbles if marks[cell] != popping.HANGING)


def place(board: Board, cell: Cell, colour: str) -> Landing:
    """Put a bubble in an empty cell. Three or more of a colour pop, and what they held drops."""
    require_vacant(board, cell)
    cells = board.cells()
    marks, queue = popping.scratch(board.grid)
    scored = popping.land(cells, board.grid, *cell, ord(colour), marks, queue)
    after = Board.from_cells(cells, board.grid)
    if not scored:
        return Landing((), (), after)
    dropped = tuple(at for at in board.bubbles if marks[at] == popping.UNMARKED)
    return Landing(_cells_of(marks == popping.GROUPED), dropped, after)


def _cells_of(chosen: Cells) -> tuple[Cell, ...]:
    rows, columns = chosen.nonzero()
    return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
