"""The keys of a stack case, and those that it shares with a Jenga case."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from physics_lab.errors import FieldError
from physics_lab.kinds.schema import Case, Model, Number, Positive, Text
from rules.stack.block import Block, default_tolerance, smallest_side
from rules.stack.contacts import GROUND, overlaps
from rules.stack.proximity import bounding_box, meeting_pairs

MAX_BLOCKS = 10_000
MAX_NEIGHBOURS = 400_000  # Pairs of blocks whose bounding boxes touch.
MAX_FRICTION = 10  # PyBullet's own ceiling.

# Beyond these, rounding error in doubles would reach the marginal band.
MAX_SPREAD = 1e7  # The farthest coordinate or longest side, in smallest sides.
MAX_MASS_RATIO = 1e9
_MAGNITUDE = 1e30


def _stands(value: object) -> object:
    words = {"yes": True, "no": False, "true": True, "false": False, "marginal": "marginal"}
    word = str(value).strip().lower()
    if word not in words:
        raise ValueError(f"expected true, false or marginal, not {word[:40]!r}.")
    return words[word]


def _three(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise ValueError("expected three numbers in brackets, such as [2, 1, 0.5].")
    if len(value) != 3:
        hint = " Write decimals with a point, as 0.5." if len(value) > 3 else ""
        raise ValueError(f"expected three numbers, not {len(value)}.{hint}")
    return value


Stands = Annotated[bool | Literal["marginal"], BeforeValidator(_stands)]
Point = Annotated[tuple[Number, Number, Number], BeforeValidator(_three)]
Size = Annotated[tuple[Positive, Positive, Positive], BeforeValidator(_three)]


class StackClaim(Model):
    stands: Stands = True
    margin: Number | None = None
    """In the case's unit of length, to a thousandth of a block width."""


class StackExpect(StackClaim):
    rules: dict[str, StackClaim] = Field(default_factory=dict)
    """Known wrong answers, by rule. Each is held to its pin alone."""
    simulation: StackClaim | None = None
    """A known difference of the engine's."""


class BoxCase(Case):
    """A case that comes down to a stack of boxes."""

    friction: Annotated[Number, Field(ge=0, le=MAX_FRICTION)] = 0.5
    """The coefficient between any two surfaces."""
    tolerance: Annotated[Number, Field(ge=0)] | None = None
    """The gap or overlap within which faces touch. The default scales with the blocks."""
    expect: StackExpect | None = None

    @abstractmethod
    def to_blocks(self) -> list[Block]:
        """Return the blocks that the rules judge."""

    def engine_blocks(self) -> list[Block]:
        """Return the same blocks as the engine is given them."""
        return self.to_blocks()

    def block_name(self, index: int) -> str:
        return f"block {index}"

    def height_name(self, height: float) -> str:
        return f"z = {height:.4g}"

    def changed(self, **keys: Any) -> Self:
        """Return a checked copy with other values for some keys, and no expectations."""
        return self.model_validate(self.model_dump(exclude_unset=True, exclude={"expect"}) | keys)

    def _check_numbers(self, blocks: Sequence[Block], key: str) -> None:
        side = smallest_side(blocks)
        thinnest = min(block.size[2] for block in blocks)
        if self.tolerance is not None and self.tolerance >= thinnest / 2:
            cause = f"{self.tolerance:g} is half the thinnest block ({thinnest:g}) or more."
            raise FieldError(f"{cause} Make it smaller, or leave it out.", "tolerance")
        farthest = max(abs(value) for block in blocks for value in block.size + block.position)
        if farthest > MAX_SPREAD * side:
            cause = f"{farthest:g} is over the limit of {MAX_SPREAD:g} times the smallest side"
            raise FieldError(f"{cause} ({side:g}). Check the units, or move it to the origin.", key)
        masses = [block.mass for block in blocks if not block.fixed] or [1.0]
        if max(masses) > MAX_MASS_RATIO * min(masses):
            cause = f"masses from {min(masses):g} to {max(masses):g} are over the limit"
            raise FieldError(f"{cause} of {MAX_MASS_RATIO:g} to 1. Give every block a mass.", key)


def require_plausible(size: Sequence[float], key: str) -> None:
    if not 1 / _MAGNITUDE < min(size) <= max(size) < _MAGNITUDE:
        raise FieldError(f"lengths must be from {1 / _MAGNITUDE:g} to {_MAGNITUDE:g}.", key)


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
    name: Text = ""

    @model_validator(mode="after")
    def _physical(self) -> Self:
        require_plausible(self.size, "size")
        if self.mass is not None and not _MAGNITUDE**-3 < self.mass < _MAGNITUDE**3:
            raise FieldError("is too extreme to compute with. Use another unit.", "mass")
        if max(map(abs, (*self.position, self.yaw))) > _MAGNITUDE:
            raise FieldError(f"a position or yaw is over the limit of {_MAGNITUDE:g}.")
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
        if len(blocks) ** 2 > MAX_NEIGHBOURS:
            touching = meeting_pairs([bounding_box(b) for b in blocks], -self._touch(blocks))
            if next(islice(touching, MAX_NEIGHBOURS, None), None):
                cause = f"over the limit of {MAX_NEIGHBOURS:,} pairs of blocks touch or overlap."
                raise FieldError(f"{cause} Check the positions, or split the stack.", "blocks")
        for index, other, depth in overlaps(blocks, self.tolerance):
            what = "the ground" if other == GROUND else self.block_name(other)
            allowed = f"the tolerance of {self._touch(blocks):.3g}"
            cause = f"overlaps {what} by {depth:.4g}, beyond {allowed}."
            remedy = "Move it (`position` is its centre), or raise `tolerance`."
            raise FieldError(f"{self.block_name(index)} {cause} {remedy}", "blocks", index)
        return self

    def to_blocks(self) -> list[Block]:
        return [spec.to_block() for spec in self.blocks]

    def block_name(self, index: int) -> str:
        name = self.blocks[index].name
        return f"block {index} ({name})" if name else f"block {index}"

    def _touch(self, blocks: Sequence[Block]) -> float:
        return default_tolerance(blocks) if self.tolerance is None else self.tolerance


def block_data(block: Block) -> dict[str, Any]:
    """Return a block's keys in a scenario, without those that have their default."""
    plain = Block(block.size, block.position)
    data = {key: value for key, value in vars(block).items() if value != getattr(plain, key)}
    return {"size": block.size, "position": block.position} | data
