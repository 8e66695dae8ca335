"""What an engine says about a stack from which a block is pulled."""

import math
from collections.abc import Callable, Sequence

from physics_lab.core.answer import MARGINAL
from physics_lab.core.witness import Simulated
from physics_lab.engines.jenga.pulling import Pulling
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.world import Engine, Settings
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.findings import describe
from physics_lab.kinds.boxes.pulling import ALIKE, DRAGGED

Seen = Simulated[BoxAnswer]


def pulled(engine: Engine, case: BoxCase, record: bool) -> Seen | None:
    """Return None for a case that pulls nothing."""
    if (path := case.pull_path()) is None:
        return None
    blocks, setting = case.engine_blocks(), (case.deck, case.container)
    limit = case.limit_of_settling(case.to_blocks())
    scene = build_scene(blocks, case.friction, case.tolerance, limit, (), *setting)
    pulling = Pulling(engine, scene, path, setting)

    def attempt(settings: Settings) -> Seen:
        found, force, moved, film = pulling.attempt(settings, record)
        return Simulated(describe(case, engine, found) | figures(force, moved), film)

    return repeated(attempt, engine.ladder[:3], scene.width)


def repeated(attempt: Callable[[Settings], Seen], ladder: Sequence[Settings], width: float) -> Seen:
    """Believe at once that nothing moved, and anything else when a finer run repeats it."""
    runs: list[BoxAnswer] = []
    for settings in ladder:
        seen = attempt(settings)
        runs.append(answer := seen.answer)
        drags = None if answer.moved is None else answer.moved >= DRAGGED * width
        if answer.stands is True and not drags and all(run.stands is True for run in runs):
            break
        if runs[1:] and (answer.stands, answer.falls) == (runs[-2].stands, runs[-2].falls):
            break
    else:
        doubt = answer.doubt or "runs with finer and finer steps do not agree"
        answer |= BoxAnswer(stands=MARGINAL, falls=MARGINAL, doubt=doubt)
    if drags is not None and answer.falls is not True:
        distances = [run.moved or 0.0 for run in runs[-2:]]
        alike = max(distances) < DRAGGED * width or math.isclose(
            min(distances), max(distances), rel_tol=ALIKE
        )
        answer |= BoxAnswer(drags=drags if alike else MARGINAL)
    return Simulated(answer, seen.recording)


def figures(force: float | None, moved: float) -> BoxAnswer:
    force = None if force is None else round(force, 3)
    return BoxAnswer(pull_force=force, moved=float(f"{moved:.3g}"))
