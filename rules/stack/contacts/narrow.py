"""The contact between two bodies of any shape. These are kernels."""

import math
from typing import Any

from rules.bodies.vectors import ZERO, Vector, add, scaled
from rules.stack.contacts.axes import face_axis, gap_along, plain_axis, searched_axis
from rules.stack.contacts.distance import shortest_way
from rules.stack.contacts.manifold import (
    FACE_TO_FACE,
    GAP,
    MOST_POINTS,
    NOISE,
    POINTS,
    SIMPLEX,
    THIN,
    noted,
    overlay,
    side_by_side,
)
from rules.stack.contacts.shapes import (
    CYLINDER,
    KIND,
    POLYTOPE,
    RADIUS,
    SPHERE,
    THICKNESS,
    Shapes,
    direction,
    norm,
    put,
    row,
    squarest,
)

# Shares of the thinner body's thickness.
_GRAZE = 1e-3  # An overlap so slight that no other axis could part the bodies much sooner.
_SHALLOW = 0.05  # The same for two faces.

_UPRIGHT = 0.02  # The most that the normal of an upright face points up or down.

LEAST_GAP, AREA, COUNT = 3, 4, 5  # Columns of a pair, after its normal.


def contacts(
    shapes: Shapes, pairs: Any, reach: float, inset: float, work: Any, found: Any, points: Any
) -> int:
    """Fill a row of `found` for each pair, and list its points. Return how many pairs had room."""
    used = 0
    for n in range(len(pairs)):
        if used + MOST_POINTS + 1 > len(points):
            return n
        a, b = pairs[n][0], pairs[n][1]
        if shapes.spans[a][KIND] == SPHERE or shapes.spans[b][KIND] == SPHERE:
            gap, normal, count, area = _with_sphere(shapes, a, b, work)
        else:
            gap, normal, count, area = _between(shapes, a, b, reach, inset, work)
        put(found, n, normal)
        found[n][LEAST_GAP], found[n][AREA], found[n][COUNT] = gap, area, 0.0
        for k in range(count):
            if work[POINTS][k][GAP] <= reach:
                put(points, used, row(work[POINTS], k))
                points[used][GAP] = work[POINTS][k][GAP]
                found[n][COUNT] += 1
                used += 1
    return len(pairs)


def _between(
    shapes: Shapes, a: int, b: int, reach: float, inset: float, work: Any
) -> tuple[float, Vector, int, float]:
    """Return the gap, the normal, the number of points and their area."""
    size = min(shapes.sizes[a][THICKNESS], shapes.sizes[b][THICKNESS])
    kinds, points = (shapes.spans[a][KIND], shapes.spans[b][KIND]), work[POINTS]
    gap, normal = plain_axis(shapes, a, b)
    if gap > reach:
        return gap, normal, 0, 0.0
    tied = gap - 2 * THIN * size
    second, rival = face_axis(shapes, a, b, tied, normal, -THIN * size)
    if second > tied and gap > -THIN * size:
        # Two planes part them equally, so they only share an edge. If one plane is upright, they
        # slip past each other. Otherwise the edge lodges on the more level face, as cards do.
        between = direction(add(normal, rival, 1.0))
        upright = min(abs(normal[2]), abs(rival[2])) < _UPRIGHT or norm(between) == 0
        count = 0 if upright else overlay(shapes, a, b, between, reach, 0.0, work)[0]
        return gap, normal, count, 0.0
    point, searched = ZERO, False
    while True:
        count, area = overlay(shapes, a, b, normal, reach, inset, work)
        if count == 0 and kinds == (CYLINDER, CYLINDER):
            count = side_by_side(shapes, a, b, normal, points)
        least = math.inf
        for k in range(count):
            # Past the end of a tilted cylinder, the line of its side is nearer than it is.
            points[k][GAP] = max(points[k][GAP], gap)
            least = min(least, points[k][GAP])
        reached = least <= gap + NOISE * size
        square = min(squarest(shapes, a, normal), squarest(shapes, b, scaled(normal, -1.0)))
        passing = count == 0 and gap > 0 and kinds == (POLYTOPE, POLYTOPE)
        # Asked only for an overlap, it has no points by which to check the axis.
        faces = square > FACE_TO_FACE and gap > -_SHALLOW * size and (count > 0 or reach >= 0)
        if faces and count:  # On a hull, a corner beside the facets may have set the axis's gap.
            return least, normal, count, area
        if passing or faces or (reached and (searched or gap > -_GRAZE * size)):
            return gap, normal, count, area
        if searched:  # A curve comes nearest between the corners of its facet.
            return gap, normal, noted(points, count, add(point, normal, gap / 2), gap, 0.0), area
        gap, normal, point = searched_axis(shapes, a, b, normal, work[SIMPLEX])
        searched = True
        if gap > reach:
            return gap, normal, 0, 0.0


def _with_sphere(shapes: Shapes, a: int, b: int, work: Any) -> tuple[float, Vector, int, float]:
    guess = face_axis(shapes, a, b, -math.inf, ZERO, 0.0)[1]  # For a centre inside the other.
    _, normal, _ = shortest_way(shapes, a, b, 1.0, ZERO, guess, work[SIMPLEX])
    gap = gap_along(shapes, a, b, normal)
    for body in (a, b):
        if shapes.spans[body][KIND] == SPHERE:
            gap -= shapes.sizes[body][RADIUS]
    sphere, sign = (a, 1.0) if shapes.spans[a][KIND] == SPHERE else (b, -1.0)
    middle = add(row(shapes.sizes, sphere), normal, sign * (shapes.sizes[sphere][RADIUS] + gap / 2))
    return gap, normal, noted(work[POINTS], 0, middle, gap, 0.0), 0.0
