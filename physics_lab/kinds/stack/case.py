"""The keys of a stack case."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from physics_lab.core.answer import Json
from physics_lab.core.case import Positive, pair
from physics_lab.core.errors import FieldError
from physics_lab.kinds.boxes.case import BoxCase, PullPath, longer_than_a_block
from physics_lab.kinds.boxes.fields import MAGNITUDE, BlockName, NotNegative, Size
from physics_lab.kinds.boxes.pull_keys import Direction, path_in
from physics_lab.kinds.stack import checks, overlaps
from physics_lab.kinds.stack.blocks import BlockSpec, block_data
from physics_lab.kinds.stack.forces import MAX_FORCES, ForceSpec
from physics_lab.kinds.stack.masses import missing_mass
from rules.bodies import SteadyForce
from rules.stack.block import Block, Solid, longest_side, rigid_parts
from rules.stack.piles import piles

if TYPE_CHECKING:
    from rules.stack.snapping import Snapping

MAX_BLOCKS = 10_000
MAX_BODIES = 2000  # Blocks in a stack that has any other shape or pose than an upright box.
MAX_POINTS = 100_000  # Of all its hulls together.

# The geometry of upright boxes is checked as a case is read, so that a mistake gets its line. So is
# that of this many other bodies and points. More could take long, and are checked when judged.
_FEW_BODIES, _FEW_POINTS = 20, 200

_GEOMETRY = {"blocks", "tolerance", "settle_limit", "pose_error", "density", "deck", "container"}

DeckSize = Annotated[
    tuple[Positive, Positive], pair("expected a length and a width, such as [1200, 800].")
]


class StackCase(BoxCase):
    kind: Literal["stack"] = "stack"
    deck: DeckSize | None = None
    """The ground carries only from (0, 0) to here."""
    container: Size | None = None
    """Fixed walls around the space from (0, 0, 0) to here."""
    pose_error: NotNegative | None = None
    """How far a measured pose may be off. Gaps are closed, but no point moves farther than this."""
    density: Annotated[Positive, Field(gt=1 / MAGNITUDE, lt=MAGNITUDE)] | None = None
    """The mass per volume of blocks without `mass`. The default is 1."""
    blocks: list[BlockSpec]
    """The bodies, in the order in which they are built."""
    forces: list[ForceSpec] = Field(default_factory=list)
    """Steady pushes: a strap, a hand, the wind."""
    pull: BlockName | None = None
    """The name or number of a block to draw out against friction."""
    pull_direction: Direction = "along"
    """along, sideways, +x, -x, +y or -y, or a vector such as [1, 1]."""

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
    def _sound(self, info: ValidationInfo) -> Self:
        if not self.blocks:
            raise FieldError("there are no blocks. Add one.", "blocks")
        turned = (spec for spec in self.blocks if not spec.upright)
        others = [b for b in turned if b.shape != "box" or not isinstance(b.to_block(), Block)]
        if others and len(self.blocks) > MAX_BODIES:
            raise _too_many_bodies(len(self.blocks))
        self._check_conditions(len(self.blocks))
        for n, force in enumerate(self.forces):
            with _under("forces", n):
                force.index(self.blocks)
        points = sum(len(spec.points or ()) for spec in others)
        few = len(self.blocks) <= _FEW_BODIES and points <= _FEW_POINTS
        if (few or not others) and (info.context or {}).get("question", True):
            overlaps.refuse(self, (each for each in self._overlaps if each.hopeless))
            if not self._missing_mass:
                self.pull_path()
        return self

    def prepare(self) -> None:
        self.to_blocks()
        self.pull_path()

    def written_blocks(self) -> list[Solid]:
        """Return the blocks as the file gives them."""
        return list(self._written)

    def to_blocks(self) -> list[Solid]:
        """Raises InputError if the case cannot be judged, as for an overlap or a missing mass."""
        return list(self._judged)

    def overlapping(self) -> list[tuple[int, int, float]]:
        """Return each (block, earlier block or GROUND or wall, depth) that is too deep to part."""
        found = overlaps.beyond_tolerance(self, self._written)
        return [each[:3] for each in found if each.hopeless]

    @cached_property
    def snapping(self) -> "Snapping | None":
        if not self.pose_error and not self._overlaps:
            return None
        from rules.stack.snapping import Snapping  # SciPy is slow to import.

        return Snapping.between(self._written, self._posed)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        if not _GEOMETRY.isdisjoint(update or ()):
            for cached in vars(copy).keys() - type(self).model_fields.keys():
                del vars(copy)[cached]
        return copy

    def as_judged(self, index: int, written: Json) -> Json:
        block = self._judged[index]
        if block is not self._written[index]:
            moved = BlockSpec(**block_data(block), max_load=self.blocks[index].max_load)
            written = moved.model_dump(mode="json")
        return written | {"mass": block.mass}

    def part(self, blocks: Mapping[int, Solid], **keys: Any) -> Self:
        """Return a finished stack of some blocks, by their indices here, without any check.

        They are judged just as they are given, so they may have been moved or fixed.
        """
        keys |= dict.fromkeys(("pose_error", "noise", "pull", "expect"))
        keys |= {"build": False, "pull_direction": "along"}
        keys["blocks"] = [self.blocks[i] for i in blocks]
        keys["forces"] = [ForceSpec(**vars(force)) for force in self.forces_on(list(blocks))]
        part, solids = self.model_copy(update=keys), list(blocks.values())
        vars(part).update(_written=solids, _judged=solids, _overlaps=[])
        return part

    def steady_forces(self) -> tuple[SteadyForce, ...]:
        blocks = self.to_blocks() if self.forces else []
        return tuple(force.to_force(blocks) for force in self.forces)

    def pull_path(self) -> PullPath | None:
        return path_in(self, self.pull, self.pull_direction)

    def build_order(self, count: int) -> list[tuple[int, ...]]:
        return rigid_parts(self._written[:count])

    def block_name(self, index: int) -> str:
        name = self._own_names[index]
        return f"block {index} ({name})" if name else f"block {index}"

    def own_name(self, index: int) -> str:
        return self._own_names[index] or self.block_name(index)

    def load_limits(self) -> dict[int, float]:
        own = {i: spec.max_load for i, spec in enumerate(self.blocks) if spec.max_load is not None}
        return super().load_limits() | own

    @cached_property
    def _own_names(self) -> list[str]:
        """Blocks that share a name are numbered."""
        total, seen, names = Counter(spec.name for spec in self.blocks), Counter[str](), []
        for name in (spec.name for spec in self.blocks):
            seen[name] += 1
            names.append(f"{name} #{seen[name]}" if name and total[name] > 1 else name)
        return names

    # The blocks go from written to posed to judged. Each stage is worked out once, on demand.

    @cached_property
    def _unweighed(self) -> set[int]:
        return {i for i, spec in enumerate(self.blocks) if spec.mass is None}

    @cached_property
    def _written(self) -> Sequence[Solid]:
        blocks = []
        for i, spec in enumerate(self.blocks):
            with _under("blocks", i):
                block = spec.to_block()
            dense = self.density and spec.mass is None
            blocks.append(replace(block, mass=block.mass * (self.density or 1)) if dense else block)
        return blocks

    @cached_property
    def _missing_mass(self) -> FieldError | None:
        if self.density or not self._unweighed:
            return None
        forces = [force.to_force(self._written) for force in self.forces]
        limits = [m for m in (self.max_load, *(spec.max_load for spec in self.blocks)) if m]
        return missing_mass(self._written, self._unweighed, forces, limits, self.block_name)

    @cached_property
    def _overlaps(self) -> list[overlaps.Overlap]:
        """Of the written blocks, once all that is quicker to check has passed."""
        written = self._written
        self._check_conditions(len(written), longest := longest_side(written))
        if self.pose_error and self.pose_error > longest:
            raise longer_than_a_block(self.pose_error, longest, "pose_error")
        if any(spec.group and any(spec.com) for spec in self.blocks):
            checks.check_groups(written)
        if self.deck or self.container:
            checks.check_setting(self, written)
        checks.check_crowding(self, written)
        if not self._missing_mass:  # That would be the cause of any figure out of proportion.
            self._check_proportions(written)
        return overlaps.until_hopeless(overlaps.beyond_tolerance(self, written))

    @cached_property
    def _posed(self) -> Sequence[Solid]:
        overlaps.refuse(self, (each for each in self._overlaps if each.hopeless))
        if not self.pose_error and not self._overlaps:
            return self._written
        from rules.stack.snapping import snapped  # SciPy is slow to import.

        if self.pose_error:
            posed = snapped(self._written, self.pose_error, self.deck, self.container)
        else:
            posed = overlaps.parted(self, self._written, self._overlaps)
        overlaps.refuse(self, overlaps.beyond_tolerance(self, posed))
        return posed

    @cached_property
    def _judged(self) -> Sequence[Solid]:
        if self._missing_mass:
            raise self._missing_mass
        if not any(self.blocks[i].group for i in self._unweighed):
            return self._posed
        from rules.stack.groups import weighed_once  # NumPy is slow to import.

        return weighed_once(self._posed, self._unweighed)

    def _check_proportions(self, blocks: Sequence[Solid]) -> None:
        try:
            self._check_numbers(blocks, "blocks")
        except FieldError:  # Blocks that are judged apart need not be in proportion.
            for pile in piles(blocks, self.tolerance, self.settle_limit):
                self._check_numbers([blocks[i] for i in pile.members], "blocks")
        for n, force in enumerate(self.forces):
            with _under("forces", n):
                force.check(blocks)


@contextmanager
def _under(*path: str | int) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        raise error.under(*path) from None


def _too_many_bodies(count: int) -> FieldError:
    cause = f"{count:,} blocks are over the limit of {MAX_BODIES:,}"
    return FieldError(f"{cause} where not all are upright boxes. Split the stack.", "blocks")
