"""Kernels for playing match-3: a whole turn, what a swap is sure to score, and a quick playout."""

from rules.match3.dealing import deal_playable, reshuffle
from rules.match3.gems import POWER, RAINBOW, Gems
from rules.match3.matching import Mask, mark_swaps, swap_cells
from rules.match3.supply import Supply
from rules.match3.waves import MAX_WAVES, cascade
from rules.play.batch import Flags, Numbers

# The `work` of the other kernels, a board for trials, and a supply of no gems.
Scratch = tuple[Gems, Gems, Supply]

# Points that a playout expects of a special gem that it leaves, if there are moves to use it in.
_SPECIAL_WORTH, _RAINBOW_WORTH, _MOVES_TO_USE = 150, 400, 4


def take_turn(
    board: Gems, work: Gems, supply: Supply, specials: bool, legal: Mask, number: int
) -> int:
    """Make a legal swap, reshuffle if the board is then dead, renew `legal`, return the score."""
    swapped = swap_cells(board.shape[0], board.shape[1], number)
    score, depth = cascade(board, work, supply, specials, swapped)
    if depth == MAX_WAVES or mark_swaps(board, work, legal) == 0:
        reshuffle(board, work, supply, legal)
    return score


def sure_score(board: Gems, specials: bool, number: int, scratch: Scratch) -> int:
    """Score a legal swap by the gems in sight: its whole cascade, with no new gems."""
    work, trial, nothing = scratch
    _copy(board, trial)
    swapped = swap_cells(board.shape[0], board.shape[1], number)
    return cascade(trial, work, nothing, specials, swapped)[0]


def playout(
    board: Gems,
    supply: Supply,
    specials: bool,
    legal: Mask,
    horizon: int,
    moves_left: int,
    scratch: Scratch,
) -> int:
    """Make up to `horizon` quick moves. Return their score, and the worth of the specials left."""
    work, trial, _ = scratch
    score = 0
    for _ in range(min(horizon, moves_left)):
        moves_left -= 1
        best, choice = -(1 << 62), -1
        for number in range(len(legal)):
            if legal[number]:
                value = sure_score(board, specials, number, scratch) + _stored(trial, moves_left)
                if value > best:
                    best, choice = value, number
        if choice < 0:
            return score
        score += take_turn(board, work, supply, specials, legal, choice)
    return score + _stored(board, moves_left)


def _stored(board: Gems, moves_left: int) -> int:
    points = 0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if board[row, column] & POWER:
                points += _RAINBOW_WORTH if board[row, column] & RAINBOW else _SPECIAL_WORTH
    return points * min(moves_left, _MOVES_TO_USE) // _MOVES_TO_USE


def _copy(board: Gems, into: Gems) -> None:
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            into[row, column] = board[row, column]


def deal_all(boards: Gems, work: Gems, supplies: Supply, legal: Mask, which: Flags) -> None:
    for n in range(len(boards)):
        if which[n]:
            deal_playable(boards[n], work, supplies[n], legal[n])


def move_all(
    boards: Gems,
    work: Gems,
    supplies: Supply,
    specials: bool,
    legal: Mask,
    over: Flags,
    actions: Numbers,
    gained: Numbers,
) -> None:
    """Make a swap in each game that is not over. An illegal one changes nothing."""
    for n in range(len(boards)):
        if not over[n] and legal[n, actions[n]]:
            gained[n] = take_turn(boards[n], work, supplies[n], specials, legal[n], actions[n])
