"""Watch a scene at one setting, until it has clearly fallen or kept still."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from physics_lab.engines.bullet.scene import GRAVITY, Scene
from physics_lab.engines.bullet.world import GROUND, Settings, World
from physics_lab.engines.poses import Array

LOOKS = 24  # A second.
FALLEN = 0.1  # Widths of drift. Towers that stand sway less, once the step is fine enough.
LONGEST = 120.0  # Simulated seconds in one run.

_STILL = 0.04  # Widths of drift, above which a stack is never taken to stand.
_SLOWEST = 0.003  # Of the narrowest block: the overhang whose topple must be outwaited.

# Times, in units of that in which a topple grows e-fold.
_SUDDEN = 0.4  # No sway builds up this soon.
_BRISK = 1.5  # An overhang of 0.05 has fallen by now,
_PATIENCE = 4  # and one of _SLOWEST by now.

# A heavy block can press a light one into its support, at any step. Where blocks have sunk by this
# share of the drift, that is what was seen, and no fall.
_CRUSHED = 0.2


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


def watch(scene: Scene, settings: Settings, rough: bool, budget: float) -> Run:
    """Run for at most `budget` blocks × steps × iterations.

    A `rough` run's own sway looks like a slow fall, so it gives up on those.
    """
    # A load that overhangs by m and is `reach` high drifts 2m(cosh(t / topple) − 1).
    topple = math.sqrt(scene.reach / (1.5 * GRAVITY))
    overhang, still = _SLOWEST * scene.narrowest, min(_STILL, scene.thinnest / 2)
    patience = (_PATIENCE - math.log(scene.narrowest)) * topple
    affordable = budget / (settings.iterations * settings.rate * max(len(scene.blocks), 1))
    history, largest = [0.0], 0.0
    with World(scene, settings) as world:
        while world.time < min(affordable, LONGEST):
            world.advance(settings.rate // LOOKS)
            drifts = world.drifts()
            if not math.isfinite(drift := float(drifts.max(initial=0.0))):
                break
            history.append(drift)
            largest, time = max(largest, drift), world.time
            slowest = 2 * overhang * (math.cosh(time / topple) - 1)
            settled = time >= topple and largest <= min(slowest, still)
            astray = rough and time >= _BRISK * topple and largest > _STILL
            if drift >= FALLEN or settled or astray or time >= patience:
                sudden = drift >= FALLEN and _when(history, FALLEN) < _SUDDEN * topple
                return replace(_conclusion(world, drifts, history, settled), sudden=sudden)
        return Run("unclear", settings, world.steps, largest)


def _conclusion(world: World, drifts: Array, history: list[float], settled: bool) -> Run:
    drift, largest = history[-1], max(history)
    run = Run("unclear", world.settings, world.steps, largest)
    landings = frozenset(world.landings() if drift < FALLEN else ())
    if drift < FALLEN and not landings:
        return replace(run, outcome="still") if settled else run
    if world.sinking() > _CRUSHED * largest:
        return run
    run = replace(run, began=_when(history, largest / 10), landings=landings)
    if not landings:
        movers = tuple(int(i) for i in (drifts >= drift / 10).nonzero()[0])
        return replace(run, outcome="fell", crossing=_when(history, FALLEN), movers=movers)
    moved = sorted({max(set(pair) - {GROUND}, key=drifts.__getitem__) for pair in landings})
    return replace(run, outcome="landed", crossing=_when(history, largest / 2), movers=tuple(moved))


def _when(history: list[float], drift: float) -> float:
    """Return when the drift first reached a value, between two looks."""
    look = next(n for n, seen in enumerate(history) if n and seen >= drift)
    before, after = history[look - 1], history[look]
    return (look - (after - drift) / ((after - before) or 1.0)) / LOOKS
