"""Kernels that tell which swaps are legal."""

import numpy as np
from numpy.typing import NDArray

from rules.match3.gems import CARGO, COLOUR, HITS, NO_GEM, POWER, RAINBOW, Gems, is_loose
from rules.match3.matching import BITS, in_match

Mask = NDArray[np.bool_]

# The row and column of a swap's upper or left cell, then of the other.
Swapped = tuple[int, int, int, int]
NO_SWAP = (-1, -1, -1, -1)


def exchange(board: Gems, swapped: Swapped) -> None:
    r1, c1, r2, c2 = swapped
    board[r1, c1], board[r2, c2] = board[r2, c2], board[r1, c1]


def is_legal(board: Gems, swapped: Swapped, squares: bool) -> bool:
    """Tell whether exchanging two neighbours would put one in a match, or fire them."""
    r1, c1, r2, c2 = swapped
    if not is_loose(board[r1, c1] | board[r2, c2]):
        return False
    exchange(board, swapped)
    matched = in_match(board, r1, c1, squares) or in_match(board, r2, c2, squares)
    exchange(board, swapped)
    return matched or combine(board[r1, c1], board[r2, c2])


def combine(first: int, second: int) -> bool:
    """Tell whether two gems fire when swapped, line or no line: a rainbow, or two specials."""
    both = ((first & POWER) != 0) & ((second & POWER) != 0)
    return both | (((first | second) & (RAINBOW | CARGO)) == RAINBOW)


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


def mark_swaps(board: Gems, work: Gems, squares: bool, legal: Mask) -> int:
    """Say of each numbered swap whether it is legal, and count those. The board has no match."""
    rows, columns = board.shape
    bits = work[BITS]
    unusual = 0
    for row in range(rows):
        for column in range(columns):
            bits[row + 2, column + 2] = (1 << int(board[row, column] & COLOUR)) & 127
            unusual |= int(board[row, column] & (POWER | NO_GEM | HITS))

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
    if squares:
        _mark_squares(bits, rows, columns, legal)
    if unusual:
        _mark_by_kind(board, legal)
    count = 0
    for number in range(len(legal)):
        count += int(legal[number])
    return count


def _mark_squares(bits: Gems, rows: int, columns: int, legal: Mask) -> None:
    for number in range(len(legal)):
        r1, c1, r2, c2 = swap_cells(rows, columns, number)
        down, across = r2 - r1, c2 - c1
        legal[number] |= _completes_square(bits, r1 + 2, c1 + 2, down, across)
        legal[number] |= _completes_square(bits, r2 + 2, c2 + 2, -down, -across)


def _completes_square(bits: Gems, row: int, column: int, down: int, across: int) -> bool:
    """Tell whether a gem that moves one step finds three like it ahead and to one side."""
    r, c = row + down, column + across
    one_side = bits[r + across, c + down] & bits[r + down + across, c + across + down]
    other_side = bits[r - across, c - down] & bits[r + down - across, c + across - down]
    return bool(bits[row, column] & bits[r + down, c + across] & (one_side | other_side))


def _mark_by_kind(board: Gems, legal: Mask) -> None:
    """Allow the swaps of special gems that combine, and forbid those of what cannot move."""
    rows, columns = board.shape
    number = 0
    for down in range(2):
        for row in range(rows - down):
            for column in range(columns - 1 + down):
                first, second = board[row, column], board[row + down, column + 1 - down]
                allowed = legal[number] | combine(first, second)
                legal[number] = allowed & is_loose(first | second)
                number += 1


def try_swaps(board: Gems, squares: bool, legal: Mask) -> int:
    """Do as `mark_swaps`, slowly, on a board that has a match already."""
    count = 0
    for number in range(len(legal)):
        legal[number] = is_legal(board, swap_cells(board.shape[0], board.shape[1], number), squares)
        count += int(legal[number])
    return count
