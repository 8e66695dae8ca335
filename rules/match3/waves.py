"""Kernels for a cascade: clear, fall and refill, until the board is still."""

import numpy as np
from numpy.typing import NDArray

from rules.match3.falling import fall, note_turns, refill, slide
from rules.match3.gems import BLOCKER, COLOUR, EMPTY, NO_COLOUR, Gems, is_gem
from rules.match3.legality import NO_SWAP, Swapped, combine, exchange
from rules.match3.matching import ACROSS, DOWN, HIT, MADE, mark_runs, mark_squares, starts_run
from rules.match3.ruleset import (
    COLUMNS_SWAPPED,
    COMBO,
    DIAGONAL,
    ORDER,
    OWN_POINTS,
    PER_GEM,
    PER_LONGER,
    PER_RUN,
    SPECIALS,
    SQUARES,
    Switches,
)
from rules.match3.specials import fire_chain, fire_pair, mark_made
from rules.match3.supply import Supply

# A large board with three kinds of gem refills into new lines almost for ever.
MAX_WAVES = 1000

# The number of gems that have cleared, by colour. NO_COLOUR counts rainbows and NEW gems.
Tally = NDArray[np.int64]


def new_tally() -> Tally:
    return np.zeros(NO_COLOUR + 1, np.int64)


def mark_wave(board: Gems, work: Gems, switches: Switches, swapped: Swapped) -> int:
    """Mark all that matches or is blasted in a wave. Return its points, or -1 if all is still."""
    r1, c1, r2, c2 = swapped
    specials = int(switches[SPECIALS])
    points = mark_runs(board, work)
    if switches[SQUARES]:
        points += mark_squares(board, work)
    paired = specials != 0 and r1 >= 0 and combine(board[r1, c1], board[r2, c2])
    if not (points or paired):
        return -1
    if specials:
        mark_made(board, work, specials, swapped)
        if paired:
            points += fire_pair(board, work, swapped)
        points += fire_chain(board, work)
    return _own_points(board, work, switches) if switches[OWN_POINTS] else points


def _own_points(board: Gems, work: Gems, switches: Switches) -> int:
    points = 0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if work[HIT, row, column] and is_gem(board[row, column]):
                points += int(switches[PER_GEM])
                for plane in range(ACROSS, DOWN + 1):
                    if starts_run(board, work, plane, row, column):
                        longer = int(work[plane, row, column]) - 3
                        points += int(switches[PER_RUN] + switches[PER_LONGER] * longer)
    return points


def clear(board: Gems, work: Gems, tally: Tally) -> None:
    """Empty the marked cells, or leave the special gems made there. Count gems, wipe the marks.

    A blocker breaks if it is marked, or beside a marked gem.
    """
    rows, columns = board.shape
    for row in range(rows):
        for column in range(columns):
            if not work[HIT, row, column]:
                continue
            if is_gem(board[row, column]):
                tally[board[row, column] & COLOUR] += 1
                _break(board, max(row - 1, 0), column)
                _break(board, min(row + 1, rows - 1), column)
                _break(board, row, max(column - 1, 0))
                _break(board, row, min(column + 1, columns - 1))
            made = work[MADE, row, column]
            board[row, column] = made if made else EMPTY
            work[HIT, row, column] = work[MADE, row, column] = 0
            work[ACROSS, row, column] = work[DOWN, row, column] = 0


def _break(board: Gems, row: int, column: int) -> None:
    if board[row, column] == BLOCKER:
        board[row, column] = EMPTY


def next_wave(board: Gems, work: Gems, switches: Switches, tally: Tally, swapped: Swapped) -> bool:
    """Make a wave, all but its refill. Tell whether there was one."""
    if mark_wave(board, work, switches, swapped) < 0:
        return False
    _collapse(board, work, switches, tally)
    return True


def _collapse(board: Gems, work: Gems, switches: Switches, tally: Tally) -> None:
    clear(board, work, tally)
    if switches[ORDER] == COLUMNS_SWAPPED:
        note_turns(board, work)
    fall(board)
    if switches[DIAGONAL]:
        slide(board)


def multiplier(switches: Switches, wave: int) -> int:
    """Return how many times a wave counts. The first is wave 1."""
    return wave if switches[COMBO] else 1


def cascade(
    board: Gems, work: Gems, supply: Supply, switches: Switches, tally: Tally, swapped: Swapped
) -> tuple[int, int]:
    """Make a legal swap and all its waves, at most MAX_WAVES. Return the score and the depth."""
    exchange(board, swapped)
    score = 0
    for depth in range(MAX_WAVES):
        points = mark_wave(board, work, switches, swapped)
        if points < 0:
            return score, depth
        score += multiplier(switches, depth + 1) * points
        _collapse(board, work, switches, tally)
        refill(board, work, supply, switches[ORDER])
        swapped = NO_SWAP
    return score, MAX_WAVES
