"""The rule of vertical forces: can forces that only push straight up hold every block at once?"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from rules.stack.block import Solid
from rules.stack.contacts.boxes import Patches, upright
from rules.stack.gravity import LEVEL
from rules.stack.statics import load_path
from rules.stack.statics.balance import Balance
from rules.stack.statics.bracket import level_margin
from rules.stack.statics.loads import Loading, on_patches
from rules.stack.verdict import MAY_STAND, Force, Stands


class HasMargin(ABC):
    def within(self, distance: float) -> bool:
        """Tell whether |margin| is under `distance`. Far quicker than computing the margin."""
        return not self.clears(distance) and self.clears(-distance)

    @abstractmethod
    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        """Tell whether the margin reaches `distance`, which may be negative.

        Where friction counts, its angle is changed by `degrees` to the same effect.
        """


class Vertical(HasMargin):
    """The answer of `vertical`. The evidence is computed when it is first read."""

    def __init__(self, contacts: Patches) -> None:
        self._contacts = contacts
        self._found: dict[float, Balance] = {}
        self._band = band = contacts.band - contacts.noise
        self.stands: Stands = self._attempt(band).holds or (
            self._attempt(-band).holds and MAY_STAND
        )

    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        return self._attempt(distance - math.copysign(self._contacts.noise, distance)).holds

    @cached_property
    def margin(self) -> float | None:
        """How far the edges of every patch can move inward, or must move outward if negative.

        None if a block has nothing under it, or if no block is free.
        """
        return level_margin(self._contacts)

    @property
    def forces(self) -> tuple[Force, ...]:
        """A resultant for each loaded patch. Empty if it falls."""
        return self._loading.forces if self._loading else ()

    @property
    def loads(self) -> tuple[float, ...] | None:
        """The mass that rests on each block. None if the stack falls."""
        return self._loading and tuple(self._loading.loads)

    @cached_property
    def _loading(self) -> Loading | None:
        proofs = (self._attempt(inset) for inset in (self._band, 0.0, -self._band))
        return next(
            (on_patches(self._contacts, LEVEL, each) for each in proofs if each.holds), None
        )

    @cached_property
    def gives_way(self) -> tuple[int, ...]:
        """The indices of blocks that move as it falls, or would first if it is marginal."""
        if self.stands is True:
            return ()
        inset = -self._band if self.stands is False else self._band
        moving = load_path.mechanism(self._contacts, inset) or self._attempt(inset).gives_way
        return tuple(sorted(moving))

    def _attempt(self, inset: float) -> Balance:
        if inset not in self._found:
            self._found[inset] = load_path.balance(self._contacts, inset)
        return self._found[inset]

    def __repr__(self) -> str:
        return f"Vertical(stands={self.stands!r})"


def vertical(blocks: Sequence[Solid], tolerance: float | None = None) -> Vertical:
    """Say whether vertical contact forces exist that balance every block without pulling.

    Faces touch within `tolerance`, which by default scales with the blocks. The floor is level,
    and neither friction nor the sides of blocks hold anything.
    """
    return Vertical(Patches(upright(blocks, "vertical"), tolerance))
