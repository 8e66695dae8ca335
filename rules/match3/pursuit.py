"""Kernels that guess how many moves off a goal is."""

import math
from typing import NamedTuple

from rules.match3 import parts
from rules.match3.gems import BOMB, HITS, HOLE, INGREDIENT, NO_GEM, ONE_HIT, POWER, RAINBOW, Gems
from rules.match3.parts import Tally
from rules.play.batch import Numbers

# Rough rates of good play. They only weigh the parts of a goal against each other.
_MOVES_FOR_A_GEM, _MOVES_FOR_A_HIT, GEMS_SCORED_IN_A_MOVE = 0.4, 1.0, 12
_MOVES_FOR_A_LAYER, _MOVES_FOR_A_ROW = 0.5, 0.9  # Of jelly, and for an ingredient to fall.
_MOVES_TO_MAKE, _MOVES_TO_FIRE = 3.0, 1.5  # A special gem.
LAST_STEP = 0.5  # To any goal.


class Wanted(NamedTuple):
    targets: Numbers  # What each count must reach, with the points still wanted.
    per_point: float  # The moves that a point takes.


def distance(board: Gems, wanted: Wanted, tally: Tally, score: int) -> float:
    """Guess the moves to the goal. Its parts go on at once, so the longest weighs most."""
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
    return math.sqrt(squares) + LAST_STEP if squares else 0.0


def _moves_for(board: Gems, part: int, left: int) -> float:
    """Guess the moves for `left` more of a part, from those on the board and those to come."""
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
