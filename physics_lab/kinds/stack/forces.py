"""The keys of a steady force in a stack case."""

import math
from collections.abc import Sequence
from typing import Any

from pydantic import model_validator

from physics_lab.core.case import Model
from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.case import MAX_MASS_RATIO
from physics_lab.kinds.boxes.fields import BlockName, Point, block_index
from physics_lab.kinds.stack.blocks import BlockSpec
from rules.bodies import SteadyForce
from rules.stack.block import Solid

MAX_FORCES = 1000


class ForceSpec(Model):
    """A steady push, such as a strap's, a hand's or the wind's."""

    on: BlockName
    """The block's number, counted from 0, or its name."""
    force: Point
    """Along the deck's x, y and z, as the mass that weighs as much."""
    at: Point | None = None
    """Where it acts, in the same frame as `position`. The default is the centre of mass."""

    @model_validator(mode="before")
    @classmethod
    def _on_as_written(cls, data: Any) -> Any:
        """YAML 1.1 reads a bare `on` as true, so a file that went through it has that key."""
        if isinstance(data, dict) and "on" not in data:
            return {
                "on" if str(key).lower() == "true" else key: value for key, value in data.items()
            }
        return data

    def index(self, blocks: Sequence[Solid | BlockSpec]) -> int:
        """Return the index of the block that it acts on."""
        return block_index(self.on, [block.name for block in blocks], "on")

    def to_force(self, blocks: Sequence[Solid]) -> SteadyForce:
        index = self.index(blocks)
        return SteadyForce(index, self.force, self.at or blocks[index].centre_of_mass)

    def check(self, blocks: Sequence[Solid]) -> None:
        force = self.to_force(blocks)
        block = blocks[force.on]
        if math.hypot(*force.force) > MAX_MASS_RATIO * block.mass:
            cause = f"is over the limit of {number(MAX_MASS_RATIO)} times the block's mass."
            raise FieldError(f"{cause} Give it as a mass, in the blocks' unit.", "force")
        part = (
            [b.bounds for b in blocks if b.group == block.group] if block.group else [block.bounds]
        )
        spans = [(min(b[k] for b in part), max(b[k + 1] for b in part)) for k in (0, 2, 4)]
        beyond = max(max(low - x, x - high) for x, (low, high) in zip(force.at, spans, strict=True))
        if beyond > max(high - low for low, high in spans) / 2:
            remedy = "Give the point in the same frame as `position`, not from the block's centre."
            raise FieldError(f"is {number(beyond, 4)} away from block {force.on}. {remedy}", "at")
