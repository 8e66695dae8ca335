"""Push misplaced boxes out of their neighbours, in many builds of one stack at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rules.stack.block import Block, smallest_side
from rules.stack.contacts.broad import overlapping_pairs

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

_ROUNDS = 50  # A tight layer of thirty takes about twenty.
_APART = 1e-3  # Share of the smallest side by which neighbours may still overlap.


def push_apart(
    boxes: Sequence[Block], parts: Sequence[tuple[int, ...]], moves: Array, tolerance: float
) -> Array:
    """Return further shifts along x and y, given each box's shifts and turn in each build.

    `moves` has the shape (3, boxes, builds). In each round, the pairs that overlap part in turn by
    the shortest way, and each of the two that is free goes an equal share of it.
    """
    crowd = _Crowd(boxes, parts, moves, tolerance)
    for _ in range(_ROUNDS):
        if not crowd.push():
            break
    shifts = crowd.shifts[crowd.part]
    return np.array([shifts.real, shifts.imag])


class _Crowd:
    """Points and directions in the plane are complex numbers."""

    def __init__(
        self,
        boxes: Sequence[Block],
        parts: Sequence[tuple[int, ...]],
        moves: Array,
        tolerance: float,
    ) -> None:
        self._boxes, self._slack = boxes, _APART * smallest_side(boxes)
        self._beside = tolerance + self._slack
        self.part = np.full(len(boxes), len(parts))  # All that is fixed shares the last.
        for n, members in enumerate(parts):
            self.part[list(members)] = n
        self._free = self.part < len(parts)
        x, y, yaw, a, b = np.array([(*b.position[:2], b.yaw, *b.size[:2]) for b in boxes]).T[
            ..., None
        ]
        self._centres = x + moves[0] + 1j * (y + moves[1])
        self._headings = np.exp(1j * np.radians(yaw + moves[2]))
        self._halves = a[:, 0] / 2, b[:, 0] / 2
        cos, sin = np.abs(self._headings.real), np.abs(self._headings.imag)
        self._reach = (a * cos + b * sin + 1j * (a * sin + b * cos)) / 2
        self.shifts = np.zeros((len(parts) + 1, moves.shape[2]), complex)
        self._unsettled = np.ones(self.shifts.shape, bool)

    def push(self) -> bool:
        """Go one round. Tell whether anything moved."""
        builds = np.flatnonzero(self._unsettled.any(axis=0))
        centres = (self._centres + self.shifts[self.part])[:, builds]
        reach, unsettled = self._reach[:, builds], self._unsettled[self.part][:, builds]
        self._unsettled[:] = False
        for first, second in self._turns(centres - reach, centres + reach):
            apart, both = centres[second] - centres[first], reach[first] + reach[second]
            meet = np.minimum(both.real - np.abs(apart.real), both.imag - np.abs(apart.imag))
            pairs, which = np.nonzero((meet > self._slack) & (unsettled[first] | unsettled[second]))
            self._part(first[pairs], second[pairs], builds[which])
        return bool(self._unsettled.any())

    def _turns(self, lows: Array, highs: Array) -> list[Indices]:
        """Return the pairs that meet in some build, in order, as sets that share no free part."""
        envelopes = zip(
            lows.real.min(axis=1).tolist(),
            highs.real.max(axis=1).tolist(),
            lows.imag.min(axis=1).tolist(),
            highs.imag.max(axis=1).tolist(),
            (box.bottom + self._beside / 2 for box in self._boxes),
            (box.top - self._beside / 2 for box in self._boxes),
            strict=True,
        )
        part, fixed = self.part.tolist(), len(self.shifts) - 1
        turns: list[list[list[int]]] = []
        busy = [0] * len(self.shifts)  # For how many turns.
        for i, j in sorted(map(sorted, overlapping_pairs(list(envelopes)))):
            if part[i] != part[j]:
                turn = max(busy[part[i]], busy[part[j]])
                busy[part[i]] = busy[part[j]] = turn + 1
                busy[fixed] = 0
                turns += [[]] * (turn == len(turns))
                turns[turn].append([i, j])
        return [np.array(pairs).T for pairs in turns]

    def _part(self, first: Indices, second: Indices, builds: Indices) -> None:
        own, other = self._headings[first, builds], self._headings[second, builds]
        mine, theirs = self.part[first], self.part[second]
        apart = self._centres[second, builds] - self._centres[first, builds]
        apart += self.shifts[theirs, builds] - self.shifts[mine, builds]
        (a, c), (b, d) = ((half[first], half[second]) for half in self._halves)
        between = other * own.conj()
        cos, sin = np.abs(between.real), np.abs(between.imag)
        # Two rectangles overlap unless the direction of one of their sides parts them.
        axes = np.array([own, 1j * own, other, 1j * other])
        along = (apart * axes.conj()).real
        spans = [
            a + c * cos + d * sin,
            b + c * sin + d * cos,
            c + a * cos + b * sin,
            d + a * sin + b * cos,
        ]
        depths = spans - np.abs(along)
        best = depths.argmin(axis=0), np.arange(len(builds))
        deep = depths[best] > self._slack
        free = self._free[first], self._free[second]
        step = (
            deep * np.copysign(depths[best], along[best]) * axes[best] / (1 + (free[0] & free[1]))
        )
        for part, moves, sign in ((mine, free[0], -1), (theirs, free[1], 1)):
            self.shifts[part, builds] += sign * moves * step
            self._unsettled[part, builds] |= moves & deep
