"""A building site for generated stacks: boxes are lowered into place, as a hand would put them."""

import math
import random
from dataclasses import replace
from typing import Any

from physics_lab.kinds.stack.case import block_data
from rules.bodies.vectors import vector
from rules.stack.block import Block, block_width, default_tolerance
from rules.stack.proximity import gaps

Keys = dict[str, Any]  # Of a stack case.

_UNITS = (1.0, 1.0, 0.1, 0.001, 1 / 25.4)  # A millimetre, in mm (the commonest), cm, m and inches.


def between(rng: random.Random, low: float, high: float) -> float:
    return round(rng.uniform(low, high), 2)


def spread(rng: random.Random, low: float, high: float) -> float:
    """Draw a number whose logarithm is uniform, so that every order of magnitude is as likely."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


class Site:
    """Blocks in millimetres and kilograms."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.blocks: list[Block] = []

    def put(
        self,
        size: tuple[float, float, float],
        x: float,
        y: float = 0.0,
        yaw: float = 0.0,
        mass: float | None = None,
        fixed: bool = False,
    ) -> Block:
        """Lower a box, level, until it meets the ground or the highest block under it."""
        mass = mass or math.prod(size) * 3e-7 * spread(self.rng, 0.5, 2)  # About 0.3 kg a litre.
        block = Block(size, (x, y, 0), yaw, mass, fixed=fixed)
        under = (other.top for other in self.blocks if gaps(block, other)[1] < -1e-6)
        self.blocks.append(replace(block, position=(x, y, max(under, default=0) + size[2] / 2)))
        return self.blocks[-1]

    def gap(self) -> float:
        """Draw a gap, from a third of the default tolerance to thrice the default settle limit."""
        return spread(self.rng, default_tolerance(self.blocks) / 3, 0.3 * block_width(self.blocks))

    def keys(self, **conditions: Any) -> Keys:
        """Return the case's keys, in one of several units and away from the origin."""
        unit = self.rng.choice(_UNITS)
        shift = (self.rng.randrange(1200), self.rng.randrange(800), 0)

        def converted(block: Block) -> Block:
            position = [at + by for at, by in zip(block.position, shift, strict=True)]
            size, at = (
                vector([float(f"{n * unit:.12g}") for n in v]) for v in (block.size, position)
            )
            return replace(block, size=size, position=at, mass=float(f"{block.mass:.4g}"))

        return {"blocks": [block_data(converted(block)) for block in self.blocks]} | conditions
