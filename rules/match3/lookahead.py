"""What players work out without a goal: what a swap is sure to score, and how a game may go on."""

from collections.abc import Iterable

import numpy as np

from rules.compiling import compiled
from rules.match3.dealing import copy_board
from rules.match3.gems import POWER, RAINBOW, Gems, Swap
from rules.match3.legality import Mask, swap_cells
from rules.match3.matching import scratch
from rules.match3.parts import Tally, new_tally
from rules.match3.position import Position
from rules.match3.ruleset import Switches
from rules.match3.supply import Supply, make_supply
from rules.match3.turns import take_turn
from rules.match3.waves import cascade

# The `work` of the other kernels, a board for trials, a supply of no gems, and a tally for trials.
Scratch = tuple[Gems, Gems, Supply, Tally]

# Points that a playout expects of a special gem that it leaves, if there are moves to use it in.
_SPECIAL_WORTH, _RAINBOW_WORTH, _MOVES_TO_USE = 150, 400, 4


def gains(state: Position, moves: Iterable[Swap], switches: Switches) -> dict[Swap, float]:
    """Rate swaps by what they are sure to score: the cascade of the gems in sight."""
    (work, _, nothing, tally), follow = make_scratch(state.gems, new_tally()), compiled(cascade)
    arrays = work, nothing, switches, tally
    return {(a, b): follow(state.gems.copy(), *arrays, a + b)[0] for a, b in moves}


def playout(state: Position, horizon: int, switches: Switches) -> float:
    """Return the score that the game is expected to have reached at the horizon."""
    gems, legal, supply = state.gems.copy(), state.legal.copy(), state.supply.copy()
    game, spare = (gems, supply, switches, legal), make_scratch(gems, new_tally())
    return state.score + compiled(_play_on)(*game, horizon, state.moves_left, spare)


def make_scratch(gems: Gems, tally: Tally) -> Scratch:
    return scratch(*gems.shape), np.empty_like(gems), make_supply(kinds=0), tally.copy()


def _sure_score(board: Gems, switches: Switches, number: int, spare: Scratch) -> int:
    """Kernel: score a legal swap by its whole cascade, in which new gems have no colour."""
    work, trial, nothing, tally = spare
    copy_board(board, trial)
    swapped = swap_cells(board.shape[0], board.shape[1], number)
    return cascade(trial, work, nothing, switches, tally, swapped)[0]


def _play_on(
    board: Gems,
    supply: Supply,
    switches: Switches,
    legal: Mask,
    horizon: int,
    moves_left: int,
    spare: Scratch,
) -> int:
    """Kernel: make up to `horizon` quick moves. Return their score, and the worth of specials."""
    work, trial, _, tally = spare
    score = 0
    for _ in range(min(horizon, moves_left)):
        moves_left -= 1
        best, choice = -(1 << 62), -1
        for number in range(len(legal)):
            if legal[number]:
                value = _sure_score(board, switches, number, spare) + _stored(trial, moves_left)
                if value > best:
                    best, choice = value, number
        if choice < 0:
            return score
        score += take_turn(board, work, supply, switches, tally, legal, choice)[0]
    return score + _stored(board, moves_left)


def _stored(board: Gems, moves_left: int) -> int:
    points = 0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if board[row, column] & POWER:
                points += _RAINBOW_WORTH if board[row, column] & RAINBOW else _SPECIAL_WORTH
    return points * min(moves_left, _MOVES_TO_USE) // _MOVES_TO_USE
