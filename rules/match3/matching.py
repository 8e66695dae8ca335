"""Kernels that find the lines on a board, and the swaps that would make one."""

import numpy as np
from numpy.typing import NDArray

from rules.match3.gems import COLOUR, NO_COLOUR, POWER, RAINBOW, VALUES, Gems

Mask = NDArray[np.bool_]

# The planes of `work`, the array in which the kernels keep their notes on each cell.
HIT = 0  # Whether it clears in this wave: one of the three marks below, or 0.
ACROSS, DOWN = 1, 2  # With special gems: the length of the run through it, or 0.
MADE = 3  # The special gem that is left in it, or 0.
BITS = 4  # One bit for its colour, inside a blank border of two cells.

LINED, BLASTED, SPENT = 1, 2, 3


def scratch(rows: int, columns: int) -> Gems:
    """Allocate `work`. Between waves, the kernels leave every plane but BITS blank."""
    return np.zeros((5, rows + 4, columns + 4), np.int8)


def run_points(colour: int, length: int) -> int:
    """Score one run: four count double, five or more fivefold."""
    return VALUES[colour] * length * (1 if length == 3 else 2 if length == 4 else 5)


def mark_runs(board: Gems, work: Gems) -> int:
    """Mark every maximal run of three or more as LINED, note its length and return the points."""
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
        work[plane, row + step * down, column + step * across] = min(length, 127)
        work[HIT, row + step * down, column + step * across] = LINED
    return run_points(colour, length)


def in_line(board: Gems, row: int, column: int) -> bool:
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


def combine(first: int, second: int) -> bool:
    """Tell whether two gems fire when swapped, line or no line: a rainbow, or two specials."""
    both = ((first & POWER) != 0) & ((second & POWER) != 0)
    return both | (((first | second) & RAINBOW) != 0)


def swap_count(rows: int, columns: int) -> int:
    """Count the pairs of neighbours. They are numbered sideways ones first, in reading order."""
    return rows * (columns - 1) + (rows - 1) * columns


def swap_cells(rows: int, columns: int, number: int) -> tuple[int, int, int, int]:
    """Return the row and column of the first cell of a numbered swap, then of the second."""
    sideways = rows * (columns - 1)
    if number < sideways:
        row, column = divmod(number, columns - 1)
        return row, column, row, column + 1
    row, column = divmod(number - sideways, columns)
    return row, column, row + 1, column


def mark_swaps(board: Gems, work: Gems, legal: Mask) -> int:
    """Say of each numbered swap whether it is legal, and count those. The board has no line."""
    rows, columns = board.shape
    bits = work[BITS]
    powers = 0
    for row in range(rows):
        for column in range(columns):
            bits[row + 2, column + 2] = (1 << int(board[row, column] & COLOUR)) & 127
            powers |= int(board[row, column] & POWER)

    # A neighbour makes a line here if two cells, beyond this one or flanking it, share its bit.
    # No branch depends on the gems, because this is much of the work in a batch.
    sideways = rows * (columns - 1)
    for row in range(rows):
        for column in range(columns):
            left, right = bits[row + 2, column + 1], bits[row + 2, column + 3]
            above, below = bits[row + 1, column + 2], bits[row + 3, column + 2]
            two_left, two_right = left & bits[row + 2, column], right & bits[row + 2, column + 4]
            two_above, two_below = above & bits[row, column + 2], below & bits[row + 4, column + 2]
            across = two_left | two_right | (left & right)
            down = two_above | two_below | (above & below)
            number = row * columns + column
            if column > 0:
                legal[number - row - 1] |= (left & (two_right | down)) != 0
            if column < columns - 1:
                legal[number - row] = (right & (two_left | down)) != 0
            if row > 0:
                legal[sideways + number - columns] |= (above & (two_below | across)) != 0
            if row < rows - 1:
                legal[sideways + number] = (below & (two_above | across)) != 0
    if powers:
        _mark_combinations(board, legal)
    count = 0
    for number in range(len(legal)):
        count += int(legal[number])
    return count


def _mark_combinations(board: Gems, legal: Mask) -> None:
    rows, columns = board.shape
    number = 0
    for row in range(rows):
        for column in range(columns - 1):
            legal[number] |= combine(board[row, column], board[row, column + 1])
            number += 1
    for row in range(rows - 1):
        for column in range(columns):
            legal[number] |= combine(board[row, column], board[row + 1, column])
            number += 1
