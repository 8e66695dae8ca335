"""How deep two bodies overlap. The rules have their own code for this, so no fault is shared."""

import itertools
import math

import numpy as np

from rules.bodies import Body
from rules.bodies.vectors import Vector, dot, scaled, sub, vector

_CLOSE = 1e-7  # Widths, to which a depth is found.
_MOST_ROUNDS = 100  # Two balls need about 40. Any direction's depth is enough to part the bodies.
_SEEDS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))


def overlap(a: Body, b: Body) -> tuple[float, Vector]:
    """Return the shortest move of `b` that parts it from `a`: its length, or 0, and direction.

    That is the way from the origin out of the set of all differences of their points. A polytope
    inside that set is grown toward its nearest face.
    """
    from scipy.spatial import ConvexHull  # Slow to import, and upright boxes do without.

    def support_point(way: Vector) -> Vector:
        return sub(a.support_point(way), b.support_point(scaled(way, -1)))

    inside = sub(a.centre, b.centre) + _SEEDS * a.shape.thickness / 100
    points = [*inside, *(support_point(vector(way)) for way in _SEEDS)]
    best: tuple[float, Vector] = (math.inf, (0.0, 0.0, 1.0))
    for _ in range(_MOST_ROUNDS):
        planes = ConvexHull(points, qhull_options="QJ").equations
        *normal, offset = planes[planes[:, 3].argmax()]
        points.append(point := support_point(way := vector(normal)))
        best = min(best, (max(dot(point, way), 0.0), way))
        if best[0] < max(-offset, 0) + _CLOSE:
            break
    return best
