"""A stack while it is being shrunk: blocks are taken out, moved and replaced, with their forces."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.plainness import tidy
from rules.bodies import SteadyForce, from_rotation
from rules.bodies.rotations import matrix_of
from rules.bodies.vectors import ZERO, Vector, add, apply
from rules.stack.block import Block, Solid, simplest


@dataclass(frozen=True)
class Draft:
    """Some of a case's blocks, by their indices in it, and its forces."""

    blocks: Mapping[int, Solid]
    forces: tuple[SteadyForce, ...]

    @classmethod
    def of(cls, case: StackCase) -> Self:
        return cls(dict(enumerate(case.to_blocks())), case.steady_forces())

    def without(self, gone: Iterable[int]) -> Self:
        kept = self.blocks.keys() - set(gone)
        return replace(self, blocks={i: self.blocks[i] for i in sorted(kept)})

    def with_block(self, index: int, block: Solid) -> Self:
        return replace(self, blocks={**self.blocks, index: block})

    def moved(self, which: Iterable[int], shift: Vector, yaw: float = 0.0) -> Self:
        """Turn some blocks about the z axis and shift them, with the forces on them."""
        turn = matrix_of(from_rotation((0, 0, yaw)))

        def moved(block: Solid) -> Solid:
            if not isinstance(block, Block):
                return block.moved(shift, (0.0, 0.0, math.radians(yaw)), ZERO)
            position = add(apply(turn, block.position), shift)
            return replace(block, position=position, yaw=block.yaw + yaw)

        blocks = {i: moved(self.blocks[i]) for i in which}
        forces = (
            SteadyForce(f.on, apply(turn, f.force), add(apply(turn, f.at), shift))
            if f.on in blocks
            else f
            for f in self.forces
        )
        return type(self)({**self.blocks, **blocks}, tuple(forces))

    def keys(self) -> dict[str, Any]:
        place = {i: n for n, i in enumerate(self.blocks)}
        blocks = [tidy(block_data(simplest(block))) for block in self.blocks.values()]
        forces = [tidy(vars(f) | {"on": place[f.on]}) for f in self.forces if f.on in place]
        return {"blocks": blocks} | ({"forces": forces} if forces else {})
