"""Random boards that hang from the ceiling."""

import random

from rules.bubble.board import Board
from rules.bubble.grid import Cell, Grid, around, row_length
from rules.bubble.shots import floating


def random_board(
    rng: random.Random, grid: Grid, depth: int, colours: str, fill: float = 1.0, clump: float = 0.3
) -> Board:
    """Fill a share `fill` of the top `depth` rows, and leave out whatever would float.

    With probability `clump`, a bubble copies the colour of one that it touches.
    """
    bubbles: dict[Cell, str] = {}
    for row in range(depth):
        for column in range(row_length(grid, row)):
            if rng.random() < fill:
                beside = [bubbles[at] for at in around(grid, row, column) if at in bubbles]
                copies = beside and rng.random() < clump
                bubbles[row, column] = rng.choice(beside if copies else colours)
    board = Board.holding(bubbles, grid)
    return board if fill >= 1 else board.without(floating(board))
