"""Find the least tilt at which a stack gives way, by trying it on one slope after another."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.world import Engine

STEP = 0.5  # Degrees between the slopes that are tried.

_STEEPEST = round(89 / STEP)
_BLUR = 3  # Steps past the last slope on which it stood, by which it must clearly have given way.

# Degrees. A weaker direction between two of these is missed by a degree of tilt at most.
_COMPASS = (0, 180, 90, 270, 30, 210, 120, 300, 60, 240, 150, 330)
_SAME_DIRECTION = 5


class CriticalAngle(NamedTuple):
    """With a `doubt`, all that is known is that it stands up to this angle."""

    degrees: float
    direction: float  # In which it gives way, in degrees anticlockwise from +x.
    doubt: str | None


def weakest(engine: Engine, scenes: Iterable[Scene]) -> CriticalAngle:
    """Return the least tilt, in any direction, at which one of some level scenes gives way.

    Each direction is first tried just below the least angle so far, which mostly rules it out.
    Where something gives way, the direction in which it went is tried next.
    """
    least = CriticalAngle(90.0, 0.0, None)
    for scene in scenes:
        # A direction, and by how much less tilt it must give way to count.
        waiting, tried = [(float(direction), STEP) for direction in _COMPASS], list[float]()
        while waiting:
            direction, less = waiting.pop(0)
            if any(abs((direction - old + 180) % 360 - 180) < _SAME_DIRECTION for old in tried):
                continue
            tried.append(direction)
            if found := _search(engine, scene, direction, below=least.degrees - less):
                least = found
                waiting.insert(0, (found.direction, 0.0))
    return least


def _search(engine: Engine, scene: Scene, direction: float, below: float) -> CriticalAngle | None:
    """Tilt it downhill in one direction. Return None if it stands on the last slope `below`."""
    x, y = math.cos(math.radians(direction)), math.sin(math.radians(direction))

    @functools.cache
    def tried(steps: int) -> Finding:
        slope = math.tan(math.radians(steps * STEP))
        # So near the edge, the finest runs would cost minutes and move the answer by one step.
        return decide(engine, scene.leaning(slope * x, slope * y), rungs=3)

    def holds(steps: int) -> bool:
        return tried(steps).falls is False and tried(steps).stands is not False

    # The steepest slope that it stood on, and the gentlest that it did not.
    low, high = -1, min(int(below / STEP), _STEEPEST)
    if high < 0 or holds(high):
        return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    sure = any(tried(n).stands is False for n in (high, min(low + _BLUR, _STEEPEST)))
    degrees = max((low + high) / 2 * STEP, 0.0)
    run = tried(high).run
    heading = round(run.heading if run.movers else direction) % 360
    return CriticalAngle(degrees, heading, None if sure else tried(high).doubt)
