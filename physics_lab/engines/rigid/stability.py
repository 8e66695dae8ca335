"""Decide whether a scene stands, settles or falls, from runs that grow finer as long as needed.

The solver's own error can topple a stack, but it shrinks as the step does, and a real fall does
not. So stillness is believed at once, and a movement only when a finer run repeats it.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

from physics_lab.engines.rigid.movement import How
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.watching import NEAR_LIMIT, Run, watch
from physics_lab.engines.rigid.world import LOOKS, Engine

Judged = bool | Literal["marginal"]

_REPEATED = 0.85  # A fall is repeated if the coarser run took at least this share of the time,
_ALIKE = 0.7  # and a landing if the finer run moved at least this share of the distance.
_MOMENT = 0.25 / LOOKS  # Seconds by which a time between two looks may be off.
_VISIBLE = 2e-4  # Widths. Next to a smaller side, a block could tip and land unseen.

_DIFFER = "runs with finer and finer steps do not agree"
_REASONS = {
    "crushed": "blocks sink into each other, since some are too thin or too light for their load",
    "unfinished": "it is too large to be run with a step fine enough to decide",
    "fell": "it falls later with each finer step, so the solver's own softness may be the cause",
    "unclear": "it neither comes to rest nor falls in the time that it is watched",
}


@dataclass(frozen=True)
class Finding:
    """An engine's verdict on a scene, with the run that shows it."""

    scene: Scene
    run: Run
    stands: Judged
    falls: Judged
    resolution: float  # In block widths, for the pile that moved, or else for all.
    doubt: str | None = None  # Why `stands` or `falls` is marginal.

    @property
    def settles_by(self) -> float | None:
        """In the user's unit. Where no gap has closed, what drift there is is the solver's."""
        if self.falls is True or self.run.outcome not in ("still", "seated", "landed"):
            return None
        return 0.0 if self.run.outcome == "still" else self.run.drift * self.scene.width

    @property
    def fate(self) -> Literal["stands", "settles", "falls", "marginal"]:
        if self.falls is not False:
            return "falls" if self.falls is True else "marginal"
        if self.stands == "marginal" and self.run.drift <= self.scene.tolerance:
            return "marginal"
        return "stands" if self.stands is True else "settles"

    @property
    def moved(self) -> list[int]:
        """The user's blocks that settle by more than the tolerance, or fall, from the lowest up."""
        shifted = self.falls is False and self.run.drift > self.scene.tolerance
        movers = self.run.movers if self.stands is False or shifted else ()
        return [i for body in movers for i in self.scene.bodies[body].blocks]

    @property
    def manners(self) -> dict[int, How]:
        """How those of them move that do not just ride on others."""
        manners = self.run.manners.items() if self.moved else ()
        return {i: how for body, how in manners for i in self.scene.bodies[body].blocks}


def decide(engine: Engine, scene: Scene, most_runs: int | None = None) -> Finding:
    """Run the engine at no more than so many of its time steps."""
    if doubt := engine.too_large(scene):
        unrun = Run("unfinished", engine.refinements[0], 0, 0)
        return Finding(scene, unrun, "marginal", "marginal", engine.resolution(scene), doubt)
    found = _refined(engine, scene, most_runs)
    if found.stands is not True and (other := engine.variant(scene)):
        second = _refined(other, scene, most_runs)
        if (second.stands, second.falls) != (found.stands, found.falls):
            doubt = "it cannot give every contact its own friction, and here that matters"
            stands: Judged = False if found.stands is second.stands is False else "marginal"
            return replace(found, stands=stands, falls="marginal", doubt=doubt)
    return found


def _refined(engine: Engine, scene: Scene, most_runs: int | None) -> Finding:
    if not scene.free:
        return Finding(scene, Run("still", engine.refinements[0], 0, 0), True, False, 0.0)
    runs: list[Run] = []
    for settings in engine.refinements[:most_runs]:
        seconds = engine.affordable(scene, settings) if runs[1:] else math.inf
        run = watch(engine, scene, settings, not runs, seconds if seconds > scene.topple else 0)
        slight = run.outcome == "still" or run.drift < scene.limit / 2
        # Between sides or slopes, the jolt of a coarse start can lock in a preload that holds it.
        if _in_place(run, scene) is True and slight and (runs or not run.sideways):
            return _believed(scene, run, engine.resolution(scene))
        pile = scene.stacked_with(run.movers) if run.movers else scene
        soft = engine.too_soft(pile, settings)
        if runs and not soft and _repeats(run, runs[-1], scene):
            return _believed(scene, run, engine.resolution(pile))
        runs.append(run)
        if run.outcome == "unfinished":
            break
    return _doubted(scene, runs, soft, engine.resolution(pile))


def _doubted(scene: Scene, runs: list[Run], soft: str | None, resolution: float) -> Finding:
    """Say what little the runs agree on, and why not more."""
    run = runs[-1]
    differ = run.outcome == "fell" and runs[-2].outcome != "fell"
    doubt = soft or (None if differ else _REASONS.get(run.outcome)) or _DIFFER
    shown = next((each for each in reversed(runs) if each.movers), run)
    # Runs may differ on how far it moves, and yet all see it land, or all see it rest.
    last = [each for each in runs if each.outcome != "unfinished"][-2:]
    falls: Judged = False if [_side(each, scene) for each in last] == [-1, -1] else "marginal"
    left = (
        not soft
        and any(each.outcome == "landed" for each in last)
        and all(each.movers and not _in_place(each, scene) for each in last)
    )
    stands: Judged = False if left else "marginal"
    sure = "marginal" not in (stands, falls)
    return Finding(scene, shown, stands, falls, resolution, None if sure else doubt)


def _in_place(run: Run, scene: Scene) -> Judged:
    """Tell whether a run ended with every block where it is written, on its own support.

    Either of two blocks may be off by the tolerance, so between once and twice that it is open.
    So is a gap that exceeds the tolerance by less than the engine can measure.
    """
    if run.outcome != "seated":
        return run.outcome == "still"
    if run.slip > 2 * scene.tolerance:
        return False
    return max(run.slip, run.closed) <= scene.tolerance or "marginal"


def _side(run: Run, scene: Scene) -> int | None:
    """Tell whether a run ended within the settle limit (−1), at it (0) or beyond it (1)."""
    if run.outcome not in ("seated", "landed", "fell"):
        return None
    beyond = run.drift - scene.limit
    return 0 if abs(beyond) < NEAR_LIMIT * scene.limit else 1 if beyond > 0 else -1


def _repeats(finer: Run, coarser: Run, scene: Scene) -> bool:
    sides = {_side(finer, scene), _side(coarser, scene)}
    if None in sides or sides == {-1, 1}:
        return False
    if finer.outcome == coarser.outcome == "fell":
        soonest = _REPEATED * finer.crossing - _MOMENT
        # On the long way to a tall pile's limit, a later start would hardly show.
        if coarser.began < _ALIKE * finer.began - 1 / LOOKS:
            return False
        return soonest <= coarser.crossing <= finer.crossing / _ALIKE + _MOMENT
    return finer.outcome != "fell" and finer.drift >= _ALIKE * coarser.drift


def _believed(scene: Scene, run: Run, resolution: float) -> Finding:
    found = Finding(scene, run, False, True, resolution)
    side = _side(run, scene)
    if side == 1:
        return found
    stands = _in_place(run, scene)
    if side == 0:
        doubt = f"it moves by the settle limit, to within {NEAR_LIMIT:.0%}"
    elif scene.thinnest < _VISIBLE:
        doubt = f"a block is under 1/{1 / _VISIBLE:,.0f} as thick as the others are wide"
    else:
        edge = "a block moves by a little more than the tolerance" if stands == "marginal" else None
        return replace(found, stands=stands, falls=False, doubt=edge)
    return replace(found, stands=stands and "marginal", falls="marginal", doubt=doubt)
