"""What PyBullet says about a stack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines.bullet import pulling, replay, stability, tilting, weighing
from physics_lab.engines.bullet.scene import Scene, build_scene
from physics_lab.engines.bullet.watching import Run
from physics_lab.engines.bullet.world import WARM_START
from physics_lab.kinds.boxes import sampling
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.observed import Fall, RunSettings
from physics_lab.kinds.boxes.steps import failing_step, standing_part
from rules.stack import Block

# Blocks. The engine takes ten seconds to find the critical angle of a whole Jenga tower, so it is
# asked about a larger stack than this only if the case has a tilt or an acceleration.
_QUICKLY_TILTED = 24


class BulletWitness(Witness[BoxCase, BoxAnswer]):
    name = "bullet"
    title = "PyBullet"
    kinds = ("jenga", "stack")

    def simulate(self, case: BoxCase, record: bool = False) -> Simulated[BoxAnswer]:
        blocks = case.engine_blocks()
        if (path := case.pull_path()) is not None:
            return _pull(_scene(case, blocks), pulling.Pull(*path), record)
        stands, scene, run = _decide(case, blocks)
        answer = describe(scene, stands, run)
        answer |= failing_step(case, scene.order if stands is False else None)
        if stands is True and case.load_limits():
            loads = tuple(weighing.loads(scene, run))
            answer |= BoxAnswer(loads=loads, overloaded=case.overloaded(loads, weighing.PRECISION))
        if case.noise is not None and case.noise.simulations:
            builds = sampling.samples(case, case.noise, case.noise.simulations)
            sized = (
                [replace(b, size=e.size) for b, e in zip(s, blocks, strict=True)] for s in builds
            )
            answer |= sampling.tally(_decide(case, each)[0] is True for each in sized)
        if not record:
            return Simulated(answer)
        if case.build:
            return Simulated(answer, replay.record_build(scene, run, blocks))
        return Simulated(answer, replay.record(scene, run))

    def resolution(self, simulation: BoxAnswer) -> float:
        return simulation.resolution

    def diagnose(self, case: BoxCase, simulation: BoxAnswer) -> BoxAnswer:
        """See whether a level stack that stands would fall without friction."""
        if simulation.stands is not True or not case.friction or case.leans:
            return simulation
        stands, _, _ = _decide(case.model_copy(update={"friction": 0.0}), case.engine_blocks())
        return simulation | BoxAnswer(held_by_friction=stands is False)

    def study(self, case: BoxCase, simulation: BoxAnswer, exact: BoxAnswer) -> BoxAnswer:
        """Tilt the standing part in the direction in which the rule finds it weakest."""
        part, direction = standing_part(case, exact), exact.critical_direction
        if direction is None or not (case.leans or len(part) <= _QUICKLY_TILTED):
            return simulation
        blocks = case.engine_blocks()
        scene = build_scene([blocks[i] for i in part], case.friction, case.step_tolerance())
        angle = tilting.critical_angle(scene, direction, exact.critical_angle or 0.0)
        return simulation | BoxAnswer(critical_angle=angle)


def describe(scene: Scene, stands: bool | Literal["marginal"], run: Run) -> BoxAnswer:
    fall = None
    if stands is False:
        fall = Fall(
            time=round(run.began or 0.0, 3),
            block=scene.order[run.movers[0]],
            blocks=tuple(sorted(scene.order[i] for i in run.movers)),
            came_to_rest=run.outcome == "landed",
        )
    return BoxAnswer(
        stands=stands,
        drift=round(run.drift, 5),
        fall=fall,
        resolution=stability.resolution(scene),
        settings=RunSettings(
            time_step=1 / run.settings.rate,
            iterations=run.settings.iterations,
            duration=round(run.steps / run.settings.rate, 3),
            warm_start=WARM_START,
            friction=scene.friction,
            block_width=scene.width,
        ),
    )


def _scene(case: BoxCase, blocks: Sequence[Block]) -> Scene:
    scene = build_scene(blocks, case.friction, case.step_tolerance())
    return scene.leaning(*case.lean) if case.leans else scene


def _decide(case: BoxCase, blocks: list[Block]) -> tuple[bool | Literal["marginal"], Scene, Run]:
    """Return the verdict, with the first step that fell, or was unclear, or else the last."""
    unclear = None
    for present in case.steps(len(blocks)):
        scene = _scene(case, [blocks[i] for i in present])
        stands, run = stability.decide(scene)
        if stands is False:
            return stands, scene, run
        if stands is not True:
            unclear = unclear or (stands, scene, run)
    return unclear or (stands, scene, run)


def _pull(scene: Scene, what: pulling.Pull, record: bool) -> Simulated[BoxAnswer]:
    """The `drift` is of the blocks that were not pulled."""
    pulled = pulling.pull(scene, what)
    answer = describe(scene, pulled.stands, pulled.run) | BoxAnswer(
        pull_force=None if pulled.force is None else round(pulled.force, 3),
        moved=float(f"{pulled.run.drift * scene.width:.3g}"),
    )
    return Simulated(answer, pulling.record(scene, what, pulled) if record else None)
