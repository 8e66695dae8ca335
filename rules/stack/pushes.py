"""The pushes of one step of a path, from which the next one starts."""

import numpy as np

from rules.stack.mechanics import Points
from rules.stack.statics.cones import Array

UPRIGHT = 0.2  # The most that the normal of an upright face points up or down.


class Pushes:
    def __init__(self, points: Points, pushes: Array) -> None:
        self._meetings, self._totals = points.meetings, points.sums(pushes).tolist()
        self._by_pair = {
            meeting[:2]: (points.at[rows], pushes[rows]) for meeting, rows in points.by_meeting()
        }

    def handed_to(self, points: Points) -> Array:
        """Give each push to the nearest point that the same pair has now."""
        pushes = np.zeros(len(points))
        for meeting, rows in points.by_meeting():
            if meeting[:2] in self._by_pair:
                at, earlier = self._by_pair[meeting[:2]]
                nearest = np.abs(at[:, None] - points.at[rows]).sum(axis=2).argmin(axis=1)
                np.add.at(pushes[rows], nearest, earlier)
        return pushes

    def loads(self, count: int) -> tuple[float, ...]:
        """Return the mass that rests on each of so many bodies, to the digits that are known."""
        loads = [0.0] * count
        for (first, second, normal, _), total in zip(self._meetings, self._totals, strict=True):
            if (lower := first if normal[2] > 0 else second) >= 0:
                loads[lower] += abs(normal[2]) * total
        least = 1e-6 * max(self._totals, default=0.0)
        return tuple(float(f"{load:.3g}") if load > least else 0.0 for load in loads)

    def pairs(self, least: float) -> set[tuple[int, int]]:
        """Return the pairs of bodies that push each other by more than so much."""
        totals = zip(self._meetings, self._totals, strict=True)
        return {meeting[:2] for meeting, total in totals if total > least}

    def sideways(self) -> float:
        """Return the largest push on an upright face."""
        pairs = zip(self._meetings, self._totals, strict=True)
        return max((total for m, total in pairs if abs(m.normal[2]) < UPRIGHT), default=0.0)
