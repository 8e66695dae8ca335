"""One small step of a scene that is not at rest: the motion that its loads and contacts allow.

The step is the one nearest to free motion that closes no gap too far, less the work of friction.
Each point's friction is limited by the push that it had in the round before. So a contact that
the load does not press never rubs, and one that slips does not open.
"""

from typing import NamedTuple

import numpy as np

from rules.stack.mechanics import Parts, Points
from rules.stack.statics import cones
from rules.stack.statics.cones import Array
from rules.stack.statics.highs import SolverError

_ROUNDS = 24

# Share by which a contact's friction may differ from what its push allows: in the step that shows
# a scene to be at rest, and in those on the way.
_AGREED = 0.02
_ROUGHLY = 0.1

# In strides. Every gap is wider by this much, so that a block that exactly fills a slot is free.
_ROOM = 2e-5
_SLIPPING = 1e-3  # In strides.


class Step(NamedTuple):
    motion: Array  # (parts, 6), in strides.
    pushes: Array  # At each point, along its normal.
    agreed: bool  # Whether every contact's friction came to agree with its push.


class Stepper:
    """The contacts of one pose. Lengths are in strides: the distance that a step should cover."""

    def __init__(
        self,
        parts: Parts,
        points: Points,
        gaps: Array,
        friction: Array,
        loads: Array,
        inertia: Array,
    ) -> None:
        self._points, self._friction = points, friction
        self._gaps = np.maximum(gaps, 0) + _ROOM
        units = parts.units(points.pairs, loads)
        self._unit = parts.least(points.pairs, units)
        self._slight = np.maximum(1e-3 * parts.least(points.pairs, parts.masses), 1e-6 * self._unit)
        self._loads = loads / units[:, None]
        self._inertia = inertia / units[:, None, None]
        self._columns, self._values = parts.entries(points.pairs, points.at, points.axes)

    def step(self, coasting: Array, drop: float, pushes: Array, last: bool) -> Step:
        """Find the step, given how the parts would coast, and how far a free one would drop."""
        points, friction = self._points, self._friction
        inertia = self._inertia / drop
        cost = -(self._loads + np.einsum("pij,pj->pi", inertia, coasting)).ravel()
        shares, change = np.ones(len(points.meetings)), np.zeros(len(points.meetings))
        for _ in range(_ROUNDS):
            limits = friction * pushes
            motion, found, rubs = self._solve(cost, inertia, limits)
            moves = (np.append(motion, np.zeros(6))[self._columns] * self._values).sum(axis=2)
            slipping = np.hypot(moves[:, 1], moves[:, 2]) > _SLIPPING
            allowed, used = points.sums(friction * found), points.sums(np.hypot(*rubs.T))
            # A contact that slips must use all of its friction, and none may use more.
            unused = points.sums(slipping * (friction * found - limits))
            error = np.maximum(np.abs(unused), used - allowed)
            slack = allowed + points.sums(self._slight) / _AGREED
            if (error <= (_AGREED if last else _ROUGHLY) * slack).all():
                return Step(motion.reshape(-1, 6), found, True)
            # In a jam, friction relieves the push that allows it. Smaller moves end that see-saw.
            earlier, change = change, points.sums(found - pushes)
            shares = np.where(earlier * change < 0, shares / 2.5, np.minimum(1.2 * shares, 1))
            pushes = pushes + shares[points.meeting] * (found - pushes)
        return Step(motion.reshape(-1, 6), found, False)

    def _solve(self, cost: Array, inertia: Array, limits: Array) -> tuple[Array, Array, Array]:
        """Return the motion, and each point's push and friction, where that is within `limits`."""
        count, size = len(limits), len(cost)
        rubbing = np.flatnonzero(limits > self._slight / 10)
        # A further variable for each point that rubs is at least as long as its slip.
        columns, values = self._columns[rubbing], self._values[rubbing]
        columns[:, 0], values[:, 0] = size + np.arange(len(rubbing))[:, None], np.eye(12)[0]
        total = size + len(rubbing)
        matrix = cones.matrix_of(
            np.concatenate([self._columns[:, 0], columns.reshape(-1, 12)]),
            np.concatenate([self._values[:, 0], values.reshape(-1, 12)]),
            total,
        )
        cells = np.repeat(np.arange(size).reshape(-1, 6), 6, axis=0)
        square = cones.matrix_of(cells, np.triu(inertia).reshape(-1, 6), total)
        square.resize((total, total))
        found = cones.minimise(
            np.concatenate([cost, (limits / self._unit)[rubbing]]),
            matrix,
            np.concatenate([self._gaps, np.zeros(3 * len(rubbing))]),
            cones.Rows(0, count, len(rubbing)),
            square,
            1e-9,
        )
        if found is None:
            raise SolverError("Clarabel found no step for a stack that moves.")
        rubs = np.zeros((count, 2))
        rubs[rubbing] = found.duals[count:].reshape(-1, 3)[:, 1:]
        return found.variables[:size], found.duals[:count] * self._unit, rubs * self._unit[:, None]
