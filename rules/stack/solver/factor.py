"""A sparse LU factorisation of a matrix with a row of 6 × 6 blocks for each part.

The lower triangle is kept transposed, so that both have the same pattern. Rows are not exchanged.
"""

import heapq
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rules.stack.solver.rows import add_product, inner, plus, put, six, times

JITTER = 1e-13  # Share that is added to the diagonal, so that rounding leaves no pivot at zero.


class Pattern(NamedTuple):
    """Which blocks the factor has. Those of a column are consecutive, with the diagonal first."""

    order: Any  # In which parts are eliminated.
    columns: Any  # By part: the first block of its column, and the block after the last.
    rows: Any  # By block: the part whose row it is in.

    @classmethod
    def of(cls, count: int, pairs: Any) -> "Pattern":
        """Eliminate first whichever part has fewest neighbours, which keeps the factor sparse."""
        linked = [1 << part for part in range(count)]  # Sets, as bits.
        for a, b in pairs[pairs[:, 0] < count].tolist():
            linked[a] |= 1 << b
            linked[b] |= 1 << a
        waiting = [(links.bit_count(), part) for part, links in enumerate(linked)]
        heapq.heapify(waiting)
        order: list[int] = []
        rows: list[int] = []
        columns = np.zeros((count, 2), np.int64)
        while len(order) < count:
            degree, part = heapq.heappop(waiting)
            links = linked[part]
            if degree != links.bit_count():
                continue
            order.append(part)
            members = list(_members(links))
            columns[part] = len(rows), len(rows) + degree
            rows += members
            for other in members:
                linked[other] = (linked[other] | links) ^ (1 << part)
                if other != part:
                    heapq.heappush(waiting, (linked[other].bit_count(), other))
            linked[part] = 0
        keys = np.arange(count).repeat(np.diff(columns[order])[:, 0]) * count
        keys += np.argsort(order)[rows]
        return cls(np.array(order), columns, np.array(order)[np.sort(keys) % count])

    def slots(self, pairs: Any) -> Any:
        """Return the block that joins each pair, or -1 for a fixed part. None if any is missing."""
        count = len(self.order)
        rank = np.append(np.argsort(self.order), count)
        keys = np.arange(count).repeat(np.diff(self.columns[self.order])[:, 0]) * count
        keys += rank[self.rows]
        earlier, later = np.sort(rank[pairs]).T
        wanted, fixed = earlier * count + later, later == count
        slots = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(fixed, -1, slots) if (fixed | (keys[slots] == wanted)).all() else None


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (member := bits.bit_length() - 1)
        bits ^= 1 << member


# Kernels.


def factor(pattern: Pattern, lower: Any, upper: Any) -> None:
    """Replace both triangles with their factors. The diagonal blocks are given in `upper`."""
    for part in pattern.order:
        first, end = pattern.columns[part][0], pattern.columns[part][1]
        _factor_block(upper[first], lower[first])
        for j in range(first + 1, end):
            _forward(upper[first], upper[j])
            _forward(lower[first], lower[j])
        for j in range(first + 1, end):
            target = pattern.columns[pattern.rows[j]][0]
            add_product(upper[target], lower[j], upper[j], 6, -1.0)
            for i in range(j + 1, end):
                while pattern.rows[target] != pattern.rows[i]:
                    target += 1
                add_product(upper[target], lower[j], upper[i], 6, -1.0)
                add_product(lower[target], upper[j], lower[i], 6, -1.0)


def substitute(pattern: Pattern, lower: Any, upper: Any, vector: Any) -> None:
    """Replace a right-hand side with the solution."""
    for part in pattern.order:
        first, own = pattern.columns[part][0], vector[part]
        for r in range(6):
            for k in range(r):
                own[r] -= upper[first][r][k] * own[k]
        for j in range(first + 1, pattern.columns[part][1]):
            other = six(vector[pattern.rows[j]])
            for r in range(6):
                other = plus(other, six(lower[j][r]), -own[r])
            put(vector[pattern.rows[j]], other)
    for n in range(len(pattern.order) - 1, -1, -1):
        part = pattern.order[n]
        first, own = pattern.columns[part][0], vector[part]
        for j in range(first + 1, pattern.columns[part][1]):
            for r in range(6):
                own[r] -= inner(upper[j][r], vector[pattern.rows[j]])
        for r in range(5, -1, -1):
            own[r] *= lower[first][r][r]
            for k in range(r):
                own[k] -= lower[first][r][k] * own[r]


def _factor_block(left: Any, right: Any) -> None:
    """Replace a block with its left factor, and write the transpose of its right one.

    Each keeps the inverse of its diagonal.
    """
    for r in range(6):
        for c in range(r):
            below, above = left[r][c], left[c][r]
            for k in range(c):
                below -= left[r][k] * right[c][k]
                above -= right[r][k] * left[c][k]
            left[r][c], right[r][c] = below * right[c][c], above
        pivot, least = left[r][r], JITTER * abs(left[r][r]) + 1e-300
        for k in range(r):
            pivot -= left[r][k] * right[r][k]
        left[r][r], right[r][r] = 1.0, 1 / (pivot if abs(pivot) > least else least)


def _forward(triangle: Any, block: Any) -> None:
    for r in range(6):
        row = six(block[r])
        for k in range(r):
            row = plus(row, six(block[k]), -triangle[r][k])
        put(block[r], times(row, triangle[r][r]))
