"""Search for the largest inset of the patches at which a stack still stands."""

import math
from collections.abc import Callable

from rules.bodies import polygon
from rules.stack.contacts.boxes import Patches
from rules.stack.statics import load_path, program

_PRECISION = 1e-5  # Of the marginal band, so 1e-7 of the smallest side.


class Bracket:
    """Figures known to hold and to fail, closing in on where one gives way to the other.

    `attempt` says whether a figure holds, and if it knows, by how much it fails.
    """

    def __init__(
        self, attempt: Callable[[float], tuple[bool, float | None]], low: float, high: float
    ) -> None:
        self.attempt, self.low, self.high = attempt, low, high
        self.lacks: list[tuple[float, float]] = []

    def probe(self, inset: float) -> None:
        if self.low < inset < self.high:
            holds, lack = self.attempt(inset)
            if holds:
                self.low = inset
            else:
                self.high = inset
                if lack is not None:
                    self.lacks.append((inset, lack))

    def descend(self, reach: float) -> None:
        """Probe ever farther below zero. The low end may be far off, and the answer seldom is."""
        while -reach > self.low:
            self.probe(-reach)
            reach *= 8

    def close(self, step: float, share: float = 0.0) -> None:
        """Narrow it to about `step`, or to a `share` of the figure itself if that is more."""
        while (span := self.high - self.low) > (enough := 1.5 * max(step, share * abs(self.high))):
            if (guess := self._secant()) is not None:
                self.probe(guess + step / 2)
                self.probe(guess - step / 2)
            if self.high - self.low > max(span / 2, enough):
                self.probe((self.low + self.high) / 2)
            if self.high - self.low == span:  # No float is left between the two.
                break

    def _secant(self) -> float | None:
        """Estimate where the lack, which is linear near the margin, comes to nothing."""
        if len(self.lacks) < 2:
            return None
        (far, much), (near, little) = self.lacks[-2:]
        return near - little * (far - near) / (much - little) if much > little else None


def level_margin(contacts: Patches, share: float = 0.0) -> float | None:
    """Return the margin under forces against gravity. None if no inset would hold it.

    It may be wrong by a `share` of itself.
    """
    if not contacts.top_down or not all(contacts.under[i] for i in contacts.top_down):
        return None
    step = _PRECISION * contacts.band
    # A patch has vanished by half its width. The margin often is one of these jumps.
    halves = [polygon.width(patch.corners) / 2 for patch in contacts.patches]
    ceiling = min(max(halves[k] for k in contacts.under[i]) for i in contacts.top_down)
    # Patches grown this far reach under every centre of mass, so they hold anything.
    x0, x1, y0, y1 = polygon.bounds(p for block in contacts.blocks for p in block.footprint)
    aside = math.hypot(*contacts.lean) * max(box[5] for box in contacts.boxes)

    def attempt(inset: float) -> tuple[bool, float | None]:
        found = load_path.balance(contacts, inset, program.LARGE)
        return found.holds, found.lack

    bracket = Bracket(attempt, -2 * (x1 - x0 + y1 - y0) - aside, ceiling)

    bracket.probe(contacts.band)
    bracket.probe(ceiling - step / 2)
    bracket.descend(contacts.band)
    while jumps := sorted(h for h in halves if bracket.low + step < h < bracket.high - step):
        middle = jumps[len(jumps) // 2]
        bracket.probe(middle - step / 2)
        bracket.probe(middle + step / 2)
    bracket.close(step, share)
    return plainest(bracket.low - step, bracket.high + step)


def plainest(low: float, high: float) -> float:
    """Return the number with the fewest digits in a range, so as to claim no false precision."""
    if low <= 0 <= high:
        return 0.0
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(value for value in rounded if low <= value <= high)
