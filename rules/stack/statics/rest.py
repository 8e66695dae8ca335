"""Is a pile at rest, with the gaps up to some reach closed? The cheapest proof decides."""

import math
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from rules.stack.block import median_side
from rules.stack.contacts.boxes import Patches
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.balance import Balance
from rules.stack.statics.overhang import Overhangs
from rules.stack.tolerances import FEW

if TYPE_CHECKING:
    from rules.stack.solver.mechanics import Mechanics
    from rules.stack.statics.friction import Friction


class Statics:
    """`closed` is the same pile with a longer reach, whose geometry this one shares."""

    def __init__(self, scene: Scene, reach: float, closed: "Statics | None" = None) -> None:
        self.scene, self.reach, self._closed = scene, reach, closed
        self.patches = scene.patches
        if scene.patches and scene.patches.widest_gap > reach:
            self.patches = scene.patches.within(reach)
        self._levels: dict[Conditions, Balance | None] = {}
        self._balances: dict[Conditions, Balance] = {}
        self._parts: dict[frozenset[int], Statics] = {}
        self.compile = False  # Set once the pile has needed the compiler anyway.

    def holds(self, conditions: Conditions) -> bool:
        return self.balance(conditions).holds

    def balance(self, conditions: Conditions) -> Balance:
        if conditions not in self._balances:
            level = self.level(conditions)
            self._balances[conditions] = (
                level if level and level.holds else self.helped(conditions, level)
            )
        return self._balances[conditions]

    def helped(self, conditions: Conditions, suspects: Balance | None) -> Balance:
        """Count friction and sides. `suspects` has what may give way without them."""
        found = self.locally(conditions, suspects)
        return self.friction.balance(conditions, self.compile) if found.holds else found

    def locally(self, conditions: Conditions, suspects: Balance | None) -> Balance:
        """Look for a part that gives way whatever the rest does. If none does, the whole may."""
        if self.overhangs and not (found := self.overhangs.falling(conditions, suspects)).holds:
            return found
        part = suspects and self.around(suspects.gives_way)
        return part.friction.balance(conditions, self.compile) if part else Balance({})

    def level(self, conditions: Conditions) -> Balance | None:
        """Look for forces straight against gravity. None if the contacts cannot give such."""
        if self._closed and self._closed.patches is self.patches:
            return self._closed.level(conditions)
        if conditions not in self._levels:
            patches = self.sheared(conditions)
            self._levels[conditions] = self._level(patches, conditions) if patches else None
        return self._levels[conditions]

    def _level(self, patches: Patches, conditions: Conditions) -> Balance:
        """In a small pile, a group that tips is quicker to find than a program is to solve."""
        if len(patches.top_down) <= load_path.SMALL:
            passed_down = load_path.balance(patches, conditions.inset, None)
            if passed_down.holds or passed_down.beyond is not None:
                return passed_down
            if self.overhangs and not (found := self.overhangs.falling(conditions)).holds:
                return found
        return load_path.balance(patches, conditions.inset)

    def sheared(self, conditions: Conditions) -> Patches | None:
        """Return the level patches as gravity sees them, if forces straight against it may act."""
        if not self.patches or not any(conditions.lean):
            return self.patches
        if math.hypot(*conditions.lean) > conditions.friction(self.scene.frictions[0]):
            return None
        return self.patches.sheared(conditions.lean)

    def first_to_go(self, conditions: Conditions) -> Collection[int]:
        """Return the blocks that forces straight against gravity cannot hold, if such can act."""
        patches = self.sheared(conditions)
        return load_path.mechanism(patches, conditions.inset) if patches else ()

    def around(self, blocks: Collection[int]) -> "Statics | None":
        """Fix all but some blocks, their load and maybe their supports. None if it saves little."""
        patches = self.patches
        if not (patches and blocks) or len(patches.top_down) <= FEW:
            return None
        under = {patches.patches[k].lower for i in blocks for k in patches.under[i]}
        for supports in (filter(patches.is_free, under), ()):
            free = frozenset(patches.with_load(*blocks, *supports))
            if 2 * len(free) < len(patches.top_down):
                if free not in self._parts:
                    self._parts[free] = Statics(self.scene.only(free), self.reach)
                return self._parts[free]
        return None

    @cached_property
    def exact(self) -> bool:
        """Whether faces meet exactly, with no gap under a body that settling could close."""
        scene, tolerances = self.scene, self.scene.tolerances
        if not scene.patches:
            return self.friction.flush
        reach = min(tolerances.settle_limit, 0.9 * median_side(scene.blocks))
        near = Patches(scene.patches.blocks, max(reach, tolerances.touch), scene.deck)
        return near.widest_gap <= tolerances.slop

    @cached_property
    def overhangs(self) -> Overhangs | None:
        return Overhangs(self.scene, self.patches, self.reach) if self.patches else None

    @cached_property
    def mechanics(self) -> "Mechanics":
        from rules.stack.solver.mechanics import Mechanics  # NumPy is slow to import.

        return self._closed.mechanics if self._closed else Mechanics(self.scene)

    @cached_property
    def friction(self) -> "Friction":
        from rules.stack.statics.friction import Friction  # NumPy is slow to import.

        if self._closed:
            return self._closed.friction.within(self.reach)
        return Friction(self.mechanics, self.mechanics.finder.contacts(self.reach))
