"""A pile's rigid parts as arrays, and the step that they take on given contacts."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from rules.bodies import Cylinder, Sphere
from rules.bodies.setting import GROUND
from rules.stack.block import Block, Solid, heading
from rules.stack.contacts.finder import Contacts, Finder
from rules.stack.contacts.shapes import turned
from rules.stack.scene import Conditions, Scene
from rules.stack.solver import newton
from rules.stack.solver import points as pt
from rules.stack.solver.newton import Scales
from rules.stack.solver.problem import Problem, cross

_BEARS = 0.02  # The least upward part of a normal, if the contact is to have friction at once.
_SMALLEST = 0.01  # Share of the mean area that a contact counts as. An edge flattens into a face.
_DRIFT = 4e-6  # The square of how far a body may be pushed away by a point that it does not press.
_MOVES = 0.2  # Units of a step.
_MOST_FOR_CLARABEL = 1500  # Points. More take it too long, and the step is left in doubt.
_PRESSED = 1e-3  # Share of the lighter part's weight. A smaller force is the solver's rounding.


class Pose(NamedTuple):
    """Where the parts are. The last row is for all that is fixed."""

    centres: Any
    turns: Any  # Matrices, from the pose as written.

    def moved(self, motion: Any) -> "Pose":
        motion = np.concatenate([motion, np.zeros((1, 6))])
        angles = np.linalg.norm(motion[:, 3:], axis=1)[:, None, None]
        spin = cross(np.eye(3), motion[:, None, 3:])
        sine, versine = np.sinc(angles / np.pi), np.sinc(angles / (2 * np.pi)) ** 2 / 2
        turn = np.eye(3) + sine * spin + versine * spin @ spin
        return Pose(self.centres + motion[:, :3], turn @ self.turns)


class Step(NamedTuple):
    motion: Any  # Each part's shift, and its turn in radians.
    contacts: Contacts
    forces: Any  # On the second body, at each point.
    pressed: Any  # By contact.
    solved: bool
    work: int = 0  # Points times iterations.

    @property
    def pairs(self) -> set[tuple[int, int]]:
        """The bodies that press on each other."""
        return set(map(tuple, self.contacts.pairs[self.pressed].tolist()))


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
        self._inertia = _sums(owners, inertia, count + 1)[:-1]
        self.marks, self.marked = _marks(finder, solids)
        self.radii = np.zeros(count + 1)
        of_mark = self.part_of[self.marked]
        np.maximum.at(self.radii, of_mark, np.linalg.norm(self.marks - middles[of_mark], axis=1))
        named = [np.inf if solid.friction is None else solid.friction for solid in solids]
        self._frictions = np.append(named, np.full(len(self.part_of) - len(solids), np.inf))

    def carried(self, pose: Pose, parts: Any, points: Any) -> Any:
        """Return where some points of the pose as written are now, each on one of the parts."""
        arms = points - self.start.centres[parts]
        return pose.centres[parts] + turned(pose.turns[parts], arms)

    def farthest(self, motion: Any) -> Any:
        """Return a bound on how far a motion takes any point of each part."""
        shifts, turns = np.linalg.norm(motion.reshape(-1, 2, 3), axis=2).T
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

    def step(
        self,
        pose: Pose,
        contacts: Contacts,
        conditions: Conditions,
        scales: Scales,
        backend: newton.Backend,
        rubbing: Any,
        coasting: Any = None,
    ) -> Step:
        """Solve a step in which only the `rubbing` contacts have friction."""
        inertia = np.zeros((len(self.parts), 6, 6))
        inertia[:, :3, :3] = self.masses[:, None, None] * np.eye(3)
        inertia[:, 3:, 3:] = pose.turns[:-1] @ self._inertia @ pose.turns[:-1].transpose(0, 2, 1)
        inertia /= scales.drop
        pull = self.loads(pose, conditions)
        sizes = np.maximum(np.linalg.norm(pull[:, :3], axis=1), self.masses)
        if coasting is not None:
            pull += turned(inertia, coasting) / scales.unit
        if not len(contacts.pairs):
            motion = np.linalg.solve(inertia, pull[..., None])[..., 0]
            return Step(motion * scales.unit, contacts, np.zeros((0, 3)), rubbing, True)
        problem, signs = self.problem(pose, contacts, inertia, pull)
        table = self._table(contacts, problem, scales, sizes)
        table[pt.FRICTION] = (self.frictions(contacts, conditions) * rubbing)[contacts.owners]
        motion, solved, iterations = newton.solve(problem, table, scales, backend)
        # A rough step of a motion will do, if it leaves no overlap. One that shows rest will not.
        overlap = -table[pt.GAP].min()
        rough = overlap < scales.sliding and self.farthest(motion).max() > _MOVES
        if not (solved or rough) and len(signs) <= _MOST_FOR_CLARABEL:
            from rules.stack.solver import general  # SciPy is slow to import.

            motion, solved = general.solve(problem, table, scales)
        touching = table[pt.SLACK] < scales.room / 4
        local = table[pt.PUSH : pt.PUSH + 3]
        forces = np.einsum("kp,pki->pi", local * touching * signs, problem.rows[..., :3])
        least = _PRESSED * np.append(self.masses, np.inf)[problem.pairs].min(axis=1)
        pressed = contacts.sums(table[pt.FORCE] * touching) > least
        return Step(
            motion * scales.unit, contacts, forces, pressed, solved, iterations * len(signs)
        )

    def bearing(self, contacts: Contacts, pressed: Collection[tuple[int, int]] = ()) -> Any:
        """Tell which contacts hold up a free body, or are among those known to be pressed.

        Friction is allowed only there. Elsewhere it could twist a body against a wall that it only
        touches, and so cause the very force that it depends on.
        """
        bearing = self._borne(contacts) < len(self.parts)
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

    def all_borne(self, contacts: Contacts) -> bool:
        """Tell whether every part has something under it."""
        return bool(np.isin(np.arange(len(self.parts)), self._borne(contacts)).all())

    def _borne(self, contacts: Contacts) -> Any:
        """Return the part that each contact holds up. An upright one counts as holding none."""
        rise = contacts.normals[:, 2]
        upper = np.where(rise > 0, contacts.pairs[:, 1], contacts.pairs[:, 0])
        return self.part_of[np.where(np.abs(rise) > _BEARS, upper, GROUND)]

    def loads(self, pose: Pose, conditions: Conditions) -> Any:
        """Return the force and moment on each part, as masses."""
        loads = np.zeros((len(self.parts) + 1, 6))
        loads[:-1, :3] = np.outer(self.masses, (*conditions.lean, -1.0))
        for push in self.scene.forces:
            part, force = self.part_of[push.on], np.divide(push.force, conditions.down)
            arm = pose.turns[part] @ (push.at - self.start.centres[part])
            loads[part] += (*force, *cross(arm, force))
        return loads[:-1]

    def frictions(self, contacts: Contacts, conditions: Conditions) -> Any:
        named, kinds = np.unique(self._frictions[contacts.pairs].min(axis=1), return_inverse=True)
        own = np.where(np.isfinite(named), named, self.scene.friction)
        return np.array([conditions.friction(each) for each in own.tolist()])[kinds]

    def problem(
        self, pose: Pose, contacts: Contacts, inertia: Any, pull: Any
    ) -> tuple[Problem, Any]:
        """Also return -1 for each point whose bodies were swapped, to put a fixed one first."""
        pairs = self.part_of[contacts.pairs]
        swapped = (pairs[:, 1] == len(self.parts))[:, None]
        pairs, signs = np.where(swapped, pairs[:, ::-1], pairs), np.where(swapped, -1.0, 1.0)
        normals = contacts.normals * signs
        across = cross(np.where(np.abs(normals[:, 2:]) > 0.7, (0, 1.0, 0), (0, 0, 1.0)), normals)
        across /= np.linalg.norm(across, axis=1, keepdims=True)
        axes = np.stack([normals, across, cross(normals, across)], axis=1)[contacts.owners]
        centres = pose.centres[pairs]
        arms = contacts.points - centres[contacts.owners, 1]
        rows = np.concatenate([axes, cross(arms[:, None], axes)], axis=2)
        offsets = centres[:, 1] - centres[:, 0]
        tables = map(np.ascontiguousarray, (inertia, pull, pairs, offsets, contacts.starts, rows))
        return Problem(*tables), signs[contacts.owners, 0]

    def _table(self, contacts: Contacts, problem: Problem, scales: Scales, sizes: Any) -> Any:
        table, owners = np.zeros((pt.ROWS, len(contacts.gaps))), contacts.owners
        counts = np.diff(problem.starts)
        areas = contacts.areas / (contacts.areas.mean() or 1.0)
        table[pt.COMPLIANCE] = (scales.give / sizes.sum() * counts / areas.clip(_SMALLEST))[owners]
        carried = self._guess(contacts, sizes)
        table[pt.GUESS] = (carried[problem.pairs].min(axis=1) / counts)[owners]
        lighter = (np.append(sizes, np.inf)[problem.pairs].min(axis=1) / counts)[owners]
        table[pt.WEIGHT] = lighter
        table[pt.FLOOR] = lighter * min(scales.floor, _DRIFT / scales.drop)
        level = np.hypot(*contacts.normals[:, :2].T)
        room = scales.room * np.where(self.bearing(contacts), level, 1.0)
        gaps = np.where(
            contacts.gaps > self.scene.tolerances.slop, contacts.gaps, contacts.gaps.clip(max=0)
        )
        table[pt.OPENING] = np.maximum(gaps / scales.unit + room[owners], 0.0)
        return table

    def _guess(self, contacts: Contacts, sizes: Any) -> Any:
        """Return about what each part carries, if each hands its load down in equal shares."""
        under: list[list[int]] = [[] for _ in range(len(sizes) + 1)]
        lowers = self.part_of[contacts.pairs].sum(axis=1) - (uppers := self._borne(contacts))
        for upper, lower in zip(uppers.tolist(), lowers.tolist(), strict=True):
            under[upper].append(lower)
        carried = [*sizes.tolist(), np.inf]
        for part in np.argsort(-self.start.centres[:-1, 2], kind="stable").tolist():
            for lower in under[part]:
                carried[lower] += carried[part] / len(under[part])
        return np.array(carried)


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
