"""Find the tilt at which a scene gives way, by trying it on one slope after another."""

import functools
import math
from typing import NamedTuple

from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.world import Engine

STEP = 0.5  # Degrees between the slopes that are tried.

_STEEPEST = round(89 / STEP)
_BLUR = 3  # Steps past the last slope on which it stood, by which it must clearly have given way.


class CriticalAngle(NamedTuple):
    """With a `doubt`, all that is known is that it stands up to this angle."""

    degrees: float
    doubt: str | None


def critical_angle(
    engine: Engine, scene: Scene, direction: float, start: float = 20.0
) -> CriticalAngle:
    """Return the tilt that parts the slopes on which it stands from the others.

    `direction` is downhill, in degrees anticlockwise from +x. The search begins at `start` and
    widens until it has seen both outcomes, so a good guess saves time and proves nothing.
    """
    x, y = math.cos(math.radians(direction)), math.sin(math.radians(direction))

    @functools.cache
    def tried(steps: int) -> Finding:
        slope = math.tan(math.radians(steps * STEP))
        # So near the edge, the finest runs would cost minutes and move the answer by one step.
        return decide(engine, scene.leaning(slope * x, slope * y), rungs=3)

    low, high = -1, _STEEPEST + 1  # The steepest that stood, and the gentlest that did not.
    trial, stride = min(max(int(start / STEP), 0), _STEEPEST), 1
    while high - low > 1:
        if tried(trial).stands is True:
            low, trial = trial, trial + stride
        else:
            high, trial = trial, trial - stride
        stride *= 2
        if not low < trial < high:
            trial = (low + high) // 2
    degrees = max((low + high) / 2 * STEP, 0.0)
    if low + _BLUR > _STEEPEST or any(tried(n).stands is False for n in (high, low + _BLUR)):
        return CriticalAngle(degrees, None)
    return CriticalAngle(degrees, tried(high).doubt)
