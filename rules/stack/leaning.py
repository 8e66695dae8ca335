"""`equilibrium` on a slope, or on a deck that brakes or turns."""

import math
from collections.abc import Collection

from rules.stack.contacts import Contacts
from rules.stack.equilibrium import Equilibrium
from rules.stack.friction import FrictionProgram
from rules.stack.margin import find_margin
from rules.stack.polygon import Point
from rules.stack.program import Balance

# Degrees of the angle of friction. Wider patches do not stop a slide, so a stack this near to
# sliding is given a margin of 0, which makes it marginal.
_ABOUT_TO_SLIDE = 0.02


class LeaningEquilibrium(Equilibrium):
    def __init__(self, contacts: Contacts, lean: Point, friction: float) -> None:
        self._program = FrictionProgram(contacts)
        self._lean, self._friction = lean, friction
        super().__init__(contacts)

    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        if not degrees:
            return super().clears(distance)
        return self._with_less(distance, math.copysign(degrees, distance)).holds

    def _balance(self, inset: float) -> Balance:
        return self._with_less(inset, _ABOUT_TO_SLIDE if inset > 0 else -_ABOUT_TO_SLIDE)

    def _with_less(self, inset: float, degrees: float) -> Balance:
        angle = max(math.atan(self._friction) - math.radians(degrees), 0.0)
        return self._program.balance(self._lean, math.tan(angle), inset)

    def _mechanism(self, inset: float) -> Collection[int]:
        return ()  # The program is always for the whole stack, so its own answer is complete.

    def _find_margin(self) -> float | None:
        if self.slides:
            return None
        return find_margin(self._contacts, self._attempt, self._overshoot())

    @property
    def slides(self) -> bool:
        if self.stands is not False or not all(
            self._contacts.under[i] for i in self._contacts.top_down
        ):
            return False
        blocks = self._contacts.blocks
        span = max(math.dist(b.position, blocks[0].position) + math.hypot(*b.size) for b in blocks)
        return not self._holds(-2 * span - self._overshoot())

    def _overshoot(self) -> float:
        """Return how far aside gravity can carry a load on its way down."""
        return math.hypot(*self._lean) * max((b.top for b in self._contacts.blocks), default=0.0)
