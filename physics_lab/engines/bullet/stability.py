"""Decide whether a scene stands by watching it, for as long and as finely as that takes.

The solver's own error can topple a stack, but it shrinks as the step does, and a real fall does
not. So stillness is believed at once, and a fall only when a finer run repeats it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from physics_lab.engines.bullet.scene import GRAVITY, Scene
from physics_lab.engines.bullet.world import GROUND, WARM_START, Settings, World

# A contact's stiffness grows with iterations × rate², and the cost only with iterations × rate.
LADDER = (Settings(240, 30), Settings(960, 12), Settings(1920, 20), Settings(4800, 40))

LOOKS = 24  # A second.
FALLEN = 0.1  # Widths of drift. Towers that stand sway less, once the step is fine enough.
_STILL = 0.04  # Widths of drift, above which a stack is never taken to stand.
_SLOWEST = 0.003  # Widths: the overhang whose topple a standing stack must have outwaited.
# In units of the time in which a topple grows e-fold. An overhang of 0.05 has fallen by the first,
# and one of _SLOWEST by the second.
_BRISK, _PATIENCE = 1.5, 4
_SUDDEN = 0.4  # No sway builds up this soon, so two such collapses need not agree on their timing.
# A heavy block can press a light one into its support, at any step. Where blocks have sunk by this
# share of the drift, that is what was seen, and no fall.
_CRUSHED = 0.2
_VISIBLE = 2e-4  # Widths. Next to a smaller side, a block could tip and land unseen.

# Under a heavy load, or a tall one, soft contacts buckle alike in two coarse runs. So the run that
# confirms a fall needs this much of iterations × rate² for each unit of mass ratio or of height:
# the second run can confirm up to 22 to 1 and 31 widths, and the third up to 147 to 1.
_STIFF = 5e5
_REPEATED = 0.85  # A fall is repeated if the coarser run took at least this share of the time.

# Blocks × steps × iterations that a run may cost: about half a minute. Counted, not timed, so
# that the verdict is the same on every machine. The first two runs are always finished.
_BUDGET = 4e7

# Widths of margin inside which the engine may be wrong, and the height in widths up to which
# each holds. Measured by benchmarks/resolution.py.
_RESOLUTIONS = ((10, 0.01), (15, 0.02), (math.inf, 0.05))


@dataclass(frozen=True)
class Run:
    """What was seen at one setting."""

    outcome: Literal["still", "fell", "landed", "unclear"]
    settings: Settings
    steps: int
    drift: float  # The largest.
    crossing: float | None = None  # When the drift passed FALLEN or, for a landing, half its size.
    began: float | None = None
    movers: tuple[int, ...] = ()  # In the scene's order, so lowest first.
    landings: frozenset[tuple[int, int]] = frozenset()
    sudden: bool = False

    def repeats(self, coarser: "Run") -> bool:
        if self.outcome != coarser.outcome or self.crossing is None or coarser.crossing is None:
            return False
        if self.outcome == "landed":
            alike = self.drift >= _REPEATED * coarser.drift
            if not alike or not self.landings & coarser.landings:
                return False
        return self.sudden or coarser.crossing >= _REPEATED * self.crossing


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
        run = _watch(scene, settings, len(runs))
        if run.outcome == "still":
            return (True if min(scene.thinnest, scene.narrowest) >= _VISIBLE else "marginal"), run
        stiff = settings.iterations * settings.rate**2 >= stiffness_needed or settings == ladder[-1]
        if runs and stiff and run.repeats(runs[-1]):
            return False, run
        runs.append(run)
    return "marginal", runs[-1]


def describe(scene: Scene, stands: bool | str, run: Run) -> dict[str, Any]:
    """Return the simulation's answer. Drift is in block widths and blocks are the user's."""
    fall = None
    if stands is False:
        fall = {
            "time": round(run.began or 0.0, 3),
            "block": scene.order[run.movers[0]],
            "blocks": sorted(scene.order[i] for i in run.movers),
            "came_to_rest": run.outcome == "landed",
        }
    return {
        "stands": stands,
        "drift": round(run.drift, 5),
        "fall": fall,
        "resolution": resolution(scene),
        "settings": {
            "time_step": 1 / run.settings.rate,
            "iterations": run.settings.iterations,
            "duration": round(run.steps / run.settings.rate, 3),
            "warm_start": WARM_START,
            "friction": scene.friction,
            "block_width": scene.width,
        },
    }


def _watch(scene: Scene, settings: Settings, earlier_runs: int) -> Run:
    # A load that overhangs by m and is `reach` high drifts 2m(cosh(t / topple) − 1).
    topple = math.sqrt(scene.reach / (1.5 * GRAVITY))
    budget = _BUDGET if earlier_runs >= 2 else math.inf
    most_steps = budget / (settings.iterations * max(len(scene.blocks), 1))
    overhang = _SLOWEST * scene.narrowest
    patience = (_PATIENCE - math.log(scene.narrowest)) * topple
    history = [0.0]
    with World(scene, settings) as world:
        for _ in _looks(world, min(patience, most_steps / settings.rate)):
            drifts = world.drifts()
            drift = float(drifts.max(initial=0.0))
            if not math.isfinite(drift):
                break
            history.append(drift)
            largest = max(history)
            slowest = 2 * overhang * (math.cosh(world.time / topple) - 1)
            settled = world.time >= topple and largest <= min(slowest, _STILL, scene.thinnest / 2)
            # The first run's own sway looks like a slow fall, so it is not asked about those.
            astray = not earlier_runs and world.time >= _BRISK * topple and largest > _STILL
            if drift < FALLEN and not (settled or astray or world.time >= patience):
                continue
            if not settled and world.sinking() > _CRUSHED * largest:
                break
            movers = tuple(int(i) for i in (drifts >= drift / 10).nonzero()[0])
            began = _crossing(history, largest / 10)
            if drift >= FALLEN:
                crossing = _crossing(history, FALLEN)
                run = Run("fell", settings, world.steps, largest, crossing, began, movers)
                return replace(run, sudden=crossing < _SUDDEN * topple)
            if landings := frozenset(world.landings()):
                if world.sinking() > _CRUSHED * largest:
                    break
                moved = {max(set(pair) - {GROUND}, key=drifts.__getitem__) for pair in landings}
                movers = tuple(sorted(moved))
                evidence = (largest, _crossing(history, largest / 2), began, movers, landings)
                return Run("landed", settings, world.steps, *evidence)
            if settled:
                return Run("still", settings, world.steps, largest)
            break
        return Run("unclear", settings, world.steps, max(history))


def _looks(world: World, duration: float) -> Iterator[None]:
    while world.time < duration:
        world.advance(world.settings.rate // LOOKS)
        yield


def _crossing(history: list[float], drift: float) -> float:
    """Return when the drift first reached a value, between two looks."""
    look = next(n for n, seen in enumerate(history) if n and seen >= drift)
    before, after = history[look - 1], history[look]
    return (look - (after - drift) / ((after - before) or 1.0)) / LOOKS
