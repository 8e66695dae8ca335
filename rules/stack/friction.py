"""Equilibrium with Coulomb friction, in which contacts hold no force that the load does not cause.

Forces within the friction cones may exist only because a solver has squeezed a block between two
walls. So the program lets every contact give a little, finds how the load then moves the bodies,
and takes the forces from that (they are its duals). A cone program makes a contact that slips
also open, as on saw teeth. Forces count only if each is at a point that the motion truly presses.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from rules.bodies import polygon
from rules.bodies.polygon import Point
from rules.bodies.vectors import cross, dot, length, unit
from rules.stack.block import as_body
from rules.stack.mechanics import Meeting, Parts, Points
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import cones
from rules.stack.statics.cones import Array, Optimum, Rows
from rules.stack.statics.highs import SolverError
from rules.stack.statics.sharing import spring_loads
from rules.stack.stepping import Stepper
from rules.stack.touch import find_contacts
from rules.stack.verdict import Force

STEEPEST = math.tan(math.radians(89))

_ROUNDS = 6  # Of each way to be rid of a squeeze. Those that succeed mostly take one or two.
_PRESSED = 1e-3  # Share of a contact's give by which the motion must press it.
_STUCK = 0.9  # Share of its give by which a contact is pressed if it hardly slips.

# A step from rest is known to a few hundredths, so it is given this much more friction. It
# counts as a movement from this acceleration, in g.
_GENEROUS = 1.1
_MOVES = 1e-3

_LOADED = 1e-4  # Share of the lighter part's weight. A smaller force is the solver's rounding.


class FrictionProgram:
    def __init__(self, scene: Scene, tolerance: float) -> None:
        self.scene = scene
        self.parts = Parts(scene.blocks, scene.fixed)
        self.contacts = find_contacts(scene.solids, tolerance, scene.deck, scene.container)

    def balance(
        self, conditions: Conditions, inset: float
    ) -> tuple[tuple[Force, ...] | None, bool]:
        """Return forces that hold the scene, or else None and whether a squeeze would hold it."""
        try:
            return self._balance(_Trial(self, conditions, inset))
        except SolverError:  # It is within rounding error of the edge, and a path must decide.
            return None, True

    def _balance(self, trial: "_Trial") -> tuple[tuple[Force, ...] | None, bool]:
        if not len(trial.points):
            return (None if trial.loads.any() else ()), False
        friction, give = trial.friction, np.ones(len(trial.points))
        if (first := trial.respond(friction, give)) is None:
            return None, False
        # First take the friction from contacts that only the saw teeth press. Failing that, let
        # them give by as much more as the teeth take up, which cancels the teeth.
        for smoothing in (True, False):
            found: Optimum | None = first
            friction, give = trial.friction, np.ones(len(trial.points))
            for _ in range(_ROUNDS):
                if found is None:
                    break
                pressed = -trial.normal_rows @ found.variables
                loaded = found.duals[::3] > trial.least_force
                false = loaded & (pressed < _PRESSED * give)
                if not false.any():
                    if (loaded & (pressed < _STUCK)).any() and trial.moves_from_rest():
                        return None, True
                    return trial.resultants(found, friction), False
                if smoothing:
                    friction = np.where(false, 0.0, friction)
                else:
                    give = np.where(false, 1 + 2 * (give - pressed), give)
                found = trial.respond(friction, give)
        return None, True

    def loads(self, conditions: Conditions) -> list[float] | None:
        """Return the mass on each block, if springs that push straight against gravity hold all."""
        scene, up = self.scene, unit((-conditions.lean[0], -conditions.lean[1], 1.0))
        if any(length(cross(f.force, up)) > 1e-9 * length(f.force) for f in scene.forces):
            return None
        meetings, areas = [], []
        for first, second, normal, points, *_ in self.contacts:
            slant, friction = dot(normal, up), scene.friction_at(first, second)
            if abs(slant) * math.hypot(1, friction) >= 1 - 1e-9:
                pair = (first, second) if slant > 0 else (second, first)
                meetings.append(Meeting(*pair, up, points))
                outline = polygon.hull((at[:2] for at in points), scene.noise)
                # An edge or a point flattens into a small face.
                areas.append(max(polygon.area(outline), (10 * scene.band) ** 2))
        loads = self.parts.loads((*conditions.lean, -1), scene.forces, 1 / conditions.down)
        return spring_loads(self.parts, meetings, areas, conditions.lean, loads)

    def farthest(self, conditions: Conditions, direction: Point) -> Point:
        """Return the lean, farthest in a direction, at which any forces in the cones hold it."""
        trial = _Trial(self, conditions._replace(lean=(0.0, 0.0)), 0.0)
        # The lean is the dual of two equations: the work of a sideways pull along x, and along y.
        pulls = [self.parts.loads(axis, (), 0) / trial.units[:, None] for axis in np.eye(3)[:2]]
        work = sparse.csr_array(np.reshape(pulls, (2, -1)))
        # A third cone lets those equations go unmet, at a price, which caps the lean.
        top = sparse.block_array([[None, np.ones((1, 1))], [work, None]])
        rows = trial.cone_rows(trial.friction)
        rows.resize((rows.shape[0], top.shape[1]))
        offsets = np.concatenate([(0, -direction[0], -direction[1]), np.zeros(rows.shape[0])])
        cost = np.append(trial.cost, STEEPEST)
        matrix = sparse.vstack([top, rows], format="csc")
        found = cones.minimise(cost, matrix, offsets, Rows(cones=len(trial.points) + 1))
        return (0.0, 0.0) if found is None else (float(found.duals[1]), float(found.duals[2]))


class _Trial:
    """The program at one inset."""

    def __init__(self, program: FrictionProgram, conditions: Conditions, inset: float) -> None:
        self._parts, self._scene = parts, scene = program.parts, program.scene
        shrunk = ((c, c.inset(inset)) for c in program.contacts)
        self.points = points = Points([Meeting(*c[:3], at) for c, at in shrunk if at])
        self.friction = points.frictions(scene, conditions)
        self.loads = parts.loads((*conditions.lean, -1), scene.forces, 1 / conditions.down)
        self.units = parts.units(points.pairs, self.loads)
        self.cost = -(self.loads / self.units[:, None]).ravel()
        self._unit = parts.least(points.pairs, self.units)
        self.least_force = np.maximum(
            _LOADED * parts.least(points.pairs, parts.masses) / self._unit, 1e-6
        )
        self._rows = parts.rows(points.pairs, points.at, points.axes)
        self.normal_rows = self._rows[::3]

    def cone_rows(self, friction: Array) -> Any:
        rows = self._rows.copy()
        rows.data *= np.repeat(_scales(friction).ravel(), np.diff(rows.indptr))
        return rows

    def respond(self, friction: Array, give: Array) -> Optimum | None:
        """Return the motion that lowers the load most, if contacts close by no more than `give`."""
        offsets = np.outer(give, (1, 0, 0)).ravel()
        rows = self.cone_rows(friction)
        return cones.minimise(self.cost, rows, offsets, Rows(cones=len(give)))

    def moves_from_rest(self) -> bool:
        """Tell whether it clearly starts to move, if its pushes are built up from nothing.

        Once contacts slip, forces may hold each other up that nothing would ever start: a block
        could lean on a wall beside it, only because friction on that wall has twisted it.
        """
        parts, count = self._parts, len(self.points)
        inertia = parts.inertia([as_body(block) for block in self._scene.blocks])
        friction = self.friction * _GENEROUS
        stepper = Stepper(parts, self.points, np.zeros(count), friction, self.loads, inertia)
        step = stepper.step(np.zeros((len(parts), 6)), 1 / _MOVES, np.zeros(count), last=True)
        return step.agreed and bool(np.abs(step.motion).max() > 1)

    def resultants(self, found: Optimum, friction: Array) -> tuple[Force, ...]:
        points = self.points
        local = found.duals.reshape(-1, 3) * _scales(friction)
        local *= (self._unit * (local[:, 0] > self.least_force / 100))[:, None]
        vectors = np.einsum("pk,pki->pi", local, points.axes)
        normal = points.sums(local[:, 0])
        sums = np.column_stack([points.sums(v) for v in (*vectors.T, *(local[:, 0] * points.at.T))])
        return tuple(
            _force(meeting, row[:3], [moment / total for moment in row[3:]])
            for meeting, total, row in zip(
                points.meetings, normal.tolist(), sums.tolist(), strict=True
            )
            if total > 0
        )


def _scales(friction: Array) -> Array:
    return np.column_stack([np.ones(len(friction)), friction, friction])


def _force(meeting: Meeting, vector: Sequence[float], point: Sequence[float]) -> Force:
    """Name as `upper` the body that is pushed up."""
    (lower, upper), (x, y, z) = meeting[:2], vector
    if z < 0 <= lower:
        lower, upper, x, y, z = upper, lower, -x, -y, -z
    return Force(None if lower < 0 else lower, upper, (point[0], point[1], point[2]), z, (x, y))
