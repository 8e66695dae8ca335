"""What is known of one pile besides its verdict. Each part is computed when it is first read."""

import copy
import math
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rules.stack.contacts.boxes import Patches
from rules.stack.judging import Judging
from rules.stack.scene import Conditions
from rules.stack.statics import load_path, reserves, shortcuts
from rules.stack.statics.balance import Balance
from rules.stack.statics.bracket import Bracket, plainest
from rules.stack.statics.loads import Loading, on_patches
from rules.stack.statics.program import LARGE
from rules.stack.statics.rest import Statics
from rules.stack.tolerances import HOPEFUL, ROUGH
from rules.stack.verdict import Movement

if TYPE_CHECKING:
    from rules.stack.solver.step import Step

# Settle limits to which a fall is followed, to see whether it is only a longer shift. What slides
# may cross a void of any size, and what tips has soon turned over.
_SLIDES_ON, _GOES_ON = 8, 2

_SPARE = 1.02  # Times the friction needed, with which that figure is checked.


class Evidence(Judging):
    @property
    def statics(self) -> Statics:
        """Gaps within the tolerance count as closed, unless that would hide a movement."""
        hidden = self.verdict.stands is False and self.closed.holds(self.hopeful)
        return self.touching if hidden else self.closed

    @cached_property
    def margin(self) -> float | None:
        return reserves.margin(self.statics, self.conditions)

    @cached_property
    def friction_needed(self) -> float | None:
        """Closed gaps may lower it, but only if the pile then stands with its real ones."""
        level = self.touching.level(self.careful)
        if level and level.holds and not any(self.conditions.lean):
            return 0.0
        stands, inset = self.verdict.stands, -self.scene.tolerances.noise
        needed = reserves.friction_needed(self.statics, self.conditions, stands)
        if needed is None or self.statics is self.touching:
            return needed
        if self.touching.holds(self.conditions._replace(uniform=needed * _SPARE, inset=inset)):
            return needed

        def judged(smoothness: float) -> Balance:
            found = Judging(self.scene, self.conditions._replace(uniform=-smoothness)).verdict
            return Balance({}, () if found.best == "stands" else range(len(self.scene.blocks)))

        if judged(-needed * _SPARE).holds:
            return needed
        if stands is False:
            return reserves.friction_needed(self.touching, self.conditions, stands)
        bracket = Bracket(judged, -self.scene.frictions[1], -needed)
        bracket.close(0.001, 0.01)
        return plainest(-bracket.high, -bracket.low)

    @cached_property
    def loading(self) -> Loading | None:
        """The forces with which it rests. None if it may fall, and is not held as it is written."""
        verdict, touching, lean = self.verdict, self.touching, self.conditions.lean
        if self.landed:
            return on_patches(self.landed, lean, load_path.balance(self.landed.sheared(lean), 0.0))
        if self.path and self.path.rests and (verdict.settles_by or verdict.best != "stands"):
            return self._of(self.path.step)
        if verdict.best != "stands":
            return None
        for conditions in (self.careful, self.conditions, self.hopeful):
            if touching.patches and (level := touching.level(conditions)) and level.holds:
                return on_patches(touching.patches, lean, level)
        for conditions in (self.conditions, self.careful, self.hopeful):
            if step := touching.friction.weighed(conditions, touching.compile):
                return self._of(step)
        return self._of(self.path.step) if self.path and self.path.rests else None

    def _of(self, step: "Step") -> Loading:
        from rules.stack.statics.resultants import of_step  # NumPy is slow to import.

        return of_step(self.scene, step)

    @cached_property
    def motion(self) -> tuple[Collection[int], list[Movement]]:
        """All blocks that move, and the movements that they start with."""
        if self.verdict.fate == "stands":
            return (), []
        if self.path and self.path.moved:
            return self.path.moved, self.path.movements()
        conditions = self.hopeful if self.verdict.best == "falls" else self.careful
        if moving := self._toppling(conditions):
            assert self.touching.patches
            return moving, list(_lowest(self.touching.patches, moving))
        weak = self.touching.around(self.touching.first_to_go(conditions))
        statics = weak or self.touching
        return statics.friction.first_motion(conditions, self.touching.compile)

    def _toppling(self, conditions: Conditions) -> set[int]:
        """Return what moves, if it is plain that all of that tips, and so needs no solver."""
        if not (moving := set(self.touching.first_to_go(conditions))):
            return moving
        groups = shortcuts.toppling(self.closed, conditions, moving)
        proved = {i for group in groups for i in group.members}
        if len(self.scene.blocks) > LARGE:
            return moving & proved
        tied = any(block.group for block in self.scene.blocks)
        return moving if moving <= proved and not tied else set()

    @cached_property
    def shifts_by(self) -> float | None:
        """How far it moves, if it falls only by passing the settle limit, and then rests."""
        scene, path = self.scene, self.path
        if self.verdict.fate != "falls":
            return None
        slides = {movement.how for movement in self.motion[1]} == {"slides"}
        if path is None and slides and (scene.container or scene.fixed):
            path = self.follow(self.hopeful, HOPEFUL)
        if path is None or path.mechanics.scene is not scene:
            return None
        limit = scene.tolerances.settle_limit * (_SLIDES_ON if slides else _GOES_ON)
        onward = copy.copy(path).follow(limit)
        if onward.rests and onward.pace == ROUGH:
            onward = self.follow(self.hopeful, HOPEFUL).follow(limit)
        upright = onward.rests and onward.turned < math.radians(20)
        return scene.tolerances.rounded(onward.travel.max()) if upright else None


def _lowest(patches: Patches, moving: set[int]) -> Iterator[Movement]:
    """Name the blocks that move and rest on none that does."""
    under = {i: {patches.patches[k].lower for k in patches.under[i]} for i in sorted(moving)}
    if lowest := tuple(i for i in under if under[i] and moving.isdisjoint(under[i])):
        yield Movement(lowest, "tips")
    if loose := tuple(i for i in under if not under[i]):
        yield Movement(loose, "unsupported")
