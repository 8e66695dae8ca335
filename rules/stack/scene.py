"""What `equilibrium` is told: the bodies, what is around them, and what pulls on them."""

import copy
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.bodies.polygon import Point
from rules.bodies.setting import Container, Deck, SteadyForce, require_setting
from rules.stack.block import Block, Solid, simplest
from rules.stack.contacts.boxes import Patches
from rules.stack.gravity import LEVEL
from rules.stack.piles import Pile, piles
from rules.stack.tolerances import ABOUT_TO_SLIDE, Tolerances

MAX_FRICTION = 1000


class Conditions(NamedTuple):
    """The gravity, the friction and the size of the contacts with which a question is asked."""

    lean: Point = LEVEL  # Gravity's parts along x and y, over its part into the deck.
    down: float = 1.0  # That last part, in g.
    inset: float = 0.0  # How far the edges of every contact are moved inward.
    degrees: float = 0.0  # Added to every angle of friction.
    uniform: float | None = None  # A coefficient in place of every contact's own.

    def friction(self, own: float) -> float:
        own = own if self.uniform is None else self.uniform
        if not self.degrees:
            return own
        angle = math.atan(own) + math.radians(self.degrees)
        return math.tan(min(max(angle, 0.0), math.atan(MAX_FRICTION)))

    def biased(self, inset: float, degrees: float = ABOUT_TO_SLIDE) -> "Conditions":
        """Narrower contacts go with less friction, and wider ones with more."""
        return self._replace(inset=inset, degrees=-degrees if inset > 0 else degrees)

    def nudged(self, by: Point | None) -> "Conditions":
        return self._replace(lean=(self.lean[0] + by[0], self.lean[1] + by[1])) if by else self


@dataclass(eq=False)
class Scene:
    blocks: Sequence[Solid]
    tolerance: float | None = None  # As given. `tolerances` has the lengths that are used.
    friction: float = 0.5
    forces: Sequence[SteadyForce] = ()
    deck: Deck | None = None
    container: Container | None = None
    settle_limit: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.friction <= MAX_FRICTION:
            raise ValueError(f"The friction must be from 0 to {MAX_FRICTION}, not {self.friction}.")
        if (limit := self.settle_limit) is not None and not 0 <= limit < math.inf:
            raise ValueError(f"The settle limit must be finite and 0 or more, not {limit}.")
        for force in self.forces:
            if not (
                0 <= force.on < len(self.blocks) and math.isfinite(sum(force.force) + sum(force.at))
            ):
                raise ValueError(f"A force must be finite, and on a block of the stack: {force}.")
        require_setting(self.deck, self.container)
        self.blocks = tuple(b if type(b) is Block else simplest(b) for b in self.blocks)
        self.tolerances = Tolerances.of(self.blocks, self.tolerance, self.settle_limit)

    @cached_property
    def patches(self) -> Patches | None:
        """The level contacts within the tolerance, for upright boxes that bear only weight."""
        boxes = [block for block in self.blocks if isinstance(block, Block)]
        if len(boxes) < len(self.blocks) or self.forces:
            return None
        return Patches(boxes, self.tolerances.touch - self.tolerances.noise, self.deck)

    @cached_property
    def _piles(self) -> list[Pile]:
        return piles(self.blocks, self.tolerance, self.settle_limit)

    def split(self, present: Collection[int] | None = None) -> list[tuple[Sequence[int], "Scene"]]:
        """Return each pile's members that are present, and a scene with only those in it.

        A step of a build goes by the piles and the lengths of the finished stack.
        """
        if present is None and self.patches and self.patches.joins_all():
            return [] if self.rigid else [(range(len(self.blocks)), self)]
        scenes: list[tuple[Sequence[int], Scene]] = []
        for everyone, tolerance, limit in self._piles:
            members = [i for i in everyone if present is None or i in present]
            forces = [replace(f, on=members.index(f.on)) for f in self.forces if f.on in members]
            blocks = [self.blocks[i] for i in members]
            if len(members) == len(self.blocks):
                scenes.append((members, self))
            elif not all(block.fixed for block in blocks):
                keys = (tolerance, self.friction, forces, self.deck, self.container, limit)
                scenes.append((members, Scene(blocks, *keys)))
        return [(members, scene) for members, scene in scenes if not scene.rigid]

    @cached_property
    def fixed(self) -> frozenset[int]:
        """The blocks that are fixed, or in a group with one that is."""
        held = {block.group for block in self.blocks if block.fixed and block.group}
        return frozenset(i for i, b in enumerate(self.blocks) if b.fixed or b.group in held)

    @property
    def rigid(self) -> bool:
        """Whether nothing in it can move."""
        return len(self.fixed) == len(self.blocks)

    @property
    def solids(self) -> list[Solid]:
        """The blocks, with all of those marked as fixed that cannot move."""
        held = self.fixed
        return [
            replace(b, fixed=True) if i in held and not b.fixed else b
            for i, b in enumerate(self.blocks)
        ]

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

    def span(self) -> float:
        """Return a length that no distance in the scene exceeds."""
        bounds = list(zip(*(block.bounds for block in self.blocks), strict=True))
        return sum(max(bounds[k + 1]) - min(bounds[k]) for k in (0, 2, 4))


def weighed(blocks: Sequence[Solid]) -> Sequence[Solid]:
    """Return the blocks with the space that a group's pieces share weighed once."""
    if not any(block.group for block in blocks):
        return blocks
    from rules.stack.groups import weighed_once  # NumPy is slow to import.

    return weighed_once(blocks)
