"""What an engine of rigid bodies says about a stack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import ClassVar

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import replay, tilting, weighing
from physics_lab.engines.rigid.world import Engine
from physics_lab.kinds.boxes import nudging, road, sampling
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase, NoiseSpec
from physics_lab.kinds.boxes.naming import overloads
from physics_lab.kinds.boxes.pulled import pulled
from physics_lab.kinds.boxes.steps import failing_step, standing_part
from physics_lab.kinds.boxes.trials import Stage, Trials, describe
from rules.stack.block import Block, Solid

# The most blocks whose critical angle is sought, which takes some 40 runs: unasked, and where the
# case has a tilt or an acceleration.
_TILTED_UNASKED, _TILTED = 24, 60


class RigidWitness(Witness[BoxCase, BoxAnswer]):
    engine: ClassVar[Engine]
    kinds = ("jenga", "stack")

    def simulate(self, case: BoxCase, record: bool = False) -> Simulated[BoxAnswer]:
        if (seen := pulled(self.engine, case, record)) is not None:
            return seen
        trials = self._trials(case)
        each = {name: trials.stages(one.braking) for name, one in case.directions().items()}
        if each:
            answer = road.combined({name: _answer(case, stages) for name, stages in each.items()})
            stages = each[answer.governs or ""]
        else:
            answer = _answer(case, stages := trials.stages(case.braking))
        if distance := trials.shift(stages[-1]):
            answer |= BoxAnswer(shifts_by=float(f"{distance:.3g}"))
        if case.noise is not None and case.noise.simulations:
            answer |= self._sample(case, case.noise)
        return Simulated(answer, _film(case, stages) if record else None)

    def resolution(self, simulation: BoxAnswer) -> float:
        return simulation.resolution

    def wavers(self, case: BoxCase, simulation: BoxAnswer) -> bool:
        def watch(case: BoxCase, blocks: Sequence[Solid]) -> BoxAnswer:
            return describe(case, _worst_way(case, self._trials(case, blocks)).trials)

        return nudging.wavers(case, simulation, watch)

    def diagnose(self, case: BoxCase, simulation: BoxAnswer) -> BoxAnswer:
        """See whether a level stack that stands would give way without friction."""
        if simulation.stands is not True or case.leans or case.pull_path():
            return simulation
        blocks = [replace(block, friction=None) for block in case.engine_blocks()]
        trials = self._trials(case.model_copy(update={"friction": 0.0}), blocks)
        found = _worst(trials.stages(case.braking)).worst.found
        return simulation | BoxAnswer(held_by_friction=found.stands is False)

    def study(self, case: BoxCase, simulation: BoxAnswer) -> BoxAnswer:
        """Seek the critical angle of the part that the engine itself has seen standing."""
        part = standing_part(case, simulation)
        most = _TILTED if case.leans else _TILTED_UNASKED
        if simulation.does_not_apply or not 0 < len(part) <= most:
            return simulation
        angle = tilting.weakest(self.engine, self._trials(case).level_scenes(part))
        if not 0 < angle.degrees < 90:  # It does not stand on the level, or nothing upsets it.
            return simulation
        if angle.doubt is None:
            found = BoxAnswer(critical_angle=angle.degrees, critical_direction=angle.direction)
            return simulation | found
        doubt = simulation.doubt or f"on slopes over {angle.degrees:g}°, {angle.doubt}"
        return simulation | BoxAnswer(critical_angle=None, doubt=doubt)

    def _trials(self, case: BoxCase, blocks: Sequence[Solid] = ()) -> Trials:
        return Trials(self.engine, case, blocks or case.engine_blocks(), case.to_blocks())

    def _sample(self, case: BoxCase, noise: NoiseSpec) -> BoxAnswer:
        falls, sized = [], case.engine_blocks()  # Jenga's are narrower than the rule's.
        for build in chain.from_iterable(sampling.batches(case, noise, noise.simulations)):
            blocks = [
                replace(block, size=own.size)
                if isinstance(block, Block) and isinstance(own, Block)
                else block
                for block, own in zip(build, sized, strict=True)
            ]
            trials = Trials(self.engine, case, blocks, build)
            falls.append(_worst_way(case, trials).worst.found.falls)
        unclear = BoxAnswer(unclear_samples=falls.count("marginal"))
        return sampling.tally(each is not True for each in falls) | unclear


class BulletWitness(RigidWitness):
    name = "bullet"
    title = "PyBullet"
    engine = BULLET


def _worst(stages: list[Stage]) -> Stage:
    return max(reversed(stages), key=lambda stage: stage.worst.severity)


def _worst_way(case: BoxCase, trials: Trials) -> Stage:
    return _worst([stage for one in case.each_way() for stage in trials.stages(one.braking)])


def _answer(case: BoxCase, stages: list[Stage]) -> BoxAnswer:
    worst = _worst(stages)
    answer = describe(case, worst.trials)
    answer = failing_step(case, answer, worst.present if answer.falls is True else None)
    if case.load_limits() or not {"loads", "side_loads"}.isdisjoint(case.expected()):
        answer |= _weighed(case, stages)
    return answer


def _weighed(case: BoxCase, stages: list[Stage]) -> BoxAnswer:
    """Weigh each step that comes to rest. Only if all do can it say that none is overloaded."""
    count, weighed = len(case.to_blocks()), []
    for present, _, trials in (stage for stage in stages if stage.worst.found.falls is False):
        on_top, on_a_side = [0.0] * count, [0.0] * count
        for trial in trials:
            for i, top, side in zip(trial.members, *trial.loads, strict=True):
                on_top[i] += top  # A fixed block may carry several piles.
                on_a_side[i] = max(on_a_side[i], side)
        weighed.append((len(present), on_top))
    answer = overloads(case, weighed, weighing.PRECISION)
    if stages[-1].worst.found.falls is False:
        answer |= BoxAnswer(loads=tuple(on_top), side_loads=tuple(on_a_side))
    return answer if answer.overloaded or len(weighed) == len(stages) else BoxAnswer()


def _film(case: BoxCase, stages: list[Stage]) -> replay.Film:
    present, _, trials = _worst(stages)
    moving = [trial for trial in trials if trial is trials[0] or trial.found.moved]
    films = {t.members: replay.record(t.engine, t.found.scene, t.found.run) for t in moving}
    film = replay.together(films, case.engine_blocks())
    if not case.build:
        return film
    counts = {max(step, default=-1) + 1 for step, *_ in stages if len(step) <= len(present)}
    return replay.with_build(film, sorted(counts))
