"""Random boards that hang from the ceiling."""

import random

from rules.bubble.board import EMPTY, Board
from rules.bubble.grid import Grid, indent, row_length
from rules.bubble.shots import floating

_CLUMP = 0.3  # The probability that a bubble copies the colour of one that it touches.


def random_board(
    rng: random.Random, grid: Grid, depth: int, colours: str, fill: float = 1.0
) -> Board:
    """Fill a share `fill` of the top `depth` rows, and leave out whatever would float."""
    rows, above = [], EMPTY * (grid.columns + 2)  # With a blank at each end.
    for row in range(depth):
        marks, shift = EMPTY, indent(grid, row)
        for column in range(shift, row_length(grid, row) + shift):
            if rng.random() < fill:
                beside = (above[column : column + 2] + marks[-1]).replace(EMPTY, "")
                marks += rng.choice(beside if beside and rng.random() < _CLUMP else colours)
            else:
                marks += EMPTY
        rows.append(marks[1:])
        above = marks + EMPTY
    board = Board.of(rows, grid)
    return board if fill >= 1 else board.without(floating(board))
