"""The direction along which two bodies are farthest apart, or overlap least."""

import math
from typing import NamedTuple

from rules.bodies.vectors import Vector, add, cross, dot, length, scaled, sub, unit, vector
from rules.stack.touch.distance import Fronts, shortest_way
from rules.stack.touch.figures import FLUSH, Drum, Faceted

# Shares of the thinner body's thickness.
_PRECISION = 1e-13
_APART = 0.01  # How far bodies are drawn apart, so that the way between them has a direction.

_SCALES = (0.999, 0.99, 0.95, 0.8, 0.5, 0.1)  # To which bodies that overlap are shrunk, in turn.
_SETTLED = 1e-6  # Radians. A normal that changes by less has been found.
_MOST_ROUNDS = 12


class Parting(NamedTuple):
    gap: float  # Negative for an overlap.
    normal: Vector  # From the first body to the second.
    point: Vector | None = None  # Where the first body comes nearest, if that was searched for.


def plain_parting(a: Faceted, b: Faceted) -> Parting:
    """Return the best of the directions that need no search: those square to a face or a side."""
    gaps_a, gaps_b = b.lowest(a.normals) - a.offsets, a.lowest(b.normals) - b.offsets
    i, j = gaps_a.argmax(), gaps_b.argmax()
    found = [
        Parting(float(gaps_a[i]), vector(a.normals[i].tolist())),
        Parting(float(gaps_b[j]), scaled(vector(b.normals[j].tolist()), -1)),
    ]
    if isinstance(a, Drum) and isinstance(b, Drum):
        way, across = sub(b.centre, a.centre), cross(a.axis, b.axis)
        if length(across) > _SETTLED:
            way = scaled(across, dot(way, across))
        else:
            way = add(way, a.axis, -dot(way, a.axis))
        if any(way):
            found.append(_along(a, b, unit(way)))
    return max(found, key=lambda parting: parting.gap)


def searched_parting(a: Faceted, b: Faceted, plain: Parting) -> Parting:
    """Return the best of all directions, which may be one between edges, corners or rims.

    Bodies that touch have no way between them. So the second is drawn away along the best normal
    so far, and the way between them is the next normal, until it no longer changes.
    """
    size = min(a.thickness, b.thickness)
    shrunk = (shortest_way(_fronts(a, b, k), plain.normal, _PRECISION * size) for k in _SCALES)
    best = _along(a, b, next((way[0] for way in shrunk if way), plain.normal))
    for start in (best, plain):
        if start.gap >= best.gap:
            best = _improved(a, b, start, size)
    for drum in (a, b):  # A side's normal is square to the axis, whatever rounding error says.
        if isinstance(drum, Drum) and abs(lean := dot(best.normal, drum.axis)) < FLUSH / 100:
            best = _along(a, b, unit(add(best.normal, drum.axis, -lean)), best.point)
    return best


def _improved(a: Faceted, b: Faceted, parting: Parting, size: float) -> Parting:
    for _ in range(_MOST_ROUNDS):
        before, drawn = parting.normal, max(_APART * size - parting.gap, 0.0)
        way = shortest_way(_fronts(a, b, shift=scaled(before, drawn)), before, _PRECISION * size)
        if way is None:
            break
        parting = _along(a, b, *way)
        if not drawn or math.dist(parting.normal, before) < _SETTLED:
            break
    return parting


def _along(a: Faceted, b: Faceted, normal: Vector, point: Vector | None = None) -> Parting:
    gap = dot(sub(b.farthest(scaled(normal, -1)), a.farthest(normal)), normal)
    return Parting(gap, normal, point)


def _fronts(a: Faceted, b: Faceted, scale: float = 1.0, shift: Vector = (0, 0, 0)) -> Fronts:
    """Describe two bodies, each scaled about its centre, and the second then shifted."""
    origin_a, origin_b = scaled(a.centre, 1 - scale), add(shift, b.centre, 1 - scale)
    return lambda direction: (
        add(origin_a, a.farthest(direction), scale),
        add(origin_b, b.farthest(scaled(direction, -1)), scale),
    )
