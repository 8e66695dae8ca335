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

# Degrees. A weaker direction between two of these may be missed by 1.5° of tilt.
_COMPASS = (0, 180, 90, 270, 30, 210, 120, 300, 60, 240, 150, 330)
_SAME_DIRECTION = 5


class CriticalAngle(NamedTuple):
    """With a `doubt`, all that is known is that it stands up to this angle."""

    degrees: float
    direction: float  # In which it gives way, in degrees anticlockwise from +x.
    doubt: str | None


def weakest(engine: Engine, scenes: Iterable[Scene]) -> CriticalAngle:
    """Return the least tilt, in any direction, at which one of some level scenes gives way.

    Each direction is first tried a little below the least angle so far, which mostly rules it out.
    Where something gives way, the direction in which it went is tried next.
    """
    least = CriticalAngle(90.0, 0.0, None)
    for scene in scenes:
        # A direction, and by how many steps of tilt it must be weaker to count.
        waiting, tried = [(float(direction), 2) for direction in _COMPASS], list[float]()
        while waiting:
            direction, less = waiting.pop(0)
            if any(abs((direction - old + 180) % 360 - 180) < _SAME_DIRECTION for old in tried):
                continue
            tried.append(direction)
            steps = min(int(least.degrees / STEP) - less, _STEEPEST)
            if steps >= 0 and _moves(engine, _sloping(scene, direction, steps)):
                found = _search(engine, scene, direction, steps)
                if found:
                    least = found
                    waiting.insert(0, (found.direction, 0))
    return least


def _sloping(scene: Scene, direction: float, steps: int) -> Scene:
    slope, turn = math.tan(math.radians(steps * STEP)), math.radians(direction)
    return scene.leaning(slope * math.cos(turn), slope * math.sin(turn))


def _moves(engine: Engine, scene: Scene) -> bool:
    """Take a quick look. The coarsest run may topple anything, so only the second counts."""
    found = decide(engine, scene, most_runs=2)
    second = found.run.settings == engine.refinements[1]
    return found.stands is not True and second and bool(found.run.movers)


def _search(engine: Engine, scene: Scene, direction: float, most: int) -> CriticalAngle | None:
    """Tilt it downhill in one direction. Return None if it stands at the `most` steps."""

    @functools.cache
    def tried(steps: int) -> Finding:
        # So near the edge, the finest runs would cost minutes and move the answer by one step.
        return decide(engine, _sloping(scene, direction, steps), most_runs=3)

    def holds(steps: int) -> bool:
        return tried(steps).falls is False and tried(steps).stands is not False

    if holds(most):
        return None
    low, high = -1, most  # The steepest slope that it stood on, and the gentlest that it did not.
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    sure = any(tried(n).stands is False for n in (high, min(low + _BLUR, _STEEPEST)))
    degrees, run = max((low + high) / 2 * STEP, 0.0), tried(high).run
    heading = round(run.heading if run.movers else direction) % 360
    return CriticalAngle(degrees, heading, None if sure else tried(high).doubt)
