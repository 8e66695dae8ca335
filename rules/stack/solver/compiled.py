"""Newton's iterations as one kernel, for piles that move."""

from typing import Any

import numpy as np

from rules.stack.solver import points as pt
from rules.stack.solver.factor import JITTER, Pattern, factor, substitute
from rules.stack.solver.problem import Problem
from rules.stack.solver.rows import add_product, inner, plus, put, six, times
from rules.tiers import run

_SECONDS = 8e-5  # That Python takes for each point, and for each block of the factor.
_LEAST_USED = 0.9  # Share of a pattern's pairs. For fewer, a sparser one repays its making.


class Kernels:
    """Iterates on the problems of one pile, which mostly share a pattern."""

    def __init__(self, compile: bool) -> None:
        self.compile = compile
        self._pattern: Pattern | None = None
        self._pairs = 0  # For which it was made.

    def load(self, problem: Problem) -> None:
        slots = self._pattern and self._pattern.slots(problem.pairs)
        if self._pattern is None or slots is None or len(slots) < _LEAST_USED * self._pairs:
            self._pattern = Pattern.of(len(problem.pull), problem.pairs)
            self._pairs = len(problem.pairs)
            slots = self._pattern.slots(problem.pairs)
        self._blocks: Any = None  # The old ones are freed first.
        self._blocks = np.empty((2, len(self._pattern.rows), 6, 6))
        stiff = np.empty((2, 3 * problem.counts.max(), 6))
        self._given = (problem, self._pattern, slots, stiff, np.zeros((len(problem.pull) + 1, 6)))
        self._seconds = _SECONDS * (problem.starts[-1] + 4 * len(self._pattern.rows))

    def iterate(self, settings: pt.Settings, table: Any, motion: Any) -> pt.Progress:
        self._blocks.fill(0.0)
        arguments = (*self._given, self._blocks, *settings, table, motion)
        return pt.Progress(*run(_iterate, arguments, self._seconds, self.compile, writes=2))


def _iterate(
    problem: Problem,
    pattern: Pattern,
    slots: Any,
    stiff: Any,
    further: Any,
    blocks: Any,
    barrier: float,
    smoothing: float,
    coupling: float,
    sliding: float,
    kept: float,
    table: Any,
    motion: Any,
) -> tuple[float, float, float]:
    for i in range(problem.starts[-1]):
        pt.linearise(table, i, barrier, smoothing, coupling)
    _assemble(problem, pattern, slots, table, motion, stiff, blocks, further)
    factor(pattern, blocks[0], blocks[1])
    substitute(pattern, blocks[0], blocks[1], further)
    _spread(problem, further, table)
    used = left = error = 0.0
    for i in range(problem.starts[-1]):
        used = max(used, pt.respond(table, i))
    share = pt.share_of(used)
    for part in range(len(motion)):
        put(motion[part], plus(six(motion[part]), six(further[part]), share))
    for i in range(problem.starts[-1]):
        pt.advance(table, i, share, kept)
    for i in range(problem.starts[-1] if share == 1 else 0):
        left, error = max(left, pt.barrier_left(table, i)), max(error, pt.error(table, i, sliding))
    return share, left, error


def _assemble(
    problem: Problem,
    pattern: Pattern,
    slots: Any,
    table: Any,
    motion: Any,
    stiff: Any,
    blocks: Any,
    lack: Any,
) -> None:
    """Add the stiffness to `blocks`, and write the force that is not yet balanced into `lack`."""
    lower, upper = blocks[0], blocks[1]
    for part in range(len(motion)):
        for r in range(6):
            put(upper[pattern.columns[part][0]][r], six(problem.inertia[part][r]))
            lack[part][r] = problem.pull[part][r] - inner(problem.inertia[part][r], motion[part])
    for n in range(len(slots)):
        start, end, pair = problem.starts[n], problem.starts[n + 1], problem.pairs[n]
        count = 3 * (end - start)
        rows = problem.rows[0][3 * start : 3 * end], problem.rows[1][3 * start : 3 * end]
        for side in range(1 if slots[n] < 0 else 0, 2):
            _apply_law(table, start, rows[side], stiff[side], lack[pair[side]])
            add_product(upper[pattern.columns[pair[side]][0]], stiff[side], rows[side], count, 1.0)
        if slots[n] >= 0:
            later = 1 if pattern.rows[slots[n]] == pair[1] else 0
            add_product(upper[slots[n]], stiff[1 - later], rows[later], count, 1.0)
            add_product(lower[slots[n]], rows[1 - later], stiff[later], count, 1.0)
    for part in range(len(motion)):
        for k in range(6):
            upper[pattern.columns[part][0]][k][k] *= 1 + JITTER


def _apply_law(table: Any, start: int, rows: Any, stiff: Any, lack: Any) -> None:
    """Add the force of a contact's points on one part, and write Kᵀ · rows into `stiff`."""
    force = six(lack)
    for k in range(0, len(rows), 3):
        i, n, u, v = start + k // 3, six(rows[k]), six(rows[k + 1]), six(rows[k + 2])
        force = plus(force, n, table[pt.NORMAL][i])
        force = plus(plus(force, u, table[pt.SHEAR_U][i]), v, table[pt.SHEAR_V][i])
        normal = times(n, table[pt.K_NN][i])
        put(stiff[k], plus(plus(normal, u, table[pt.K_UN][i]), v, table[pt.K_VN][i]))
        put(stiff[k + 1], plus(times(u, table[pt.K_UU][i]), v, table[pt.K_UV][i]))
        put(stiff[k + 2], plus(times(u, table[pt.K_UV][i]), v, table[pt.K_VV][i]))
    put(lack, force)


def _spread(problem: Problem, further: Any, table: Any) -> None:
    """Write how far the parts' further motion moves each point."""
    rows = problem.rows
    for n in range(len(problem.pairs)):
        first, second = further[problem.pairs[n][0]], further[problem.pairs[n][1]]
        for i in range(problem.starts[n], problem.starts[n + 1]):
            for k in range(3):
                move = inner(rows[0][3 * i + k], first) + inner(rows[1][3 * i + k], second)
                table[pt.MOVE + k][i] = move
