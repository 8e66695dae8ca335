"""What the engine says about a stack of boxes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from physics_lab.core.kind import Answer, Simulated
from physics_lab.engines.bullet import pulling, replay, stability, tilting, weighing
from physics_lab.engines.bullet.scene import Scene, build_scene
from physics_lab.engines.bullet.watching import Run
from physics_lab.engines.bullet.world import WARM_START
from physics_lab.kinds.boxes import sampling
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import failing_step
from rules.stack import Block


def simulate(case: BoxCase, record: bool = False) -> Simulated:
    blocks = case.engine_blocks()
    if (path := case.pull_path()) is not None:
        return _pull(case, _scene(case, blocks), pulling.Pull(*path), record)
    stands, scene, run = _decide(case, blocks)
    answer = describe(scene, stands, run)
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
    return Simulated(describe_pull(scene, pulled), recording)


def describe(scene: Scene, stands: bool | str, run: Run) -> Answer:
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
        "resolution": stability.resolution(scene),
        "settings": {
            "time_step": 1 / run.settings.rate,
            "iterations": run.settings.iterations,
            "duration": round(run.steps / run.settings.rate, 3),
            "warm_start": WARM_START,
            "friction": scene.friction,
            "block_width": scene.width,
        },
    }


def describe_pull(scene: Scene, pulled: pulling.Pulled) -> Answer:
    """Return the simulation's answer. Its `drift` is of the blocks that were not pulled."""
    return describe(scene, pulled.stands, pulled.run) | {
        "pull_force": None if pulled.force is None else round(pulled.force, 3),
        "moved": float(f"{pulled.run.drift * scene.width:.3g}"),
    }
