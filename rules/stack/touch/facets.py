"""Where two bodies face each other, seen along the normal between them."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rules.bodies import polygon
from rules.bodies.mesh import circle
from rules.bodies.polygon import Line, Polygon
from rules.bodies.vectors import Matrix, Vector, dot

Spot = tuple[float, float, float, float]  # x, y and height in the contact's frame, and the gap.

_FEW_PAIRS = 50  # Of facets, up to which it is quicker to try all than to compare bounds.

_MOST_SPOTS = 150  # More than the ends of two cylinders can make.
_DIRECTIONS = 16
_LEVELS = (0, 1e-4, 1e-3, 1e-2, 0.03, 0.1, 0.3, 1)  # Shares of the widest gap.


class Facet(NamedTuple):
    """A flat piece of a surface in a contact's frame, whose third axis is the normal."""

    outline: Polygon  # Anticlockwise. Two points for the line along a cylinder's side.
    plane: Vector  # Its height at x = y = 0, and its slopes along x and y.


def face_facet(corners: Sequence[Vector], normal: Vector, frame: Matrix) -> Facet:
    """Project a face whose corners run anticlockwise about its `normal`."""
    (ux, uy, uz), (vx, vy, vz), up = frame
    outline = [(ux * x + uy * y + uz * z, vx * x + vy * y + vz * z) for x, y, z in corners]
    rise = dot(normal, up)
    plane = (
        dot(normal, corners[0]) / rise,
        -dot(normal, frame[0]) / rise,
        -dot(normal, frame[1]) / rise,
    )
    return Facet(outline if rise > 0 else outline[::-1], plane)


def line_facet(start: Vector, end: Vector, frame: Matrix) -> Facet:
    (x0, y0, h0), (x1, y1, h1) = ([dot(axis, at) for axis in frame] for at in (start, end))
    dx, dy = x1 - x0, y1 - y0
    slope = (h1 - h0) / (dx * dx + dy * dy)
    return Facet([(x0, y0), (x1, y1)], (h0 - slope * (dx * x0 + dy * y0), slope * dx, slope * dy))


def overlay(lower: Sequence[Facet], upper: Sequence[Facet], noise: float) -> Iterator[Spot]:
    """Yield the corners of each region in which a facet of one body lies over one of the other."""
    for a, b in _facing(lower, upper):
        (a0, ax, ay), (b0, bx, by) = a.plane, b.plane
        for x, y in _shared(a.outline, b.outline, noise):
            below, above = a0 + ax * x + ay * y, b0 + bx * x + by * y
            yield x, y, (below + above) / 2, above - below


def thinned(spots: list[Spot]) -> list[Spot]:
    """Reduce the spots of a hull with many faces to the outermost at each of several gaps."""
    if len(spots) <= _MOST_SPOTS:
        return spots
    table = np.array(spots)
    outward, gaps = (
        table[:, :2] @ np.transpose(circle(1, _DIRECTIONS)),
        table[:, 3] - table[:, 3].min(),
    )
    levels = (
        np.where((gaps <= share * gaps.max())[:, None], outward, -np.inf) for share in _LEVELS
    )
    return [spots[k] for k in np.unique([level.argmax(axis=0) for level in levels])]


def _facing(lower: Sequence[Facet], upper: Sequence[Facet]) -> Iterable[tuple[Facet, Facet]]:
    if len(lower) * len(upper) <= _FEW_PAIRS:
        return itertools.product(lower, upper)
    a, b = (np.array([polygon.bounds(facet.outline) for facet in side]) for side in (lower, upper))
    meet = (a[:, None, ::2] <= b[:, 1::2]).all(axis=2) & (b[:, ::2] <= a[:, None, 1::2]).all(axis=2)
    return ((lower[i], upper[j]) for i, j in np.argwhere(meet).tolist())


def _shared(a: Polygon, b: Polygon, noise: float) -> Polygon:
    """Return what two outlines share. Those that meet only at their borders share nothing."""
    if len(a) == 2 == len(b):
        (nx, ny, _), _ = sides = list(polygon.edges(b))
        low, high = sorted(nx * y - ny * x for x, y in b)
        return _cut_line(a, [*sides, (-ny, nx, low), (ny, -nx, -high)], noise)
    if len(a) == 2 or len(b) == 2:
        line, face = sorted((a, b), key=len)
        ends = _cut_line(line, list(polygon.edges(face)), noise)
        return ends if ends and math.dist(*ends) > 2 * noise else []
    fewer, more = sorted((a, b), key=len)
    # An edge that runs along the other outline must not cut it at some point of rounding error.
    cutting = [
        (nx, ny, c)
        for nx, ny, c in polygon.edges(fewer)
        if min([nx * x + ny * y for x, y in more]) < c - noise
    ]
    if not cutting:
        return more
    if not (corners := polygon.clip(more, cutting, noise)):
        return []
    extent = max([math.dist(corners[0], corner) for corner in corners])
    return corners if polygon.area(corners) > 2 * noise * extent else []


def _cut_line(ends: Polygon, lines: Sequence[Line], noise: float) -> Polygon:
    for nx, ny, c in lines:
        (out, (x0, y0)), (inside, (x1, y1)) = sorted((nx * x + ny * y - c, (x, y)) for x, y in ends)
        if inside < -noise:
            return []
        if out < -noise:
            share = min(out / (out - inside), 1.0)
            ends = [(x0 + share * (x1 - x0), y0 + share * (y1 - y0)), (x1, y1)]
    return ends
