"""The keys of a stack case."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from physics_lab.core.case import Positive, pair
from physics_lab.core.errors import FieldError
from physics_lab.kinds.boxes.case import MAX_SPREAD, BoxCase
from physics_lab.kinds.boxes.fields import Size
from physics_lab.kinds.stack.blocks import BlockSpec as BlockSpec
from physics_lab.kinds.stack.blocks import block_data as block_data
from physics_lab.kinds.stack.forces import MAX_FORCES, ForceSpec
from rules.bodies import SteadyForce
from rules.bodies.setting import GROUND, WALLS
from rules.stack.block import Block, Solid, longest_side, smallest_side
from rules.stack.contacts.boxes import overlaps
from rules.stack.contacts.broad import meeting_pairs

if TYPE_CHECKING:
    from rules.stack.snapping import Seating

MAX_BLOCKS = 10_000
MAX_NEIGHBOURS = 400_000  # Pairs of blocks whose bounding boxes touch.
MAX_BODIES = 500  # Blocks in a stack that has any other shape or pose than an upright box.
MAX_POINTS = 20_000  # Of all its hulls together.

_OVERLAPS_SEEN = 50  # The deepest of these is reported.
_WALL_NAMES = ("x = 0", "its length", "y = 0", "its width")

DeckSize = Annotated[
    tuple[Positive, Positive], pair("expected a length and a width, such as [1200, 800].")
]


class StackCase(BoxCase):
    kind: Literal["stack"] = "stack"
    deck: DeckSize | None = None
    """The ground carries only from (0, 0) to here."""
    container: Size | None = None
    """Fixed walls around the space from (0, 0, 0) to here."""
    blocks: list[BlockSpec]
    forces: list[ForceSpec] = Field(default_factory=list)
    """Steady pushes: a strap, a hand, the wind."""

    @model_validator(mode="before")
    @classmethod
    def _counted(cls, data: Any) -> Any:
        """Refuse too much input before any work is done on it."""
        given = data if isinstance(data, dict) else {}
        for key, limit in (("blocks", MAX_BLOCKS), ("forces", MAX_FORCES)):
            if isinstance(items := given.get(key), list) and len(items) > limit:
                cause = f"{len(items):,} {key} are over the limit of {limit:,}."
                raise FieldError(f"{cause} Split the stack.", key)
        if isinstance(blocks := given.get("blocks"), list):
            hulls = [b["points"] for b in blocks if isinstance(b, dict) and b.get("points")]
            if len(hulls) > MAX_BODIES:
                raise _too_many_bodies(len(blocks))
            count = sum(len(points) for points in hulls if isinstance(points, list | tuple))
            if count > MAX_POINTS and len(hulls) > 1:
                cause = f"{count:,} points of hulls are over the limit of {MAX_POINTS:,}."
                raise FieldError(f"{cause} Simplify them.", "blocks")
        return data

    @model_validator(mode="after")
    def _sound(self) -> Self:
        written = self.written_blocks()
        if not written:
            raise FieldError("there are no blocks. Add one.", "blocks")
        if len(written) > MAX_BODIES and not all(isinstance(block, Block) for block in written):
            raise _too_many_bodies(len(written))
        self._check_numbers(written, "blocks")
        self._check_conditions(len(written), longest_side(written))
        if self.deck or self.container:
            self._check_setting(written)
        for n, force in enumerate(self.forces):
            try:
                force.check(written)
            except FieldError as error:
                raise FieldError(str(error), "forces", n, *error.path) from None
        if len(written) ** 2 > MAX_NEIGHBOURS:
            touching = meeting_pairs([block.bounds for block in written], -self.touch(written))
            if next(islice(touching, MAX_NEIGHBOURS, None), None):
                cause = f"over the limit of {MAX_NEIGHBOURS:,} pairs of blocks touch or overlap."
                raise FieldError(f"{cause} Check the positions, or split the stack.", "blocks")
        self._check_apart(self.seating.solids if self.seating else written)
        return self

    def written_blocks(self) -> list[Solid]:
        """Return the blocks in the poses that the file gives."""
        return [spec.to_block() for spec in self.blocks]

    def to_blocks(self) -> list[Solid]:
        return list(self._solids)

    @cached_property
    def _solids(self) -> Sequence[Solid]:
        return self.seating.solids if self.seating else self.written_blocks()

    @cached_property
    def seating(self) -> "Seating | None":
        if self.tolerance == 0 or all(spec.upright for spec in self.blocks):
            return None
        from rules.stack.snapping import seat  # NumPy is slow to import.

        return seat(self.written_blocks(), self.tolerance or 0.0, self.deck, self.container)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        if {"blocks", "tolerance", "deck", "container"} & set(update or ()):
            vars(copy).pop("seating", None)
            vars(copy).pop("_solids", None)
        return copy

    def steady_forces(self) -> tuple[SteadyForce, ...]:
        blocks = self.to_blocks() if self.forces else []
        return tuple(force.to_force(blocks) for force in self.forces)

    def block_name(self, index: int) -> str:
        name = self.blocks[index].name
        return f"block {index} ({name})" if name else f"block {index}"

    def own_name(self, index: int) -> str:
        return self.blocks[index].name or self.block_name(index)

    def load_limits(self) -> dict[int, float]:
        own = {i: spec.max_load for i, spec in enumerate(self.blocks) if spec.max_load is not None}
        return super().load_limits() | own

    def _check_setting(self, blocks: Sequence[Solid]) -> None:
        side = smallest_side(blocks)
        for key, lengths in (("deck", self.deck), ("container", self.container)):
            if lengths and not side / MAX_SPREAD < min(lengths) <= max(lengths) < side * MAX_SPREAD:
                cause = f"is out of all proportion to the smallest side of a block ({side:g})."
                raise FieldError(f"{cause} Give it in the blocks' own unit.", key)
        if self.container:
            length, width, _ = self.container
            for i, block in enumerate(blocks):
                x0, x1, y0, y1, _, _ = block.bounds
                if not block.fixed and (x1 <= 0 or y1 <= 0 or x0 >= length or y0 >= width):
                    cause = (
                        f"is outside the container, which spans (0, 0) to ({length:g}, {width:g})."
                    )
                    remedy = "Move it, or check the container's size."
                    raise FieldError(f"{self.block_name(i)} {cause} {remedy}", "blocks", i)

    def _check_apart(self, blocks: Sequence[Solid]) -> None:
        found = islice(self._overlaps(blocks), _OVERLAPS_SEEN)
        for index, other, depth in heapq.nlargest(1, found, key=lambda overlap: overlap[2]):
            if other in WALLS:
                what = f"the container's wall at {_WALL_NAMES[WALLS.index(other)]}"
            else:
                what = "the ground" if other == GROUND else self.block_name(other)
            allowed = f"the tolerance of {self.touch(blocks):.3g}"
            cause = f"overlaps {what} by {depth:.4g}, beyond {allowed}."
            where = "" if self.blocks[index].points else " (`position` is its centre)"
            remedy = f"Move it{where}, or raise `tolerance`."
            raise FieldError(f"{self.block_name(index)} {cause} {remedy}", "blocks", index)

    def _overlaps(self, blocks: Sequence[Solid]) -> Iterator[tuple[int, int, float]]:
        plain = [block for block in blocks if isinstance(block, Block) and not block.group]
        if len(plain) == len(blocks) and not self.deck and not self.container:
            return overlaps(plain, self.tolerance)
        from rules.stack.touch import deep_overlaps  # NumPy is slow to import.

        return deep_overlaps(blocks, self.touch(blocks), self.deck, self.container)


def _too_many_bodies(count: int) -> FieldError:
    cause = f"{count:,} blocks are over the limit of {MAX_BODIES} where not all are upright boxes."
    return FieldError(f"{cause} Split the stack.", "blocks")
