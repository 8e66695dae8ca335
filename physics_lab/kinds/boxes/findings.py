"""Put an engine's finding into an answer."""

from collections import defaultdict

from physics_lab.engines.rigid.stability import Finding
from physics_lab.engines.rigid.world import Engine
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.naming import movement
from physics_lab.kinds.boxes.observed import Fall, RunSettings


def describe(case: BoxCase, engine: Engine, found: Finding) -> BoxAnswer:
    scene, run, moved, fall = found.scene, found.run, found.moved, None
    if found.stands is False:
        fall = Fall(
            time=round(run.began, 3),
            block=moved[0],
            blocks=tuple(sorted(moved)),
            came_to_rest=run.outcome != "fell",
        )
    leaders = defaultdict(list)
    for block, how in found.manners.items():
        leaders[how].append(block)
    return BoxAnswer(
        stands=found.stands,
        falls=found.falls,
        settles_by=None if found.settles_by is None else float(f"{found.settles_by:.3g}"),
        movements=tuple(movement(case, blocks, how) for how, blocks in leaders.items()),
        doubt=found.doubt,
        drift=round(run.drift, 5),
        fall=fall,
        resolution=found.resolution,
        settings=RunSettings(
            time_step=1 / run.settings.rate,
            iterations=run.settings.iterations,
            duration=round(run.steps / run.settings.rate, 3),
            warm_start=engine.warm_start,
            friction=scene.friction,
            block_width=scene.width,
        ),
    )
