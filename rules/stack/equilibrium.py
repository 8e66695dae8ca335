"""The exact rule: can forces that only push hold every block at once?"""

from collections.abc import Sequence
from functools import cached_property

from rules.stack.block import Block
from rules.stack.contacts import GROUND, Contacts
from rules.stack.load_path import balance, mechanism
from rules.stack.margin import find_margin
from rules.stack.program import Balance
from rules.stack.verdict import Force, Stands


class Equilibrium:
    """The answer of `equilibrium`. The evidence is computed when it is first read."""

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._found: dict[float, Balance] = {}
        self._band = contacts.band - contacts.noise
        self.stands: Stands = self._holds(self._band) or (self._holds(-self._band) and "marginal")

    def within(self, distance: float) -> bool:
        """Tell whether |margin| is under `distance`. Far quicker than computing the margin."""
        distance -= self._contacts.noise
        return not self._holds(distance) and self._holds(-distance)

    @cached_property
    def margin(self) -> float | None:
        """How far the edges of every patch can move inward, or must move outward if negative.

        None if a block has nothing under it, or if no block is free.
        """
        return find_margin(self._contacts, lambda inset: balance(self._contacts, inset))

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
    def gives_way(self) -> tuple[int, ...]:
        """The indices of blocks that move as it falls, or would first if it is marginal."""
        if self.stands is True:
            return ()
        inset = -self._band if self.stands is False else self._band
        return tuple(sorted(mechanism(self._contacts, inset) or self._attempt(inset).gives_way))

    def _holds(self, inset: float) -> bool:
        return self._attempt(inset).holds

    def _attempt(self, inset: float) -> Balance:
        if inset not in self._found:
            self._found[inset] = balance(self._contacts, inset)
        return self._found[inset]

    def __repr__(self) -> str:
        return f"Equilibrium(stands={self.stands!r})"


def equilibrium(blocks: Sequence[Block], tolerance: float | None = None) -> Equilibrium:
    """Say whether vertical contact forces exist that balance every block without pulling.

    Faces touch within `tolerance`, which by default scales with the blocks.
    """
    return Equilibrium(Contacts(blocks, tolerance))
