"""Draw one block out of any scene, as a careful hand would, and judge what is left."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from physics_lab.engines.jenga.hand import Hand, turned
from physics_lab.engines.poses import Array
from physics_lab.engines.rigid import replay
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import Scene, build_scene
from physics_lab.engines.rigid.stability import Finding, decide
from physics_lab.engines.rigid.watching import FALLEN, Run
from physics_lab.engines.rigid.world import LOOKS, Engine, Settings, World
from rules.bodies.setting import Container, Deck
from rules.stack.block import Block, Solid

_SETTLE = 0.25  # Seconds before the hand starts.

# Times the pull of the whole scene's weight and friction. Whatever holds against more is jammed.
_STRENGTH = 4


class Pulled(NamedTuple):
    """What is dragged along and still stands has not fallen, however far it has come."""

    found: Finding  # Its run is of the whole scene, with the hand.
    force: float | None  # In weights of the block. None if the rest fell before it had moved.
    moved: float  # The farthest that another block went, in the user's unit.
    turned: float  # The most that one turned, in degrees.
    film: dict[str, Any] | None


class Pulling:
    """A block of the user's, drawn along a unit vector for a distance in the user's unit."""

    def __init__(
        self,
        engine: Engine,
        scene: Scene,
        path: tuple[int, tuple[float, float], float],
        setting: tuple[Deck | None, Container | None],
    ) -> None:
        self.engine, self.scene, self.setting = engine, scene, setting
        self.block, self.direction, distance = path
        self.out = distance / scene.width
        self.body = next(k for k, body in enumerate(scene.bodies) if self.block in body.blocks)

    def attempt(self, settings: Settings, record: bool) -> Pulled:
        scene, resolution = self.scene, self.engine.resolution(self.scene)
        with self.engine.open_sliding(scene, settings) as world:
            world.advance(round(_SETTLE * LOOKS) * settings.rate // LOOKS)
            hand, tracker = self._hand(world), Tracker(world)
            others, frames = np.arange(len(scene.bodies)) != self.body, [tracker.poses()]
            moved = began = 0.0
            while not (hand.is_out or hand.gave_up) and world.time < hand.patience:
                self._advance(hand, settings.rate // LOOKS)
                frames += [tracker.poses()] if record else []
                shifts = tracker.shifts()
                moved = max(moved, float((tracker.farthest(shifts) * others).max()))
                # Blocks may be dragged along and still stand, so only rising and sinking is a fall.
                sunk = tracker.farthest(shifts * (0, 0, 1)) * others
                began = (began or world.time) if sunk.max() >= FALLEN / 10 else 0.0
                if not sunk.max() < max(FALLEN, scene.limit):
                    movers = tuple(np.flatnonzero(~(sunk < sunk.max() / 10)).tolist())
                    told = world.time, began, movers, tracker.manners(movers)
                    run = Run("fell", settings, world.steps, moved, *told)
                    found, left = Finding(scene, run, False, True, resolution), None
                    break
            else:
                left = decide(self.engine, self._as_left(tracker.poses()))
                found = self._of_the_whole(left, world, moved)
                if not hand.is_out:
                    doubt = "the block jams, and the hand cannot get it out"
                    found = replace(found, stands="marginal", falls="marginal", doubt=doubt)
            force, turn = hand.pull_force, turned(frames[0], tracker.poses(), self.block)
            film = self._film(hand, frames, left) if record else None
        return Pulled(found, force, moved * scene.width, turn, film)

    def _hand(self, world: World) -> Hand:
        bodies = self.scene.bodies
        named = (part.friction or 0 for body in bodies for part in body.parts)
        weights = sum(body.mass for body in self.scene.free) / bodies[self.body].mass
        strength = _STRENGTH * weights * max(1, self.scene.friction, *named)
        return Hand(world, self.body, self.direction, self.out, strength)

    def _advance(self, hand: Hand, steps: int) -> None:
        for _ in range(steps):
            hand.pull()

    def _as_left(self, poses: Array) -> Scene:
        """Return the other blocks where the hand has dragged them, at rest."""
        scene = self.scene
        pairs = enumerate(zip(scene.written, poses.tolist(), strict=True))
        blocks = [_placed(block, pose) for i, (block, pose) in pairs if i != self.block]
        lengths = (scene.tolerance * scene.width, scene.limit * scene.width)
        return build_scene(blocks, scene.friction, *lengths, (), *self.setting)

    def _of_the_whole(self, left: Finding, world: World, moved: float) -> Finding:
        """Tell what became of the blocks that were left as if it had happened in the same run."""
        body_of = {i: k for k, body in enumerate(self.scene.bodies) for i in body.blocks}
        whole = {
            k: body_of[body.blocks[0] + (body.blocks[0] >= self.block)]
            for k, body in enumerate(left.scene.bodies)
            if body.blocks
        }
        after, settings = left.run, world.settings
        more = 0 if left.stands is True else after.steps * settings.rate // after.settings.rate
        run = replace(
            after,
            settings=settings,
            steps=world.steps + more,
            drift=after.drift if left.settles_by else max(moved, after.drift),
            began=world.time + after.began,
            movers=tuple(whole[k] for k in after.movers),
            manners={whole[k]: how for k, how in after.manners.items()},
        )
        return replace(left, scene=self.scene, run=run)

    def _film(self, hand: Hand, frames: list[Array], left: Finding | None) -> dict[str, Any]:
        """Film the pull and then, if that is the run which gives way, what is left."""
        world = hand.world
        film = replay.film(world, world.steps, left is None, lambda n: self._advance(hand, n))
        seen = [frame.tolist() for frame in frames[:-1]] + film["frames"]
        verdict = len(frames) - 1
        if left is not None and left.stands is not True:
            # The rest can ride out on the block, which is then put as far ahead as they have come.
            first, last = frames[0], frames[-1].copy()
            ridden = np.delete((last - first)[:, :3] @ hand.axis, self.block).max()
            last[self.block, :3] += ridden * hand.axis
            after = replay.record(self.engine, left.scene, left.run)
            verdict = len(seen) + after["verdict_frame"]
            seen += np.insert(after["frames"], self.block, last[self.block], axis=1).tolist()
        return film | {"frames": seen, "verdict_frame": verdict, "pulled": self.block}


def _placed(block: Solid, pose: list[float]) -> Solid:
    """An upright box stays upright, since it has neither risen nor sunk."""
    x, y, z, qx, qy, qz, qw = pose
    if isinstance(block, Block):
        yaw = math.degrees(2 * math.atan2(qz, qw))
        return replace(block, position=(x, y, block.position[2]), yaw=yaw)
    return replace(block, position=(x, y, z), quaternion=(qw, qx, qy, qz))
