"""The shortest way between two convex bodies, by the method of Gilbert, Johnson and Keerthi.

It needs only each body's farthest point in any direction, so a cylinder stays truly round. The
differences between points of the two bodies form a convex set. A simplex of such differences is
moved toward the origin until it comes no nearer.
"""

import math
from collections.abc import Callable

from rules.bodies.vectors import ZERO, Vector, add, cross, dot, length, scaled, sub, unit

# Given a direction, the points of the first and second body that are foremost along and against it.
Fronts = Callable[[Vector], tuple[Vector, Vector]]

_Corner = tuple[Vector, Vector]  # A difference, and the first body's point in it.
_Nearest = tuple[Vector, list[_Corner], tuple[float, ...]]  # A point, as a weighted sum of corners.

_MOST_STEPS = 80  # Flat faces take a few, and a round one about twenty.


def shortest_way(fronts: Fronts, guess: Vector, precision: float) -> tuple[Vector, Vector] | None:
    """Return the direction from the first body to the second, and its start. None if they meet."""
    a, b = fronts(guess)
    way, simplex, weights = _at_corner((sub(b, a), a))
    best, normal = -math.inf, guess
    for _ in range(_MOST_STEPS):
        if (distance := length(way)) <= precision:
            return None
        a, b = fronts(direction := unit(way))
        if (clear := dot(sub(b, a), direction)) > best:
            best, normal = clear, direction
        if distance - clear <= precision:
            break
        nearer = _nearest([*simplex, (sub(b, a), a)])
        if length(nearer[0]) >= distance:  # Rounding error has the last word.
            break
        way, simplex, weights = nearer
    start = ZERO
    for (_, point), weight in zip(simplex, weights, strict=True):
        start = add(start, point, weight)
    return (normal, start) if best > 0 else None


def _at_corner(corner: _Corner) -> _Nearest:
    return corner[0], [corner], (1.0,)


def _nearest(simplex: list[_Corner]) -> _Nearest:
    """Return the point nearest to the origin, on a part that has the last corner in it."""
    if len(simplex) == 1:
        return _at_corner(simplex[0])
    *older, last = (difference for difference, _ in simplex)
    runs = [sub(corner, last) for corner in older]
    if len(runs) == 1:
        size, shares = dot(runs[0], runs[0]), [-dot(last, runs[0])]
        foot = add(last, runs[0], shares[0] / (size or 1.0))
    elif len(runs) == 2:
        normal = cross(*runs)
        size = dot(normal, normal)
        shares = [dot(cross(runs[1], last), normal), dot(cross(last, runs[0]), normal)]
        foot = scaled(normal, dot(normal, last) / (size or 1.0))
    else:
        normals = [cross(runs[k - 2], runs[k - 1]) for k in range(3)]
        size, shares, foot = dot(runs[0], normals[0]), [-dot(last, n) for n in normals], ZERO
    if size:
        weights = [share / size for share in shares]
        if min(weights) >= 0 and sum(weights) <= 1:
            return foot, simplex, (*weights, 1 - sum(weights))
    sides = (_nearest(simplex[:k] + simplex[k + 1 :]) for k in range(len(older)))
    return min(sides, key=lambda side: length(side[0]))
