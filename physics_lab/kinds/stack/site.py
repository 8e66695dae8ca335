"""A building site for generated stacks: boxes are lowered into place, as a hand would put them."""

import math
import random
from dataclasses import replace
from typing import Any

from physics_lab.kinds.stack.blocks import block_data
from rules.bodies.vectors import ZERO, Vector, add, vector
from rules.stack.block import Block, block_width, default_tolerance
from rules.stack.contacts.broad import gaps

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
        held_at: float = 0.0,
    ) -> Block:
        """Lower a box, level, until it meets the highest block under it, or else `held_at`."""
        mass = mass or math.prod(size) * 3e-7 * spread(self.rng, 0.5, 2)  # About 0.3 kg a litre.
        block = Block(size, (x, y, 0), yaw, mass, fixed=fixed)
        under = (other.top for other in self.blocks if gaps(block, other)[1] < -1e-6)
        self.blocks.append(replace(block, position=(x, y, max([held_at, *under]) + size[2] / 2)))
        return self.blocks[-1]

    def gap(self) -> float:
        """Draw a gap, from a third of the default tolerance to thrice the default settle limit."""
        return spread(self.rng, default_tolerance(self.blocks) / 3, 0.3 * block_width(self.blocks))

    def keys(self, container: Vector | None = None, **conditions: Any) -> Keys:
        """Return the case's keys, in one of several units. Only a container is at the origin."""
        unit = self.rng.choice(_UNITS)
        shift = ZERO if container else (self.rng.randrange(1200), self.rng.randrange(800), 0)

        def in_unit(lengths: Vector) -> Vector:
            return vector([float(f"{n * unit:.12g}") for n in lengths])

        def converted(block: Block) -> Block:
            size, at = in_unit(block.size), in_unit(add(block.position, shift))
            return replace(block, size=size, position=at, mass=float(f"{block.mass:.4g}"))

        if container:
            conditions["container"] = in_unit(container)
        return {"blocks": [block_data(converted(block)) for block in self.blocks]} | conditions
