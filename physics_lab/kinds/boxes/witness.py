"""What an engine of rigid bodies says about a stack."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines.bullet import pulling
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import replay, tilting, weighing
from physics_lab.engines.rigid.scene import Scene, build_scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.world import Engine
from physics_lab.kinds.boxes import road, sampling
from physics_lab.kinds.boxes.answer import NO_TO_YES, BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase, NoiseSpec
from physics_lab.kinds.boxes.findings import describe
from physics_lab.kinds.boxes.naming import overloads
from physics_lab.kinds.boxes.steps import failing_step, forces_on, standing_part
from rules.stack.block import Block, Solid

# Blocks. The engine takes ten seconds to find the critical angle of a whole Jenga tower, so it is
# asked about a larger stack than this only if the case has a tilt or an acceleration.
_QUICKLY_TILTED = 24


class RigidWitness(Witness[BoxCase, BoxAnswer]):
    engine: ClassVar[Engine]
    kinds = ("jenga", "stack")

    def simulate(self, case: BoxCase, record: bool = False) -> Simulated[BoxAnswer]:
        if case.pull_path() is not None:
            return Simulated(BoxAnswer(does_not_apply=f"{self.title} has no hand to pull with."))
        each = {name: self._watch(one, record) for name, one in case.directions().items()}
        if each:
            answer = road.combined({name: seen.answer for name, seen in each.items()})
            seen = each[answer.governs or ""]
        else:
            seen = self._watch(case, record)
            answer = seen.answer
        if case.noise is not None and case.noise.simulations:
            answer |= self._sample(case, case.noise)
        return Simulated(answer, seen.recording)

    def _watch(self, case: BoxCase, record: bool) -> Simulated[BoxAnswer]:
        """Simulate the case as it is written, under one gravity."""
        blocks = case.engine_blocks()
        steps = self._steps(case, blocks)
        found = _worst(steps)
        answer = describe(case, self.engine, found)
        failed = range(len(found.scene.written)) if found.falls is True else None
        answer |= failing_step(case, failed)
        if case.load_limits():
            answer |= self._weigh(case, steps, len(blocks))
        if not record:
            return Simulated(answer)
        if case.build:
            recording = replay.record_build(self.engine, found.scene, found.run, blocks)
            return Simulated(answer, recording)
        return Simulated(answer, replay.record(self.engine, found.scene, found.run))

    def resolution(self, simulation: BoxAnswer) -> float:
        return simulation.resolution

    def diagnose(self, case: BoxCase, simulation: BoxAnswer) -> BoxAnswer:
        """See whether a level stack that stands would give way without friction."""
        if simulation.stands is not True or case.leans or case.pull_path():
            return simulation
        blocks = [replace(block, friction=None) for block in case.engine_blocks()]
        found = _worst(self._steps(case.model_copy(update={"friction": 0.0}), blocks))
        return simulation | BoxAnswer(held_by_friction=found.stands is False)

    def study(self, case: BoxCase, simulation: BoxAnswer, exact: BoxAnswer) -> BoxAnswer:
        """Tilt the standing part in the direction in which the rule finds it weakest."""
        part, direction = standing_part(case, exact), exact.critical_direction
        if direction is None or not (case.leans or len(part) <= _QUICKLY_TILTED):
            return simulation
        scene = _level_scene(case, case.engine_blocks(), part)
        angle = tilting.critical_angle(self.engine, scene, direction, exact.critical_angle or 0.0)
        if angle.doubt is None:
            return simulation | BoxAnswer(critical_angle=angle.degrees)
        doubt = simulation.doubt or f"on slopes over {angle.degrees:g}°, {angle.doubt}"
        return simulation | BoxAnswer(critical_angle=None, doubt=doubt)

    def _steps(self, case: BoxCase, blocks: Sequence[Solid]) -> list[Finding]:
        """Decide each step, up to the first that falls."""
        steps = []
        for present in case.steps(len(blocks)):
            steps.append(decide(self.engine, _scene(case, blocks, present)))
            if steps[-1].falls is True:
                break
        return steps

    def _weigh(self, case: BoxCase, steps: list[Finding], count: int) -> BoxAnswer:
        """Weigh each step that comes to rest. Only if all do can it say that none is overloaded."""
        weighed = []
        for step in (step for step in steps if step.falls is False):
            loads = weighing.loads(self.engine, step.scene, step.run)
            weighed.append((len(loads), loads + [0.0] * (count - len(loads))))
        answer = overloads(case, weighed, weighing.PRECISION)
        if steps[-1].falls is False:
            answer |= BoxAnswer(loads=tuple(weighed[-1][1]))
        return answer if answer.overloaded or len(weighed) == len(steps) else BoxAnswer()

    def _sample(self, case: BoxCase, noise: NoiseSpec) -> BoxAnswer:
        falls, sized = [], case.engine_blocks()  # Jenga's are narrower than the rule's.
        for build in sampling.samples(case, noise, noise.simulations):
            blocks = [
                replace(block, size=own.size)
                if isinstance(block, Block) and isinstance(own, Block)
                else block
                for block, own in zip(build, sized, strict=True)
            ]
            falls.append(
                _worst([s for one in case.each_way() for s in self._steps(one, blocks)]).falls
            )
        unclear = BoxAnswer(unclear_samples=falls.count("marginal"))
        return sampling.tally(each is not True for each in falls) | unclear


class BulletWitness(RigidWitness):
    name = "bullet"
    title = "PyBullet"
    engine = BULLET

    def simulate(self, case: BoxCase, record: bool = False) -> Simulated[BoxAnswer]:
        """The `drift` of a pull is of the blocks that were not pulled."""
        if (path := case.pull_path()) is None:
            return super().simulate(case, record)
        blocks, what = case.engine_blocks(), pulling.Pull(*path)
        pulled = pulling.pull(_scene(case, blocks, range(len(blocks))), what)
        found, force = pulled.found, pulled.force
        answer = describe(case, BULLET, found) | BoxAnswer(
            pull_force=None if force is None else round(force, 3),
            moved=float(f"{found.run.drift * found.scene.width:.3g}"),
        )
        return Simulated(answer, pulling.record(pulled, what) if record else None)


def _worst(steps: list[Finding]) -> Finding:
    """Return the step that fell, or may have, or else did not stand, or else moved farthest."""

    def severity(step: Finding) -> tuple[int, int, float]:
        return NO_TO_YES.index(step.falls), -NO_TO_YES.index(step.stands), step.settles_by or 0.0

    return max(reversed(steps), key=severity)


def _level_scene(case: BoxCase, blocks: Sequence[Solid], present: Sequence[int]) -> Scene:
    """The defaults are the whole case's, so that they do not change from step to step."""
    limit = case.limit_of_settling(case.to_blocks())
    setting = (forces_on(case, present), case.deck, case.container)
    there = [blocks[i] for i in present]
    return build_scene(there, case.friction, case.step_tolerance(), limit, *setting)


def _scene(case: BoxCase, blocks: Sequence[Solid], present: Sequence[int]) -> Scene:
    scene = _level_scene(case, blocks, present)
    strength = math.cos(math.radians(case.tilt)) * math.hypot(*case.lean, 1)
    return scene.leaning(*case.lean, strength) if case.leans else scene
