"""Search for the largest inset of the patches at which a stack still stands."""

from collections.abc import Callable

from rules.stack import polygon
from rules.stack.contacts import Contacts
from rules.stack.program import Balance

_PRECISION = 1e-5  # Of the marginal band, so 1e-7 of the smallest side.


class _Bracket:
    """Insets known to hold and to fail, closing in on the margin."""

    def __init__(self, attempt: Callable[[float], Balance], low: float, high: float) -> None:
        self.attempt, self.low, self.high = attempt, low, high
        self.lacks: list[tuple[float, float]] = []

    def probe(self, inset: float) -> None:
        if self.low < inset < self.high:
            found = self.attempt(inset)
            if found.holds:
                self.low = inset
            else:
                self.high = inset
                if found.lack is not None:
                    self.lacks.append((inset, found.lack))

    def secant(self) -> float | None:
        """Estimate where the lack, which is linear near the margin, comes to nothing."""
        if len(self.lacks) < 2:
            return None
        (far, much), (near, little) = self.lacks[-2:]
        return near - little * (far - near) / (much - little) if much > little else None


def find_margin(
    contacts: Contacts, attempt: Callable[[float], Balance], aside: float = 0.0
) -> float | None:
    """Return the margin, or None if no inset holds the stack or nothing in it can move.

    Where gravity is not vertical, it carries a load up to `aside` on its way down.
    """
    if not contacts.top_down or not all(contacts.under[i] for i in contacts.top_down):
        return None
    step = _PRECISION * contacts.band
    # A patch has vanished by half its width. The margin often is one of these jumps.
    halves = [polygon.width(patch.corners) / 2 for patch in contacts.patches]
    ceiling = min(max(halves[k] for k in contacts.under[i]) for i in contacts.top_down)
    # Patches grown this far reach under every centre of mass, so they hold anything.
    x0, x1, y0, y1 = polygon.bounds(p for block in contacts.blocks for p in block.footprint)
    bracket = _Bracket(attempt, -2 * (x1 - x0 + y1 - y0) - aside, ceiling)

    bracket.probe(contacts.band)
    bracket.probe(ceiling - step / 2)
    reach = contacts.band
    while -reach > bracket.low:
        bracket.probe(-reach)
        reach *= 8
    while jumps := sorted(h for h in halves if bracket.low + step < h < bracket.high - step):
        middle = jumps[len(jumps) // 2]
        bracket.probe(middle - step / 2)
        bracket.probe(middle + step / 2)
    while (span := bracket.high - bracket.low) > 1.5 * step:
        if (guess := bracket.secant()) is not None:
            bracket.probe(guess + step / 2)
            bracket.probe(guess - step / 2)
        if bracket.high - bracket.low > max(span / 2, 1.5 * step):
            bracket.probe((bracket.low + bracket.high) / 2)
        if bracket.high - bracket.low == span:  # No float is left between the two.
            break
    return _plainest(bracket.low - step, bracket.high + step)


def _plainest(low: float, high: float) -> float:
    """Return the number with the fewest digits in a range, so as to claim no false precision."""
    if low <= 0 <= high:
        return 0.0
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(value for value in rounded if low <= value <= high)
