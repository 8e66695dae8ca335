"""The general solver, Clarabel, for the few steps on which Newton's method does not settle.

It solves a convex program, in which each point's friction is limited by the force that the point
had in the round before. Contacts are rigid here, so where supports could share a load in several
ways, it finds just one of them.
"""

from typing import Any

import numpy as np
from scipy import sparse

from rules.stack.solver import cones
from rules.stack.solver import points as pt
from rules.stack.solver.newton import Scales
from rules.stack.solver.problem import Problem
from rules.stack.verdict import SolverError

_ROUNDS = 8


def solve(problem: Problem, table: Any, scales: Scales) -> tuple[Any, bool]:
    """Start from the forces in the table, and leave the new ones there, as Newton's method does."""
    friction, forces = table[pt.FRICTION], table[pt.FORCE].copy()
    starts, counts = problem.starts[:-1], problem.counts
    shares, change = np.ones(len(starts)), np.zeros(len(starts))
    for earlier_rounds in range(_ROUNDS):
        limits = friction * forces
        motion = _round(problem, table, limits)
        found, shears = table[pt.FORCE], np.hypot(table[pt.SHEAR_U], table[pt.SHEAR_V])
        sliding = np.hypot(table[pt.SLIP_U], table[pt.SLIP_V]) > scales.sliding
        terms = (
            sliding * (friction * found - limits),
            shears - friction * found,
            found + table[pt.WEIGHT],
        )
        unused, excess, whole = np.add.reduceat(terms, starts, axis=1)
        lawful = np.maximum(np.abs(unused), excess) <= scales.allowed(motion) * whole
        if earlier_rounds and lawful.all():  # The first went by forces that were not found.
            return motion, True
        # In a jam, friction relieves the force that allows it. Smaller moves end that see-saw.
        earlier, change = change, np.add.reduceat(found - forces, starts)
        shares = np.where(earlier * change < 0, shares / 2.5, np.minimum(1.2 * shares, 1))
        forces += shares.repeat(counts) * (found - forces)
    return motion, False


def _round(problem: Problem, table: Any, limits: Any) -> Any:
    """Find the motion nearest to a free one that closes no gap too far, less friction's work."""
    count, size, weight = len(limits), problem.pull.size, table[pt.GUESS].max()
    own = np.diagonal(problem.inertia, axis1=1, axis2=2)
    units = np.sqrt(own[:, :1] / own)  # A turn is measured by how far it moves the part's mass.
    moves = cones.matrix_of(*problem.entries(units, np.ones((count, 3))), size + count)
    # A further variable for each point is at least as long as its slip.
    normal = np.arange(3 * count) % 3 == 0
    lengths = sparse.coo_array(
        (np.ones(count), (3 * np.arange(count), size + np.arange(count))), moves.shape
    )
    slips = sparse.diags_array(1.0 * ~normal) @ moves + lengths
    inertia = problem.inertia * units[:, None] * units[..., None] / weight
    found = cones.minimise(
        np.concatenate([-(problem.pull * units).ravel(), limits + 1e-6 * table[pt.WEIGHT]])
        / weight,
        sparse.vstack([moves[::3], slips]),
        np.concatenate([table[pt.OPENING], np.zeros(3 * count)]),
        cones.Rows(0, count, count),
        sparse.block_diag([*np.triu(inertia), sparse.coo_array((count, count))]),
        1e-10,
    )
    if found is None:
        raise SolverError("Clarabel found no step for a stack that moves.")
    table[pt.GAP : pt.SLIP_V + 1] = (moves @ found.variables).reshape(-1, 3).T
    table[pt.SLACK] = table[pt.GAP] = table[pt.GAP] + table[pt.OPENING]
    table[pt.NORMAL] = table[pt.FORCE] = weight * found.duals[:count]
    table[pt.SHEAR_U : pt.SHEAR_V + 1] = weight * found.duals[count:].reshape(-1, 3)[:, 1:].T
    return found.variables[:size].reshape(-1, 6) * units
