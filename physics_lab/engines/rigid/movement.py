"""How the bodies of a world have moved since the start."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from physics_lab.engines.poses import Array, carried, rotations
from physics_lab.engines.rigid.scene import GRAVITY
from physics_lab.engines.rigid.world import Patches, World

How = Literal["tips", "slides", "rolls", "unsupported"]

_BEARING = 0.005  # Share of the lighter body's weight from which a contact counts as bearing load.
_PLUMB = 0.98  # The cosine of the angle with gravity within which a body drops.


class Tracker:
    """Follows points on the outline of every body."""

    def __init__(self, world: World) -> None:
        self.world, bodies = world, world.scene.bodies
        self.start = np.array([body.pose for body in bodies]).reshape(-1, 7)
        parts = [(k, part) for k, body in enumerate(bodies) for part in body.parts]
        turns = rotations(np.array([part.pose for _, part in parts]).reshape(-1, 7))
        own = [p.points @ turn.T + p.pose[:3] for (_, p), turn in zip(parts, turns, strict=True)]
        self._owners = np.array([k for k, part in parts for _ in part.points], np.intp)
        self._firsts = np.searchsorted(self._owners, range(len(bodies)))
        self._points = np.vstack([np.empty((0, 3)), *own])[:, :, None]
        self._places = self._placed(self.start)

    def shifts(self) -> Array:
        """Return how each point has moved, as an array (points, 3)."""
        return self._placed(self.world.frames()) - self._places

    def farthest(self, shifts: Array) -> Array:
        """Return the length of the longest of each body's shifts."""
        return np.sqrt(np.maximum.reduceat((shifts * shifts).sum(axis=1), self._firsts))

    def closed(self, contacts: Patches) -> dict[tuple[int, int], float]:
        """Return, for each pair that bears load, the widest gap that has closed between them.

        The two points of a contact are traced back to where they began. Whatever the two bodies
        have done together, and however far they have sunk into each other, drops out.
        """
        masses = [np.inf if body.fixed else body.mass for body in self.world.scene.bodies]
        lighter = np.array([*masses, np.inf])[contacts.pairs].min(axis=1)
        bearing = contacts.forces > _BEARING * GRAVITY * lighter
        pairs, normals = contacts.pairs[bearing], contacts.normals[bearing]
        turns, moves = self._undoing()
        began = []
        for bodies, side in zip(pairs.T, (-0.5, 0.5), strict=True):
            surface = contacts.points[bearing] + side * contacts.depths[bearing, None] * normals
            began.append(np.einsum("nij,nj->ni", turns[bodies], surface) + moves[bodies])
        facing = np.einsum("nij,nj->ni", turns[pairs].mean(axis=1), normals)
        gaps = ((began[0] - began[1]) * facing).sum(axis=1)
        widest: dict[tuple[int, int], float] = {}
        for (a, b), gap in zip(np.sort(pairs).tolist(), gaps.tolist(), strict=True):
            widest[a, b] = max(gap, widest.get((a, b), 0.0))
        return widest

    def slips(self) -> Array:
        """Return how far each body is from its place on its support, or else on the ground.

        Of several supports, the one counts that it has kept closest to.
        """
        (turns, moves), shifts = self._undoing(), self.shifts()
        slips, ends = self.farthest(shifts), [*self._firsts[1:], len(shifts)]
        for upper, lowers in enumerate(self.world.scene.supports):
            if lowers:
                rows = slice(self._firsts[upper], ends[upper])
                began = self._places[rows]
                back = (began + shifts[rows]) @ turns[lowers].transpose(0, 2, 1)
                apart = np.linalg.norm(back + moves[lowers, None] - began, axis=2)
                slips[upper] = min(slips[upper], apart.max(axis=1).min())
        return slips

    def manners(self, movers: Collection[int]) -> dict[int, How]:
        """Say how each of some bodies has come to where it is, unless it only rode on another."""
        scene, now, turns = self.world.scene, self.world.frames(), self._undoing()[0]
        moves = now[:, :3] - self.start[:, :3]
        angles = 2 * np.arccos(np.minimum(abs((now * self.start)[:, 3:].sum(axis=1)), 1))
        tilts = np.arccos(np.minimum(turns[:, 2, 2], 1))  # A swivel on a support is no tilt.
        axes = rotations(self.start)[:, :, 2]

        def manner(k: int) -> How:
            distance, (part, *others) = np.linalg.norm(moves[k]), scene.bodies[k].parts
            if tilts[k] > angles[k] / 4 and distance < 3 * scene.reach * tilts[k]:
                about_axis = np.linalg.norm(turns[k] @ axes[k] - axes[k]) < angles[k] / 2
                rolls = part.shape == "sphere" or (part.shape == "cylinder" and about_axis)
                return "rolls" if rolls and not others else "tips"
            plumb = moves[k] @ scene.gravity > _PLUMB * distance
            sinks = moves[k, 2] < scene.gravity[2] * distance / 2
            return "unsupported" if plumb and sinks else "slides"

        return {k: manner(k) for k in self._leaders(movers)}

    def poses(self) -> Array:
        """Return the pose of each of the user's blocks, in the user's units and order."""
        scene = self.world.scene
        owners = sorted((i, k) for k, body in enumerate(scene.bodies) for i in body.blocks)
        rows = [k for _, k in owners]
        poses = carried(scene.written_poses, self.start[rows], self.world.frames()[rows])
        poses[:, :3] = poses[:, :3] * scene.width + scene.origin
        return poses

    def _leaders(self, movers: Collection[int]) -> list[int]:
        """Return those that have not kept their place on another of them, which they lay on."""
        scene, (turns, moves), shifts = self.world.scene, self._undoing(), self.shifts()

        def rides(upper: int, lower: int) -> bool:
            if scene.bodies[upper].bounds[4] - scene.bodies[lower].bounds[5] > scene.tolerance:
                return False
            began, shift = (rows[self._owners == upper] for rows in (self._places, shifts))
            slip = (began + shift) @ turns[lower].T + moves[lower] - began
            return bool(abs(slip).max() < abs(shift).max() / 2)

        supports = scene.supports
        return [k for k in movers if not any(s in movers and rides(k, s) for s in supports[k])]

    def _undoing(self) -> tuple[Array, Array]:
        """Return the turn and then the move that take each body back. The floor's are last."""
        now = self.world.frames()
        turns = rotations(self.start) @ rotations(now).transpose(0, 2, 1)
        moves = self.start[:, :3] - np.einsum("nij,nj->ni", turns, now[:, :3])
        return np.vstack([turns, np.eye(3)[None]]), np.vstack([moves, np.zeros(3)])

    def _placed(self, frames: Array) -> Array:
        turned: Array = (rotations(frames)[self._owners] @ self._points)[:, :, 0]
        return turned + frames[self._owners, :3]
