"""The keys of a stack case."""

from itertools import islice
from typing import Any, Literal, Self

from pydantic import model_validator

from physics_lab.core.case import Model, Number, Positive, Text
from physics_lab.core.errors import FieldError
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.fields import MAGNITUDE, NotNegative, Point, Size, require_plausible
from rules.stack.block import Block
from rules.stack.contacts import GROUND, overlaps
from rules.stack.proximity import bounding_box, meeting_pairs

MAX_BLOCKS = 10_000
MAX_NEIGHBOURS = 400_000  # Pairs of blocks whose bounding boxes touch.


class BlockSpec(Model):
    size: Size
    """Full extents along the block's own x, y and z."""
    position: Point
    """The centre. z is up, and the ground is z = 0."""
    yaw: Number = 0.0
    """Degrees anticlockwise, seen from above."""
    mass: Positive | None = None
    """The default is the volume."""
    com: Point = (0.0, 0.0, 0.0)
    """The centre of mass, from the centre, in the block's own frame."""
    fixed: bool = False
    """A fixed block never moves."""
    max_load: NotNegative | None = None
    """The mass that it may carry, in place of the case's `max_load`."""
    name: Text = ""

    @model_validator(mode="after")
    def _physical(self) -> Self:
        require_plausible(self.size, "size")
        if self.mass is not None and not MAGNITUDE**-3 < self.mass < MAGNITUDE**3:
            raise FieldError("is too extreme to compute with. Use another unit.", "mass")
        if max(map(abs, (*self.position, self.yaw))) > MAGNITUDE:
            raise FieldError(f"a position or yaw is over the limit of {MAGNITUDE:g}.")
        if any(self.com) and any(2 * abs(c) > s for c, s in zip(self.com, self.size, strict=True)):
            remedy = "Give it from the block's centre, within half the size."
            raise FieldError(f"the centre of mass is outside the block. {remedy}", "com")
        return self

    def to_block(self) -> Block:
        return Block(self.size, self.position, self.yaw, self.mass, self.com, self.fixed, self.name)


class StackCase(BoxCase):
    kind: Literal["stack"] = "stack"
    blocks: list[BlockSpec]

    @model_validator(mode="before")
    @classmethod
    def _counted(cls, data: Any) -> Any:
        blocks = data.get("blocks") if isinstance(data, dict) else None
        if isinstance(blocks, list) and len(blocks) > MAX_BLOCKS:
            cause = f"{len(blocks):,} blocks are over the limit of {MAX_BLOCKS:,}."
            raise FieldError(f"{cause} Split the stack.", "blocks")
        return data

    @model_validator(mode="after")
    def _apart(self) -> Self:
        blocks = self.to_blocks()
        if not blocks:
            raise FieldError("there are no blocks. Add one.", "blocks")
        self._check_numbers(blocks, "blocks")
        self._check_conditions(len(blocks), max(max(spec.size) for spec in self.blocks))
        if len(blocks) ** 2 > MAX_NEIGHBOURS:
            touching = meeting_pairs([bounding_box(b) for b in blocks], -self.touch(blocks))
            if next(islice(touching, MAX_NEIGHBOURS, None), None):
                cause = f"over the limit of {MAX_NEIGHBOURS:,} pairs of blocks touch or overlap."
                raise FieldError(f"{cause} Check the positions, or split the stack.", "blocks")
        for index, other, depth in overlaps(blocks, self.tolerance):
            what = "the ground" if other == GROUND else self.block_name(other)
            allowed = f"the tolerance of {self.touch(blocks):.3g}"
            cause = f"overlaps {what} by {depth:.4g}, beyond {allowed}."
            remedy = "Move it (`position` is its centre), or raise `tolerance`."
            raise FieldError(f"{self.block_name(index)} {cause} {remedy}", "blocks", index)
        return self

    def to_blocks(self) -> list[Block]:
        return [spec.to_block() for spec in self.blocks]

    def block_name(self, index: int) -> str:
        name = self.blocks[index].name
        return f"block {index} ({name})" if name else f"block {index}"

    def own_name(self, index: int) -> str:
        return self.blocks[index].name or self.block_name(index)

    def load_limits(self) -> dict[int, float]:
        own = {i: spec.max_load for i, spec in enumerate(self.blocks) if spec.max_load is not None}
        return super().load_limits() | own


def block_data(block: Block) -> dict[str, Any]:
    """Return a block's keys in a scenario, without those that have their default."""
    plain = Block(block.size, block.position)
    data = {key: value for key, value in vars(block).items() if value != getattr(plain, key)}
    return {"size": block.size, "position": block.position} | data
