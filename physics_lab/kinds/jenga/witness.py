"""What an engine says about a tower of real blocks."""

from functools import partial

import numpy as np

from physics_lab.core.witness import Simulated
from physics_lab.engines.jenga.hand import turned
from physics_lab.engines.jenga.table import Table
from physics_lab.engines.rigid.replay import film_of
from physics_lab.engines.rigid.world import Engine, Settings
from physics_lab.kinds.boxes import naming
from physics_lab.kinds.boxes.answer import BoxAnswer, Movement, RunSettings
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.pulled import Attempt, Seen, figures, repeated
from physics_lab.kinds.boxes.witness import BulletWitness, RigidWitness
from physics_lab.kinds.jenga.case import JengaCase

_PROBING = 0.04  # Widths a second. Faster, a block with 0.03 mm of room can wedge.
_UNLOADED = 0.25  # Block weights under which a mean load is the solver's noise.
_WEIGHING = 0.1  # Share by which a load may be off, as the tower sways.

# Block widths, or 0.0025 mm. Under a narrower gap, rigid contacts share a load arbitrarily.
_TOUCHING = 1e-4
_RESOLUTION = 0.05  # Block widths of margin: about how far a tall tower sways and leans.


class TowerWitness(RigidWitness):
    def simulate(self, case: BoxCase, record: bool = False) -> Seen:
        if not isinstance(case, JengaCase) or not case.by_feel:
            return super().simulate(case, record)
        attempt = partial(_tower, self.engine, case, record)
        return repeated(attempt, self.engine.tower_refinements, case.block[1])

    def study(self, case: BoxCase, simulation: BoxAnswer) -> BoxAnswer:
        """A critical angle would be that of other blocks than the real ones."""
        uneven = isinstance(case, JengaCase) and case.uneven
        return simulation if uneven else super().study(case, simulation)


class BulletTowers(TowerWitness, BulletWitness):
    pass


def _tower(engine: Engine, case: JengaCase, record: bool, settings: Settings) -> Attempt:
    tower, path = case.tower, case.pull_path()
    with Table(engine, tower, case.friction, settings) as table:
        width = table.scene.width
        limit = case.limit_of_settling(case.to_blocks()) / width
        table.lay()
        drift, answer = table.watch(limit), BoxAnswer(loose=None)
        turn = 0.0
        if not table.fell:
            answer = _weighed(case, table)
        if case.probe is not None:
            block = tower.places.index(case.probe)
            force = None if table.fell else round(table.probe(block, _PROBING), 3)
            answer |= BoxAnswer(probe_force=force)
        if path is not None:
            answer |= figures(None, 0.0)
        if path is not None and not table.fell:
            start, way = table.poses, None if case.pull_direction == "along" else path[1:]
            result, force = table.draw(path[0], way)
            answer |= figures(force, float(table.shifts(start).max()))
            turn = turned(start, table.poses, path[0])
            if result == "out":
                table.set_aside(path[0])
            drift = max(table.watch(limit), (answer.moved or 0.0) / width)
        answer |= _verdict(case, table, drift)
        if not record:
            return Simulated(answer), turn
        verdict_frame = len(table.frames) - 1
        if table.fell:
            table.film_the_fall()
    film = film_of(tower.flat(), table.frames, verdict_frame)
    return Simulated(answer, film | ({"pulled": path[0]} if path else {})), turn


def _weighed(case: JengaCase, table: Table) -> BoxAnswer:
    loads, rooms = table.weigh()
    places = table.tower.places
    idle = [i for i, at in enumerate(places) if loads[i] < _UNLOADED and at[0] < places[-1][0]]
    answer = BoxAnswer(
        loose=tuple(places[i] for i in idle if rooms[i] >= _TOUCHING),
        too_close=tuple(sorted({places[i][0] for i in idle if rooms[i] < _TOUCHING})),
    )
    if case.pull is not None:
        return answer
    weights = tuple(round(load, 2) for load in loads.tolist())
    over = naming.overloads(case, [(len(places), weights)], _WEIGHING)
    return answer | BoxAnswer(loads=weights) | (over if case.load_limits() else BoxAnswer())


def _verdict(case: JengaCase, table: Table, drift: float) -> BoxAnswer:
    world, settings = table.world, table.world.settings
    movements: tuple[Movement, ...] = ()
    if table.fell:
        shifts = table.shifts(table.frames[0])
        moved = np.flatnonzero(shifts >= shifts.max() / 10)
        lowest = moved[table.levels[moved] == table.levels[moved].min()].tolist()
        movements = (naming.movement(case, lowest, "slides" if case.pull else "tips"),)
    return BoxAnswer(
        stands=not table.fell,
        falls=table.fell,
        fate="falls" if table.fell else "stands",
        movements=movements,
        drift=round(drift, 5),
        resolution=_RESOLUTION,
        settings=RunSettings(
            time_step=1 / settings.rate,
            iterations=settings.iterations,
            duration=round(world.time, 3),
            warm_start=table.engine.warm_start,
            friction=case.friction,
            block_width=table.scene.width,
        ),
    )
