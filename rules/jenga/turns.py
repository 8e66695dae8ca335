"""Kernels for moves in Jenga (see `rules.compiling`).

A tower is an array (layers, 3) with room on top. A move is numbered 9 × level + 3 × index + slot.
"""

import numpy as np
from numpy.typing import NDArray

from rules.chance import Chance, next_int
from rules.jenga.kernels import tower_margin
from rules.play.batch import Flags, Numbers

Tower = NDArray[np.uint8]

# Block widths. A tower with less margin than 1% of a block's height is marginal, and loses.
LEAST_MARGIN = 0.005

# Block widths. Two blocks cross in a unit square, which is gone once its edges move in this far.
_WIDEST_MARGIN = 0.5


def margin_of(tower: Tower) -> float:
    """Return the margin as `equilibrium` measures it, for a tower that stands."""
    return min(tower_margin(tower), _WIDEST_MARGIN)


def _blocks_in(tower: Tower, level: int) -> int:
    return int(tower[level, 0]) + int(tower[level, 1]) + int(tower[level, 2])


def _building_level(tower: Tower) -> int:
    """Find the layer that takes the next block: the top one, or if that is full, a new one."""
    level = len(tower) - 1
    while level > 0 and _blocks_in(tower, level) == 0:
        level -= 1
    return level + 1 if _blocks_in(tower, level) == 3 else level


def mark_moves(tower: Tower, legal: Flags) -> int:
    """Mark the moves that take a block from below the highest complete layer, and count them."""
    top = _building_level(tower)
    complete = top - 1
    while complete > 0 and _blocks_in(tower, complete) < 3:
        complete -= 1
    for number in range(len(legal)):
        legal[number] = False
    count = 0
    for level in range(complete):
        for index in range(3):
            for slot in range(3):
                if tower[level, index] and not tower[top, slot]:
                    legal[9 * level + 3 * index + slot] = True
                    count += 1
    return count


def make_move(tower: Tower, number: int) -> float:
    """Move a block to the top, and return the margin that is left."""
    tower[_building_level(tower), number % 3] = 1
    tower[number // 9, number // 3 % 3] = 0
    return margin_of(tower)


def playout(tower: Tower, legal: Flags, chance: Chance, horizon: int) -> int:
    """Play at random. Return how many moves stand before one topples it or there is none."""
    for stood in range(horizon):
        count = mark_moves(tower, legal)
        if count == 0:
            return stood
        number, skip = -1, next_int(chance, count)
        while skip >= 0:
            number += 1
            skip -= int(legal[number])
        if make_move(tower, number) < LEAST_MARGIN:
            return stood
    return horizon


def move_all(
    towers: Tower, legal: Flags, over: Flags, played: Numbers, actions: Numbers, gained: Numbers
) -> None:
    """Make a move in each game that is not over. An illegal one loses."""
    for n in range(len(towers)):
        if over[n]:
            continue
        played[n] += 1
        stands = legal[n, actions[n]] and make_move(towers[n], actions[n]) >= LEAST_MARGIN
        gained[n] = stands
        over[n] = not stands or mark_moves(towers[n], legal[n]) == 0
