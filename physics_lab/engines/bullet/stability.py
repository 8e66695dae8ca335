"""Decide whether a scene stands, from runs that grow finer for as long as that takes.

The solver's own error can topple a stack, but it shrinks as the step does, and a real fall does
not. So stillness is believed at once, and a fall only when a finer run repeats it.
"""

import math
from typing import Literal

from physics_lab.engines.bullet.scene import Scene
from physics_lab.engines.bullet.watching import Run, watch
from physics_lab.engines.bullet.world import Settings

# A contact's stiffness grows with iterations × rate², and the cost only with iterations × rate.
LADDER = (Settings(240, 30), Settings(960, 12), Settings(1920, 20), Settings(4800, 40))

# Under a heavy load, or a tall one, soft contacts buckle alike in two coarse runs. So the run that
# confirms a fall needs this much of iterations × rate² for each unit of mass ratio or of height.
# The second can confirm up to 22 to 1 and 31 widths, the third 147 to 1, and the last 1,800 to 1.
_STIFF = 5e5

_REPEATED = 0.85  # A fall is repeated if the coarser run took at least this share of the time.
_VISIBLE = 2e-4  # Widths. Next to a smaller side, a block could tip and land unseen.

# Blocks × steps × iterations that a run may cost: about half a minute. Counted, not timed, so
# that the verdict is the same on every machine. The first two runs are always finished.
_BUDGET = 4e7

# Widths of margin inside which the engine may be wrong, and the height in widths up to which
# each holds. Measured by benchmarks/resolution.py.
_RESOLUTIONS = ((10, 0.01), (15, 0.02), (math.inf, 0.05))


def resolution(scene: Scene) -> float:
    """Return the margin, in block widths, below which the verdict on this scene may be wrong."""
    return next(margin for height, margin in _RESOLUTIONS if scene.reach <= height)


def decide(
    scene: Scene, ladder: tuple[Settings, ...] = LADDER
) -> tuple[bool | Literal["marginal"], Run]:
    """Return whether the scene stands, and the run that shows it."""
    stiffness_needed = _STIFF * max(scene.burden, scene.reach * 0.7)
    runs: list[Run] = []
    for settings in ladder:
        run = watch(scene, settings, not runs, _BUDGET if len(runs) >= 2 else math.inf)
        if run.outcome == "still":
            return (True if min(scene.thinnest, scene.narrowest) >= _VISIBLE else "marginal"), run
        stiff = settings.iterations * settings.rate**2 >= stiffness_needed
        if runs and stiff and _repeats(run, runs[-1]):
            return False, run
        runs.append(run)
    return "marginal", runs[-1]


def _repeats(finer: Run, coarser: Run) -> bool:
    if finer.outcome != coarser.outcome or finer.crossing is None or coarser.crossing is None:
        return False
    if finer.outcome == "landed":
        alike = finer.drift >= _REPEATED * coarser.drift
        if not alike or not finer.landings & coarser.landings:
            return False
    return finer.sudden or coarser.crossing >= _REPEATED * finer.crossing
