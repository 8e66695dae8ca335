"""Watch a scene at one setting, until it has clearly fallen, kept still or come to rest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from physics_lab.engines.poses import Array
from physics_lab.engines.rigid.fitting import CLEARANCE
from physics_lab.engines.rigid.movement import How, Tracker
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import LOOKS, Engine, Settings, World

FALLEN = 0.1  # Widths of drift. Towers that stand sway less, once the step is fine enough.
NEAR_LIMIT = 0.03  # Share of the settle limit within which a movement is too close to call.

_LONGEST = 120.0  # Simulated seconds in one run.
_STILL = 0.04  # Widths of drift, above which a stack that has closed no gap is not taken to stand.
_SLOWEST = 0.003  # Of a body's width: the overhang whose topple must be outwaited.
_SLOP = 4 * CLEARANCE  # Widths. A gap up to this may be of the scene's own making.
_LEVEL = 0.95  # The upward part of a normal from which a contact counts as level: 18°.
_LOADED = 1e-3  # Share of the greatest contact force, below which one is the solver's noise.

# Times, in units of that in which a topple grows e-fold.
_BRISK = 1.5  # An overhang of 0.05 has fallen by now,
_PATIENCE = 4  # and one of _SLOWEST by now.
_SETTLING = 16  # What has landed, or is still gathering speed, is followed for this long.

# A steady acceleration quadruples a drift when the time doubles, and a solver's creep doubles it.
_GATHERING = 3.3

# The last third of a run over the middle one, in drift gained. A steady acceleration gives 5/3, and
# creep 1. A slow slide on top of creep lies between, and is watched until it shows.
_QUICKENING = 1.25
_SLIPPING = 0.25  # Share of the drift. A pile that only bends slips far less at any one contact.

# Widths. A body that gathers speed against its own support has started to move once it has come
# this far, however much faster another falls. The give of one contact stays well below it.
_STARTED = 1e-3

# A heavy block can press a light one into its support, at any step. Where blocks have sunk by this
# share of the drift, that is what was seen, and no fall.
_CRUSHED = 0.2

Outcome = Literal["still", "seated", "landed", "fell", "crushed", "unclear", "unfinished"]


@dataclass(frozen=True)
class Run:
    """What was seen at one setting.

    At rest, it is "still" if no gap closed, "seated" if only gaps within the tolerance did, and
    "landed" if a wider one did.
    """

    outcome: Outcome
    settings: Settings
    steps: int
    drift: float  # The largest.
    crossing: float = 0.0  # When the drift reached its largest, or that at which a run ends.
    began: float = 0.0
    movers: tuple[int, ...] = ()  # Bodies, so the lowest first.
    manners: Mapping[int, How] = field(default_factory=dict)  # Of those that lead the movement.
    sideways: bool = False  # Whether something bears on a side or a slope at the end.
    slip: float = 0.0  # The farthest that a body ends from its place on its support.
    closed: float = 0.0  # The widest gap that has closed.
    heading: float = 0.0  # In which the farthest point went, in degrees anticlockwise from +x.


def watch(engine: Engine, scene: Scene, settings: Settings, rough: bool, seconds: float) -> Run:
    """Run for at most so many simulated seconds.

    A `rough` run's own sway looks like a slow fall, so it gives up on those.
    """
    with engine.open(scene, settings) as world:
        watcher = _Watcher(world, rough, _SLOP + engine.roughness(scene))
        while world.time < min(seconds, _LONGEST):
            world.advance(settings.rate // LOOKS)
            if run := watcher.look():
                return run
        return watcher.run("unfinished")


class _Watcher:
    def __init__(self, world: World, rough: bool, slop: float) -> None:
        self.slop = slop
        self.world, self.rough, self.tracker, scene = world, rough, Tracker(world), world.scene
        self.topple = scene.topple
        self.overhangs = _SLOWEST * np.array(
            [1 if b.fixed else min(b.width, 1) for b in scene.bodies]
        )
        self.patience = (_PATIENCE - math.log(self.overhangs.min() / _SLOWEST)) * self.topple
        self.far = max(scene.limit, FALLEN) * (1 + NEAR_LIMIT)
        self.history = [0.0]  # Of the drift.
        self.largest = np.zeros(len(scene.bodies))
        self.drifts = [self.largest]  # Of each body, at each look.
        # At each of the last looks, the box in which each point had stayed so far: its two ends.
        self.ranges = [np.zeros((2, *self.tracker.shifts().shape))]
        self.closed = 0.0  # The widest gap that has been seen closed.
        self.sunk, self.sideways = 0.0, False

    def look(self) -> Run | None:
        shifts = self.tracker.shifts()
        drifts = self.tracker.farthest(shifts)
        if not np.isfinite(drifts).all():
            return self.run("unclear")
        self.history.append(float(drifts.max()))
        self.drifts.append(drifts)
        self.largest = np.maximum(self.largest, drifts)
        low, high = self.ranges[-1]
        self.ranges.append(np.array([np.minimum(low, shifts), np.maximum(high, shifts)]))
        del self.ranges[: -1 - math.ceil(self.topple * LOOKS)]
        if self.history[-1] >= self.far:
            self._feel()
            return self._moved("fell", drifts)
        if self.history[-1] < self.history[-2] == max(self.history) > _SLOP:
            self._feel()  # It has turned back, perhaps off something that it will leave again.
        return self._at_rest() if self.world.time >= self.topple else None

    def run(self, outcome: Outcome) -> Run:
        world = self.world
        return Run(outcome, world.settings, world.steps, max(self.history), sideways=self.sideways)

    def _at_rest(self) -> Run | None:
        time, largest = self.world.time, max(self.history)
        earlier = max(self.history[: len(self.history) // 2 + 1])
        gathers = largest > max(_GATHERING * earlier, _SLOP) or self._starts_to_slide()
        if gathers and time < _SETTLING * self.topple:
            return None
        calm = largest <= _STILL and (self.largest <= self._slowest(time)).all()
        # What rocks where it has been before is as good as at rest.
        spread = self.tracker.farthest(abs(self.ranges[-1] - self.ranges[0]).max(axis=0))
        quiet = (spread <= self._slowest(self.topple) / 2).all()
        if time >= self.patience and self.closed > self.slop:
            # Any topple would show by now. In a large pile, the solver never stops nudging some.
            quiet |= (self.largest + _SETTLING * spread < self.world.scene.limit).all()
        astray = self.rough and time >= _BRISK * self.topple and largest > _STILL
        overdue = astray or time >= self.patience
        if quiet or ((calm or overdue) and self.closed <= self.slop):
            self._feel()
        if self.closed <= self.slop:
            return self.run("still") if calm else self.run("unclear") if overdue else None
        if not quiet:
            return self.run("unclear") if time >= _SETTLING * self.topple else None
        seated = self.closed <= self.world.scene.tolerance + self.slop
        return self._moved("seated" if seated else "landed", self.largest)

    def _starts_to_slide(self) -> bool:
        third = (len(self.history) - 1) // 3
        early, middle, late = np.maximum.accumulate(self.history)[[-1 - 2 * third, -1 - third, -1]]
        quickens = late - middle > max(_QUICKENING * (middle - early), _SLOP / 2)
        return bool(quickens and self.tracker.slips().max() > _SLIPPING * late)

    def _slowest(self, time: float) -> Array:
        drifts: Array = 2 * self.overhangs * (math.cosh(min(time / self.topple, _SETTLING)) - 1)
        return drifts

    def _feel(self) -> None:
        contacts = self.world.contacts()
        self.sunk = float(contacts.depths.max(initial=0.0))
        loaded = contacts.forces > _LOADED * contacts.forces.max(initial=0.0)
        self.sideways = bool((abs(contacts.normals[loaded, 2]) < _LEVEL).any())
        self.closed = max([self.closed, *self.tracker.closed(contacts).values()])

    def _moved(self, outcome: Outcome, drifts: Array) -> Run:
        largest = max(self.history)
        if self.sunk > _CRUSHED * largest:
            return self.run("crushed")
        slips, shifts = self.tracker.slips(), self.tracker.shifts()
        gathering = drifts > _GATHERING * self.drifts[(len(self.drifts) - 1) // 2]
        least = np.where(gathering, 0, self.world.scene.tolerance) + max(self.slop, _STARTED)
        movers = tuple(np.flatnonzero((drifts >= largest / 10) | (slips > least)).tolist())
        x, y, _ = shifts[np.hypot(*shifts.T[:2]).argmax()]
        return replace(
            self.run(outcome),
            crossing=self._when(min(largest, self.far)),
            began=self._when(largest / 10),
            movers=movers,
            manners=self.tracker.manners(movers),
            slip=max(float(slips.max()) - self.slop, 0.0),
            closed=self.closed,
            heading=math.degrees(math.atan2(y, x)) % 360,
        )

    def _when(self, drift: float) -> float:
        """Return when the drift first reached a value, between two looks."""
        look = next(n for n, seen in enumerate(self.history) if n and seen >= drift)
        # From rest a drift grows as the square of the time, so its root is the straighter line.
        before, after, then = map(math.sqrt, (*self.history[look - 1 : look + 1], drift))
        return (look - (after - then) / ((after - before) or 1.0)) / LOOKS
