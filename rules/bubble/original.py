"""The original bubble shooter, faults included."""

import math
from dataclasses import dataclass

from rules.bubble import popping
from rules.bubble.board import Board
from rules.bubble.grid import Cell, Grid

# Half-steps granted beyond those that the climb needs, before a walk is taken to be endless.
_SPARE_STEPS = 10_000


@dataclass(frozen=True)
class Walk:
    """Where the original's ray ends. The cell may be off the grid, unattached or occupied."""

    cell: Cell | None
    bounces: int
    loops: bool = False


def start_cell(grid: Grid) -> Cell:
    """Return the cell nearest to the launcher: (20, 7) on the usual board."""
    column = min(_round(grid.launcher_x - 0.5), grid.columns - 1)
    return _round((grid.launcher_y - 0.5) / grid.row_height), column


def walk(board: Board, start: Cell, angle_rad: float) -> Walk:
    """Step half a cell at a time, as if the grid were square. Negative angles go up."""
    r, c = float(start[0]), float(start[1])
    dr, dc = 0.5 * math.sin(angle_rad), 0.5 * math.cos(angle_rad)
    climb = int((r + 1) / -dr) if dr < -1e-6 else 0
    bounces = 0
    for _ in range(climb + _SPARE_STEPS):
        r, c = r + dr, c + dc
        row, column = _round(r), _round(c)
        if not 0 <= column < board.grid.columns:
            dc = -dc
            bounces += 1
        elif row < 0:
            return Walk((0, column), bounces)
        elif (row, column) in board.bubbles:
            back = _round(r - 2 * dr), _round(c - 2 * dc)
            if min(back) >= 0 and back not in board.bubbles:
                return Walk(back, bounces)
            vacant = filter(board.is_vacant, board.neighbours((row, column)))
            return Walk(next(vacant, None), bounces)
    return Walk(None, bounces, loops=True)


def scoring_moves(board: Board, colours: str) -> dict[tuple[int, int, str], int]:
    """Try each colour in each empty cell next to a bubble, sealed ones too. Keep those that score.

    They come in reading order, then in the order of `colours`.
    """
    cells, grid, scratch = board.cells(), board.grid, popping.scratch(board.grid)
    beside = {cell for bubble in board.bubbles for cell in board.neighbours(bubble)}
    scores = {
        (row, column, colour): popping.worth(cells, grid, row, column, ord(colour), *scratch)
        for row, column in sorted(beside - board.bubbles.keys())
        for colour in dict.fromkeys(colours)
    }
    return {move: score for move, score in scores.items() if score}


def _round(value: float) -> int:
    return math.floor(value + 0.5)
