"""What the engine says about a stack of boxes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from physics_lab.engines.bullet import pulling, replay, stability, tilting, weighing
from physics_lab.engines.bullet.scene import Scene, build_scene
from physics_lab.engines.bullet.watching import Run
from physics_lab.kinds.base import Answer, Simulated
from physics_lab.kinds.stack import sampling
from physics_lab.kinds.stack.box_case import BoxCase
from physics_lab.kinds.stack.steps import failing_step
from rules.stack import Block


def simulate(case: BoxCase, record: bool = False) -> Simulated:
    blocks = case.engine_blocks()
    if (path := case.pull_path()) is not None:
        return _pull(case, _scene(case, blocks), pulling.Pull(*path), record)
    stands, scene, run = _decide(case, blocks)
    answer = stability.describe(scene, stands, run)
    answer |= failing_step(case, scene.order if stands is False else None)
    if stands is True and case.load_limits():
        loads = weighing.loads(scene, run)
        answer |= {"loads": loads, "overloaded": case.overloaded(loads, weighing.PRECISION)}
    if case.noise is not None and case.noise.simulations:
        builds = sampling.samples(case, case.noise, case.noise.simulations)
        sized = ([replace(b, size=e.size) for b, e in zip(s, blocks, strict=True)] for s in builds)
        answer |= sampling.tally(_decide(case, each)[0] is True for each in sized)
    if not record:
        return Simulated(answer)
    if case.build:
        return Simulated(answer, replay.record_build(scene, run, blocks))
    return Simulated(answer, replay.record(scene, run))


def held_by_friction(case: BoxCase) -> bool:
    """Tell whether a level stack that the engine sees stand falls without friction."""
    slippery = case.model_copy(update={"friction": 0.0})
    return _decide(slippery, case.engine_blocks())[0] is False


def critical_angle(case: BoxCase, present: Sequence[int], direction: float, guess: float) -> Answer:
    blocks = case.engine_blocks()
    scene = build_scene([blocks[i] for i in present], case.friction, case.stage_tolerance())
    return {"critical_angle": tilting.critical_angle(scene, direction, guess)}


def _scene(case: BoxCase, blocks: Sequence[Block]) -> Scene:
    scene = build_scene(blocks, case.friction, case.stage_tolerance())
    return scene.leaning(*case.lean) if case.leans else scene


def _decide(case: BoxCase, blocks: list[Block]) -> tuple[bool | Literal["marginal"], Scene, Run]:
    """Return the verdict, with the first stage that fell, or was unclear, or else the last."""
    unclear = None
    for present in case.stages(len(blocks)):
        scene = _scene(case, [blocks[i] for i in present])
        stands, run = stability.decide(scene)
        if stands is False:
            return stands, scene, run
        if stands is not True:
            unclear = unclear or (stands, scene, run)
    return unclear or (stands, scene, run)


def _pull(case: BoxCase, scene: Scene, what: pulling.Pull, record: bool) -> Simulated:
    pulled = pulling.pull(scene, what)
    recording = pulling.record(scene, what, pulled) if record else None
    return Simulated(pulling.describe(scene, pulled), recording)
