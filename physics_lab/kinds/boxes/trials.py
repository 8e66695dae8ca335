"""Put a case to an engine pile by pile, and step by step."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from physics_lab.engines.rigid import weighing
from physics_lab.engines.rigid.scene import Scene, build_scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.watching import watch
from physics_lab.engines.rigid.world import Engine
from physics_lab.kinds.boxes.answer import NO_TO_YES, BoxAnswer, Fall, RunSettings
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.naming import movement
from rules.stack.block import Solid
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.piles import Pile, piles

Braking = tuple[float, float]

_FOLLOWED = 10  # Settle limits for which a slide is followed, to see where it ends.


@dataclass(frozen=True)
class Trial:
    """What an engine finds of one pile, under one gravity."""

    engine: Engine
    members: tuple[int, ...]  # The case's index of each of the scene's blocks.
    found: Finding

    @cached_property
    def loads(self) -> weighing.Loads:
        return weighing.loads(self.engine, self.found.scene, self.found.run)

    @property
    def severity(self) -> tuple[float, ...]:
        """Greatest if it fell, or may have, or else did not stand, or else moved farthest."""
        found = self.found
        verdicts = NO_TO_YES.index(found.falls), -NO_TO_YES.index(found.stands)
        return *verdicts, found.settles_by or 0.0, found.resolution * (-1 if found.falls else 1)


class Stage(NamedTuple):
    """A step of a case, with a trial of each of its piles, the worst first."""

    present: Sequence[int]
    braking: Braking
    trials: list[Trial]

    @property
    def worst(self) -> Trial:
        return self.trials[0]


class Trials:
    """A pile that a step leaves as it was is not run again.

    The piles and their lengths are those of the finished stack as the rules see it, `nominal`.
    """

    def __init__(
        self, engine: Engine, case: BoxCase, blocks: Sequence[Solid], nominal: Sequence[Solid]
    ) -> None:
        self._engine, self._case, self._blocks = engine, case, blocks
        self._piles = piles(nominal, case.tolerance, case.settle_limit)
        self._whole = Pile((), case.touch(nominal), case.limit_of_settling(nominal))
        self._tried: dict[tuple[Pile, Braking], Trial] = {}

    def stages(self, braking: Braking) -> list[Stage]:
        """Decide each step, up to the first that falls. A load is built before it is driven."""
        steps = self._case.steps(len(self._blocks))
        planned = [(present, LEVEL if self._case.build else braking) for present in steps]
        if planned[-1][1] != braking:
            planned.append((steps[-1], braking))
        stages = []
        for present, thrown in planned:
            trials = (self._trial(pile, thrown) for pile in self._among(present))
            worst_first = sorted(trials, key=lambda trial: trial.severity, reverse=True)
            stages.append(Stage(present, thrown, worst_first))
            if stages[-1].worst.found.falls is True:
                break
        return stages

    def shift(self, stage: Stage) -> float | None:
        """Return how far a slide past the limit goes, if a wall soon stops it.

        On the way it may meet other piles, so all are run together.
        """
        found, case = stage.worst.found, self._case
        walled = case.container or any(self._blocks[i].fixed for i in stage.present)
        if not walled or found.falls is not True or set(found.manners.values()) != {"slides"}:
            return None
        width, settings = found.scene.width, found.run.settings
        lengths = found.scene.tolerance * width, _FOLLOWED * found.scene.limit * width
        scene = self._scene(Pile(tuple(stage.present), *lengths), stage.braking)
        run = watch(self._engine, scene, settings, False, self._engine.affordable(scene, settings))
        slid = run.outcome == "landed" and set(run.manners.values()) == {"slides"}
        return run.drift * scene.width if slid else None

    def level_scenes(self, present: Sequence[int]) -> Iterator[Scene]:
        return map(self._level_scene, self._among(present))

    def _among(self, present: Sequence[int]) -> list[Pile]:
        """Return what there is of each pile. Blocks that are all fixed count as one."""
        there = set(present)
        parts = (p._replace(members=tuple(i for i in p.members if i in there)) for p in self._piles)
        return [p for p in parts if p.members] or [self._whole._replace(members=tuple(present))]

    def _trial(self, pile: Pile, braking: Braking) -> Trial:
        if (pile, braking) not in self._tried:
            found = decide(self._engine, self._scene(pile, braking))
            self._tried[pile, braking] = Trial(self._engine, pile.members, found)
        return self._tried[pile, braking]

    def _level_scene(self, pile: Pile) -> Scene:
        case, blocks = self._case, [self._blocks[i] for i in pile.members]
        setting = (case.forces_on(pile.members), case.deck, case.container)
        return build_scene(blocks, case.friction, pile.tolerance, pile.settle_limit, *setting)

    def _scene(self, pile: Pile, braking: Braking) -> Scene:
        scene, tilt = self._level_scene(pile), self._case.tilt
        if (lean := lean_of(tilt, braking)) == LEVEL:
            return scene
        return scene.leaning(*lean, math.cos(math.radians(tilt)) * math.hypot(*lean, 1))


def describe(case: BoxCase, trials: Sequence[Trial]) -> BoxAnswer:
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
