"""What a player does to a real tower, and what can come of it."""

import cmath
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.jenga.uneven import IN_PLACE, Offset, Place, Pose, Tower, block_at
from rules.stack.contacts.broad import separating_axis

# The most force, in block weights, that a tapping finger uses, and a hand. A real block weighs
# 0.18 N.
FINGER, HAND = 3.0, 8.0

# Times the friction of its own weight, under which a block feels loose. One that carries half a
# block's weight needs twice that friction.
_GIVES = 1.75

_NUDGE = 0.002  # Block widths: the steps by which a neighbour makes room, and the gap left.

# A tower falls as the block is drawn out ("dragged"), or once it is out ("toppled").
Result = Literal["tapped", "laid", "stuck", "dragged", "toppled"]


class Standing(NamedTuple):
    tower: Tower
    poses: tuple[Pose, ...]  # Of the blocks of `tower.flat()`.


class Aim(NamedTuple):
    slot: int
    error: Offset


@dataclass(frozen=True)
class Outcome:
    result: Result
    left: Standing  # After a fall, the tower as it was when it began to go.
    block: int  # The index in that tower of the block that was touched.
    force: float | None  # At the start, in block weights.
    moved: float  # The farthest that the block dragged another.
    frames: NDArray[np.float64] | None = field(
        default=None, compare=False, repr=False
    )  # If it was filmed.


class Physics(ABC):
    """What decides a game."""

    friction: float

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def lay(self, tower: Tower) -> Standing | None:
        """Build a tower. Return None if it falls."""

    @abstractmethod
    def tap(self, now: Standing, place: Place) -> Outcome: ...

    @abstractmethod
    def move(self, now: Standing, place: Place, aim: Aim) -> Outcome:
        """Push a block out along its length, and lay it on top."""

    def with_film(self) -> "Physics":
        """Return the same physics, with frames in every outcome."""
        return self


def gives(force: float, friction: float) -> bool:
    return force < _GIVES * friction


def on_top(tower: Tower, place: Place, aim: Aim) -> tuple[Tower, list[int]]:
    """Move a block to the top, lined up with what is there. Neighbours in its way are nudged.

    Return the tower, and for each of its blocks the index that it had.
    """

    def home(at: Place) -> complex:
        return complex(*block_at(at, IN_PLACE, tower.block, 1, 0).position[:2])

    def outline(at: Place) -> list[tuple[float, float]]:
        return block_at(at, blocks[at][1], tower.block, 1, 0).footprint

    blocks, top = tower.contents(), tower.places[-1][0]
    level = top + (tower.layers[top] == "111")
    height, _ = blocks.pop(place)
    guides = {at: offset for at, (_, offset) in blocks.items() if at[0] == top}
    yaw = cmath.phase(sum(cmath.rect(1, math.radians(own[2])) for own in guides.values()))
    turn, slot = cmath.rect(1, yaw), (level, aim.slot)
    centre = sum(complex(*own[:2]) + (1 - turn) * home(at) for at, own in guides.items())
    shift = centre / len(guides) - (1 - turn) * home(slot) + complex(*aim.error[:2])
    blocks[slot] = height, (shift.real, shift.imag, math.degrees(yaw) + aim.error[2])
    for side in (-1, 1):
        there = [slot, *(at for n in (1, 2) if (at := (level, aim.slot + n * side)) in blocks)]
        for near, far in pairwise(there):
            away = side * turn * (1j if level % 2 else 1) * _NUDGE * tower.block[1]
            while separating_axis(outline(near), outline(far))[0] < abs(away):
                own, (x, y, degrees) = blocks[far]
                blocks[far] = own, (x + away.real, y + away.imag, degrees)
    built = tower.rebuilt(blocks)
    built = built.lying_at([(*block.position[:2], block.yaw) for block in built.flat()])
    before = {at: index for index, at in enumerate(tower.places)}
    return built, [before[place if at == slot else at] for at in built.places]
