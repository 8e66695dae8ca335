"""The shortest way between two convex bodies, by the method of Gilbert, Johnson and Keerthi.

It needs only each body's support point in any direction, so a cylinder stays truly round. The
differences between points of the two bodies form a convex set. A simplex of such differences is
moved toward the origin until it comes no nearer. These are kernels.
"""

import math
from typing import Any

from rules.bodies.vectors import ZERO, Vector, add, cross, dot, scaled, sub
from rules.stack.contacts.shapes import THICKNESS, Shapes, norm, put, row, support

_MOST_STEPS = 80  # Flat faces take a few, and a round one about twenty.
_PRECISION = 1e-13  # Share of the thinner body's thickness.

# The older corners that a simplex may keep beside its newest. Among n, the first 2ⁿ − 1 occur.
_SUBSETS = ((0, -1, -1), (1, -1, -1), (0, 1, -1), (2, -1, -1), (0, 2, -1), (1, 2, -1), (0, 1, 2))
_STARTS = 4  # The simplex is in rows 0 to 3, and the first body's point in each so many later.


def shortest_way(
    shapes: Shapes, a: int, b: int, scale: float, shift: Vector, guess: Vector, simplex: Any
) -> tuple[bool, Vector, Vector]:
    """Tell whether two bodies are apart, in which direction, and from which point of the first.

    Each is first scaled about its centre, and the second shifted.
    """
    precision = _PRECISION * min(shapes.sizes[a][THICKNESS], shapes.sizes[b][THICKNESS])
    origin_a = scaled(row(shapes.sizes, a), 1 - scale)
    origin_b = add(shift, row(shapes.sizes, b), 1 - scale)
    toward, normal, point = guess, guess, ZERO
    count, best, distance = 0, -math.inf, math.inf
    for _ in range(_MOST_STEPS):
        start = add(origin_a, support(shapes, a, toward), scale)
        corner = sub(add(origin_b, support(shapes, b, scaled(toward, -1.0)), scale), start)
        clear = dot(corner, toward)
        if count and clear >= best:
            best, normal = clear, toward
        if distance - clear <= precision:
            break
        put(simplex, count, corner)
        put(simplex, count + _STARTS, start)
        way, nearest, count = _nearest(simplex, count)
        if norm(way) >= distance:  # Rounding error has the last word.
            break
        distance, point = norm(way), nearest
        if distance <= precision:
            return False, guess, point
        toward = scaled(way, 1 / distance)
    return best > 0, normal, point


def _nearest(simplex: Any, newest: int) -> tuple[Vector, Vector, int]:
    """Cut a simplex down to the part nearest to the origin that has its newest corner.

    Return the nearest point, the first body's point in that, and the number of corners left.
    """
    last = row(simplex, newest)
    way, kept, weights = last, (-1, -1, -1), ZERO
    for n in range((1 << newest) - 1):
        foot, shares = _foot(simplex, last, _SUBSETS[n])
        inside = min(shares[0], shares[1], shares[2]) >= 0 and dot(shares, (1.0, 1.0, 1.0)) <= 1
        if inside and dot(foot, foot) <= dot(way, way):
            way, kept, weights = foot, _SUBSETS[n], shares
    start = point = row(simplex, newest + _STARTS)
    count = 0
    while count < 3 and kept[count] >= 0:
        older = row(simplex, kept[count] + _STARTS)
        point = add(point, sub(older, start), weights[count])
        put(simplex, count, row(simplex, kept[count]))
        put(simplex, count + _STARTS, older)
        count += 1
    put(simplex, count, last)
    put(simplex, count + _STARTS, start)
    return way, point, count + 1


def _foot(simplex: Any, last: Vector, others: tuple[int, int, int]) -> tuple[Vector, Vector]:
    """Project the origin on the line, plane or space of some corners. Return the others' shares."""
    p = sub(row(simplex, others[0]), last)
    if others[1] < 0:
        size, shares = dot(p, p), (-dot(last, p), 0.0, 0.0)
        foot = add(scaled(last, size), p, shares[0])
    else:
        q = sub(row(simplex, others[1]), last)
        normal = cross(p, q)
        if others[2] < 0:
            size, foot = dot(normal, normal), scaled(normal, dot(normal, last))
            shares = dot(cross(q, last), normal), dot(cross(last, p), normal), 0.0
        else:
            r = sub(row(simplex, others[2]), last)
            size, foot = dot(r, normal), ZERO
            shares = -dot(last, cross(q, r)), -dot(last, cross(r, p)), -dot(last, normal)
    if size == 0:
        return last, (-1.0, 0.0, 0.0)
    return scaled(foot, 1 / size), scaled(shares, 1 / size)
