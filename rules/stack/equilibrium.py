"""The exact rule: does a stack stand, settle or fall?"""

import math
from collections.abc import Sequence
from functools import cached_property

from rules.bodies.setting import Container, Deck, SteadyForce
from rules.stack import reserves
from rules.stack.attempts import Attempt, Statics
from rules.stack.block import Solid
from rules.stack.cheap.vertical import HasMargin, carried, patch_forces, patch_loads
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.outcome import Outcome
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions, Scene
from rules.stack.settling import Settling
from rules.stack.statics import load_path
from rules.stack.verdict import MAY_STAND, Fate, Force, Movement, Stands

_ROUNDING = 1e-7  # Share of the lightest block's mass, under which a load is the solver's error.


class Equilibrium(HasMargin):
    """The answer of `equilibrium`. All but `stands` is computed when it is first read."""

    def __init__(self, scene: Scene, conditions: Conditions, settle_limit: float | None) -> None:
        self._scene, self._conditions, self._settle_limit = scene, conditions, settle_limit
        self._closed = self._statics = Statics(scene, scene.tolerance)
        self._band = scene.band - scene.noise
        found = self._attempt(self._band)
        self._balanced: Stands = found.holds
        if not found.holds:
            found = self._attempt(-self._band)
            self._balanced = (found.holds or found.clamped) and MAY_STAND
        self.stands = self._balanced
        self._found = found
        flush = scene.patches and scene.patches.widest_gap <= scene.noise
        if self.stands is not False and not (flush and found.pushes is not None):
            self._heed_the_real_gaps()

    def _heed_the_real_gaps(self) -> None:
        """Take back a verdict that rests on closing a gap, or on a squeeze that nothing makes."""
        moved = self.settles_by
        if moved is None or (moved and (moved > self._closing() or self._outcome.lands())):
            self.stands = False
            self._statics = Statics(self._scene, self._scene.hair)
        elif self.falls == "marginal":
            self.stands = MAY_STAND

    def _closing(self) -> float:
        """Return how far points may move, and the stack still be said to stay as it is written.

        Closing the gaps within the tolerance is no change. A beam that rocks about its middle to do
        so moves its end twice as far, and gaps above one another add up.
        """
        scene = self._scene
        layers = len({round(block.bottom / scene.band / 50) for block in scene.blocks})
        return max(2, layers) * scene.tolerance + scene.band / 10

    @property
    def falls(self) -> Stands:
        """Whether, with the real gaps, some point moves farther than the settle limit."""
        return self._outcome.falls

    @property
    def settles_by(self) -> float | None:
        """The farthest that any point moves on the way to rest. None if it falls."""
        return self._outcome.distance

    @property
    def fate(self) -> Fate:
        if self.falls is not False:
            return "falls" if self.falls is True else "marginal"
        if self.stands is False or (self.settles_by or 0) > self._scene.tolerance:
            return "settles"
        return "stands" if self.stands is True else "marginal"

    @property
    def doubt(self) -> str | None:
        """Why `stands` or `falls` is marginal, if either is."""
        if self._outcome.doubt or self.stands != "marginal":
            return self._outcome.doubt
        if self._attempt(-self._band).clamped:
            return "only a squeeze is known to hold it, and its load may not make one"
        return "it has almost nothing to spare, but would not move far"

    @cached_property
    def movements(self) -> tuple[Movement, ...]:
        """What starts to move, and how. Blocks that only ride on those are left out."""
        return () if self.fate == "stands" else tuple(self._outcome.movements())

    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        inset = distance - math.copysign(self._scene.noise, distance)
        return self._attempt(inset, degrees or ABOUT_TO_SLIDE).holds

    @property
    def slides(self) -> bool:
        """Whether it gives way for want of friction, so that no wider contacts would hold it."""
        if self.stands is not False or self.margin is not None:
            return False
        ways = {movement.how for movement in self.movements}
        return "slides" in ways and "unsupported" not in ways

    @cached_property
    def margin(self) -> float | None:
        """How far the edges of every contact can move inward, or must move outward if negative.

        None if no wider contacts would hold it, or if no block is free.
        """
        return reserves.margin(self._statics, self._conditions, self._attempt)

    @cached_property
    def friction_needed(self) -> float | None:
        """The least coefficient, at every contact, with which it stands. None if none would do."""
        return reserves.friction_needed(self._statics, self._conditions)

    @cached_property
    def forces(self) -> tuple[Force, ...]:
        """One valid set of forces, a resultant for each loaded contact. Empty unless it stands."""
        if not (found := self._holding):
            return ()
        if found.pushes is None or not self._statics.patches:
            return found.forces
        return patch_forces(self._statics.patches, found.pushes, self._conditions.lean)

    @cached_property
    def loads(self) -> tuple[float, ...] | None:
        """The mass that rests on each block. None if it falls.

        Several supports share a load as springs would, or failing that, as `forces` has it.
        """
        scene, found = self._scene, self._holding
        if not found:
            return None if self.falls is not False else self._outcome.loads()
        shared: Sequence[float] | None
        if found.pushes is not None and scene.patches:
            shared = patch_loads(scene.patches, self._conditions.lean)
        else:
            shared = self._statics.program.loads(self._conditions)
        loads = list(shared or carried(self.forces, len(scene.blocks)))
        least = _ROUNDING * min((block.mass for block in scene.blocks), default=0.0)
        loads = [load if load > least else 0.0 for load in loads]
        for force in scene.forces:
            loads[force.on] += max(-force.force[2], 0.0)
        return tuple(loads)

    @cached_property
    def gives_way(self) -> tuple[int, ...]:
        """The indices of blocks that move, or would first if it is marginal."""
        if self.stands is True:
            return ()
        moving = self._outcome.moving()
        if not moving and (contacts := self._statics.sheared(self._conditions)):
            moving = load_path.mechanism(contacts, self._band)
        return tuple(sorted(moving))

    @cached_property
    def _outcome(self) -> Outcome:
        settling = Settling(self._closed, self._conditions, self._settle_limit)
        return settling.outcome(self._balanced, self._found)

    @cached_property
    def _holding(self) -> Attempt | None:
        attempts = (self._attempt(inset) for inset in (self._band, 0.0, -self._band))
        return None if self.stands is False else next((a for a in attempts if a.holds), None)

    def _attempt(self, inset: float, degrees: float = ABOUT_TO_SLIDE) -> Attempt:
        """Narrower contacts go with less friction, and wider ones with more."""
        conditions = self._conditions._replace(degrees=-degrees if inset > 0 else degrees)
        return self._statics.attempt(conditions, inset)

    def __getstate__(self) -> dict[str, object]:
        """The outcome holds functions, which cannot be pickled. It is found again when needed."""
        return {key: value for key, value in vars(self).items() if key != "_outcome"}

    def __repr__(self) -> str:
        return f"Equilibrium(stands={self.stands!r})"


def equilibrium(
    blocks: Sequence[Solid],
    tolerance: float | None = None,
    *,
    tilt: float = 0.0,
    acceleration: Sequence[float] = LEVEL,
    friction: float = 0.5,
    settle_limit: float | None = None,
    forces: Sequence[SteadyForce] = (),
    deck: Deck | None = None,
    container: Container | None = None,
) -> Equilibrium:
    """Say whether a stack stands as it is written, and if not, whether it settles or falls.

    Contacts push, and rub within their `friction`, but hold no force that the load does not put
    there. The deck may have a `tilt` (degrees, +x downhill) or an `acceleration` (in g). Faces
    touch within `tolerance`, and a stack falls if a point moves farther than `settle_limit`. By
    default both scale with the blocks.
    """
    if settle_limit is not None and not 0 <= settle_limit < math.inf:
        raise ValueError(f"The settle limit must be finite and 0 or more, not {settle_limit}.")
    conditions = Conditions(lean_of(tilt, acceleration), math.cos(math.radians(tilt)))
    scene = Scene(blocks, tolerance, friction, forces, deck, container)
    return Equilibrium(scene, conditions, settle_limit)
