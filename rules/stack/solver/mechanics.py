"""A pile's rigid parts as arrays, and how they stand to their contacts."""

import copy
import math
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import numpy as np

from rules.bodies import Cylinder, Sphere
from rules.bodies.setting import GROUND
from rules.stack.block import Block, Solid, heading
from rules.stack.contacts.finder import Contacts, Finder
from rules.stack.contacts.shapes import lengths, turned
from rules.stack.scene import Conditions, Scene
from rules.stack.solver.problem import cross

_BEARS = 0.02  # The least upward part of a normal, if the contact is to have friction at once.


class Pose(NamedTuple):
    """Where the parts are. The last row is for all that is fixed."""

    centres: Any
    turns: Any  # Matrices, from the pose as written.

    def moved(self, motion: Any) -> "Pose":
        motion = np.concatenate([motion, np.zeros((1, 6))])
        angles = lengths(motion[:, 3:])[:, None, None] + 1e-100
        spin = cross(np.eye(3), motion[:, None, 3:])
        sine, versine = np.sin(angles) / angles, 2 * (np.sin(angles / 2) / angles) ** 2
        turn = np.eye(3) + sine * spin + versine * spin @ spin
        return Pose(self.centres + motion[:, :3], turn @ self.turns)


class Mechanics:
    def __init__(self, scene: Scene) -> None:
        self.scene, solids = scene, scene.solids
        self.finder = finder = Finder(solids, scene.deck, scene.container)
        self.parts, self.part_of = finder.parts, finder.part_of
        count, owners = len(self.parts), self.part_of[: len(solids)]
        masses = np.array([solid.mass for solid in solids])
        centres = np.array([solid.centre_of_mass for solid in solids])
        self.masses = _sums(owners, masses, count + 1)[:-1]
        middles = _sums(owners, masses[:, None] * centres, count + 1)
        middles /= np.append(self.masses, np.inf)[:, None]
        self.start = Pose(middles, np.tile(np.eye(3), (count + 1, 1, 1)))
        arms = cross(np.eye(3), (centres - middles[owners])[:, None])
        inertia = np.array([_inertia(s) for s in solids]) - masses[:, None, None] * arms @ arms
        self._inertia = self.masses[:, None, None] * np.eye(6)
        self._inertia[:, 3:, 3:] = _sums(owners, inertia, count + 1)[:-1]
        self.marks, self.marked = _marks(finder, solids)
        self.radii = np.zeros(count + 1)
        of_mark = self.part_of[self.marked]
        np.maximum.at(self.radii, of_mark, lengths(self.marks - middles[of_mark]))
        self.top_down = np.argsort(-middles[:-1, 2], kind="stable").tolist()
        self.asleep = np.zeros(count, bool)
        named = sorted({solid.friction for solid in solids if solid.friction is not None})
        self._frictions = [*named, scene.friction]
        own = [np.inf if solid.friction is None else solid.friction for solid in solids]
        own += [np.inf] * (len(self.part_of) - len(solids))
        self._roughness = np.searchsorted(named, own)  # By body: its place in `_frictions`.

    def around(self, moving: Any, lists: Iterable[Contacts]) -> Any:
        """Tell which parts move, or touch one that does, or rest on any of those."""
        pairs = self.part_of[np.concatenate([contacts.pairs for contacts in lists])]
        uppers = np.concatenate([self.borne(contacts) for contacts in lists])
        found = np.append(moving, False)
        reached = pairs[found[pairs].any(axis=1)]
        while not found[reached := reached[reached < len(moving)]].all():
            found[reached] = True
            reached = uppers[found[pairs].any(axis=1)]
        return found[:-1]

    def only(self, parts: Any) -> "Mechanics":
        """Return the same pile with all but the chosen parts held still."""
        other = copy.copy(self)
        other.asleep = ~parts
        other.part_of = np.where(np.append(parts, False)[self.part_of], self.part_of, len(parts))
        return other

    def carried(self, pose: Pose, parts: Any, points: Any) -> Any:
        """Return where some points of the pose as written are now, each on one of the parts."""
        arms = points - self.start.centres[parts]
        return pose.centres[parts] + turned(pose.turns[parts], arms)

    def farthest(self, motion: Any) -> Any:
        """Return a bound on how far a motion takes any point of each part."""
        shifts, turns = lengths(motion.reshape(-1, 2, 3)).T
        return shifts + turns * self.radii[:-1]

    def opening(self, pose: Pose, contacts: Contacts, motion: Any) -> Any:
        """Return by how much a small motion widens the gap at each point."""
        moves = self.moves(pose, contacts, motion)
        return np.einsum("pi,pi->p", moves, contacts.normals[contacts.owners])

    def moves(self, pose: Pose, contacts: Contacts, motion: Any) -> Any:
        """Return how a small motion moves each point's second body against its first."""
        parts = self.part_of[contacts.pairs][contacts.owners]
        motions = np.concatenate([motion, np.zeros((1, 6))])[parts]
        arms = contacts.points[:, None] - pose.centres[parts]
        moves = motions[..., :3] + cross(motions[..., 3:], arms)
        return moves[:, 1] - moves[:, 0]

    def bearing(self, contacts: Contacts, pressed: Collection[tuple[int, int]] = ()) -> Any:
        """Tell which contacts hold up a free body, or are among those known to be pressed.

        Friction is allowed only there. Elsewhere it could twist a body against a wall that it only
        touches, and so cause the very force that it depends on.
        """
        bearing = self.borne(contacts) < len(self.parts)
        if pressed:
            bearing |= np.array([(a, b) in pressed for a, b in contacts.pairs.tolist()], bool)
        return bearing

    def abreast(self, contacts: Contacts, conditions: Conditions) -> Any:
        """Tell which points are on sides that a lean runs along.

        They seldom meet. Without them a container's load is so many walls, and quicker to solve.
        """
        along = np.abs(contacts.normals[:, :2] @ conditions.lean)
        along = along < _BEARS * math.hypot(*conditions.lean)
        return (along & ~self.bearing(contacts))[contacts.owners]

    def hanging(self, contacts: Contacts) -> Any:
        """Tell which parts have nothing under them. The last entry is for all that is fixed."""
        hanging = np.ones(len(self.parts) + 1, bool)
        hanging[self.borne(contacts)] = hanging[-1] = False
        return hanging

    def borne(self, contacts: Contacts) -> Any:
        """Return the part that each contact holds up. An upright one counts as holding none."""
        rise = contacts.normals[:, 2]
        upper = np.where(rise > 0, contacts.pairs[:, 1], contacts.pairs[:, 0])
        return self.part_of[np.where(np.abs(rise) > _BEARS, upper, GROUND)]

    def loads(self, pose: Pose, conditions: Conditions) -> Any:
        """Return the force and moment on each part, as masses."""
        loads = np.zeros((len(self.parts) + 1, 6))
        loads[:-1, :3] = self.masses[:, None] * (*conditions.lean, -1.0)
        for push in self.scene.forces:
            part, force = self.part_of[push.on], np.divide(push.force, conditions.down)
            arm = pose.turns[part] @ (push.at - self.start.centres[part])
            loads[part] += (*force, *cross(arm, force))
        return loads[:-1]

    def inertia(self, pose: Pose) -> Any:
        """Return a matrix of 6 × 6 for each part."""
        inertia, turns = self._inertia.copy(), pose.turns[:-1]
        inertia[:, 3:, 3:] = turns @ inertia[:, 3:, 3:] @ turns.transpose(0, 2, 1)
        return inertia

    def frictions(self, contacts: Contacts, conditions: Conditions) -> Any:
        """Of two frictions that bodies name, the smaller counts. If neither does, the scene's."""
        biased = [conditions.friction(each) for each in self._frictions]
        return np.array(biased)[self._roughness[contacts.pairs].min(axis=1)]


def _sums(owners: Any, values: Any, count: int) -> Any:
    sums = np.zeros((count, *values.shape[1:]))
    np.add.at(sums, owners, values)
    return sums


def _inertia(solid: Solid) -> Any:
    """About its centre of mass, along the world's axes."""
    if not isinstance(solid, Block):
        return np.array(solid.matrix) @ solid.inertia @ solid.axes
    x, y, z = (solid.mass * side * side / 12 for side in solid.size)
    cos, sin = heading(solid.yaw)
    xx, yy, xy = x * cos * cos + y * sin * sin, x * sin * sin + y * cos * cos, (x - y) * sin * cos
    return (yy + z, -xy, 0.0), (-xy, xx + z, 0.0), (0.0, 0.0, x + y)


def _marks(finder: Finder, solids: list[Solid]) -> tuple[Any, Any]:
    """Return points by which the movement of the free bodies is measured, and the body of each."""
    marks, marked = [finder.shapes.vertices], [finder.shapes.owners()[0]]
    for i, solid in enumerate(solids):
        if not isinstance(solid, Block) and isinstance(solid.shape, Cylinder | Sphere):
            marks.append(np.array(solid.mesh.vertices))
            marked.append(np.full(len(marks[-1]), i))
    bodies = np.concatenate(marked)
    free = finder.part_of[bodies] < len(finder.parts)
    return np.concatenate(marks)[free], bodies[free]
