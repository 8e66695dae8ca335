"""Towers of real blocks, which differ a little in thickness and lie a little off their places."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from rules.bodies.vectors import Vector
from rules.jenga.tower import BLOCK, Layers, slots
from rules.stack.block import Block

T = TypeVar("T")
Place = tuple[int, int]  # Level and index.
Offset = tuple[float, float, float]  # Along x and y, and degrees anticlockwise from above.
Pose = tuple[float, ...]  # x, y, z, qx, qy, qz, qw.

IN_PLACE: Offset = (0.0, 0.0, 0.0)

REAL_BLOCK: Vector = (75.0, 25.0, 15.0)  # Millimetres.
REAL_FRICTION = 0.4
REAL_SPREAD = 0.1  # Millimetres.

# Share of its width that a block lacks, as real ones do. Without it, a tilted one would jam.
PLAY = 0.02

# Share by which a block may be thicker or thinner than it is meant to be. Beyond it, slopes are
# no longer slight, and a block could touch the next layer but one.
MOST_ERROR = 0.2
_OUTLIER = 4  # Standard deviations, beyond which a maker throws a block away.
MOST_SPREAD = MOST_ERROR / _OUTLIER


@dataclass(frozen=True)
class Tower:
    """`heights` and `offsets` have an item for each block, in the order of `places`."""

    layers: tuple[str, ...]
    heights: tuple[float, ...]
    offsets: tuple[Offset, ...]
    block: Vector = BLOCK  # The size that they are meant to have.

    @classmethod
    def drawn(cls, layers: Layers, spread: float, seed: int, block: Vector = BLOCK) -> Self:
        """Draw a thickness for every place, so that a gap changes no other block."""
        rng = random.Random(f"blocks {seed}")
        table = [[thickness(rng, block[2], spread) for _ in range(3)] for _ in layers]
        heights = tuple(table[level][index] for level, index in slots(layers))
        return cls(tuple(layers), heights, (IN_PLACE,) * len(heights), block)

    @property
    def places(self) -> list[Place]:
        return slots(self.layers)

    def by_layer(self, values: Sequence[T]) -> list[list[T | None]]:
        """Arrange a value for each block in layers of three, with None for a gap."""
        own = dict(zip(self.places, values, strict=True))
        return [[own.get((level, i)) for i in range(3)] for level in range(len(self.layers))]

    def flat(self) -> list[Block]:
        """Return level blocks of mass 1. Each layer starts on the thickest block under it."""
        floors = [0.0]
        for layer in self.by_layer(self.heights):
            floors.append(floors[-1] + max(filter(None, layer), default=self.block[2]))
        return [
            block_at(place, offset, self.block, height, floors[place[0]])
            for place, height, offset in zip(self.places, self.heights, self.offsets, strict=True)
        ]

    def levelled(self) -> Self:
        """Return the tower with every block as thick as it is meant to be."""
        return replace(self, heights=(self.block[2],) * len(self.heights))

    def rebuilt(self, blocks: dict[Place, tuple[float, Offset]]) -> Self:
        """Return a tower with this thickness and offset at each place."""
        levels = range(max((level for level, _ in blocks), default=0) + 1)
        layers = tuple("".join("01"[(level, i) in blocks] for i in range(3)) for level in levels)
        listed = [blocks[place] for place in sorted(blocks)]
        heights, offsets = tuple(h for h, _ in listed), tuple(o for _, o in listed)
        return type(self)(layers, heights, offsets, self.block)

    def contents(self) -> dict[Place, tuple[float, Offset]]:
        return dict(zip(self.places, zip(self.heights, self.offsets, strict=True), strict=True))

    def without(self, place: Place) -> Self:
        return self.rebuilt({at: own for at, own in self.contents().items() if at != place})

    def lying_at(self, poses: Sequence[Sequence[float]]) -> Self:
        """Return the tower with each block at an x, a y and a yaw, rounded to be written down."""
        width, offsets = self.block[1], []
        digits = 5 - math.floor(math.log10(width))
        for place, (x, y, yaw) in zip(self.places, poses, strict=True):
            home_x, home_y, _ = block_at(place, IN_PLACE, self.block, 1, 0).position
            dx, dy = (round(float(shift), digits) + 0.0 for shift in (x - home_x, y - home_y))
            offsets.append((dx, dy, round((float(yaw) + 180) % 360 - 180, 3) + 0.0))
        return replace(self, offsets=tuple(offsets))

    def axis(self, place: Place) -> tuple[float, float]:
        """Return the unit vector along a block's length."""
        yaw = math.radians(self.contents()[place][1][2])
        cos, sin = math.cos(yaw), math.sin(yaw)
        return (cos, sin) if place[0] % 2 else (0.0 - sin, cos)


def block_at(place: Place, offset: Offset, size: Vector, height: float, bottom: float) -> Block:
    (level, index), (x, y, yaw), (length, width, _) = place, offset, size
    across, narrowed, z = (index - 1) * width, width * (1 - PLAY), bottom + height / 2
    if level % 2:
        return Block((length, narrowed, height), (x, y + across, z), yaw, 1.0)
    return Block((narrowed, length, height), (x + across, y, z), yaw, 1.0)


def thickness(rng: random.Random, mean: float, spread: float) -> float:
    """Draw one, to a millionth of the mean, so that it can be written down."""
    deviation = min(max(rng.gauss(0, 1), -_OUTLIER), _OUTLIER)
    return float(f"{mean + spread * deviation:.7g}")
