"""What players work out: what a swap is sure to achieve, and how a game may go on.

They reckon in points if there is no goal, and else in moves.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rules.chance import first_state
from rules.compiling import compiled
from rules.match3 import parts
from rules.match3.dealing import copy_board
from rules.match3.gems import POWER, RAINBOW, VALUES, Gems, Swap
from rules.match3.legality import swap_cells
from rules.match3.parts import Tally
from rules.match3.position import Goal, Position, swap_numbers
from rules.match3.pursuit import GEMS_SCORED_IN_A_MOVE, LAST_STEP, Wanted, distance
from rules.match3.ruleset import Switches
from rules.match3.supply import make_supply
from rules.match3.turns import take_turn
from rules.match3.waves import cascade
from rules.match3.workspace import Workspace
from rules.play.batch import Numbers

Values = NDArray[np.float64]

# The first swaps, the generator's state for each future, the horizon, and a total for each swap.
Trials = tuple[Numbers, Numbers, int, Values]

_ANY_SWAP = -1  # In place of a swap's number: the playout chooses.
_NO_GOAL = Wanted(np.zeros(0, np.int64), 0.0)

# What a playout expects of a special gem that it leaves and of a rainbow, and the moves to use one.
_IN_POINTS, _IN_MOVES = (150.0, 400.0, 4), (0.7, 1.5, 3)

_LOSS = 3.0  # Moves that running out counts for, so that a sure win beats a quicker gamble.
_TIE_BREAK = 1e-3  # Of the moves that points would save if they were wanted.


def gains(
    state: Position, moves: Sequence[Swap], switches: Switches, goal: Goal | None
) -> dict[Swap, float]:
    """Rate swaps by what the gems in sight are sure to score, or to bring the goal nearer by."""
    game = state.workspace(switches)
    trial = _blind(game)
    if goal is None:  # With the cascade alone, a first game has less to compile.
        follow, rest = compiled(cascade), trial[1:]
        return {(a, b): follow(Workspace(state.gems.copy(), *rest), a + b)[0] for a, b in moves}
    values, wanted = np.zeros(len(moves)), _wanted(state, switches, goal)
    compiled(_rate_all)(game, trial, wanted, _numbers(state, moves), values)
    return dict(zip(moves, values.tolist(), strict=True))


def playout(state: Position, horizon: int, switches: Switches, goal: Goal | None) -> float:
    """Return the score expected at the horizon, or the moves to spare: below 0 if it looks lost."""
    total = np.array([0 if goal else state.score], np.float64)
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
    unknown = replace(state, supply=make_supply(kinds=state.kinds))
    _play_out(unknown, (_numbers(state, list(totals)), states, horizon, sums), switches, goal)
    totals.update(zip(list(totals), sums.tolist(), strict=True))


def _play_out(state: Position, trials: Trials, switches: Switches, goal: Goal | None) -> None:
    game, wanted = state.workspace(switches), _wanted(state, switches, goal) if goal else _NO_GOAL
    start = state.gems, state.collected, state.moves_left
    compiled(_play_all)(start, game, _blind(game), wanted, trials)


def _blind(game: Workspace) -> Workspace:
    """Make room for trying swaps out. New gems have no colour there, so they never match."""
    return Workspace(game.board.copy(), make_supply(kinds=0), game.tally.copy(), *game[3:])


def _wanted(state: Position, switches: Switches, goal: Goal) -> Wanted:
    targets = goal.targets(state.gems, state.collected)
    targets[parts.POINTS] -= state.score
    own = switches.per_gem + switches.per_run / 3
    gem = own if switches.own_points else sum(VALUES[: state.kinds]) / state.kinds
    return Wanted(targets, 1 / (max(gem, 1) * GEMS_SCORED_IN_A_MOVE))


def _numbers(state: Position, moves: Sequence[Swap]) -> Numbers:
    numbers = swap_numbers(*state.gems.shape)
    return np.array([numbers[move] for move in moves], np.int64)


# Kernels


def _rate_all(
    game: Workspace, trial: Workspace, wanted: Wanted, numbers: Numbers, values: Values
) -> None:
    now = distance(game.board, wanted, game.tally, 0)
    for n in range(len(numbers)):
        values[n] = now - _distance_after(trial, wanted, 0, _try_swap(game, trial, numbers[n]))


def _play_all(
    start: tuple[Gems, Tally, int],
    game: Workspace,
    trial: Workspace,
    wanted: Wanted,
    trials: Trials,
) -> None:
    (board, tally, moves_left), (numbers, states, horizon, totals) = start, trials
    for n in range(len(numbers)):
        for state in states:
            _copy(board, tally, game)
            game.supply[0] = state
            totals[n] += _play_on(game, trial, wanted, moves_left, numbers[n], horizon)


def _play_on(
    game: Workspace, trial: Workspace, wanted: Wanted, moves_left: int, first: int, horizon: int
) -> float:
    """Make the swap `first`, and quick ones up to `horizon` in all."""
    score, alive, has_goal = 0, True, len(wanted.targets) > 0
    for turn in range(min(horizon, moves_left)):
        if not alive or (has_goal and not distance(game.board, wanted, game.tally, score)):
            break
        moves_left -= 1
        chooses = turn > 0 or first == _ANY_SWAP
        choice = _quick_choice(game, trial, wanted, score, moves_left) if chooses else first
        gained, alive = take_turn(game, choice) if choice >= 0 else (0, False)
        score += gained
    if not has_goal:
        return score + alive * int(_stored(game.board, moves_left, _IN_POINTS))
    left = distance(game.board, wanted, game.tally, score)
    if not left:
        return float(moves_left)
    if not (moves_left and alive):
        return -_LOSS - left
    return (
        moves_left - LAST_STEP - max(left - _stored(game.board, moves_left, _IN_MOVES), LAST_STEP)
    )


def _quick_choice(
    game: Workspace, trial: Workspace, wanted: Wanted, score: int, moves_left: int
) -> int:
    """Return the swap that is sure to do best, with the special gems that it leaves, or -1."""
    least, choice = math.inf, -1
    for number in range(len(game.legal)):
        if game.legal[number]:
            gained = _try_swap(game, trial, number)
            if len(wanted.targets):
                cost = _distance_after(trial, wanted, score, gained)
                if cost > 0:
                    cost = max(cost - _stored(trial.board, moves_left, _IN_MOVES), LAST_STEP)
            else:
                cost = -gained - int(_stored(trial.board, moves_left, _IN_POINTS))
            if cost < least:
                least, choice = cost, number
    return choice


def _try_swap(game: Workspace, trial: Workspace, number: int) -> int:
    """Follow a legal swap's whole cascade in `trial`, and return its score."""
    _copy(game.board, game.tally, trial)
    return cascade(trial, swap_cells(game.board.shape[0], game.board.shape[1], number))[0]


def _distance_after(trial: Workspace, wanted: Wanted, score: int, gained: int) -> float:
    left = distance(trial.board, wanted, trial.tally, score + gained)
    return left - _TIE_BREAK * gained * wanted.per_point


def _copy(board: Gems, tally: Tally, into: Workspace) -> None:
    copy_board(board, into.board)
    for place in range(len(tally)):
        into.tally[place] = tally[place]


def _stored(board: Gems, moves_left: int, rates: tuple[float, float, int]) -> float:
    special, rainbow, moves_to_use = rates
    worth = 0.0
    for gem in board.flat:
        if gem & POWER:
            worth += rainbow if gem & RAINBOW else special
    return worth * min(moves_left, moves_to_use) / moves_to_use
