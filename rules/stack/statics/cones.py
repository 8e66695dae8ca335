"""Questions about whether any forces within the friction cones exist, which are convex programs."""

import math
from typing import Any

import numpy as np
from scipy import sparse

from rules.bodies.polygon import Point
from rules.stack.contacts.finder import Contacts
from rules.stack.scene import Conditions
from rules.stack.solver import cones
from rules.stack.solver.mechanics import Mechanics
from rules.stack.solver.step import Step, problem_of
from rules.stack.tolerances import SHIFTED

_STEEPEST = math.tan(math.radians(89))


class _Program:
    """Its variables are a motion of the parts, and the duals of its cones are the forces."""

    def __init__(self, mechanics: Mechanics, contacts: Contacts, conditions: Conditions) -> None:
        loads = mechanics.loads(mechanics.start, conditions)
        problem, signs = problem_of(mechanics, mechanics.start, contacts, np.zeros(0), loads)
        units = np.ones_like(loads)  # A turn is measured by how far it moves the part's rim.
        units[:, 3:] /= mechanics.radii[:-1, None]
        self.weight = np.abs(loads * units).max()
        self.cost = -(loads * units).ravel() / self.weight
        scales = np.ones((len(contacts.owners), 3))
        scales[:, 1:] = mechanics.frictions(contacts, conditions)[contacts.owners, None]
        self.rows = cones.matrix_of(*problem.entries(units, scales), loads.size)
        self._axes = problem.axes * (scales * signs[:, None])[..., None]

    def forces(self, duals: Any) -> Any:
        return self.weight * np.einsum("pk,pki->pi", duals.reshape(-1, 3), self._axes)


def redistributed(mechanics: Mechanics, step: Step, conditions: Conditions) -> Step | None:
    """Return forces that hold it, and press no contact harder than a step without friction.

    Springs spread a force evenly along the edge of a wedge, and half of it may then lie where its
    friction is of no use. Real faces ride up where they slip, which moves the force there.
    """
    chosen = step.pressed[step.contacts.owners]
    contacts = step.contacts.keeping(chosen)
    normals = contacts.normals[contacts.owners]
    pushes = contacts.sums(np.einsum("pi,pi->p", step.forces[chosen], normals))
    program, count, points = _Program(mechanics, contacts, conditions), len(pushes), len(normals)
    # Each contact may give way by a further variable, at the price of the force that it had.
    giving = sparse.coo_array(
        (np.ones(points), (3 * np.arange(points), contacts.owners)), (3 * points, count)
    )
    matrix = sparse.block_array([[None, sparse.eye_array(count)], [program.rows, giving]])
    spare = SHIFTED if conditions.degrees < 0 else 1.01  # The second is for the error of a step.
    cost = np.append(program.cost, spare * pushes / program.weight)
    found = cones.minimise(cost, matrix, np.zeros(matrix.shape[0]), cones.Rows(0, count, points))
    if found is None:
        return None
    return Step(0 * step.motion, contacts, program.forces(found.duals[count:]), pushes > 0, True)


def farthest_lean(
    mechanics: Mechanics, contacts: Contacts, conditions: Conditions, direction: Point
) -> Point:
    """Return the lean, farthest in a direction, at which any forces hold the pile."""
    program = _Program(mechanics, contacts, conditions._replace(lean=(0.0, 0.0)))
    # The lean is the dual of two equations: the work of a sideways pull along x, and along y. A
    # further cone lets them go unmet, at a price, which caps the lean.
    work = np.zeros((3, len(program.cost)))
    work[1, 0::6] = work[2, 1::6] = mechanics.masses / program.weight
    matrix = sparse.block_array(
        [[sparse.csr_array(work), sparse.eye_array(3, 1)], [program.rows, None]]
    )
    offsets = np.zeros(matrix.shape[0])
    offsets[1:3] = np.negative(direction)
    rows = cones.Rows(cones=len(offsets) // 3)
    found = cones.minimise(np.append(program.cost, _STEEPEST), matrix, offsets, rows)
    return (0.0, 0.0) if found is None else (float(found.duals[1]), float(found.duals[2]))
