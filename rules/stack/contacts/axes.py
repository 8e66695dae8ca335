"""The separating axis of two bodies: where they are farthest apart, or overlap least.

These are kernels. An axis runs from the first body to the second, and its gap is negative for an
overlap.
"""

import math
from typing import Any

from rules.bodies.vectors import UP, ZERO, Vector, add, cross, dot, scaled, sub
from rules.stack.contacts.distance import shortest_way
from rules.stack.contacts.shapes import (
    CYLINDER,
    FACES,
    KIND,
    NORMALS,
    NORMALS_END,
    THICKNESS,
    VERTICES,
    Shapes,
    direction,
    norm,
    row,
    support,
)

_DISTINCT = math.cos(math.radians(30))  # Faces that differ by more are not one rounded surface.
_TIED = 1e-5  # Share of the thinner body's thickness.

_SCALES = (0.999, 0.99, 0.95, 0.8, 0.5, 0.1)  # To which bodies that overlap are shrunk, in turn.
_APART = 0.01  # Thicknesses by which bodies are drawn apart, so that the way has a direction.
_SETTLED = 1e-6  # Radians. An axis that changes by less has been found.
_MOST_ROUNDS = 12


def face_axis(
    shapes: Shapes, a: int, b: int, least: float, other: Vector, bonus: float
) -> tuple[float, Vector]:
    """Return the best face normal with a gap over `least`, that is distinct from `other`.

    A level face has the `bonus` added to its gap, which breaks a tie.
    """
    best = UP
    for own, facing, sign in ((a, b, 1.0), (b, a, -1.0)):
        span = shapes.spans[own]
        inside = near = row(shapes.sizes, facing)
        for n in range(span[NORMALS_END] - span[NORMALS]):
            normal = row(shapes.normals, span[NORMALS] + n)
            corner = span[VERTICES] + shapes.corners[shapes.faces[span[FACES] + n][0]]
            level = dot(normal, row(shapes.vertices, corner)) - bonus * abs(normal[2])
            # No point of the other body is nearer to the plane than its support point.
            hopeful = min(dot(normal, inside), dot(normal, near)) - level > least
            if hopeful and sign * dot(normal, other) < _DISTINCT:
                near = support(shapes, facing, scaled(normal, -1.0))
                if dot(normal, near) - level > least:
                    least, best = dot(normal, near) - level, scaled(normal, sign)
    return least, best


def plain_axis(shapes: Shapes, a: int, b: int) -> tuple[float, Vector]:
    """Return the best of the axes that need no search: those square to a face or to two sides."""
    bonus = _TIED * min(shapes.sizes[a][THICKNESS], shapes.sizes[b][THICKNESS])
    gap, normal = face_axis(shapes, a, b, -math.inf, ZERO, bonus)
    gap -= bonus * abs(normal[2])
    if shapes.spans[a][KIND] == CYLINDER and shapes.spans[b][KIND] == CYLINDER:
        axis = row(shapes.normals, shapes.spans[a][NORMALS])
        across = cross(axis, row(shapes.normals, shapes.spans[b][NORMALS]))
        way = sub(row(shapes.sizes, b), row(shapes.sizes, a))
        if norm(across) > _SETTLED:
            way = direction(scaled(across, dot(way, across)))
        else:
            way = direction(add(way, axis, -dot(way, axis)))
        if norm(way) > 0 and gap_along(shapes, a, b, way) > gap:
            return gap_along(shapes, a, b, way), way
    return gap, normal


def searched_axis(
    shapes: Shapes, a: int, b: int, plain: Vector, simplex: Any
) -> tuple[float, Vector, Vector]:
    """Return the best of all axes, and the first body's nearest point.

    It may lie between edges, corners or rims. Bodies that touch have no way between them. So the
    second is drawn away along the best axis so far, and the way between them is the next axis.
    """
    normal, point = plain, ZERO
    for scale in _SCALES:
        apart, normal, point = shortest_way(shapes, a, b, scale, ZERO, plain, simplex)
        if apart:
            break
    if gap_along(shapes, a, b, plain) >= gap_along(shapes, a, b, normal):
        normal = plain
    size = min(shapes.sizes[a][THICKNESS], shapes.sizes[b][THICKNESS])
    for _ in range(_MOST_ROUNDS):
        before, drawn = normal, max(_APART * size - gap_along(shapes, a, b, normal), 0.0)
        _, normal, point = shortest_way(shapes, a, b, 1.0, scaled(before, drawn), before, simplex)
        if drawn == 0 or norm(sub(normal, before)) < _SETTLED:
            break
    for body in (a, b):  # A side's normal is square to the axis, whatever rounding error says.
        if shapes.spans[body][KIND] == CYLINDER:
            axis = row(shapes.normals, shapes.spans[body][NORMALS])
            if abs(dot(normal, axis)) < _SETTLED:
                normal = direction(add(normal, axis, -dot(normal, axis)))
    return gap_along(shapes, a, b, normal), normal, point


def gap_along(shapes: Shapes, a: int, b: int, normal: Vector) -> float:
    return dot(sub(support(shapes, b, scaled(normal, -1.0)), support(shapes, a, normal)), normal)
