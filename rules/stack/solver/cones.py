"""The Clarabel solver, for programs with friction cones or with springs."""

from typing import Any, NamedTuple

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rules.stack.verdict import SolverError

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

_SOLVED = (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)
_IMPOSSIBLE = (
    clarabel.SolverStatus.PrimalInfeasible,
    clarabel.SolverStatus.DualInfeasible,
    clarabel.SolverStatus.AlmostPrimalInfeasible,
    clarabel.SolverStatus.AlmostDualInfeasible,
)


class Optimum(NamedTuple):
    variables: Array
    duals: Array  # Of the rows.


class Rows(NamedTuple):
    """How many rows of each kind there are, in this order."""

    zero: int = 0
    positive: int = 0
    cones: int = 0  # Runs of rows, of which the first is at least as long as the others together.
    size: int = 3  # Of each such run.


def matrix_of(columns: Indices, values: Array, width: int) -> Any:
    """Return a sparse matrix, given the columns and values of each row."""
    kept = np.abs(values) > 0
    starts = np.concatenate([[0], np.cumsum(kept.sum(axis=1))])
    return sparse.csr_array((values[kept], columns[kept], starts), (len(values), width))


def minimise(
    cost: Array,
    matrix: Any,
    offsets: Array,
    rows: Rows,
    square: Any = None,
    precision: float = 1e-8,
) -> Optimum | None:
    """Minimise cost·x + x·square·x / 2, where matrix·x + offsets is as `rows` says.

    `square` is sparse, and only its upper triangle is given. Returns None if there is no optimum.
    """
    if square is None:
        square = sparse.csc_array((len(cost), len(cost)))
    for careful in (False, True):
        found = _solve(square.tocsc(), cost, -matrix.tocsc(), offsets, rows, precision, careful)
        if found.status in _SOLVED:
            return Optimum(np.array(found.x), np.array(found.z))
        if found.status in _IMPOSSIBLE:
            return None
    raise SolverError(f"Clarabel stopped with status '{found.status}'.")


def _solve(
    square: Any,
    cost: Array,
    matrix: Any,
    offsets: Array,
    rows: Rows,
    precision: float,
    careful: bool,
) -> Any:
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.max_iter = 200 if careful else 60
    settings.max_threads = 1
    settings.iterative_refinement_enable = careful  # It adds half to the time.
    settings.max_step_fraction = 0.8 if careful else 0.99
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = precision
    kinds = [clarabel.ZeroConeT(rows.zero), clarabel.NonnegativeConeT(rows.positive)]
    kinds += [clarabel.SecondOrderConeT(rows.size)] * rows.cones
    return clarabel.DefaultSolver(square, cost, matrix, offsets, kinds, settings).solve()
