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
from physics_lab.kinds.boxes.pulling import ALIKE, DRAGGED, unsure
from physics_lab.kinds.boxes.trials import Trial, describe

Seen = Simulated[BoxAnswer]
Attempt = tuple[Seen, float]  # With the most degrees by which a dragged block turned.

# Degrees. Blocks that ride along go as far in both engines. Where they turn on what carries them,
# MuJoCo drags them up to three times as far as PyBullet.
_TWISTED = 3.0


def pulled(engine: Engine, case: BoxCase, record: bool) -> Seen | None:
    """Return None for a case that pulls nothing."""
    if (path := case.pull_path()) is None:
        return None
    blocks, setting = case.engine_blocks(), (case.deck, case.container)
    limit = case.limit_of_settling(case.to_blocks())
    scene = build_scene(blocks, case.friction, case.tolerance, limit, (), *setting)
    pulling = Pulling(engine, scene, path, setting)

    def attempt(settings: Settings) -> Attempt:
        found, force, moved, turn, film = pulling.attempt(settings, record)
        answer = describe(case, [Trial(engine, tuple(range(len(blocks))), found)])
        return Simulated(answer | figures(force, moved), film), turn

    return repeated(attempt, engine.refinements[:3], scene.width)


def repeated(
    attempt: Callable[[Settings], Attempt], refinements: Sequence[Settings], width: float
) -> Seen:
    """Believe at once that nothing moved, and anything else when a finer run repeats it."""
    runs: list[BoxAnswer] = []
    for settings in refinements:
        seen, turn = attempt(settings)
        runs.append(answer := seen.answer)
        moved = answer.moved or 0.0
        if moved < DRAGGED * width and all(run.stands is True for run in runs):
            break
        if runs[1:] and (answer.stands, answer.falls) == (runs[-2].stands, runs[-2].falls):
            break
    else:
        answer = unsure(answer, answer.doubt or "runs with finer and finer steps do not agree")
    if answer.moved is None:
        return Simulated(answer, seen.recording)
    least, most = (pick(run.moved or 0.0 for run in runs[-2:]) for pick in (min, max))
    twisted = turn > _TWISTED and most >= DRAGGED * width
    alike = most < DRAGGED * width or (math.isclose(least, most, rel_tol=ALIKE) and not twisted)
    answer |= BoxAnswer(drags=most >= DRAGGED * width if alike else MARGINAL)
    if twisted and answer.falls is False:
        answer = unsure(answer, "the pull twists other blocks, and engines differ on how far")
    return Simulated(answer, seen.recording)


def figures(force: float | None, moved: float) -> BoxAnswer:
    force = None if force is None else round(force, 3)
    return BoxAnswer(pull_force=force, moved=float(f"{moved:.3g}"))
