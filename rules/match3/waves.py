"""Kernels for a cascade: clear, fall and refill, until the board is still."""

from rules.match3.gems import HOLE, Gems
from rules.match3.matching import ACROSS, DOWN, HIT, MADE, combine, in_line, mark_runs
from rules.match3.specials import NO_SWAP, Swapped, fire_chain, fire_pair, mark_made
from rules.match3.supply import Supply, draw

# A large board with three kinds of gem refills into new lines almost for ever.
MAX_WAVES = 1000


def exchange(board: Gems, swapped: Swapped) -> None:
    r1, c1, r2, c2 = swapped
    board[r1, c1], board[r2, c2] = board[r2, c2], board[r1, c1]


def try_swap(board: Gems, swapped: Swapped) -> bool:
    """Exchange two neighbours, and put them back unless that makes a line or fires them."""
    r1, c1, r2, c2 = swapped
    exchange(board, swapped)
    if combine(board[r1, c1], board[r2, c2]) or in_line(board, r1, c1) or in_line(board, r2, c2):
        return True
    exchange(board, swapped)
    return False


def mark_wave(board: Gems, work: Gems, specials: bool, swapped: Swapped) -> int:
    """Mark all that clears in one wave. Return its points, or -1 if the board is still."""
    r1, c1, r2, c2 = swapped
    points = mark_runs(board, work)
    paired = specials and r1 >= 0 and combine(board[r1, c1], board[r2, c2])
    if not (points or paired):
        return -1
    if specials:
        mark_made(board, work, swapped)
        if paired:
            points += fire_pair(board, work, swapped)
        points += fire_chain(board, work)
    return points


def clear(board: Gems, work: Gems) -> None:
    """Turn the marked gems into holes, or into the special gems made there. Wipe the marks."""
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if work[HIT, row, column]:
                made = work[MADE, row, column]
                board[row, column] = made if made else HOLE
                work[HIT, row, column] = work[MADE, row, column] = 0
                work[ACROSS, row, column] = work[DOWN, row, column] = 0


def fall(board: Gems) -> None:
    """Let the gems of each column fall straight down, keeping their order."""
    for column in range(board.shape[1]):
        floor = board.shape[0] - 1
        for row in range(board.shape[0] - 1, -1, -1):
            gem = board[row, column]
            board[row, column] = HOLE
            board[floor, column] = gem
            floor -= int(gem != HOLE)


def refill(board: Gems, supply: Supply) -> None:
    """Fill the holes of a fallen board in reading order, one draw each."""
    for row in range(board.shape[0]):
        whole = True
        for column in range(board.shape[1]):
            if board[row, column] == HOLE:
                board[row, column] = draw(supply)
                whole = False
        if whole:
            return


def cascade(
    board: Gems, work: Gems, supply: Supply, specials: bool, swapped: Swapped
) -> tuple[int, int]:
    """Make a legal swap and all its waves, at most MAX_WAVES. Return the score and the depth."""
    exchange(board, swapped)
    score = 0
    for depth in range(MAX_WAVES):
        points = mark_wave(board, work, specials, swapped)
        if points < 0:
            return score, depth
        score += (depth + 1) * points
        clear(board, work)
        fall(board)
        refill(board, supply)
        swapped = NO_SWAP
    return score, MAX_WAVES
