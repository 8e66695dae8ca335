"""The keys that stack and Jenga cases share."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, ClassVar, Self, TypeVar

from pydantic import Field

from physics_lab.core.answer import Json
from physics_lab.core.case import Case, Integer, Model, Number, Positive
from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.expect import StackExpect
from physics_lab.kinds.boxes.fields import Acceleration, Degrees, Friction, NotNegative, Share
from rules.bodies.setting import Container, Deck, SteadyForce
from rules.stack.block import (
    Solid,
    default_settle_limit,
    default_tolerance,
    heights,
    longest_side,
    smallest_side,
)
from rules.stack.gravity import LEVEL, lean_of

if TYPE_CHECKING:
    from rules.stack.snapping import Snapping

# The deck's acceleration, in g, by the way in which it throws the load of a lorry going to +x.
ROAD = {"forward": (-0.8, 0.0), "back": (0.5, 0.0), "left": (0.0, -0.5), "right": (0.0, 0.5)}

MAX_TILT = 89  # Degrees.
MAX_SAMPLES = 1_000_000
MAX_SIMULATIONS = 10_000

MAX_LEANING_BLOCKS = 2000  # Under `tilt` or `acceleration`.
MAX_REPEATED_BLOCKS = 500  # In a stack that is judged many times: at each step, or each angle.
MAX_STUDIED_BLOCKS = 200  # Whose critical angle `compare` finds unasked.

# Beyond these, rounding error in doubles would reach the marginal band.
MAX_SPREAD = 1e7  # The farthest coordinate or longest side, in smallest sides.
MAX_MASS_RATIO = 1e9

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
    """The same seed gives the same builds."""


class BoxCase(Case):
    """A case that comes down to a stack of boxes."""

    friction: Friction = 0.5
    """The coefficient between two surfaces, unless a block has its own."""
    tolerance: Annotated[Number, Field(ge=0)] | None = None
    """The gap or overlap within which faces touch. The default scales with the blocks."""
    settle_limit: Positive | None = None
    """How far a point may move before that is a fall. The default scales with the pile."""
    tilt: Annotated[Degrees, Field(ge=-MAX_TILT, le=MAX_TILT)] = 0.0
    """Degrees by which gravity is turned about the y axis, so that things slide toward +x."""
    acceleration: Acceleration = LEVEL
    """Of the deck, in g. The load is thrown against it: [-0.5, 0] brakes a lorry going to +x.
    `road` asks about 0.8 g forward (toward +x), and 0.5 g back, left and right."""
    noise: NoiseSpec | None = None
    """Errors in position, yaw and mass, from which a probability of collapse is found."""
    build: bool = False
    """Check the stack after each block, in the order listed."""
    max_load: NotNegative | None = None
    """The mass that any free block may carry."""
    expect: StackExpect | None = None

    loads_named: ClassVar[int] = 8  # By `compare`, in one sentence. The page and JSON have all.

    if TYPE_CHECKING:  # Keys of a stack case. A Jenga tower has none of them.
        pose_error: float | None = None
        deck: Deck | None = None
        container: Container | None = None

    def directions(self) -> dict[str, Self]:
        """Return a case for each way in which the road throws the load. None off the road."""
        road = ROAD.items() if self.acceleration == "road" else ()
        return {name: self.model_copy(update={"acceleration": each}) for name, each in road}

    def each_way(self) -> list[Self]:
        """Return a case for each gravity that it is judged under."""
        return list(self.directions().values()) or [self]

    @property
    def braking(self) -> tuple[float, float]:
        """The deck's acceleration. On the road it is the strongest of the four."""
        return ROAD["forward"] if self.acceleration == "road" else self.acceleration

    @property
    def lean(self) -> tuple[float, float]:
        return lean_of(self.tilt, self.braking)

    @property
    def leans(self) -> bool:
        return self.acceleration == "road" or self.lean != LEVEL

    @abstractmethod
    def to_blocks(self) -> list[Solid]:
        """Return the blocks that the rules judge."""

    @cached_property
    def snapping(self) -> "Snapping | None":
        """How far those blocks were moved from where they are written, if at all."""
        return None

    def as_judged(self, index: int, written: Json) -> Json:
        """Return a block's keys with the pose and the mass that are judged."""
        return written

    def steady_forces(self) -> tuple[SteadyForce, ...]:
        return ()

    def forces_on(self, present: Sequence[int]) -> list[SteadyForce]:
        """Return the steady forces on the blocks that are there, numbered among those."""
        acting = (force for force in self.steady_forces() if force.on in present)
        return [replace(force, on=present.index(force.on)) for force in acting]

    def engine_blocks(self) -> list[Solid]:
        """Return the same blocks as the engine is given them."""
        return self.to_blocks()

    def steps(self, count: int) -> list[Sequence[int]]:
        """Return the sets of its `count` blocks that must each stand, in order."""
        if (path := self.pull_path()) is not None:
            return [range(count), [i for i in range(count) if i != path[0]]]
        if not self.build or not count:
            return [range(count)]
        steps: list[Sequence[int]] = []
        placed: list[int] = []
        for part in self.build_order(count):
            placed = sorted([*placed, *part])
            steps.append(range(len(placed)) if placed[-1] < len(placed) else placed)
        return steps

    def build_order(self, count: int) -> list[tuple[int, ...]]:
        """Return what a build places at each step. A group comes whole, with its first piece."""
        return [(i,) for i in range(count)]

    def placed_by(self, step: int) -> list[tuple[int, ...]]:
        """Return what a build has placed, in order, by a step. Its number counts the blocks."""
        order = self.build_order(len(self.to_blocks()))
        return order[: bisect_right(list(accumulate(map(len, order))), step)]

    def step_tolerance(self) -> float | None:
        """Return the tolerance, whose default must not change from one step to the next."""
        return self.touch(self.to_blocks()) if self.build else self.tolerance

    def touch(self, blocks: Sequence[Solid]) -> float:
        return default_tolerance(blocks) if self.tolerance is None else self.tolerance

    def limit_of_settling(self, blocks: Sequence[Solid]) -> float:
        return self.settle_limit or default_settle_limit(blocks)

    def pull_path(self) -> PullPath | None:
        return None

    def load_limits(self) -> dict[int, float]:
        """Return `max_load` for each block that has one."""
        if self.max_load is None:
            return {}
        return {i: self.max_load for i, block in enumerate(self.to_blocks()) if not block.fixed}

    def block_name(self, index: int) -> str:
        return f"block {index}"

    def own_name(self, index: int) -> str:
        """Return the user's name for a block, or else the lab's."""
        return self.block_name(index)

    def height_name(self, height: float) -> str:
        return f"z = {number(height, 4)}"

    def _check_conditions(self, count: int, longest: float = math.inf) -> None:
        """Check the keys that say what is done to `count` blocks."""
        asked = self.expect.model_fields_set if self.expect else set()
        for given, most, *path in (
            (self.build, MAX_REPEATED_BLOCKS, "build"),
            (self.tilt, MAX_LEANING_BLOCKS, "tilt"),
            (self.leans, MAX_LEANING_BLOCKS, "acceleration"),
            ("critical_angle" in asked, MAX_REPEATED_BLOCKS, "expect", "critical_angle"),
        ):
            if given and count > most:
                cause = f"{count:,} blocks are over the limit of {most:,} for this key."
                raise FieldError(f"{cause} Split the stack, or leave the key out.", *path)
        if self.noise is not None and self.noise.position > longest:
            raise longer_than_a_block(self.noise.position, longest, "noise", "position")
        for field, key, needed in (
            ("failing_step", "build: true", self.build),
            ("collapse_probability", "noise", self.noise),
            ("pull_force", "pull", getattr(self, "pull", None) is not None),
        ):
            if field in asked and not needed:
                raise FieldError(f"only a case with '{key}' has this. Add it.", "expect", field)

    def _check_numbers(self, blocks: Sequence[Solid], key: str) -> None:
        side = smallest_side(blocks)
        thinnest = min(heights(blocks))
        if self.tolerance is not None and self.tolerance >= thinnest / 2:
            cause = f"is half the thinnest block ({number(thinnest)}) or more."
            remedy = "Make it smaller, or leave it out."
            raise FieldError(f"{number(self.tolerance)} {cause} {remedy}", "tolerance")
        farthest = max(longest_side(blocks), *(abs(x) for block in blocks for x in block.centre))
        if farthest > MAX_SPREAD * side:
            limit = f"{MAX_SPREAD:,.0f} times the smallest side ({number(side)})"
            remedy = "Check the units, or move it to the origin."
            raise FieldError(f"{number(farthest)} is over the limit of {limit}. {remedy}", key)
        masses = [block.mass for block in blocks if not block.fixed] or [1.0]
        if max(masses) > MAX_MASS_RATIO * min(masses):
            span = f"masses from {number(min(masses))} to {number(max(masses))}"
            cause = f"{span} are over the limit of {MAX_MASS_RATIO:,.0f} to 1."
            raise FieldError(f"{cause} Give every block a mass.", key)


B = TypeVar("B", bound=BoxCase)


def longer_than_a_block(length: float, longest: float, *path: str) -> FieldError:
    cause = f"{number(length)} is more than the longest block ({number(longest)})."
    return FieldError(f"{cause} Give it in the blocks' own unit.", *path)
