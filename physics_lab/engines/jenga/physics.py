"""An engine as the physics of a game of real Jenga.

The tower lasts from one action to the next as the poses of its blocks, exactly as they were left.
So a game can be saved, undone and replayed, and still nothing is ever set straight.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from physics_lab.engines.jenga.table import Table
from physics_lab.engines.poses import Array, composed, rotations
from physics_lab.engines.rigid.world import Engine
from rules.jenga.actions import FINGER, HAND, Aim, Outcome, Physics, Result, Standing, on_top
from rules.jenga.uneven import Place, Tower

_TAPPING = 0.15  # Widths a second.
_FALLEN = 1.5  # Widths. A tower that has swayed so far does not come back.


@dataclass(frozen=True)
class Simulated(Physics):
    engine: Engine
    friction: float
    filming: bool = False

    @property
    def name(self) -> str:
        return self.engine.name

    def with_film(self) -> "Simulated":
        return replace(self, filming=True)

    def lay(self, tower: Tower) -> Standing | None:
        return _laid(self.engine, tower, self.friction)

    def tap(self, now: Standing, place: Place) -> Outcome:
        block = now.tower.places.index(place)
        with self._table(now) as table:
            force = table.probe(block, _TAPPING, FINGER)
            left = _standing(now.tower, table.poses)
            return Outcome("tapped", left, block, force, 0.0, self._frames(table))

    def move(self, now: Standing, place: Place, aim: Aim) -> Outcome:
        block = now.tower.places.index(place)
        with self._table(now) as table:
            result, force = table.draw(block, strength=HAND, hurried=True)
            moved = float(np.delete(table.shifts(np.array(now.poses)), block).max(initial=0))
            if result != "out":
                table.watch(_FALLEN)
                if table.fell:
                    return Outcome("dragged", now, block, force, moved, self._frames(table))
                left = _standing(now.tower, table.poses)
                return Outcome("stuck", left, block, force, moved, self._frames(table))
            tower, order = on_top(_standing(now.tower, table.poses).tower, place, aim)
            level, planned = tower.places[order.index(block)][0], tower.flat()
            tops = (n for n, at in enumerate(tower.places) if at[0] == level)
            table.set_on_top(
                block, level, {order[n]: (*planned[n].position[:2], planned[n].yaw) for n in tops}
            )

            def renamed(poses: Array) -> Array:
                """On a crosswise level, the block's size is written the other way round."""
                if (level - place[0]) % 2:
                    quarter = np.array([[0, 0, -1, 1]]) / math.sqrt(2)
                    poses[block, 3:] = composed(poses[[block], 3:], quarter)[0]
                return poses[order]

            laid = table.poses
            table.watch(_FALLEN)
            left = _standing(tower, renamed(laid if table.fell else table.poses))
            frames = self._frames(table)
        frames = None if frames is None else np.array(list(map(renamed, frames)))
        ending: Result = "toppled" if table.fell else "laid"
        return Outcome(ending, left, order.index(block), force, moved, frames)

    def _table(self, now: Standing) -> Table:
        table = Table(self.engine, now.tower, self.friction)
        table.resume(np.array(now.poses))
        return table

    def _frames(self, table: Table) -> Array | None:
        if self.filming and table.fell:
            table.film_the_fall()
        return np.array(table.frames) if self.filming else None


@lru_cache(maxsize=4)  # A game is set up again whenever its rules are asked about.
def _laid(engine: Engine, tower: Tower, friction: float) -> Standing | None:
    with Table(engine, tower, friction) as table:
        table.lay()
        table.watch(_FALLEN)
        return None if table.fell else _standing(tower, table.poses)


def _standing(tower: Tower, poses: Array) -> Standing:
    turns = rotations(poses)
    yaws = np.degrees(np.arctan2(turns[:, 1, 0] - turns[:, 0, 1], turns[:, 0, 0] + turns[:, 1, 1]))
    lying = tower.lying_at(np.column_stack([poses[:, :2], yaws]).tolist())
    return Standing(lying, tuple(map(tuple, poses.tolist())))
