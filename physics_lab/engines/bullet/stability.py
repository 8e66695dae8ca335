"""Decide whether a scene stands by watching it, for as long and as finely as that takes.

The solver's own error can topple a stack, but it shrinks as the step does, and a real fall does
not. So stillness is believed at once, and a fall only when a finer run repeats it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from physics_lab.engines.bullet.scene import GRAVITY, Scene
from physics_lab.engines.bullet.world import GROUND, WARM_START, Settings, World

# A contact's stiffness grows with iterations × rate², and the cost only with iterations × rate.
LADDER = (Settings(240, 20), Settings(720, 12), Settings(1920, 20), Settings(4800, 40))

LOOKS = 24  # A second.
FALLEN = 0.1  # Widths of drift. Towers that stand sway less, once the step is fine enough.
_STILL = 0.04  # Widths of drift, above which a stack is never taken to stand.
_SLOWEST = 0.003  # Widths: the overhang whose topple a standing stack must have outwaited.
_REPEATED = 0.85  # A fall is repeated if the coarser run took at least this share of the time.

# Blocks × steps × iterations that a run may cost: about half a minute. Counted, not timed, so
# that the verdict is the same on every machine. The first two runs are always finished.
_BUDGET = 4e7

# Widths of margin inside which the engine may be wrong, and the height in widths up to which
# each holds. Measured by benchmarks/resolution.py.
_RESOLUTIONS = ((10, 0.01), (20, 0.02), (math.inf, 0.05))


@dataclass(frozen=True)
class Run:
    """What was seen at one setting."""

    outcome: Literal["still", "fell", "landed", "unclear"]
    settings: Settings
    steps: int
    drift: float  # The largest.
    crossing: float | None = None  # When the drift passed FALLEN.
    began: float | None = None
    movers: tuple[int, ...] = ()  # In the scene's order, so lowest first.
    landings: frozenset[tuple[int, int]] = frozenset()

    def repeats(self, coarser: "Run") -> bool:
        if self.crossing is not None and coarser.crossing is not None:
            return coarser.crossing >= _REPEATED * self.crossing
        return bool(self.landings & coarser.landings)


def resolution(scene: Scene) -> float:
    """Return the margin, in block widths, below which the verdict on this scene may be wrong."""
    return next(margin for height, margin in _RESOLUTIONS if scene.reach <= height)


def decide(scene: Scene) -> tuple[bool | Literal["marginal"], Run]:
    """Return whether the scene stands, and the run that shows it."""
    runs: list[Run] = []
    for settings in LADDER:
        run = _watch(scene, settings, _BUDGET if len(runs) >= 2 else math.inf)
        if run.outcome == "still":
            return True, run
        if runs and run.repeats(runs[-1]):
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


def _watch(scene: Scene, settings: Settings, budget: float) -> Run:
    # A load that overhangs by m and is `reach` high drifts 2m(cosh(t / topple) − 1).
    topple = math.sqrt(scene.reach / (1.5 * GRAVITY))
    most_steps = budget / (settings.iterations * max(len(scene.blocks), 1))
    history = [0.0]
    with World(scene, settings) as world:
        for _ in _looks(world, min(6 * topple, most_steps / settings.rate)):
            drifts = world.drifts()
            drift = float(drifts.max(initial=0.0))
            if not math.isfinite(drift):
                break
            history.append(drift)
            largest = max(history)
            slowest = 2 * _SLOWEST * (math.cosh(world.time / topple) - 1)
            settled = world.time >= topple and largest <= min(slowest, _STILL)
            if drift < FALLEN and not settled and world.time + 1 / LOOKS < 6 * topple:
                continue
            movers = tuple(int(i) for i in (drifts >= drift / 10).nonzero()[0])
            began = _crossing(history, largest / 10)
            if drift >= FALLEN:
                crossing = _crossing(history, FALLEN)
                return Run("fell", settings, world.steps, largest, crossing, began, movers)
            if landings := frozenset(world.landings()):
                moved = {max(set(pair) - {GROUND}, key=drifts.__getitem__) for pair in landings}
                movers = tuple(sorted(moved))
                return Run("landed", settings, world.steps, largest, None, began, movers, landings)
            if settled:
                return Run("still", settings, world.steps, largest)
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
