"""The keys of a stack case, and those that it shares with a Jenga case."""

import contextlib
from abc import abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from physics_lab.errors import FieldError
from physics_lab.kinds.schema import Case, Integer, Model, Number, Positive, Text
from rules.stack.block import Block, default_tolerance, smallest_side
from rules.stack.contacts import GROUND, overlaps
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.proximity import bounding_box, meeting_pairs

MAX_BLOCKS = 10_000
MAX_NEIGHBOURS = 400_000  # Pairs of blocks whose bounding boxes touch.
MAX_FRICTION = 10  # PyBullet's own ceiling.
MAX_TILT = 89  # Degrees.
MAX_ACCELERATION = 50  # In g.
MAX_SAMPLES = 1_000_000
MAX_SIMULATIONS = 10_000

# The program with friction takes the stack whole, and a build is judged afresh at every step.
MAX_COSTLY_BLOCKS = 500
MAX_STUDIED_BLOCKS = 200  # Whose critical angle `compare` finds unasked.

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


def _two(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("expected two numbers in brackets, along x and y, such as [-0.5, 0].")
    return value


def _degrees(value: object) -> object:
    return value.strip().removesuffix("°") if isinstance(value, str) else value


def _share(value: object) -> object:
    if isinstance(value, str) and value.strip().endswith("%"):
        with contextlib.suppress(ValueError):
            return float(value.strip()[:-1]) / 100
    return value


Stands = Annotated[bool | Literal["marginal"], BeforeValidator(_stands)]
Point = Annotated[tuple[Number, Number, Number], BeforeValidator(_three)]
Size = Annotated[tuple[Positive, Positive, Positive], BeforeValidator(_three)]
NotNegative = Annotated[Number, Field(ge=0)]
Share = Annotated[
    Number, Field(ge=0, le=1), BeforeValidator(_share, json_schema_input_type=float | str)
]
Degrees = Annotated[Number, BeforeValidator(_degrees)]
InG = Annotated[Number, Field(ge=-MAX_ACCELERATION, le=MAX_ACCELERATION)]

# A block's index, the unit vector along which it is pulled, and how far until it is out.
PullPath = tuple[int, tuple[float, float], float]


class NoiseSpec(Model):
    """Errors in building, as standard deviations. Each free block has its own."""

    position: NotNegative = 0.0
    """Along x and along y, in the case's unit of length."""
    yaw: Annotated[Degrees, Field(ge=0, le=180)] = 0.0
    """Degrees."""
    mass: Share = 0.0
    """A share of the block's mass: 0.1 is 10%."""
    samples: Annotated[Integer, Field(ge=1, le=MAX_SAMPLES)] = 1000
    """How many builds the exact rule judges."""
    simulations: Annotated[Integer, Field(ge=0, le=MAX_SIMULATIONS)] = 20
    """How many of the same builds the engine tries."""
    seed: Integer = 0


class StackClaim(Model):
    stands: Stands = True
    margin: Number | None = None
    """In the case's unit of length, to a thousandth of a block width."""


class StackExpect(StackClaim):
    critical_angle: Degrees | None = None
    """The least tilt at which it gives way, to a tenth of a degree."""
    failing_step: Integer | None = None
    """Of a build, counted from 1."""
    collapse_probability: Share | None = None
    """It must lie in the interval that the samples give."""
    pull_force: Number | None = None
    """In weights of the block, to 1%."""
    loads: list[Number] | None = None
    """The mass on each block, to 1%."""
    overloaded: list[Integer] = Field(default_factory=list)
    """The indices of the blocks that are above their `max_load`."""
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
    tilt: Annotated[Degrees, Field(ge=-MAX_TILT, le=MAX_TILT)] = 0.0
    """Degrees by which gravity is turned about the y axis, so that things slide toward +x."""
    acceleration: Annotated[tuple[InG, InG], BeforeValidator(_two)] = LEVEL
    """Of the deck, in g. The load is thrown against it: [-0.5, 0] brakes a lorry going to +x."""
    noise: NoiseSpec | None = None
    """Errors in position, yaw and mass, from which a probability of collapse is found."""
    build: bool = False
    """Check the stack after each block, in the order listed."""
    max_load: NotNegative | None = None
    """The mass that any free block may carry."""
    expect: StackExpect | None = None

    loads_named: ClassVar[int] = 50  # How many of the greatest loads `compare` puts into words.

    @property
    def lean(self) -> tuple[float, float]:
        return lean_of(self.tilt, self.acceleration)

    @property
    def leans(self) -> bool:
        return self.lean != LEVEL

    @abstractmethod
    def to_blocks(self) -> list[Block]:
        """Return the blocks that the rules judge."""

    def engine_blocks(self) -> list[Block]:
        """Return the same blocks as the engine is given them."""
        return self.to_blocks()

    def stages(self, count: int) -> list[Sequence[int]]:
        """Return the sets of its `count` blocks that must each stand, in order."""
        if (path := self.pull_path()) is not None:
            return [range(count), [i for i in range(count) if i != path[0]]]
        return [range(n) for n in range(min(1, count) if self.build else count, count + 1)]

    def stage_tolerance(self) -> float | None:
        """Return the tolerance, whose default must not change from one step to the next."""
        return self.touch(self.to_blocks()) if self.build else self.tolerance

    def touch(self, blocks: Sequence[Block]) -> float:
        return default_tolerance(blocks) if self.tolerance is None else self.tolerance

    def pull_path(self) -> PullPath | None:
        return None

    def load_limits(self) -> dict[int, float]:
        """Return `max_load` for each block that has one."""
        if self.max_load is None:
            return {}
        return {i: self.max_load for i, block in enumerate(self.to_blocks()) if not block.fixed}

    def overloaded(self, loads: Sequence[float], precision: float = 1e-6) -> list[int]:
        """Return the blocks whose load is above their limit by more than a share of it."""
        limits = sorted(self.load_limits().items()) if loads else []
        least = 1e-6 * max(loads, default=0)
        return [i for i, limit in limits if loads[i] > limit * (1 + precision) + least]

    def block_name(self, index: int) -> str:
        return f"block {index}"

    def height_name(self, height: float) -> str:
        return f"z = {height:.4g}"

    def _check_conditions(self, count: int, longest: float) -> None:
        """Check the keys that say what is done to `count` blocks."""
        asked = self.expect.model_fields_set if self.expect else set()
        for given, *path in (
            (self.build, "build"),
            (self.tilt, "tilt"),
            (self.leans, "acceleration"),
            ("critical_angle" in asked, "expect", "critical_angle"),
        ):
            if given and count > MAX_COSTLY_BLOCKS:
                cause = f"{count:,} blocks are over the limit of {MAX_COSTLY_BLOCKS} for this key."
                raise FieldError(f"{cause} Split the stack, or leave the key out.", *path)
        if self.noise is not None and self.noise.position > longest:
            cause = f"{self.noise.position:g} is more than the longest block ({longest:g})."
            raise FieldError(f"{cause} Give it in the blocks' own unit.", "noise", "position")
        for field, key, needed in (
            ("failing_step", "build: true", self.build),
            ("collapse_probability", "noise", self.noise),
            ("pull_force", "pull", self.pull_path()),
        ):
            if field in asked and not needed:
                raise FieldError(f"only a case with '{key}' has this. Add it.", "expect", field)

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
    max_load: NotNegative | None = None
    """The mass that it may carry, in place of the case's `max_load`."""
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

    def load_limits(self) -> dict[int, float]:
        own = {i: spec.max_load for i, spec in enumerate(self.blocks) if spec.max_load is not None}
        return super().load_limits() | own


def block_data(block: Block) -> dict[str, Any]:
    """Return a block's keys in a scenario, without those that have their default."""
    plain = Block(block.size, block.position)
    data = {key: value for key, value in vars(block).items() if value != getattr(plain, key)}
    return {"size": block.size, "position": block.position} | data
