"""What players work out when there is a goal: how far off it is, and what brings it nearer."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rules.chance import first_state
from rules.compiling import compiled
from rules.match3 import parts
from rules.match3.dealing import copy_board
from rules.match3.gems import (
    BOMB,
    HITS,
    HOLE,
    INGREDIENT,
    NO_GEM,
    ONE_HIT,
    POWER,
    RAINBOW,
    VALUES,
    Gems,
    Swap,
)
from rules.match3.legality import Mask, swap_cells
from rules.match3.lookahead import Scratch, make_scratch
from rules.match3.parts import Tally
from rules.match3.position import Goal, Position, swap_numbers
from rules.match3.ruleset import OWN_POINTS, PER_GEM, PER_RUN, Switches
from rules.match3.supply import Supply, make_supply
from rules.match3.turns import take_turn
from rules.match3.waves import cascade
from rules.play.batch import Numbers

Values = NDArray[np.float64]

# What each count must reach, with the points still wanted; the moves that a point takes.
Wanted = tuple[Numbers, float]
# A game that a playout may use up.
Copy = tuple[Gems, Mask, Supply, Tally]
# The first swaps, the generator's state for each future, the horizon, and a total for each swap.
Trials = tuple[Numbers, Numbers, int, Values]

_ANY_SWAP = -1  # In place of a swap's number: the playout chooses.

# Rough rates of good play. They only weigh the parts of a goal against each other.
_MOVES_FOR_A_GEM, _MOVES_FOR_A_HIT, _GEMS_SCORED_IN_A_MOVE = 0.4, 1.0, 12
_MOVES_FOR_A_LAYER, _MOVES_FOR_A_ROW = 0.5, 0.9  # Of jelly, and for an ingredient to fall.
_MOVES_TO_MAKE, _MOVES_TO_FIRE = 3.0, 1.5  # A special gem.

# In moves: what a special gem saves if there is time to use it, and the last step to any goal.
_SPECIAL_WORTH, _RAINBOW_WORTH, _MOVES_TO_USE, _LAST_STEP = 0.7, 1.5, 3, 0.5
_LOSS = 3.0  # Moves that running out counts for, so that a sure win beats a quicker gamble.
_TIE_BREAK = 1e-3  # Of the moves that points would save if they were wanted.


def gains(
    state: Position, moves: Sequence[Swap], switches: Switches, goal: Goal
) -> dict[Swap, float]:
    """Rate swaps by how many moves nearer to the goal the gems in sight are sure to bring it."""
    values, wanted = np.zeros(len(moves)), _wanted(state, switches, goal)
    numbers, spare = _numbers(state, moves), make_scratch(state.gems, state.collected)
    compiled(_rate_all)(state.gems, state.collected, switches, wanted, numbers, values, spare)
    return dict(zip(moves, values.tolist(), strict=True))


def playout(state: Position, horizon: int, switches: Switches, goal: Goal) -> float:
    """Return the moves that the game looks like having to spare. Below 0, it looks lost."""
    total = np.zeros(1)
    _play_out(state, (np.array([_ANY_SWAP]), state.supply[:1], horizon, total), switches, goal)
    return float(total[0])


def add_playouts(
    state: Position,
    totals: dict[Swap, float],
    lucks: Sequence[int],
    horizon: int,
    switches: Switches,
    goal: Goal,
) -> None:
    """Play each swap out once with the new gems of each seed, and add to its total."""
    sums, states = np.array(list(totals.values())), np.array(list(map(first_state, lucks)))
    blind = replace(state, supply=make_supply(kinds=state.kinds))
    _play_out(blind, (_numbers(state, list(totals)), states, horizon, sums), switches, goal)
    totals.update(zip(list(totals), sums.tolist(), strict=True))


def _play_out(state: Position, trials: Trials, switches: Switches, goal: Goal) -> None:
    copy = state.gems.copy(), state.legal.copy(), state.supply.copy(), state.collected.copy()
    game = switches, _wanted(state, switches, goal), state.moves_left
    start = state.gems, state.collected
    compiled(_play_all)(start, copy, game, trials, make_scratch(*start))


def _wanted(state: Position, switches: Switches, goal: Goal) -> Wanted:
    targets = goal.targets(state.gems, state.collected)
    targets[parts.POINTS] -= state.score
    own = float(switches[PER_GEM] + switches[PER_RUN] / 3)
    gem = own if switches[OWN_POINTS] else sum(VALUES[: state.kinds]) / state.kinds
    return targets, 1 / (max(gem, 1) * _GEMS_SCORED_IN_A_MOVE)


def _numbers(state: Position, moves: Sequence[Swap]) -> Numbers:
    numbers = swap_numbers(*state.gems.shape)
    return np.array([numbers[move] for move in moves], np.int64)


def _distance(board: Gems, wanted: Wanted, tally: Tally, score: int) -> float:
    """Kernel: guess the moves to the goal. Its parts go on at once, so the longest weighs most."""
    targets, per_point = wanted
    squares = (max(0, targets[parts.POINTS] - score) * per_point) ** 2
    for part in range(parts.LAYERS):
        left = targets[part] - tally[part]
        if left <= 0 or part == parts.POINTS:
            continue
        if part < parts.POINTS:
            squares += (left * _MOVES_FOR_A_GEM) ** 2
        elif part == parts.JELLY:
            squares += (left * _MOVES_FOR_A_LAYER) ** 2
        else:
            squares += _moves_for(board, part, left) ** 2
    return math.sqrt(squares) + _LAST_STEP if squares else 0.0


def _moves_for(board: Gems, part: int, left: int) -> float:
    """Kernel: the moves for `left` more of a part, from those on the board and those to come."""
    count, moves = 0, 0.0
    for column in range(board.shape[1]):
        below = 0
        for row in range(board.shape[0] - 1, -1, -1):
            gem = board[row, column]
            below += gem != HOLE
            if gem & HITS:
                if part == (parts.BLOCKERS if gem & NO_GEM else parts.LOCKS):
                    count, moves = count + 1, moves + (gem & HITS) // ONE_HIT * _MOVES_FOR_A_HIT
            elif gem == INGREDIENT:
                if part == parts.INGREDIENTS:
                    count, moves = count + 1, moves + below * _MOVES_FOR_A_ROW
            elif gem & POWER:
                kind = parts.BOMBS if gem & POWER == BOMB else parts.LIGHTNING
                if part in (parts.SPECIALS, parts.RAINBOWS if gem & RAINBOW else kind):
                    count, moves = count + 1, moves + _MOVES_TO_FIRE
    if left <= count:
        return moves * left / count
    arriving = (board.shape[0] + 1) * _MOVES_FOR_A_ROW
    each = arriving if part == parts.INGREDIENTS else _MOVES_TO_MAKE + _MOVES_TO_FIRE
    return moves + (left - count) * each


def _copy_tally(tally: Tally, into: Tally) -> None:
    for place in range(len(tally)):
        into[place] = tally[place]


def _sure_distance(
    board: Gems,
    switches: Switches,
    wanted: Wanted,
    so_far: tuple[Tally, int],
    number: int,
    spare: Scratch,
) -> float:
    """Kernel: the distance after a swap's cascade, in which new gems have no colour."""
    work, trial, nothing, tally = spare
    copy_board(board, trial)
    _copy_tally(so_far[0], tally)
    swapped = swap_cells(board.shape[0], board.shape[1], number)
    score = cascade(trial, work, nothing, switches, tally, swapped)[0]
    return _distance(trial, wanted, tally, so_far[1] + score) - _TIE_BREAK * score * wanted[1]


def _rate_all(
    board: Gems,
    tally: Tally,
    switches: Switches,
    wanted: Wanted,
    numbers: Numbers,
    values: Values,
    spare: Scratch,
) -> None:
    now = _distance(board, wanted, tally, 0)
    for n in range(len(numbers)):
        values[n] = now - _sure_distance(board, switches, wanted, (tally, 0), numbers[n], spare)


def _play_all(
    start: tuple[Gems, Tally],
    copy: Copy,
    game: tuple[Switches, Wanted, int],
    trials: Trials,
    spare: Scratch,
) -> None:
    (board, _, supply, tally), (numbers, states, horizon, totals) = copy, trials
    for n in range(len(numbers)):
        for state in states:
            copy_board(start[0], board)
            supply[0] = state
            _copy_tally(start[1], tally)
            totals[n] += _play_on(copy, game[0], game[1], game[2], numbers[n], horizon, spare)


def _play_on(
    copy: Copy,
    switches: Switches,
    wanted: Wanted,
    moves_left: int,
    first: int,
    horizon: int,
    spare: Scratch,
) -> float:
    """Kernel: make the swap `first`, and quick ones up to `horizon` in all."""
    board, legal, supply, tally = copy
    score, alive, distance = 0, True, _distance(board, wanted, tally, 0)
    for turn in range(min(horizon, moves_left)):
        if not (alive and distance):
            break
        moves_left -= 1
        best, choice = math.inf, _ANY_SWAP if turn else first
        for number in range(len(legal) if choice < 0 else 0):
            if legal[number]:
                value = _sure_distance(board, switches, wanted, (tally, score), number, spare)
                if value > 0:
                    value = max(value - _stored(spare[1], moves_left), _LAST_STEP)
                if value < best:
                    best, choice = value, number
        if choice < 0:
            alive = False
            break
        gained, alive = take_turn(board, spare[0], supply, switches, tally, legal, choice)
        score += gained
        distance = _distance(board, wanted, tally, score)
    if not distance:
        return float(moves_left)
    if not (moves_left and alive):
        return -_LOSS - distance
    return moves_left - _LAST_STEP - max(distance - _stored(board, moves_left), _LAST_STEP)


def _stored(board: Gems, moves_left: int) -> float:
    moves = 0.0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if board[row, column] & POWER:
                moves += _RAINBOW_WORTH if board[row, column] & RAINBOW else _SPECIAL_WORTH
    return moves * min(moves_left, _MOVES_TO_USE) / _MOVES_TO_USE
