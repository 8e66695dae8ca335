"""The steepest lean at which any forces within the friction cones hold a pile."""

import math

import numpy as np
from scipy import sparse

from rules.bodies.polygon import Point
from rules.stack.scene import Conditions
from rules.stack.solver import cones
from rules.stack.statics.friction import Friction

_STEEPEST = math.tan(math.radians(89))


def farthest_lean(friction: Friction, conditions: Conditions, direction: Point) -> Point:
    """Return the lean that is farthest in a direction. The variables are a motion of the parts."""
    mechanics, contacts = friction.mechanics, friction.inset(0.0)
    loads = mechanics.loads(mechanics.start, conditions._replace(lean=(0.0, 0.0)))
    problem, _ = mechanics.problem(mechanics.start, contacts, np.zeros(0), loads)
    units = np.ones_like(loads)  # A turn is measured by how far it moves the part's rim.
    units[:, 3:] /= mechanics.radii[:-1, None]
    weight = np.abs(loads * units).max()
    scales = np.ones((len(contacts.owners), 3))
    scales[:, 1:] = mechanics.frictions(contacts, conditions)[contacts.owners, None]
    rows = cones.matrix_of(*problem.entries(units, scales), loads.size + 1)
    # The lean is the dual of two equations: the work of a sideways pull along x, and along y. A
    # further cone lets them go unmet, at a price, which caps the lean.
    top = np.zeros((3, loads.size + 1))
    top[0, -1], top[1, 0:-1:6], top[2, 1:-1:6] = 1, *[mechanics.masses / weight] * 2
    offsets = np.concatenate([(0, -direction[0], -direction[1]), np.zeros(rows.shape[0])])
    cost = np.append(-(loads * units).ravel() / weight, _STEEPEST)
    matrix = sparse.vstack([sparse.csr_array(top), rows], format="csc")
    found = cones.minimise(cost, matrix, offsets, cones.Rows(cones=len(scales) + 1))
    return (0.0, 0.0) if found is None else (float(found.duals[1]), float(found.duals[2]))
