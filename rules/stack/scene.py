"""What `equilibrium` is told: the bodies, what is around them, and what pulls on them."""

import copy
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.bodies.polygon import Point
from rules.bodies.setting import Container, Deck, SteadyForce, require_setting
from rules.stack.block import Block, Solid, friction_between, simplest, smallest_side
from rules.stack.contacts.boxes import MARGINAL, NOISE, Patches, tolerance_for
from rules.stack.gravity import LEVEL

MAX_FRICTION = 1000

# Degrees of the angle of friction. Wider contacts do not stop a slide, so a stack this near to
# sliding is marginal.
ABOUT_TO_SLIDE = 0.02


# Share of the smallest side within which a margin is marginal, unless all are upright boxes. With
# their 1%, an arch would be marginal over 4% of its thickness.
_MARGINAL_FOR_BODIES = 0.002

# Share of the marginal band. A gap this small is a figure cut to six or seven digits.
_HAIR = 0.005

# Free blocks. Beyond this many, a program with friction takes a tenth of a second or more.
_LARGE = 64


class Conditions(NamedTuple):
    """The gravity and the friction under which a question is asked."""

    lean: Point = LEVEL  # Gravity's parts along x and y, over its part into the deck.
    down: float = 1.0  # That last part, in g.
    degrees: float = 0.0  # Added to every angle of friction.
    uniform: float | None = None  # A coefficient in place of every contact's own.

    def friction(self, own: float) -> float:
        own = own if self.uniform is None else self.uniform
        if not self.degrees:
            return own
        angle = math.atan(own) + math.radians(self.degrees)
        return math.tan(min(max(angle, 0.0), math.atan(MAX_FRICTION)))


@dataclass(eq=False)
class Scene:
    blocks: Sequence[Solid]
    given_tolerance: float | None = None
    friction: float = 0.5
    forces: Sequence[SteadyForce] = ()
    deck: Deck | None = None
    container: Container | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.friction <= MAX_FRICTION:
            raise ValueError(f"The friction must be from 0 to {MAX_FRICTION}, not {self.friction}.")
        for force in self.forces:
            if not (
                0 <= force.on < len(self.blocks) and math.isfinite(sum(force.force) + sum(force.at))
            ):
                raise ValueError(f"A force must be finite, and on a block of the stack: {force}.")
        require_setting(self.deck, self.container)
        self.blocks = tuple(b if type(b) is Block else simplest(b) for b in self.blocks)
        boxes = [block for block in self.blocks if isinstance(block, Block)]
        upright = len(boxes) == len(self.blocks)
        side = smallest_side(self.blocks)
        self.noise = NOISE * side
        self.band = (MARGINAL if upright else _MARGINAL_FOR_BODIES) * side
        self.hair = _HAIR * self.band
        self.tolerance = tolerance_for(self.blocks, self.given_tolerance, side)
        # The level patches, for upright boxes that bear nothing but weight.
        self.patches = None
        if upright and not self.forces:
            self.patches = Patches(boxes, self.tolerance - self.noise, self.deck)

    @cached_property
    def fixed(self) -> frozenset[int]:
        """The blocks that are fixed, or in a group with one that is."""
        held = {block.group for block in self.blocks if block.fixed and block.group}
        return frozenset(i for i, b in enumerate(self.blocks) if b.fixed or b.group in held)

    @property
    def solids(self) -> list[Solid]:
        """The blocks, with all of those marked as fixed that cannot move."""
        held = self.fixed
        return [
            replace(b, fixed=True) if i in held and not b.fixed else b
            for i, b in enumerate(self.blocks)
        ]

    @property
    def large(self) -> bool:
        return len(self.blocks) - len(self.fixed) > _LARGE

    def only(self, free: Collection[int]) -> "Scene":
        """Return the scene with all other blocks fixed, which can only help these to stand."""
        other = copy.copy(self)
        tied = {self.blocks[i].group for i in free} - {""}
        held = (i for i, b in enumerate(self.blocks) if i not in free and b.group not in tied)
        other.fixed = self.fixed.union(held)
        return other

    @cached_property
    def frictions(self) -> tuple[float, float]:
        """The least and the most that any contact can have."""
        named = {self.friction if b.friction is None else b.friction for b in self.blocks}
        return min(named, default=self.friction), max(named, default=self.friction)

    @property
    def rigid(self) -> bool:
        """Whether nothing in it can move."""
        return len(self.fixed) == len(self.blocks)

    def friction_at(self, first: int, second: int) -> float:
        a, b = (self.blocks[i] if i >= 0 else None for i in (first, second))
        return friction_between(a, b, self.friction)

    def rounded(self, distance: float) -> float:
        """Return how far something moves, to the digits that a path resolves."""
        return float(f"{distance:.3g}") if distance > self.band / 50 else 0.0

    def span(self) -> float:
        """Return a length that no distance in the scene exceeds."""
        bounds = list(zip(*(block.bounds for block in self.blocks), strict=True))
        return sum(max(bounds[k + 1]) - min(bounds[k]) for k in (0, 2, 4))
