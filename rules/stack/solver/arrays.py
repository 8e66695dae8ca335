"""Newton's iterations in NumPy and LAPACK, so that a pile at rest needs no compiler."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dgbsv
from scipy.sparse.csgraph import reverse_cuthill_mckee

from rules.stack.solver import points as pt
from rules.stack.solver.factor import JITTER
from rules.stack.solver.problem import Problem

_ALL = slice(None)
_LAW = np.array([[pt.K_NN] * 3, [pt.K_UN, pt.K_UU, pt.K_UV], [pt.K_VN, pt.K_UV, pt.K_VV]])
_USED = np.array([[1, 0, 0], [1, 1, 1], [1, 1, 1]])


class Arrays:
    """Parts are put in an order that keeps neighbours near, so the matrix is a band."""

    def __init__(self) -> None:
        self._pairs: Any = None

    def load(self, problem: Problem) -> None:
        self._problem, self._ends = problem, problem.ends
        self._rows = np.hstack(problem.rows).reshape(-1, 3, 12)
        if not np.array_equal(problem.pairs, self._pairs):
            self._lay_out(len(problem.pull), problem.pairs)

    def _lay_out(self, count: int, pairs: Any) -> None:
        free = pairs[pairs[:, 0] < count]
        links = sparse.csr_array((np.ones(len(free)), free.T), (count, count))
        rank = np.argsort(reverse_cuthill_mckee(links))
        self._pairs, self._reach = pairs, 6 * int(np.ptp(rank[free], axis=1).max(initial=0)) + 5
        self._places = 6 * np.append(rank, count)[:, None] + np.arange(6)
        self._joined, size = self._places[pairs].reshape(-1, 12), 6 * count

        def cells(places: Any) -> Any:
            """Return where LAPACK keeps some rows and columns. What is fixed goes past the end."""
            row, column, height = places[:, :, None], places[:, None, :], 3 * self._reach + 1
            cell = column * (height - 1) + row + 2 * self._reach
            return np.where((row < size) & (column < size), cell, size * height).ravel()

        self._cells = np.concatenate([cells(self._places[:-1]), cells(self._joined)])

    def iterate(self, settings: pt.Settings, table: Any, motion: Any) -> pt.Progress:
        pt.linearise(table, _ALL, settings.barrier, settings.smoothing, settings.coupling)
        further = self._solve(table, motion)
        moves = self._rows @ further[self._ends].reshape(-1, 12, 1)
        table[pt.MOVE : pt.MOVE + 3] = moves[..., 0].T
        share = pt.share_of(pt.respond(table, _ALL).max())
        motion += share * further[:-1]
        pt.advance(table, _ALL, share, settings.kept)
        left = pt.barrier_left(table, _ALL).max() if share == 1 else 1.0
        error = pt.error(table, _ALL, settings.sliding).max() if left <= 0 else 1.0
        return pt.Progress(share, left, error)

    def _solve(self, table: Any, motion: Any) -> Any:
        problem, size, reach = self._problem, motion.size, self._reach
        across, starts = self._rows.transpose(0, 2, 1), problem.starts[:-1]
        blocks = np.add.reduceat(across @ ((table.T[:, _LAW] * _USED) @ self._rows), starts)
        forces = np.add.reduceat(across @ table[pt.NORMAL : pt.NORMAL + 3].T[..., None], starts)
        lack = np.bincount(self._joined.ravel(), forces.ravel(), size + 6)
        lack[self._places[:-1]] += problem.pull - (problem.inertia @ motion[..., None])[..., 0]
        values = np.concatenate([problem.inertia.ravel(), blocks.ravel()])
        cells: Any = np.bincount(self._cells, values, size * (3 * reach + 1) + 1)
        band = cells[:-1].reshape(size, -1)
        band[:, 2 * reach] *= 1 + JITTER
        further = dgbsv(reach, reach, band.T, lack[:size], overwrite_ab=1)[2]
        return np.append(further, np.zeros(6))[self._places]
