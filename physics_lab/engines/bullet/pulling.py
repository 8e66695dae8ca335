"""Draw one block out of a scene, as a careful hand would.

The hand is a force at the block's centre, under PI control on its speed. Setting the velocity or
the pose instead would push through whatever resists, and drag the tower over.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from physics_lab.engines.bullet import replay, stability
from physics_lab.engines.bullet.scene import GRAVITY, Scene, build_scene
from physics_lab.engines.bullet.stability import LADDER
from physics_lab.engines.bullet.watching import FALLEN, LOOKS, Run
from physics_lab.engines.bullet.world import Settings, World
from physics_lab.engines.poses import Array

_SETTLE = 0.25  # Seconds before the hand starts, and after the block is out.
_SPEED = 1.0  # Widths a second. For real blocks that is 16 cm/s, with time scaled as gravity is.
_SPEED_UP = 0.5  # Seconds taken to reach it.
_GAIN = 0.4  # Share of the error in speed that one step makes good.
_MEASURED = (0.02, 0.2)  # Widths of travel over which the force is averaged: sliding, still loaded.
_CARRIED = 1 / 3  # Share of the way out from which the hand carries the block's weight.
_CLEAR = 0.5  # Widths beyond the last contact at which the hand stops.


@dataclass(frozen=True)
class Pull:
    """What to pull: a block's index in the user's list, along a unit vector, for a distance."""

    block: int
    direction: tuple[float, float]
    distance: float  # In the user's unit, until it is clear of the others.


@dataclass(frozen=True)
class Pulled:
    stands: bool | Literal["marginal"]
    run: Run  # Of the whole scene, with the hand.
    force: float | None  # In weights of the block. None if the tower fell before it had moved.


def pull(scene: Scene, what: Pull) -> Pulled:
    """Pull the block, and judge what is left. A fall is believed once a finer run repeats it."""
    falls = 0
    for settings in LADDER[:3]:
        pulled = _attempt(scene, what, settings)
        falls += pulled.stands is False
        if pulled.stands is True or falls == 2:
            return pulled
    return replace(pulled, stands="marginal")


def record(scene: Scene, what: Pull, pulled: Pulled) -> dict[str, Any]:
    with World(scene, pulled.run.settings) as world:
        hand = _Hand(world, what)
        frames = replay.film(world, pulled.run.steps, pulled.stands is False, hand.advance)
    return frames | {"pulled": what.block}


class _Hand:
    def __init__(self, world: World, what: Pull) -> None:
        self.world = world
        world.soften()
        self.index = world.scene.order.index(what.block)
        self.mass = world.scene.blocks[self.index].mass
        self.raised = world.scene.blocks[self.index].bottom > 0  # Else the ground carries it.
        self.axis = np.array([*what.direction, 0.0])
        self.out = what.distance / world.scene.width
        self.start = world.motion(self.index)[0]
        self.duration = 2 * _SETTLE + _SPEED_UP + (self.out + _CLEAR) / _SPEED
        self._integral = np.zeros(3)
        self._resistance: list[float] = []

    @property
    def force(self) -> float | None:
        return float(np.mean(self._resistance)) / GRAVITY if self._resistance else None

    def advance(self, steps: int) -> None:
        world, rate = self.world, self.world.settings.rate
        gain = _GAIN * LADDER[0].rate
        for _ in range(steps):
            position, velocity = world.motion(self.index)
            travel = float((position - self.start) @ self.axis)
            speed = _SPEED * min(max((world.time - _SETTLE) / _SPEED_UP, 0.0), 1.0)
            error = self.axis * (speed if travel < self.out + _CLEAR else 0.0) - velocity
            if travel < self.out:  # Until it is out, the tower guides it.
                error = self.axis * (error @ self.axis)
            self._integral += gain**2 / 4 * error / rate
            effort: Array = gain * error + self._integral
            if self.raised and travel > _CARRIED * self.out:
                effort[2] += GRAVITY
            world.push(self.index, self.mass * effort)
            world.advance(1)
            if _MEASURED[0] <= travel <= _MEASURED[1]:
                gained = (world.motion(self.index)[1] - velocity) * rate
                self._resistance.append(float((effort - gained) @ self.axis))


def _attempt(scene: Scene, what: Pull, settings: Settings) -> Pulled:
    with World(scene, settings) as world:
        hand = _Hand(world, what)
        moved, began = 0.0, None
        while world.time < hand.duration:
            hand.advance(settings.rate // LOOKS)
            shifts = world.shifts()
            shifts[hand.index] = 0
            moved = max(moved, float(np.linalg.norm(shifts, axis=2).max()))
            # Blocks may be dragged along and still stand, so only rising and sinking is a fall.
            sunk = np.abs(shifts[:, :, 2]).max(axis=1)
            began = (began or world.time) if sunk.max() >= FALLEN / 10 else None
            if not sunk.max() < FALLEN:
                movers = tuple(map(int, np.flatnonzero(~(sunk < sunk.max() / 10))))
                run = Run("fell", settings, world.steps, moved, world.time, began, movers)
                return Pulled(False, run, hand.force)
        rest = [i for i in range(len(scene.blocks)) if i != hand.index]
        left = _as_left(world, rest)
    stands, after = stability.decide(left)
    steps = world.steps + (
        0 if stands is True else after.steps * settings.rate // after.settings.rate
    )
    movers = tuple(rest[left.order[i]] for i in after.movers)
    began = world.time + (after.began or 0.0)
    run = Run(after.outcome, settings, steps, max(moved, after.drift), None, began, movers)
    return Pulled(stands, run, hand.force)


def _as_left(world: World, rest: list[int]) -> Scene:
    """Return the other blocks where the hand has dragged them, level and at rest."""
    scene, poses = world.scene, world.poses()
    blocks = []
    for i in rest:
        x, y, _, _, _, qz, qw = poses[scene.order[i]]
        x, y = (x - scene.origin[0]) / scene.width, (y - scene.origin[1]) / scene.width
        block, yaw = scene.blocks[i], math.degrees(2 * math.atan2(qz, qw))
        blocks.append(replace(block, position=(x, y, block.position[2]), yaw=yaw))
    return build_scene(blocks, scene.friction, scene.tolerance)
