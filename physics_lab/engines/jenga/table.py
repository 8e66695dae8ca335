"""A real Jenga tower in an engine, which lays it and reads its forces for itself.

Blocks are numbered in the order of the tower's places. Poses and lengths that go in or out are in
the user's unit, and forces are in block weights.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from physics_lab.engines.jenga.hand import Hand
from physics_lab.engines.poses import Array, carried, composed, placed, rotations
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import GRAVITY, build_scene
from physics_lab.engines.rigid.world import LOOKS, Engine, Settings
from rules.jenga.uneven import IN_PLACE, Tower
from rules.stack.block import Block

_WIDE = 3.9e-3  # Widths, or nearly 0.1 mm: a step in a layer that springs do not close.

_LAYING = (0.25, 3.0)  # Seconds that it takes, at least and at most.
_LAID = 1e-4  # Widths by which a block may still sink in a look.
_WEIGHING = 0.5  # Seconds over which forces are averaged, since a tall tower sways.

# A tower is at rest once it has gone no farther than before, by this many widths, for so long.
_CREEP, _CALM, _LONGEST = 0.005, 0.6, 6.0
_TOPPLED = math.radians(8)  # A block that has tilted so much more than it did is falling.
_AFTERMATH = 3.0  # Seconds for which a fall is filmed.

_PROBE = 0.02  # Widths by which a finger moves a block: 0.5 mm.
_YIELDING = 0.07  # Widths by which it lets the tower under the block give way instead.
_DROP = 1e-3  # Widths above the top from which a block is let go.


class Table:
    def __init__(
        self, engine: Engine, tower: Tower, friction: float, settings: Settings | None = None
    ) -> None:
        # The scene is of blocks that lie square, so that the engine needs no care for askew ones.
        square = replace(tower, offsets=(IN_PLACE,) * len(tower.offsets))
        self.tower = tower
        self.scene = build_scene(square.flat(), friction, 0.0)
        self.engine = engine if (sharing := _sharing(tower)) else engine.steady()
        opened = self.engine.open_sliding if sharing else self.engine.open
        self.world = opened(self.scene, settings or engine.tower_refinements[0])
        self.fell = False
        self.frames: list[Array] = []  # One for each look.
        self.levels = np.array([level for level, _ in tower.places])
        self._tracker = Tracker(self.world)
        self._blocks = np.array([body.blocks[0] for body in self.scene.bodies], int)
        self._bodies = np.argsort(self._blocks)
        self._held: int | None = None
        self._upright = np.tile((0.0, 0.0, 1.0), (len(self.levels), 1))
        self._stride = self.world.settings.rate // LOOKS
        self._sizes = np.array([block.size for block in square.flat()])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.world.close()

    @property
    def poses(self) -> Array:
        return self._tracker.poses()

    def put(self, poses: Array) -> None:
        """Have the blocks at rest in these poses."""
        own = np.array(poses, float)
        own[:, :3] = (own[:, :3] - self.scene.origin) / self.scene.width
        written = self.scene.written_poses[self._blocks]
        self.world.place(carried(self._tracker.start, written, own[self._blocks]))

    def resume(self, poses: Array) -> None:
        self.put(poses)
        self._upright = rotations(poses)[:, :, 2]
        self.frames = [self.poses]

    def lay(self) -> None:
        """Let flat layers down gently on to each other, each block over its place."""
        planned = np.array([_pose(block) for block in self.tower.flat()])
        poses = planned
        for look in range(round(_LAYING[1] * LOOKS)):
            self.put(poses)
            self.world.advance(self._stride)
            before, poses = poses, self.poses
            poses[:, :2] = planned[:, :2]
            sunk = np.abs(poses - before)[:, 2].max() / self.scene.width
            if (sunk < _LAID and look >= _LAYING[0] * LOOKS) or self._gone(poses):
                break
        self.resume(poses)

    def watch(self, limit: float) -> float:
        """Wait until the tower rests or falls, as it has once a block has gone `limit` widths.

        Return how far the farthest went.
        """
        start, farthest, record, since = self.poses, 0.0, 0.0, 0
        for _ in range(round(_LONGEST * LOOKS)):
            if self.fell or since >= _CALM * LOOKS:
                break
            self.world.advance(self._stride)
            self._look()
            farthest = max(farthest, float(self.shifts(start).max(initial=0)) / self.scene.width)
            self.fell |= farthest > limit
            record, since = (farthest, 0) if farthest > record + _CREEP else (record, since + 1)
        return farthest

    def film_the_fall(self) -> None:
        for _ in range(round(_AFTERMATH * LOOKS)):
            self.world.advance(self._stride)
            self.frames.append(self.poses)

    def weigh(self) -> tuple[Array, Array]:
        """Return the mean load on each block, and the mean of the narrowest gap above it."""
        readings, count = round(_WEIGHING * LOOKS), len(self.levels)
        loads, rooms = np.zeros(count + 1), np.zeros(count + 1)
        for _ in range(readings):
            self.world.advance(self._stride)
            self._look()
            found = self.world.contacts()
            upward = found.normals[:, 2]
            lowers = np.where(upward > 0, found.pairs[:, 1], found.pairs[:, 0])
            np.add.at(loads, lowers, found.forces * abs(upward) / GRAVITY / readings)
            gaps, level = np.ones(count + 1), abs(upward) > 0.5
            np.minimum.at(gaps, lowers[level], -found.depths[level])
            rooms += gaps / readings
        return loads[self._bodies], rooms[self._bodies]

    def probe(self, block: int, speed: float, strength: float = math.inf) -> float:
        """Push a block a little along its length, and return the force that it took.

        If the tower yields in its place, the block counts as one that does not budge.
        """
        hand, start, goal = self._hand(block, None, strength), self.poses, _PROBE
        under = self.levels == self.levels[block] - 1
        for _ in range(round(30 * _PROBE / speed * self.world.settings.rate)):
            if hand.gave_up:
                break
            if hand.travel >= goal:
                moves = (self.poses - start)[:, :3] @ hand.axis / self.scene.width
                if moves[block] - moves[under].sum() / max(under.sum(), 1) > _PROBE / 2:
                    self._release()
                    return hand.resistance(goal - 2 / 3 * _PROBE, math.inf) or 0.0
                if (goal := goal + _PROBE) > _YIELDING:
                    break
            hand.step(speed)
            self._glance()
        self._release()
        return strength if math.isfinite(strength) else hand.effort

    def draw(
        self,
        block: int,
        path: tuple[tuple[float, float], float] | None = None,
        strength: float = math.inf,
        hurried: bool = False,
    ) -> tuple[Literal["out", "stuck", "fell"], float | None]:
        """Pull a block out, by default along its length. Return what came of it, and the force."""
        hand = self._hand(block, path, strength, hurried)
        for _ in range(round(hand.patience * self.world.settings.rate)):
            if self.fell or hand.gave_up or hand.is_out:
                break
            hand.pull()
            self._glance()
        if self.fell or hand.is_out:
            return "fell" if self.fell else "out", hand.pull_force
        self._held = None
        return "stuck", strength if math.isfinite(strength) else hand.pull_force

    def set_aside(self, block: int) -> None:
        """Put the block that the hand holds on the table, out of the way."""
        poses = self.poses
        away = np.sign(poses[block, :2]) * (abs(poses[block, :2]) == abs(poses[block, :2]).max())
        poses[block] = (*(3 * self.tower.block[0] * away), self._sizes[block, 2] / 2, 0, 0, 0, 1)
        self.put(poses)

    def set_on_top(self, block: int, level: int, places: Mapping[int, Sequence[float]]) -> None:
        """Lay a block on a level. `places` has an x, a y and a yaw for it and any it nudges."""
        poses, under = self.poses, np.flatnonzero(self.levels == level - 1)
        for index, (x, y, _) in places.items():
            poses[index, :2] = x, y
        normal = rotations(poses[under])[:, :, 2].sum(axis=0)
        normal /= np.linalg.norm(normal)
        tilt = np.array([[-normal[1], normal[0], 0, 1 + normal[2]]])
        half = math.radians(places[block][2] + 90 * ((level - self.levels[block]) % 2)) / 2
        turn = composed(
            tilt / np.linalg.norm(tilt), np.array([[0, 0, math.sin(half), math.cos(half)]])
        )
        highest = (self._corners(poses)[under] @ normal).max()
        above = highest + self._sizes[block, 2] / 2 + _DROP * self.scene.width
        poses[block, 2] = (above - poses[block, :2] @ normal[:2]) / normal[2]
        poses[block, 3:], self._upright[block] = turn[0], normal
        self.levels[block], self._held = level, None
        self.put(poses)

    def shifts(self, start: Array) -> Array:
        """Return how far each block's farthest corner has come. The one in hand has not moved."""
        moves = self._corners(self.frames[-1]) - self._corners(start)
        shifts: Array = np.linalg.norm(moves, axis=2).max(axis=1)
        return np.where(np.arange(len(shifts)) == self._held, 0, shifts)

    def _hand(
        self,
        block: int,
        path: tuple[tuple[float, float], float] | None,
        strength: float,
        hurried: bool = False,
    ) -> Hand:
        place = self.tower.places[block]
        direction, out = path or (self.tower.axis(place), self._way_out(block))
        self._held = block
        out /= self.scene.width
        return Hand(self.world, self._bodies[block], direction, out, strength, hurried)

    def _way_out(self, block: int) -> float:
        """Return how far a block must go along its length to be past the layers next to it."""
        along = self._corners(self.poses)[:, :, :2] @ self.tower.axis(self.tower.places[block])
        near = abs(self.levels - self.levels[block]) <= 1
        return float(along[near].max() - along[block].min())

    def _release(self) -> None:
        self._held = None
        self._look()

    def _glance(self) -> None:
        if self.world.steps % self._stride == 0:
            self._look()

    def _look(self) -> None:
        self.frames.append(poses := self.poses)
        tilted = (rotations(poses)[:, :, 2] * self._upright).sum(axis=1) < math.cos(_TOPPLED)
        self.fell |= self._gone(poses) or bool(np.any(tilted & self._standing()))

    def _standing(self) -> NDArray[np.bool_]:
        standing: NDArray[np.bool_] = np.arange(len(self.levels)) != self._held
        return standing

    def _gone(self, poses: Array) -> bool:
        """Tell whether a block has left its layer: it is no longer well above the one below."""
        kept = self._standing()
        levels, heights, thickness = self.levels[kept], poses[kept, 2], self.tower.block[2]
        present, which = np.unique(levels, return_inverse=True)
        means = np.append(-thickness / 2, np.bincount(which, heights) / np.bincount(which))
        wanted = np.diff(present, prepend=-1)[which] * thickness
        own = abs(heights - means[which + 1]) < thickness
        return not bool((own & (means[which + 1] - means[which] > wanted - thickness / 2)).all())

    def _corners(self, poses: Array) -> Array:
        signs = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
        return placed(self._sizes[:, None] * signs / 2, poses)


def _sharing(tower: Tower) -> bool:
    """Tell whether there are blocks that are exactly alike, and no gap that springs would hide."""
    layers = (filter(None, layer) for layer in tower.by_layer(tower.heights))
    steps = [abs(a - b) for layer in layers for a, b in combinations(layer, 2)]
    return 0 in steps and min(filter(None, steps), default=math.inf) > _WIDE * tower.block[1]


def _pose(block: Block) -> tuple[float, ...]:
    half = math.radians(block.yaw) / 2
    return (*block.position, 0, 0, math.sin(half), math.cos(half))
