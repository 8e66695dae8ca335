"""Rigid parts and contact points as arrays, and how a small motion of the first moves the second.

A part's motion is six lengths: its shift, and its turn in radians times its radius. Forces are
masses. Every program with friction or springs is built from `Parts.rows`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from rules.bodies.body import Body
from rules.bodies.setting import WALLS, SteadyForce
from rules.bodies.vectors import Vector, tangents
from rules.stack.block import Solid, centre_of_mass, rigid_parts
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import cones
from rules.stack.statics.cones import Array, Indices


class Meeting(NamedTuple):
    """`first` can push `second` along `normal`, at any of `points`."""

    first: int
    second: int
    normal: Vector
    points: Sequence[Vector]


class Points:
    """The points of some meetings, a row for each."""

    def __init__(self, meetings: Sequence[Meeting]) -> None:
        self.meetings = meetings
        self.meeting = np.repeat(np.arange(len(meetings)), [len(m.points) for m in meetings])
        self.at = np.array([at for m in meetings for at in m.points]).reshape(-1, 3)
        self.pairs = self.each([m[:2] for m in meetings]).reshape(-1, 2).astype(np.intp)
        # For each point: the normal, and two tangents.
        self.axes = self.each([(m.normal, *tangents(m.normal)) for m in meetings]).reshape(-1, 3, 3)

    def __len__(self) -> int:
        return len(self.at)

    def by_meeting(self) -> Iterator[tuple[Meeting, slice]]:
        start = 0
        for meeting in self.meetings:
            yield meeting, slice(start, start := start + len(meeting.points))

    def each(self, by_meeting: Sequence[Any]) -> Array:
        return np.array(by_meeting, float)[self.meeting] if self.meetings else np.zeros(0)

    def sums(self, by_point: Array) -> Array:
        return np.asarray(np.bincount(self.meeting, by_point, len(self.meetings)), float)

    def frictions(self, scene: Scene, conditions: Conditions) -> Array:
        return self.each([conditions.friction(scene.friction_at(*m[:2])) for m in self.meetings])


class Parts:
    """The things that can move: each free block, or group of blocks."""

    def __init__(self, blocks: Sequence[Solid], fixed: Iterable[int], tied: bool = True) -> None:
        held, self.blocks = set(fixed), len(blocks)
        parts = rigid_parts(blocks) if tied else [(i,) for i in range(len(blocks))]
        self.members = [part for part in parts if held.isdisjoint(part)]
        # By block. The ground and the walls count from the end, and share one spare part.
        self.of = np.full(len(blocks) + 1 + len(WALLS), len(self.members))
        centres, radii = [], []
        for n, part in enumerate(self.members):
            self.of[list(part)] = n
            solids = [blocks[i] for i in part]
            centres.append(centre_of_mass(solids) if part[1:] else solids[0].centre_of_mass)
            x0, x1, y0, y1, z0, z1 = zip(*(solid.bounds for solid in solids), strict=True)
            radii.append((max(x1) - min(x0), max(y1) - min(y0), max(z1) - min(z0)))
        self.masses = np.array([sum(blocks[i].mass for i in part) for part in self.members])
        self.centres = np.array([*centres, (0, 0, 0)], float)
        self.radii = np.linalg.norm([*radii, (1, 1, 1)], axis=1) / 2

    def __len__(self) -> int:
        return len(self.members)

    def loads(self, gravity: Sequence[float], forces: Iterable[SteadyForce], scale: float) -> Array:
        """Return the force and moment on each part, from gravity and from `scale` × forces."""
        loads = np.zeros((len(self) + 1, 6))
        loads[:-1, :3] = np.outer(self.masses, gravity)
        for on, force, at in ((f.on, np.multiply(f.force, scale), f.at) for f in forces):
            n = self.of[on]
            loads[n] += (*force, *np.cross(at - self.centres[n], force) / self.radii[n])
        return loads[:-1]

    def inertia(self, bodies: Sequence[Body]) -> Array:
        """Return each part's mass matrix."""
        inertia = np.zeros((len(self), 6, 6))
        inertia[:, :3, :3] = self.masses[:, None, None] * np.eye(3)
        for n, members in enumerate(self.members):
            for body in (bodies[i] for i in members):
                turn, arm = np.array(body.matrix), body.centre_of_mass - self.centres[n]
                offset = body.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
                inertia[n, 3:, 3:] += (turn @ body.inertia @ turn.T + offset) / self.radii[n] ** 2
        return inertia

    def entries(self, pairs: Indices, at: Array, directions: Array) -> tuple[Indices, Array]:
        """Return columns and values, 12 to a row: how far each pair parts along each direction.

        `directions` has the shape (points, k, 3), and the results (points, k, 12).
        """
        parts = self.of[pairs]
        arms = (at[:, None] - self.centres[parts]) / self.radii[parts][..., None]
        values = np.empty((*directions.shape[:2], 2, 6))
        values[..., :3] = directions[:, :, None]
        values[..., 3:] = np.cross(arms[:, None], directions[:, :, None])
        values *= ((parts < len(self)) * (-1, 1))[:, None, :, None]
        columns = np.broadcast_to((6 * parts[..., None] + np.arange(6))[:, None], values.shape)
        shape = (*directions.shape[:2], 12)
        return columns.reshape(shape), values.reshape(shape)

    def rows(self, pairs: Indices, at: Array, directions: Array) -> Any:
        """Return `entries` as a sparse matrix."""
        columns, values = self.entries(pairs, at, directions)
        return cones.matrix_of(columns.reshape(-1, 12), values.reshape(-1, 12), 6 * len(self))

    def units(self, pairs: Indices, loads: Array) -> Array:
        """Return a unit of force for each part: the largest load in its own pile.

        Piles that do not touch are separate programs, so a light one is not lost beside a heavy.
        """
        a, b = self.of[pairs].T
        both = (a < len(self)) & (b < len(self))
        sizes = np.maximum(np.abs(loads).max(axis=1), self.masses)
        if sizes.max() < 100 * sizes.min():
            return np.full(len(self), sizes.max())
        links = sparse.coo_array((np.ones(both.sum()), (a[both], b[both])), (len(self),) * 2)
        count, piles = connected_components(links, directed=False)
        largest = np.zeros(count)
        np.maximum.at(largest, piles, sizes)
        return np.asarray(largest[piles])

    def least(self, pairs: Indices, by_part: Array) -> Array:
        """Return, for each pair, the smaller figure of those of its parts that can move."""
        return np.asarray(np.append(by_part, np.inf)[self.of[pairs]].min(axis=1))
