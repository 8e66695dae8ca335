"""Convex hulls of many points: where two meet, and how to keep few of the points."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, QhullError

Array = NDArray[np.float64]

# Shares of a hull's size.
NEAR = 0.02  # Two that are this near may come to touch.
_FINE = 1e-3  # A point that sticks out less is not worth keeping.

_AT_A_CONTACT = 12  # Points: those of the face that touches, and of the ring around it.
_MOST_CONTACTS = 24
_CHUNK = 20_000  # Points at a time.
_COMPASS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)


def hull_of(points: Array) -> ConvexHull:
    """Raises ValueError if they lie in a plane."""
    try:
        return ConvexHull(points)
    except QhullError:
        raise ValueError("The points lie in a plane.") from None


def simplified(points: Array, toward: Sequence[Array], most: int) -> Array:
    """Return about `most` corners of a hull. Those that lie farthest `toward` anything are kept.

    So the smaller hull overlaps nothing new, and rests on the very faces that the whole one does.
    """
    points = np.take(points, np.sort(hull_of(points).vertices), axis=0)
    if len(points) <= most:
        return points
    ends = np.vstack([np.eye(3), -np.eye(3), _COMPASS]) @ points.T
    kept = {*ends.argmax(axis=1).tolist()}
    for direction in toward[:_MOST_CONTACTS]:
        kept.update(np.argsort(-points @ direction, kind="stable")[:_AT_A_CONTACT].tolist())
    most, fine = most + _AT_A_CONTACT * min(len(toward), _MOST_CONTACTS), _FINE * size_of(points)
    while len(kept) < most:
        faces = ConvexHull(points[sorted(kept)], qhull_options="QJ").equations
        heights, nearest = beyond(points, faces)
        order = np.argsort(-heights, kind="stable")
        farthest = order[np.sort(np.unique(nearest[order], return_index=True)[1])]  # Of each face.
        if not (more := farthest[heights[farthest] > fine][: len(kept) // 8 + 1].tolist()):
            break
        kept.update(more)
    return np.take(points, sorted(kept), axis=0)


def beyond(points: Array, faces: Array) -> tuple[Array, NDArray[np.intp]]:
    """Return how far each point is outside a hull, and the face. Inside, that is negative."""
    parts = np.array_split(points, math.ceil(len(points) / _CHUNK))
    heights = (part @ faces[:, :3].T + faces[:, 3] for part in parts)
    found = [(each.max(axis=1), each.argmax(axis=1)) for each in heights]
    return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])


def size_of(points: Array) -> float:
    """Return the side of the cube that has as much surface as a hull."""
    return math.sqrt(hull_of(points).area / 6)


def reach_within(points: Array, step: Array) -> float:
    """Return how many times `step` fits between the origin and the surface of a hull around it."""
    faces = ConvexHull(points, qhull_options="QJ").equations
    return 1 / max(float((faces[:, :3] @ step / -faces[:, 3]).max()), 1e-9)


def near_pairs(
    clouds: Sequence[Array], wanted: Callable[[int, int], bool] = lambda a, b: True
) -> Iterator[tuple[int, int, Array, float]]:
    """Yield two hulls that nearly touch, the normal toward the second, and the gap in sizes."""
    lows, highs = (np.array([end(cloud, axis=0) for cloud in clouds]) for end in (np.min, np.max))
    sizes = np.median(highs - lows, axis=1)
    for b in range(len(clouds)):
        size = np.maximum(np.minimum(sizes[:b], sizes[b]), 1e-300)
        apart = np.maximum(lows[:b] - highs[b], lows[b] - highs[:b]).max(axis=1)
        for a in np.flatnonzero(apart < NEAR * size).tolist():
            if wanted(a, b):
                normal, gap = _separation(*((clouds[n] - lows[b]) / size[a] for n in (a, b)))
                if gap < NEAR:
                    yield a, b, normal, gap


def _separation(first: Array, second: Array) -> tuple[Array, float]:
    """Find the plane that best parts two hulls, measured along the line between their middles."""
    line = second.mean(axis=0) - first.mean(axis=0)
    rows = np.r_[
        np.c_[first, np.tile([-1, 0], (len(first), 1))],
        np.c_[-second, np.tile([0, 1], (len(second), 1))],
    ]
    found = linprog([0, 0, 0, 1, -1], rows, np.zeros(len(rows)), [[*line, 0, 0]], [1], (None, None))
    if not found.success:  # They have one middle.
        return np.array([0.0, 0.0, 1.0]), -1.0
    length = float(np.linalg.norm(found.x[:3]))
    return found.x[:3] / length, -found.fun / length
