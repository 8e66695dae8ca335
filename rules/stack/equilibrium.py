"""The exact rule: can forces that only push hold every block at once?"""

import math
from collections.abc import Collection, Sequence
from functools import cached_property

from rules.stack.block import Block
from rules.stack.contacts import GROUND, Contacts
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.load_path import balance, mechanism
from rules.stack.margin import find_margin
from rules.stack.program import Balance
from rules.stack.verdict import Force, Stands

MAX_FRICTION = 1000


class Equilibrium:
    """The answer of `equilibrium`. The evidence is computed when it is first read."""

    _lean = LEVEL

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._found: dict[float, Balance] = {}
        self._band = contacts.band - contacts.noise
        self.stands: Stands = self._holds(self._band) or (self._holds(-self._band) and "marginal")

    def within(self, distance: float) -> bool:
        """Tell whether |margin| is under `distance`. Far quicker than computing the margin."""
        return not self.clears(distance) and self.clears(-distance)

    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        """Tell whether the margin reaches `distance`, which may be negative.

        Where friction counts, its angle is changed by `degrees` to the same effect.
        """
        return self._holds(distance - math.copysign(self._contacts.noise, distance))

    @property
    def slides(self) -> bool:
        """Whether it falls for want of friction, so that no wider patches would hold it."""
        return False

    @cached_property
    def margin(self) -> float | None:
        """How far the edges of every patch can move inward, or must move outward if negative.

        None if a block has nothing under it, if the stack slides, or if no block is free.
        """
        return self._find_margin()

    @cached_property
    def forces(self) -> tuple[Force, ...]:
        """One valid set of forces, a resultant for each loaded patch. Empty if it falls."""
        blocks, patches = self._contacts.blocks, self._contacts.patches
        inset = next((d for d in (self._band, 0.0) if self._holds(d)), -self._band)
        forces = []
        for k, (force, x, y) in sorted(self._attempt(inset).pushes.items()):
            lower, upper = patches[k][:2]
            if force > 0:
                point = (x, y, blocks[upper].bottom)
                forces.append(Force(None if lower == GROUND else lower, upper, point, force))
        return tuple(forces)

    @cached_property
    def loads(self) -> tuple[float, ...] | None:
        """The mass that rests on each block. None if the stack falls.

        Several supports share a load as springs would, or failing that, as `forces` has it.
        """
        contacts = self._contacts
        if self.stands is False:
            return None
        if any(len(under) > 1 for under in contacts.under):
            from rules.stack.sharing import spring_loads

            if (shared := spring_loads(contacts, self._lean)) is not None:
                return tuple(shared)
        carried = [0.0] * len(contacts.blocks)
        for force in self.forces:
            if force.lower is not None:
                carried[force.lower] += force.magnitude
        return tuple(carried)

    @cached_property
    def gives_way(self) -> tuple[int, ...]:
        """The indices of blocks that move as it falls, or would first if it is marginal."""
        if self.stands is True:
            return ()
        inset = -self._band if self.stands is False else self._band
        return tuple(sorted(self._mechanism(inset) or self._attempt(inset).gives_way))

    def _holds(self, inset: float) -> bool:
        return self._attempt(inset).holds

    def _attempt(self, inset: float) -> Balance:
        if inset not in self._found:
            self._found[inset] = self._balance(inset)
        return self._found[inset]

    def _balance(self, inset: float) -> Balance:
        return balance(self._contacts, inset)

    def _mechanism(self, inset: float) -> Collection[int]:
        return mechanism(self._contacts, inset)

    def _find_margin(self) -> float | None:
        return find_margin(self._contacts, self._balance)

    def __repr__(self) -> str:
        return f"Equilibrium(stands={self.stands!r})"


def equilibrium(
    blocks: Sequence[Block],
    tolerance: float | None = None,
    *,
    tilt: float = 0.0,
    acceleration: Sequence[float] = LEVEL,
    friction: float = 0.5,
) -> Equilibrium:
    """Say whether vertical contact forces exist that balance every block without pulling.

    Faces touch within `tolerance`, which by default scales with the blocks. On a deck with a
    `tilt` (degrees, +x downhill) or an `acceleration` (in g), and only then, forces may slant as
    far as `friction` allows, and blocks may lean on their neighbours.
    """
    contacts = Contacts(blocks, tolerance)
    if (lean := lean_of(tilt, acceleration)) == LEVEL:
        return Equilibrium(contacts)
    if not 0 <= friction <= MAX_FRICTION:
        raise ValueError(f"The friction must be from 0 to {MAX_FRICTION}, not {friction}.")
    from rules.stack.leaning import LeaningEquilibrium  # It needs NumPy, which is slow to import.

    return LeaningEquilibrium(contacts, lean, friction)
