"""Put an engine's findings into an answer."""

from collections import defaultdict
from collections.abc import Sequence

from physics_lab.engines.rigid.stability import Finding
from physics_lab.engines.rigid.world import Engine
from physics_lab.kinds.boxes.answer import NO_TO_YES, BoxAnswer, Fall, RunSettings
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.naming import movement
from physics_lab.kinds.boxes.trials import Trial


def describe(case: BoxCase, engine: Engine, found: Finding) -> BoxAnswer:
    """Describe a finding on all of a case's blocks."""
    return describe_piles(case, [Trial(engine, tuple(range(len(found.scene.written))), found)])


def describe_piles(case: BoxCase, trials: Sequence[Trial]) -> BoxAnswer:
    """Name what moves in any of them. The evidence is of the first, which is the worst."""
    found, fall = trials[0].found, None
    scene, run, distance = found.scene, found.run, found.settles_by
    stands = min((trial.found.stands for trial in trials), key=NO_TO_YES.index)
    if moved := [t.members[i] for t in trials if t.found.stands is False for i in t.found.moved]:
        fall = Fall(
            time=round(run.began, 3),
            block=moved[0],
            blocks=tuple(sorted(moved)),
            came_to_rest=run.outcome != "fell",
        )
    leaders = defaultdict(list)
    for trial in trials:
        for block, how in trial.found.manners.items():
            leaders[how].append(trial.members[block])
    if distance is not None:
        distance = float(f"{max(trial.found.settles_by or 0 for trial in trials):.3g}")
    return BoxAnswer(
        stands=stands,
        falls=found.falls,
        fate=found.fate,
        settles_by=distance,
        settle_limit=float(f"{scene.limit * scene.width:.6g}"),
        movements=tuple(movement(case, blocks, how) for how, blocks in leaders.items()),
        doubt=found.doubt,
        drift=round(run.drift, 5),
        fall=fall,
        resolution=found.resolution,
        settings=RunSettings(
            time_step=1 / run.settings.rate,
            iterations=run.settings.iterations,
            duration=round(run.steps / run.settings.rate, 3),
            warm_start=trials[0].engine.warm_start,
            friction=scene.friction,
            block_width=scene.width,
        ),
    )
