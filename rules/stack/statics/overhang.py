"""Prove that upright boxes fall, without a solver.

Take a group that, with all that it carries, is near the rest only from below and at one height.
If its weight acts outside those supports, it tips whatever the friction.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from rules.bodies import polygon
from rules.bodies.setting import GROUND, container_walls
from rules.bodies.vectors import Vector
from rules.stack.block import centre_of_mass, rigid_parts
from rules.stack.contacts.boxes import Patch, Patches
from rules.stack.contacts.broad import overlapping_pairs
from rules.stack.scene import Conditions, Scene
from rules.stack.statics.balance import Balance


class Group(NamedTuple):
    members: frozenset[int]
    supports: list[Patch]
    height: float  # Of its lowest face.
    centre: Vector
    fenced: bool  # A block that it could slide onto is near its supports.


class Overhangs:
    """The groups of a stack, where blocks within `reach` of each other count as touching.

    `shorter` has the blocks whose own reach is less.
    """

    def __init__(
        self,
        scene: Scene,
        contacts: Patches,
        reach: float,
        shorter: Mapping[int, float] | None = None,
    ) -> None:
        self._scene, self._contacts, self._reach = scene, contacts, reach
        self._shorter, self._touch = shorter or {}, scene.tolerances.touch
        walls = container_walls(scene.container) if scene.container else ()
        self._boxes = [*contacts.boxes, *(wall.bounds for wall in walls)]
        self._fixed = scene.fixed.union(range(len(contacts.boxes), len(self._boxes)))
        self._groups: dict[tuple[int, float], Group | None] = {}

    def falling(self, conditions: Conditions, level: Balance | None = None) -> Balance:
        """Return some blocks that cannot be at rest, if any. `level` says where to look."""
        if self.slides_off(conditions):
            return Balance({}, set(self._contacts.top_down) - self._fixed)
        for group in self.tipping(conditions, level and level.gives_way):
            beyond = self._overhang(group, conditions, False)
            return Balance({}, group.members, beyond=beyond if beyond < math.inf else None)
        return Balance({})

    def tipping(
        self, conditions: Conditions, seeds: Iterable[int] | None = None, slivers: bool = False
    ) -> Iterator[Group]:
        """Yield the groups that tip once their supports are inset, and that some seeds start.

        With `slivers`, a support that is too narrow to be inset stays as it is.
        """
        seen: set[int] = set()
        top_down = self._contacts.top_down
        seeds = top_down if seeds is None else sorted(seeds, key=lambda i: (self._boxes[i][4], i))
        for block in (*seeds, *top_down[-1:]):  # A tall load mostly tips as a whole.
            group = self._group(block)
            if group and id(group) not in seen:
                seen.add(id(group))
                if self._overhang(group, conditions, slivers) > 0:
                    yield group

    def slides_off(self, conditions: Conditions) -> bool:
        """Tell whether gravity leans past every friction, with nothing fixed in the way."""
        steep = math.hypot(*conditions.lean) > conditions.friction(self._scene.frictions[1])
        return steep and not self.braced

    @cached_property
    def braced(self) -> bool:
        """Whether something fixed is near a free block, other than under it."""
        boxes, tolerance = self._boxes, self._touch
        free = [i for i in range(len(boxes)) if i not in self._fixed]
        return any(
            boxes[i][4] < -tolerance
            or any(
                j in self._fixed and boxes[j][5] > boxes[i][4] + self._scene.tolerances.slop
                for j in self._near[i]
            )
            for i in free
        )

    @cached_property
    def _near(self) -> list[list[int]]:
        near: list[list[int]] = [[] for _ in self._boxes]
        for i, j in overlapping_pairs(self._boxes, -self._reach):
            for own, other in ((i, j), (j, i)):
                if own not in self._shorter or self._apart(i, j) <= self._shorter[own]:
                    near[own].append(other)
        return near

    def _apart(self, i: int, j: int) -> float:
        a, b = self._boxes[i], self._boxes[j]
        return max(max(a[k] - b[k + 1], b[k] - a[k + 1]) for k in (0, 2, 4))

    @cached_property
    def _tied(self) -> dict[int, tuple[int, ...]]:
        return {i: part for part in rigid_parts(self._scene.blocks) if part[1:] for i in part}

    def _group(self, seed: int) -> Group | None:
        height = self._boxes[seed][4]
        if (seed, height) not in self._groups:
            members, found, waiting = {seed}, True, [seed]
            low = height + self._touch
            below = []
            while waiting:
                i = waiting.pop()
                if i in self._fixed or self._boxes[i][4] < height - self._touch:
                    found = False
                    break
                tied = self._tied.get(i, ())
                for j in (*self._near[i], *tied):
                    if self._boxes[j][5] <= low and j not in tied:
                        below.append((j, i))
                    elif j not in members:
                        members.add(j)
                        waiting.append(j)
            group = self._supported(members, below, height) if found else None
            self._groups.update(dict.fromkeys(((i, height) for i in members), group))
        return self._groups[seed, height]

    def _supported(
        self, members: set[int], below: list[tuple[int, int]], height: float
    ) -> Group | None:
        contacts = self._contacts
        below = [(lower, upper) for lower, upper in below if lower not in members]
        if height < -self._touch or any(j >= len(contacts.blocks) for j, _ in below):
            return None  # It hangs beside the deck, or lies on a wall.
        low = (i for i in members if self._boxes[i][4] <= self._shorter.get(i, self._reach))
        below += [(GROUND, i) for i in low]
        patches = [contacts.overlap(*pair) for pair in below]
        supports = [patch for patch in patches if patch]
        fenced = len({lower for lower, _ in below}) > len({patch.lower for patch in supports})
        centre = centre_of_mass([contacts.blocks[i] for i in members])
        return Group(frozenset(members), supports, height, centre, fenced)

    def _overhang(self, group: Group, conditions: Conditions, slivers: bool) -> float:
        """Return how far outside its supports a group's weight acts."""
        lean, inset = conditions.lean, conditions.inset
        if group.fenced and any(lean):
            return 0.0
        noise = self._contacts.noise
        shapes = (
            patch.inset(inset, noise) or (patch.corners if slivers else [])
            for patch in group.supports
        )
        corners = [at for shape in shapes for at in shape]
        x, y, z = group.centre
        x, y = x + lean[0] * (z - group.height), y + lean[1] * (z - group.height)
        return -polygon.depth(polygon.hull(corners, noise), x, y) if corners else math.inf
