"""Solve one step by a primal-dual interior-point method."""

import math
from typing import Any, NamedTuple, Protocol

import numpy as np

from rules.stack.solver import points as pt
from rules.stack.solver.problem import Problem

_MOST_ITERATIONS = 70  # Most steps take 8 to 20.
_SMOOTHING = 15  # Barriers that are added to ε, so that friction and springs stiffen together.
_ROUGHEST = 0.05  # Share of its force by which any point may be off, however fast things move.
_STEADY = 0.002  # Share by which the longest shift still changes.
_HASTY = 0.002  # Share of the room. With this barrier it can be told which sides are pressed.


class Backend(Protocol):
    def load(self, problem: Problem) -> None: ...

    def iterate(self, settings: pt.Settings, table: Any, motion: Any) -> pt.Progress: ...


class Scales(NamedTuple):
    """The lengths of a step, as multiples of its unit. Each is far below the one before."""

    unit: float
    drop: float  # Of a free body, in the time that the step takes.
    start: float  # The slack with which a point that touches starts.
    sliding: float  # A slip that is no creep.
    room: float  # Added to the gap at a side, so that a body that exactly fills a slot is free.
    creep: float  # The slip at which friction has most of its force.
    give: float  # Of a spring of the mean area, under the whole load.
    floor: float  # The slack that is left at a point under the weight of the lighter part.
    error: float  # Not a length, but the share of its force by which a point may be off.
    # The share of a force that one iteration must leave. With little, a large pile stalls on points
    # that have gone too soft. With much, friction may lock a wedge by a force that has no cause.
    kept: float = 0.1

    @property
    def far(self) -> float:
        """A shift that shows a pile to be far from rest. Such a step is never taken."""
        return max(10, self.drop / 200)

    def allowed(self, motion: Any) -> float:
        """Return the error that will do. It matters less to what clearly accelerates."""
        acceleration = float(np.abs(motion[:, :3]).max()) / self.drop
        return max(self.error, min(acceleration / 10, _ROUGHEST))


def solve(problem: Problem, table: Any, scales: Scales, backend: Backend) -> tuple[Any, bool]:
    """Return the motion, and whether it was found. The table has the forces."""
    barrier, share, motion = scales.start, 1.0, np.zeros_like(problem.pull)
    table[pt.GAP :] = 0.0
    table[pt.GAP], table[pt.SLACK] = table[pt.OPENING], table[pt.OPENING] + barrier
    table[pt.FORCE] = table[pt.GUESS] * barrier / table[pt.SLACK]
    far = 0.0
    backend.load(problem)
    for _ in range(_MOST_ITERATIONS):
        aim = barrier * (0.02 if share > 0.9 else 0.1 if share > 0.5 else 0.5)
        # Where friction jams, the full matrix may point the wrong way. A symmetric one never does.
        smoothing, coupling = scales.creep + _SMOOTHING * aim, math.sqrt(share)
        settings = pt.Settings(aim, smoothing, coupling, scales.sliding, scales.kept)
        share, left, error = backend.iterate(settings, table, motion)
        if share == 1 and left <= 0 and error < scales.allowed(motion):
            return motion, True
        barrier += share * (aim - barrier)
        before, far = far, float(np.abs(motion[:, :3]).max())
        steady = share > 0.5 and abs(far - before) < _STEADY * far
        if steady and barrier < _HASTY * scales.room and far > scales.far:
            return motion, True
    return motion, far > scales.far and barrier < 1
