"""Kernels that find the matches on a board: runs of three or more, and squares."""

import numpy as np

from rules.match3.gems import COLOUR, NO_COLOUR, VALUES, Gems
from rules.match3.ruleset import HIGHEST_RUN, LOWEST_RUN

# The planes of `work`, the array in which the kernels keep their notes on each cell.
HIT = 0  # Whether it clears in this wave: one of the three marks below, or 0.
ACROSS, DOWN = 1, 2  # The length of the run through it, or 0.
MADE = 3  # The special gem that is left in it, or 0.
BITS = 4  # One bit for its colour, inside a blank border of two cells.
TURN = 5  # For one order of refill: when its new gem is drawn, from 1 in each column.
SAVED = 6  # What it held before a shuffle.

MATCHED, BLASTED, SPENT = 1, 2, 3


def scratch(rows: int, columns: int) -> Gems:
    """Allocate `work`. Between waves, the kernels leave the planes before BITS blank."""
    return np.zeros((7, rows + 4, columns + 4), np.int16)


def run_points(colour: int, length: int) -> int:
    """Score one run: four count double, five or more fivefold."""
    return VALUES[colour] * length * (1 if length == 3 else 2 if length == 4 else 5)


def mark_runs(board: Gems, work: Gems) -> int:
    """Mark every maximal run of three or more as MATCHED, note its length and return the points."""
    rows, columns = board.shape
    points = 0
    for row in range(rows):
        for column in range(columns - 2):
            if _alike(board[row, column], board[row, column + 1], board[row, column + 2]):
                points += _mark_run(board, work, row, column, 0, 1)
    for row in range(rows - 2):
        for column in range(columns):
            if _alike(board[row, column], board[row + 1, column], board[row + 2, column]):
                points += _mark_run(board, work, row, column, 1, 0)
    return points


def _alike(first: int, second: int, third: int) -> bool:
    # One test, not two: a processor cannot predict whether a mere pair is alike.
    return ((first ^ second) | (first ^ third)) & COLOUR == 0


def _mark_run(board: Gems, work: Gems, row: int, column: int, down: int, across: int) -> int:
    plane = DOWN if down else ACROSS
    colour = int(board[row, column] & COLOUR)
    if colour == NO_COLOUR or work[plane, row, column]:
        return 0
    room = board.shape[0] - row if down else board.shape[1] - column
    length = 3
    while length < room and board[row + length * down, column + length * across] & COLOUR == colour:
        length += 1
    for step in range(length):
        work[plane, row + step * down, column + step * across] = length
        work[HIT, row + step * down, column + step * across] = MATCHED
    return run_points(colour, length)


def starts_run(board: Gems, work: Gems, plane: int, row: int, column: int) -> bool:
    """Tell whether a cell is the first of a marked run, ACROSS or DOWN."""
    r, c = (row - 1, column) if plane == DOWN else (row, column - 1)
    goes_on = r >= 0 and c >= 0 and (board[r, c] ^ board[row, column]) & COLOUR == 0
    return bool(work[plane, row, column] != 0 and not goes_on)


def keep_one_run(board: Gems, work: Gems, clearing: int) -> int:
    """Of the runs that are marked, leave only the one that clears first. Return its points."""
    rows, columns = board.shape
    least, chosen = 2 * board.size, (0, 0, 0)
    for down in range(2):
        for cell in range(board.size):
            row, column = cell // columns, cell % columns
            if starts_run(board, work, ACROSS + down, row, column):
                last = cell + (work[ACROSS + down, row, column] - 1) * (columns if down else 1)
                turn = cell if clearing == HIGHEST_RUN else cell + down * board.size
                turn = -last if clearing == LOWEST_RUN else turn
                if turn < least:
                    least, chosen = turn, (row, column, down)
    for row in range(rows):
        for column in range(columns):
            work[HIT, row, column] = work[ACROSS, row, column] = work[DOWN, row, column] = 0
    return _mark_run(board, work, chosen[0], chosen[1], chosen[2], 1 - chosen[2])


def _in_line(board: Gems, row: int, column: int) -> bool:
    """Tell whether a cell is one of three or more alike in its row or column."""
    if board[row, column] & COLOUR == NO_COLOUR:
        return False
    for first in range(max(0, column - 2), min(column + 1, board.shape[1] - 2)):
        if _alike(board[row, first], board[row, first + 1], board[row, first + 2]):
            return True
    for first in range(max(0, row - 2), min(row + 1, board.shape[0] - 2)):
        if _alike(board[first, column], board[first + 1, column], board[first + 2, column]):
            return True
    return False


def mark_squares(board: Gems, work: Gems) -> int:
    """Mark every 2 × 2 of one colour. Return the plain value of its gems that are in no run."""
    points = 0
    for row in range(board.shape[0] - 1):
        for column in range(board.shape[1] - 1):
            if _is_square(board, row, column):
                for r in range(row, row + 2):
                    for c in range(column, column + 2):
                        points += 0 if work[HIT, r, c] else VALUES[int(board[r, c] & COLOUR)]
                        work[HIT, r, c] = MATCHED
    return points


def _is_square(board: Gems, top: int, left: int) -> bool:
    gem = board[top, left]
    return (
        _alike(gem, board[top, left + 1], board[top + 1, left])
        and (gem ^ board[top + 1, left + 1]) & COLOUR == 0
        and gem & COLOUR != NO_COLOUR
    )


def in_match(board: Gems, row: int, column: int, squares: bool) -> bool:
    """Tell whether a cell is in a line or, where those count, in a square."""
    return _in_line(board, row, column) or (squares and _in_square(board, row, column))


def _in_square(board: Gems, row: int, column: int) -> bool:
    for top in range(max(0, row - 1), min(row + 1, board.shape[0] - 1)):
        for left in range(max(0, column - 1), min(column + 1, board.shape[1] - 1)):
            if _is_square(board, top, left):
                return True
    return False


def any_match(board: Gems, squares: bool) -> bool:
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if in_match(board, row, column, squares):
                return True
    return False
