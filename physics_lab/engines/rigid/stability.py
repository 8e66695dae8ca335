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
_OVERSHOOT = 1.15  # Times its true movement, which a block seems to make as it sinks into another.
_FAR = 1.5  # Times a length, beyond which a movement is more than that length explains.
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
    def moved(self) -> list[int]:
        """The user's blocks that settle by more than the tolerance, or fall, from the lowest up."""
        shifted = self.stands is True and self.run.drift > self.scene.tolerance
        movers = self.run.movers if self.stands is False or shifted else ()
        return [i for body in movers for i in self.scene.bodies[body].blocks]

    @property
    def manners(self) -> dict[int, How]:
        """How those of them move that do not just ride on others."""
        manners = self.run.manners.items() if self.moved else ()
        return {i: how for body, how in manners for i in self.scene.bodies[body].blocks}


def decide(engine: Engine, scene: Scene, rungs: int | None = None) -> Finding:
    """Question the engine on at most so many rungs of its ladder."""
    found = _climb(engine, scene, rungs)
    if found.falls is False and _wedged(engine, found, rungs):
        doubt = "it tips until it jams, and with the tolerance's worth of more room it falls"
        return replace(found, stands=False, falls="marginal", doubt=doubt)
    if found.stands is not True and (other := engine.variant(scene)):
        second = _climb(other, scene, rungs)
        if (second.stands, second.falls) != (found.stands, found.falls):
            doubt = "it cannot give every contact its own friction, and here that matters"
            stands: Judged = False if found.stands is second.stands is False else "marginal"
            return replace(found, stands=stands, falls="marginal", doubt=doubt)
    return found


def _wedged(engine: Engine, found: Finding, rungs: int | None) -> bool:
    """Tell whether it came to rest only by a fit that is tighter than its lengths are known."""
    scene, run = found.scene, found.run
    if run.outcome != "seated" or not run.sideways or run.drift < _FAR * scene.tolerance:
        return False
    return _climb(engine, scene.loosened(), rungs).run.drift > max(scene.limit, _FAR * run.drift)


def _climb(engine: Engine, scene: Scene, rungs: int | None) -> Finding:
    if not scene.free:
        return Finding(scene, Run("still", engine.ladder[0], 0, 0), True, False, 0.0)
    runs: list[Run] = []
    for settings in engine.ladder[:rungs]:
        run = watch(engine, scene, settings, not runs, engine.budget if runs[1:] else math.inf)
        slight = run.outcome == "still" or run.drift < scene.limit / 2
        # Between sides or slopes, the jolt of a coarse start can lock in a squeeze that holds it.
        if _stays(run, scene) is True and slight and (runs or not run.sideways):
            return _believed(scene, run, engine.resolution(scene))
        pile = scene.pile(run.movers) if run.movers else scene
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
        and all(each.movers and not _stays(each, scene) for each in last)
    )
    stands: Judged = False if left else "marginal"
    sure = "marginal" not in (stands, falls)
    return Finding(scene, shown, stands, falls, resolution, None if sure else doubt)


def _stays(run: Run, scene: Scene) -> Judged:
    """Tell whether a run ended with the stack as it is written, within the tolerance.

    Gaps above one another add up, and a beam that rocks to close one moves its end twice as
    far. A box that swings much farther than that has settled, however narrow the gap was.
    """
    if run.outcome != "seated":
        return run.outcome == "still"
    share = run.drift / (scene.tolerance * max(2, scene.storeys))
    return "marginal" if 1 < share < _OVERSHOOT else share <= 1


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
        return soonest <= coarser.crossing <= finer.crossing / _ALIKE + _MOMENT
    return finer.outcome != "fell" and finer.drift >= _ALIKE * coarser.drift


def _believed(scene: Scene, run: Run, resolution: float) -> Finding:
    found = Finding(scene, run, False, True, resolution)
    side = _side(run, scene)
    if side == 1:
        return found
    stands = _stays(run, scene)
    if side == 0:
        doubt = f"it moves by the settle limit, to within {NEAR_LIMIT:.0%}"
    elif scene.thinnest < _VISIBLE:
        doubt = f"a block is under 1/{1 / _VISIBLE:,.0f} as thick as the others are wide"
    else:
        edge = "it moves by about as much as the tolerance allows" if stands == "marginal" else None
        return replace(found, stands=stands, falls=False, doubt=edge)
    return replace(found, stands=stands and "marginal", falls="marginal", doubt=doubt)
