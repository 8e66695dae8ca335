"""Newton's iterations as one kernel, for piles that move."""

from typing import Any

import numpy as np

from rules.bodies.vectors import Vector, cross
from rules.stack.contacts.shapes import row
from rules.stack.solver import points as pt
from rules.stack.solver.factor import JITTER, Pattern, Six, factor, inner, six, substitute
from rules.stack.solver.problem import Problem
from rules.tiers import run

_SECONDS = 4e-5  # That Python takes for each point, and for each block of the factor.


class Kernels:
    """Iterates on the problems of one pile, which mostly share a pattern."""

    def __init__(self, compile: bool) -> None:
        self.compile = compile
        self._pattern: Pattern | None = None

    def load(self, problem: Problem) -> None:
        slots = self._pattern and self._pattern.slots(problem.pairs)
        if self._pattern is None or slots is None:
            self._pattern = Pattern.of(len(problem.pull), problem.pairs)
            slots = self._pattern.slots(problem.pairs)
        blocks = np.empty((2, len(self._pattern.rows) + 2, 6, 6))
        self._given = (problem, self._pattern, slots, blocks, np.zeros((len(problem.pull) + 1, 6)))
        self._seconds = _SECONDS * (len(problem.rows) + 4 * len(self._pattern.rows))

    def iterate(self, settings: pt.Settings, table: Any, motion: Any) -> pt.Progress:
        arguments = (*self._given, *settings, table, motion)
        return pt.Progress(*run(_iterate, arguments, self._seconds, self.compile, writes=2))


def _iterate(
    problem: Problem,
    pattern: Pattern,
    slots: Any,
    blocks: Any,
    further: Any,
    barrier: float,
    smoothing: float,
    coupling: float,
    sliding: float,
    table: Any,
    motion: Any,
) -> tuple[float, float, float]:
    for i in range(len(problem.rows)):
        pt.linearise(table, i, barrier, smoothing, coupling)
    _assemble(problem, pattern, slots, table, motion, blocks, further)
    factor(pattern, blocks[0], blocks[1])
    substitute(pattern, blocks[0], blocks[1], further)
    _spread(problem, further, table)
    used = left = error = 0.0
    for i in range(len(problem.rows)):
        used = max(used, pt.respond(table, i))
    share = pt.share_of(used)
    for part in range(len(motion)):
        for k in range(6):
            motion[part][k] += share * further[part][k]
    for i in range(len(problem.rows)):
        pt.advance(table, i, share)
    for i in range(len(problem.rows) if share == 1 else 0):
        left, error = max(left, pt.barrier_left(table, i)), max(error, pt.error(table, i, sliding))
    return share, left, error


def _assemble(
    problem: Problem,
    pattern: Pattern,
    slots: Any,
    table: Any,
    motion: Any,
    blocks: Any,
    lack: Any,
) -> None:
    """Write the stiffness into `blocks`, and the force that is not yet balanced into `lack`."""
    lower, upper, last = blocks[0], blocks[1], len(pattern.rows)
    for n in range(last):
        _clear(lower[n])
        _clear(upper[n])
    for part in range(len(motion)):
        inertia = problem.inertia[part]
        _add(lower[pattern.columns[part][0]], inertia, 1.0, False)
        for k in range(6):
            lack[part][k] = problem.pull[part][k] - inner(six(inertia[k]), six(motion[part]))
    own, across, back = lower[last], upper[last], upper[last + 1]
    for n in range(len(slots)):
        a, b, offset = problem.pairs[n][0], problem.pairs[n][1], row(problem.offsets, n)
        force = _gathered(problem.rows, problem.starts[n], problem.starts[n + 1], table, own)
        _add(lower[pattern.columns[b][0]], own, 1.0, False)
        for k in range(6):
            lack[b][k] += force[k]
        if slots[n] < 0:
            continue
        force = _about_first(force, offset)
        for k in range(6):
            lack[a][k] -= force[k]
        # Both have a row for each of the first part's motions, and a column for the second's.
        _carry(own, offset, across, True)
        _carry(own, offset, back, False)
        swapped = pattern.rows[slots[n]] == b
        _add(lower[slots[n]], back if swapped else across, -1.0, swapped)
        _add(upper[slots[n]], across if swapped else back, -1.0, swapped)
        _carry(back, offset, own, False)
        _add(lower[pattern.columns[a][0]], own, 1.0, False)
    for part in range(len(motion)):
        for k in range(6):
            lower[pattern.columns[part][0]][k][k] *= 1 + JITTER


def _gathered(rows: Any, start: int, end: int, table: Any, stiffness: Any) -> Six:
    """Return the force of a contact's points on its second part, and write their stiffness."""
    _clear(stiffness)
    force = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    for i in range(start, end):
        n, u, v = six(rows[i][0]), six(rows[i][1]), six(rows[i][2])
        force = _sum(force, n, table[pt.PUSH][i])
        force = _sum(_sum(force, u, table[pt.RUB_U][i]), v, table[pt.RUB_V][i])
        nn, un, vn = table[pt.K_NN][i], table[pt.K_UN][i], table[pt.K_VN][i]
        uu, uv, vv = table[pt.K_UU][i], table[pt.K_UV][i], table[pt.K_VV][i]
        for r in range(6):
            line = _sum(six(stiffness[r]), n, nn * n[r] + un * u[r] + vn * v[r])
            line = _sum(_sum(line, u, uu * u[r] + uv * v[r]), v, uv * u[r] + vv * v[r])
            for c in range(6):
                stiffness[r][c] = line[c]
    return force


def _spread(problem: Problem, further: Any, table: Any) -> None:
    """Write how far the parts' further motion moves each point."""
    for n in range(len(problem.pairs)):
        first = six(further[problem.pairs[n][0]])
        x, y, z = cross((first[3], first[4], first[5]), row(problem.offsets, n))
        first = (first[0] + x, first[1] + y, first[2] + z, first[3], first[4], first[5])
        relative = _sum(six(further[problem.pairs[n][1]]), first, -1.0)
        for i in range(problem.starts[n], problem.starts[n + 1]):
            for k in range(3):
                table[pt.MOVE + k][i] = inner(six(problem.rows[i][k]), relative)


def _about_first(force: Six, offset: Vector) -> Six:
    x, y, z = cross(offset, (force[0], force[1], force[2]))
    return force[0], force[1], force[2], force[3] + x, force[4] + y, force[5] + z


def _carry(block: Any, offset: Vector, result: Any, transposed: bool) -> None:
    """Take each row's moment about the first part's centre, and write it as a column."""
    for r in range(6):
        line = _about_first(_line(block, r, transposed), offset)
        for c in range(6):
            result[c][r] = line[c]


def _line(block: Any, r: int, transposed: bool) -> Six:
    if transposed:
        return block[0][r], block[1][r], block[2][r], block[3][r], block[4][r], block[5][r]
    return six(block[r])


def _sum(a: Six, b: Six, times: float) -> Six:
    return (
        a[0] + times * b[0],
        a[1] + times * b[1],
        a[2] + times * b[2],
        a[3] + times * b[3],
        a[4] + times * b[4],
        a[5] + times * b[5],
    )


def _add(block: Any, other: Any, times: float, transposed: bool) -> None:
    for r in range(6):
        line = _sum(six(block[r]), _line(other, r, transposed), times)
        for c in range(6):
            block[r][c] = line[c]


def _clear(block: Any) -> None:
    for r in range(6):
        for c in range(6):
            block[r][c] = 0.0
