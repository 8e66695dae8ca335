"""A sparse LU factorisation of a matrix with a row of 6 × 6 blocks for each part.

The upper triangle is kept transposed, so that both have the same pattern. Rows are not exchanged.
"""

import heapq
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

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
    """Replace both triangles with their factors. The diagonal blocks are given in `lower`."""
    for part in pattern.order:
        first, end = pattern.columns[part][0], pattern.columns[part][1]
        _factor_block(lower[first], upper[first])
        for below in range(first + 1, end):
            for r in range(6):
                _forward(upper[first], lower[below][r])
                _forward(lower[first], upper[below][r])
        for j in range(first + 1, end):
            target = pattern.columns[pattern.rows[j]][0]
            _subtract_product(lower[target], lower[j], upper[j])
            for i in range(j + 1, end):
                while pattern.rows[target] != pattern.rows[i]:
                    target += 1
                _subtract_product(lower[target], lower[i], upper[j])
                _subtract_product(upper[target], upper[i], lower[j])


def substitute(pattern: Pattern, lower: Any, upper: Any, vector: Any) -> None:
    """Replace a right-hand side with the solution."""
    for part in pattern.order:
        first, own = pattern.columns[part][0], vector[part]
        _forward(lower[first], own)
        for below in range(first + 1, pattern.columns[part][1]):
            block, other = lower[below], vector[pattern.rows[below]]
            for r in range(6):
                other[r] -= inner(six(block[r]), six(own))
    for n in range(len(pattern.order) - 1, -1, -1):
        part = pattern.order[n]
        first, own = pattern.columns[part][0], vector[part]
        for below in range(first + 1, pattern.columns[part][1]):
            block, other = upper[below], six(vector[pattern.rows[below]])
            for r in range(6):
                for c in range(6):
                    own[c] -= block[r][c] * other[r]
        for r in range(5, -1, -1):
            own[r] *= upper[first][r][r]
            for c in range(r):
                own[c] -= upper[first][r][c] * own[r]


Six = tuple[float, float, float, float, float, float]


def six(a: Any) -> Six:
    return a[0], a[1], a[2], a[3], a[4], a[5]


def inner(a: Six, b: Six) -> float:
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])


def _factor_block(lower: Any, upper: Any) -> None:
    """Each factor keeps the inverse of its diagonal."""
    for r in range(6):
        for c in range(r):
            left, above = lower[r][c], lower[c][r]
            for k in range(c):
                left -= lower[r][k] * upper[c][k]
                above -= upper[r][k] * lower[c][k]
            lower[r][c], upper[r][c] = left * upper[c][c], above
        pivot, least = lower[r][r], JITTER * abs(lower[r][r]) + 1e-300
        for k in range(r):
            pivot -= lower[r][k] * upper[r][k]
        lower[r][r], upper[r][r] = 1.0, 1 / (pivot if abs(pivot) > least else least)


def _forward(pivot: Any, line: Any) -> None:
    for c in range(6):
        left = line[c]
        for k in range(c):
            left -= line[k] * pivot[c][k]
        line[c] = left * pivot[c][c]


def _subtract_product(target: Any, left: Any, right: Any) -> None:
    a, b, c = six(right[0]), six(right[1]), six(right[2])
    d, e, f = six(right[3]), six(right[4]), six(right[5])
    for r in range(6):
        given, line = six(left[r]), target[r]
        line[0] -= inner(a, given)
        line[1] -= inner(b, given)
        line[2] -= inner(c, given)
        line[3] -= inner(d, given)
        line[4] -= inner(e, given)
        line[5] -= inner(f, given)
