"""Find the tilt at which a scene gives way, by trying it on one slope after another."""

import math

from physics_lab.engines.bullet.scene import Scene
from physics_lab.engines.bullet.stability import LADDER, decide

STEP = 0.5  # Degrees between the slopes that are tried.

_STEEPEST = round(89 / STEP)


def critical_angle(scene: Scene, direction: float, start: float = 20.0) -> float:
    """Return the tilt, in degrees, that parts the slopes on which it stands from the others.

    `direction` is downhill, in degrees anticlockwise from +x. The search begins at `start` and
    widens until it has seen both outcomes, so a good guess saves time and proves nothing.
    """
    x, y = math.cos(math.radians(direction)), math.sin(math.radians(direction))

    def stands(steps: int) -> bool:
        slope = math.tan(math.radians(steps * STEP))
        # So near the edge, the finest runs would cost minutes and move the answer by one step.
        return decide(scene.leaning(slope * x, slope * y), LADDER[:3])[0] is True

    low, high = -1, _STEEPEST + 1  # The steepest that stood, and the gentlest that did not.
    trial, stride = min(max(int(start / STEP), 0), _STEEPEST), 1
    while high - low > 1:
        if stands(trial):
            low, trial = trial, trial + stride
        else:
            high, trial = trial, trial - stride
        stride *= 2
        if not low < trial < high:
            trial = (low + high) // 2
    return max((low + high) / 2 * STEP, 0.0)
