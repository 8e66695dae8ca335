"""Kernels that move gems into the empty cells, and give the new ones their colours.

New gems come in above each column, and move like any other. Only when all are at rest are their
colours drawn, so the order of refill never changes where a gem ends.
"""

from rules.match3.gems import EMPTY, HITS, HOLE, NEW, Gems, is_loose
from rules.match3.matching import TURN
from rules.match3.ruleset import BACKWARDS, COLUMNS, COLUMNS_SWAPPED, LAYERS, ROWS, ROWS_UP
from rules.match3.supply import Supply, draw


def fall(board: Gems) -> None:
    """Let gems fall straight down, through holes and onto blockers and locks. NEW gems follow."""
    for column in range(board.shape[1]):
        empty = False
        for row in range(board.shape[0]):  # Most columns are full, and this test has no branch.
            empty |= board[row, column] == EMPTY
        if empty:
            _fall_column(board, column)


def _fall_column(board: Gems, column: int) -> None:
    floor = -1  # The lowest empty cell that a gem from here can reach, if there is one.
    for row in range(board.shape[0] - 1, -1, -1):
        gem = board[row, column]
        if floor < 0:
            floor = row if gem == EMPTY else -1
        elif is_loose(gem):
            board[floor, column], board[row, column] = gem, EMPTY
            floor -= 1
            while board[floor, column] == HOLE:
                floor -= 1
        elif gem & HITS:
            floor = -1
    for row in range(floor + 1):
        if board[row, column] == EMPTY:
            board[row, column] = NEW


def slide(board: Gems) -> int:
    """After a fall, let gems slide into the cells that are still empty. Count the slides.

    The lowest such cell, then the leftmost, takes the gem above it to the left, or else to the
    right. Both columns fall before the next slide.
    """
    slides = 0
    while _slide_one(board):
        slides += 1
    return slides


def _slide_one(board: Gems) -> bool:
    rows, columns = board.shape
    for row in range(rows - 1, 0, -1):
        for column in range(columns):
            if board[row, column] != EMPTY:
                continue
            for side in range(column - 1, column + 2, 2):
                if 0 <= side < columns and is_loose(board[row - 1, side]):
                    board[row, column], board[row - 1, side] = board[row - 1, side], EMPTY
                    _fall_column(board, column)
                    _fall_column(board, side)
                    return True
    return False


def note_turns(board: Gems, work: Gems) -> None:
    """Before a fall, work out TURN for COLUMNS_SWAPPED.

    Such a game draws a gem into each empty cell from the bottom up, and swaps it with every gem
    that falls onto it.
    """
    turns = work[TURN]
    for column in range(board.shape[1]):
        floor, turn = board.shape[0] - 1, 0
        for row in range(board.shape[0] - 1, -1, -1):
            turns[row, column] = 0
            if board[row, column] == EMPTY:
                turn += 1
                turns[row, column] = turn
            elif board[row, column] & HITS:
                floor = row - 1
            elif board[row, column] != HOLE:
                while board[floor, column] == HOLE:
                    floor -= 1
                turns[row, column], turns[floor, column] = turns[floor, column], 0
                floor -= 1


def refill(board: Gems, work: Gems, supply: Supply, order: int) -> None:
    """Draw a colour for each NEW gem, in one of the orders of refill."""
    rows, columns = board.shape
    if order == ROWS:
        for row in range(rows):
            for column in range(columns):
                if board[row, column] == NEW:
                    board[row, column] = draw(supply)
    else:
        _refill_otherwise(board, work, supply, order)


def _refill_otherwise(board: Gems, work: Gems, supply: Supply, order: int) -> None:
    rows, columns = board.shape
    if order in (ROWS_UP, BACKWARDS):
        for row in range(rows - 1, -1, -1):
            for n in range(columns):
                _colour(board, supply, row, n if order == ROWS_UP else columns - 1 - n)
    elif order == LAYERS:
        for _ in range(rows):
            for column in range(columns):
                row = rows - 1
                while row > 0 and board[row, column] != NEW:
                    row -= 1
                _colour(board, supply, row, column)
    else:
        for column in range(columns):
            if order == COLUMNS_SWAPPED:
                _colour_in_turn(board, work, supply, column)
            for n in range(rows):
                _colour(board, supply, n if order == COLUMNS else rows - 1 - n, column)


def _colour_in_turn(board: Gems, work: Gems, supply: Supply, column: int) -> None:
    for turn in range(1, board.shape[0] + 1):
        for row in range(board.shape[0]):
            if work[TURN, row, column] == turn:
                _colour(board, supply, row, column)


def _colour(board: Gems, supply: Supply, row: int, column: int) -> None:
    if board[row, column] == NEW:
        board[row, column] = draw(supply)
