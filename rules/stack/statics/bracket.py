"""Search for the figure at which a stack stops standing."""

import math
from collections.abc import Callable, Iterable

from rules.stack.contacts.boxes import Patches
from rules.stack.statics import load_path, program
from rules.stack.statics.balance import Balance

_PRECISION = 1e-5  # Of the marginal band, so 1e-7 of the smallest side.
_GUESSES = 3  # In a row that fail to halve the bracket, after which it is halved outright.


class Bracket:
    """A low figure that is known to hold and a high one that fails, closing in on each other."""

    def __init__(self, attempt: Callable[[float], Balance], low: float, high: float) -> None:
        self._attempt, self.low, self.high = attempt, low, high
        self._lacks: list[tuple[float, float]] = []
        self._guess: float | None = None

    def probe(self, figure: float) -> None:
        if not self.low < figure < self.high:
            return
        found = self._attempt(figure)
        if found.holds:
            self.low = figure
            return
        self.high, self._guess = figure, None if found.beyond is None else figure - found.beyond
        if found.lack is not None:
            self._lacks.append((figure, found.lack))
            if len(self._lacks) > 1 and (much := self._lacks[-2][1]) > found.lack:
                run = self._lacks[-2][0] - figure
                self._guess = figure - found.lack * run / (much - found.lack)

    def descend(self, reach: float) -> None:
        """Probe ever farther below zero. The low end may be far off, and the answer seldom is."""
        while -reach > self.low and (self._guess is None or self._guess <= self.low):
            self.probe(-reach)
            reach *= 8

    def ascend(self, reach: float) -> None:
        """Probe ever farther above the low end, since what fails by much is slow to solve."""
        while self.low + reach < self.high:
            self.probe(self.low + reach)
            reach *= 3

    def close(self, step: float, share: float = 0.0, jumps: Iterable[float] = ()) -> None:
        """Narrow it to about `step`, or to a `share` of the figure itself if that is more.

        The answer is often one of the `jumps`.
        """
        jumps, slow = sorted(set(jumps)), 0
        while (span := self.high - self.low) > 1.5 * (near := max(step, share * abs(self.high))):
            guess, self._guess = self._guess, None
            jumps = [jump for jump in jumps if self.low + near < jump < self.high - near]
            if guess is None or not self.low - near < guess or slow >= _GUESSES:
                guess, slow = jumps[len(jumps) // 2] if jumps else None, 0
            if guess is None:
                self.probe((self.low + self.high) / 2)
                if self.high - self.low == span:  # No float is left between the two.
                    break
            else:
                self.probe(min(guess, self.high - near / 2) - near / 2)
                self.probe(guess + near / 2)
                slow = slow + 1 if self.high - self.low > span / 2 else 0


def level_margin(patches: Patches, share: float = 0.0) -> float | None:
    """Return the margin under forces against gravity. None if no inset would hold it.

    It may be wrong by a `share` of itself.
    """
    if not patches.top_down or not all(patches.under[i] for i in patches.top_down):
        return None
    step = _PRECISION * patches.band
    halves = [patch.width / 2 for patch in patches.patches]  # By which each has vanished.
    ceiling = min(max(halves[k] for k in patches.under[i]) for i in patches.top_down)
    # Patches grown this far reach under every centre of mass, so they hold anything.
    x0, x1, y0, y1, _, z1 = zip(*patches.boxes, strict=True)
    far = 2 * (max(x1) - min(x0) + max(y1) - min(y0)) + math.hypot(*patches.lean) * max(z1)
    bracket = Bracket(lambda inset: load_path.balance(patches, inset, program.LARGE), -far, ceiling)
    bracket.probe(ceiling - step / 2)
    bracket.probe(patches.band)
    bracket.descend(patches.band)
    bracket.close(step, share, halves)
    return plainest(bracket.low - step, bracket.high + step)


def plainest(low: float, high: float) -> float:
    """Return the number with the fewest digits in a range, so as to claim no false precision."""
    if low <= 0 <= high:
        return 0.0
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(value for value in rounded if low <= value <= high)
