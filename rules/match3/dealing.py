"""Kernels that deal a board, and reshuffle one that has no move."""

from rules.chance import next_int
from rules.match3.gems import HOLE, Gems
from rules.match3.matching import Mask, in_line, mark_swaps
from rules.match3.supply import KINDS, Supply

# About one shuffle in five of a usual board has no line, and one deal in four of the smallest has
# a move, so these all but never run out.
_TRIES = 200


def deal_over(board: Gems, supply: Supply, undealt: int) -> None:
    """Draw for each cell, in reading order, until its gem is in no line.

    Cells still to come hold `undealt`. Only with HOLE are all kinds equally likely.
    """
    rows, columns = board.shape
    for row in range(rows):
        for column in range(columns):
            board[row, column] = undealt
    for row in range(rows):
        for column in range(columns):
            board[row, column] = next_int(supply, int(supply[KINDS]))
            while in_line(board, row, column):
                board[row, column] = next_int(supply, int(supply[KINDS]))


def deal_playable(board: Gems, work: Gems, supply: Supply, legal: Mask) -> None:
    """Deal a board that has no line and, if its shape allows, a legal swap. Fill in `legal`."""
    for _ in range(_TRIES):
        deal_over(board, supply, HOLE)
        if mark_swaps(board, work, legal):
            return


def reshuffle(board: Gems, work: Gems, supply: Supply, legal: Mask) -> None:
    """Rearrange the gems so that there is no line and a legal swap; failing that, deal anew."""
    columns = board.shape[1]
    for _ in range(_TRIES):
        for last in range(board.size - 1, 0, -1):
            r1, c1 = divmod(last, columns)
            r2, c2 = divmod(next_int(supply, last + 1), columns)
            board[r1, c1], board[r2, c2] = board[r2, c2], board[r1, c1]
        if not has_line(board) and mark_swaps(board, work, legal):
            return
    deal_playable(board, work, supply, legal)


def has_line(board: Gems) -> bool:
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if in_line(board, row, column):
                return True
    return False
