"""Is a scene at rest, with the gaps up to some tolerance closed? The cheapest proof decides."""

import math
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.stack.contacts.boxes import Patches
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.overhang import Overhangs
from rules.stack.statics.program import Push
from rules.stack.verdict import Force

if TYPE_CHECKING:
    from rules.stack.friction import FrictionProgram

_FEW = 16  # Free blocks, up to which a part of the scene is no quicker to solve than the whole.


class Attempt(NamedTuple):
    holds: bool
    clamped: bool = False  # It would hold if squeezed, but the load was not seen to squeeze it.
    pushes: dict[int, Push] | None = None  # By level patch, if forces against gravity hold it.
    forces: tuple[Force, ...] = ()  # Otherwise.
    weak: Scene | None = None  # The scene with all fixed but the part that needs friction.


class Statics:
    def __init__(self, scene: Scene, tolerance: float) -> None:
        self.scene, self.tolerance = scene, tolerance
        self.patches = scene.patches
        if scene.patches and tolerance < scene.tolerance:
            self.patches = scene.patches.within(tolerance)
        self._attempts: dict[tuple[Conditions, float], Attempt] = {}

    @cached_property
    def program(self) -> "FrictionProgram":
        from rules.stack.friction import FrictionProgram  # NumPy and SciPy are slow to import.

        return FrictionProgram(self.scene, self.tolerance)

    @cached_property
    def overhangs(self) -> Overhangs | None:
        return Overhangs(self.scene, self.patches, self.tolerance) if self.patches else None

    def attempt(self, conditions: Conditions, inset: float) -> Attempt:
        """Look for forces that hold it, once every contact's edges have moved in by `inset`."""
        if (conditions, inset) not in self._attempts:
            self._attempts[conditions, inset] = self._attempt(conditions, inset)
        return self._attempts[conditions, inset]

    def sheared(self, conditions: Conditions) -> Patches | None:
        """Return the level patches as gravity sees them, if forces straight against it may act."""
        if not self.patches or not any(conditions.lean):
            return self.patches
        if math.hypot(*conditions.lean) > conditions.friction(self.scene.frictions[0]):
            return None
        return self.patches.sheared(conditions.lean)

    def _attempt(self, conditions: Conditions, inset: float) -> Attempt:
        contacts, suspects = self.sheared(conditions), []
        if contacts:
            # A large stack mostly needs only local repairs, which cost less than its groups do.
            repair = self.scene.large and not load_path.tips_whole(contacts)
            found = load_path.balance(contacts, inset, load_path.SMALL if repair else None)
            if found.holds:
                return Attempt(True, pushes=found.pushes)
            suspects.append(min(found.gives_way, key=lambda i: contacts.boxes[i][4]))
        if self.scene.rigid:
            return Attempt(True)
        if (overhangs := self.overhangs) and (
            overhangs.slides_off(conditions)
            or any(overhangs.tipping(conditions.lean, inset, suspects))
        ):
            return Attempt(False)
        if not contacts:
            return self._solve(conditions, inset)
        if not repair and (found := load_path.balance(contacts, inset)).holds:
            return Attempt(True, pushes=found.pushes)
        weak = self._around(found.gives_way) if len(contacts.top_down) > _FEW else None
        if weak:
            local = Statics(weak, self.tolerance)._solve(conditions, inset)
            if not local.holds and not local.clamped:
                return Attempt(False, weak=weak)
        return self._solve(conditions, inset)._replace(weak=weak)

    def _around(self, blocks: Collection[int]) -> Scene | None:
        """Return the scene in which only some blocks, their supports and their load can move."""
        contacts = self.patches
        assert contacts
        under = {contacts.patches[k].lower for i in blocks for k in contacts.under[i]}
        free = contacts.with_load(*blocks, *filter(contacts.is_free, under))
        return self.scene.only(free) if 2 * len(free) < len(contacts.top_down) else None

    def _solve(self, conditions: Conditions, inset: float) -> Attempt:
        forces, clamped = self.program.balance(conditions, inset)
        return Attempt(forces is not None, clamped, forces=forces or ())
