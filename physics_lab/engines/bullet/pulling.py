"""Draw one block out of a scene, as a careful hand would.

The hand is a force at the block's centre, under PI control on its speed. Setting the velocity or
the pose instead would push through whatever resists, and drag the tower over.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.bullet.world import BulletWorld
from physics_lab.engines.poses import Array
from physics_lab.engines.rigid import replay
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import GRAVITY, Scene, build_scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.watching import FALLEN, Run
from physics_lab.engines.rigid.world import LOOKS, Settings
from rules.stack.block import Block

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


class Pulled(NamedTuple):
    """What is dragged along and still stands has not fallen, however far it has come."""

    found: Finding  # Its run is of the whole scene, with the hand.
    force: float | None  # In weights of the block. None if the tower fell before it had moved.
    left: Finding | None = None  # On the other blocks alone, unless they fell during the pull.


def pull(scene: Scene, what: Pull) -> Pulled:
    """Pull the block, and judge what is left. A fall is believed once a finer run repeats it."""
    failures = 0
    for settings in BULLET.ladder[:3]:
        pulled = _attempt(scene, what, settings)
        found = pulled.found
        failures += found.stands is False
        if found.stands is True or failures == 2:
            return pulled
    doubt = found.doubt or "pulls with finer and finer steps do not agree"
    return pulled._replace(found=replace(found, stands="marginal", falls="marginal", doubt=doubt))


def record(pulled: Pulled, what: Pull) -> dict[str, Any]:
    """Film the pull and then, if that is the run which gives way, what is left."""
    found, _, left = pulled
    with BULLET.open(found.scene, found.run.settings) as world:
        hand = _Hand(world, what)
        if left is None or left.stands is True:
            film = replay.film(world, found.run.steps, found.falls is True, hand.advance)
            return film | {"pulled": what.block}
        steps = math.ceil(hand.duration * world.settings.rate)
        film = replay.film(world, steps, False, hand.advance)
    first, last = np.array(film["frames"])[[0, -1]]
    # A tower can ride out on the block. The block is then put as far ahead as the tower has come.
    dragged = np.delete((last - first)[:, :3] @ hand.axis, what.block).max()
    last[what.block, :3] += dragged * hand.axis
    after = replay.record(BULLET, left.scene, left.run)
    frames = np.insert(after["frames"], what.block, last[what.block], axis=1).tolist()
    return film | {
        "frames": film["frames"] + frames,
        "verdict_frame": len(film["frames"]) + after["verdict_frame"],
        "pulled": what.block,
    }


class _Hand:
    def __init__(self, world: BulletWorld, what: Pull) -> None:
        self.world, bodies = world, world.scene.bodies
        world.soften()
        self.index = next(k for k, body in enumerate(bodies) if what.block in body.blocks)
        self.mass = bodies[self.index].mass
        self.raised = bodies[self.index].bounds[4] > world.scene.tolerance  # Or the ground has it.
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
        gain = _GAIN * BULLET.ladder[0].rate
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
            world.push(self.index, (self.mass * effort).tolist())
            world.advance(1)
            if _MEASURED[0] <= travel <= _MEASURED[1]:
                gained = (world.motion(self.index)[1] - velocity) * rate
                self._resistance.append(float((effort - gained) @ self.axis))


def _attempt(scene: Scene, what: Pull, settings: Settings) -> Pulled:
    with BULLET.open(scene, settings) as world:
        hand, tracker = _Hand(world, what), Tracker(world)
        others = np.arange(len(scene.bodies)) != hand.index
        moved = began = 0.0
        while world.time < hand.duration:
            hand.advance(settings.rate // LOOKS)
            shifts = tracker.shifts()
            moved = max(moved, float((tracker.farthest(shifts) * others).max()))
            # Blocks may be dragged along and still stand, so only rising and sinking is a fall.
            sunk = tracker.farthest(shifts * (0, 0, 1)) * others
            began = (began or world.time) if sunk.max() >= FALLEN / 10 else 0.0
            if not sunk.max() < FALLEN:
                movers = tuple(np.flatnonzero(~(sunk < sunk.max() / 10)).tolist())
                manners = tracker.manners(movers)
                run = Run("fell", settings, world.steps, moved, world.time, began, movers, manners)
                return Pulled(
                    Finding(scene, run, False, True, BULLET.resolution(scene)), hand.force
                )
        after = decide(BULLET, _as_left(scene, tracker.poses(), what.block))
    body_of = {i: k for k, body in enumerate(scene.bodies) for i in body.blocks}
    whole = [body_of[i + (i >= what.block)] for body in after.scene.bodies for i in body.blocks]
    left = after.run
    more = 0 if after.stands is True else left.steps * settings.rate // left.settings.rate
    run = replace(
        left,
        settings=settings,
        steps=world.steps + more,
        drift=max(moved, left.drift),
        began=world.time + left.began,
        movers=tuple(whole[k] for k in left.movers),
        manners={whole[k]: how for k, how in left.manners.items()},
    )
    return Pulled(replace(after, scene=scene, run=run), hand.force, after)


def _as_left(scene: Scene, poses: Array, pulled: int) -> Scene:
    """Return the other blocks where the hand has dragged them, level and at rest."""
    blocks = []
    for i, (block, (x, y, _, _, _, qz, qw)) in enumerate(zip(scene.written, poses, strict=True)):
        assert isinstance(block, Block)
        yaw = math.degrees(2 * math.atan2(qz, qw))
        if i != pulled:
            blocks.append(replace(block, position=(x, y, block.position[2]), yaw=yaw))
    lengths = (scene.tolerance * scene.width, scene.limit * scene.width)
    return build_scene(blocks, scene.friction, *lengths)
