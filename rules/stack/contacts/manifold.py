"""The points at which two bodies face each other along an axis. These are kernels.

Each facet of one body is clipped by each facet of the other, as both are seen along the axis. The
points go into a table, each with its gap, midway between the two surfaces.
"""

import math
from typing import Any

from rules.bodies.mesh import circle
from rules.bodies.vectors import ZERO, Vector, add, cross, dot, scaled, sub
from rules.stack.contacts.shapes import (
    CYLINDER,
    FACES,
    KIND,
    NORMALS,
    NORMALS_END,
    RADIUS,
    THICKNESS,
    VERTICES,
    Shapes,
    direction,
    norm,
    put,
    row,
    spoke,
    squarest,
    support,
)

# Shares of the thinner body's thickness.
NOISE = 1e-6  # The rounding error of coordinates that are typed to seven digits.
THIN = 4e-4  # A narrower region is an edge that two bodies share, even if one is turned by 0.01°.

FACE_TO_FACE = math.cos(math.radians(3))  # Beyond this, two faces meet, and not edge across edge.
_STEEPEST = 1e-3  # The cosine below which a face is seen edge on.
_BESIDE = 0.9  # The cosine above which the neighbour of a square face may be the same surface.
_NEARLY = math.radians(10)  # A cylinder's end or side that is tilted by less may come to lie flat.
_FLAT = 1e-3  # The slope up to which two facets lie flat on each other.

RIM = tuple(circle(1.0, 36))  # It stands in for a cylinder's end, and falls short by 0.4% at most.

# Of many points, those are kept that a plane of one of these slopes would touch first.
_SLOPES = (0.001, 0.01, 0.05, 0.3)
_FEW = 40
MOST_POINTS = len(_SLOPES) * len(RIM)

# The tables of `work`, and the columns of a point after its place.
POINTS, SIMPLEX, _OF_A, _OF_B, _REGION, _SPARE = range(6)
TABLES = 6
GAP, _KEPT = 3, 4


def overlay(
    shapes: Shapes, a: int, b: int, normal: Vector, reach: float, inset: float, work: Any
) -> tuple[int, float]:
    """List the points within reach. Return their number, and the area over which they lie."""
    size = min(shapes.sizes[a][THICKNESS], shapes.sizes[b][THICKNESS])
    back, points = scaled(normal, -1.0), work[POINTS]
    front_a = dot(support(shapes, b, back), normal) - reach - NOISE * size
    front_b = dot(support(shapes, a, normal), back) - reach - NOISE * size
    least_a = _BESIDE if squarest(shapes, a, normal) > FACE_TO_FACE else _STEEPEST
    least_b = _BESIDE if squarest(shapes, b, back) > FACE_TO_FACE else _STEEPEST
    count, total = 0, 0.0
    for i in range(shapes.spans[a][NORMALS_END] - shapes.spans[a][NORMALS]):
        sides_a, outward_a = _facet(shapes, a, i, normal, least_a, front_a, work[_OF_A])
        for j in range(shapes.spans[b][NORMALS_END] - shapes.spans[b][NORMALS] if sides_a else 0):
            sides_b, outward_b = _facet(shapes, b, j, back, least_b, front_b, work[_OF_B])
            if sides_b == 0 or max(sides_a, sides_b) == 2:
                continue
            cut, cuts, knife, edges, toward, outward = (
                _OF_B,
                sides_b,
                _OF_A,
                sides_a,
                normal,
                outward_a,
            )
            if sides_a == 2:
                cut, cuts, knife, edges, toward, outward = _OF_A, 2, _OF_B, sides_b, back, outward_b
            corners = _clipped(work, cut, cuts, work[knife], edges, toward, NOISE * size)
            plane = (row(work[knife], 0), scaled(outward, 1 / dot(outward, toward)), toward)
            corners, area = _region(work, corners, cuts == 2, plane, inset, THIN * size)
            total += area
            for k in range(corners):
                at = row(work[_REGION], k)
                gap = dot(sub(at, plane[0]), plane[1])
                if gap <= reach:
                    count = noted(points, count, add(at, toward, -gap / 2), gap, 10 * NOISE * size)
            if count > MOST_POINTS:
                count = _thinned(points, count, normal)
    return (_thinned(points, count, normal) if count > _FEW else count), total


def noted(points: Any, count: int, at: Vector, gap: float, same: float) -> int:
    """Add a point to the table, unless it is there. Return their number."""
    for k in range(count):
        if norm(sub(at, row(points, k))) < same:
            return count
    put(points, count, at)
    points[count][GAP] = gap
    return count + 1


def side_by_side(shapes: Shapes, a: int, b: int, normal: Vector, points: Any) -> int:
    """List the ends of the stretch along which two nearly parallel cylinders lie together."""
    start, end = row(shapes.vertices, shapes.spans[a][VERTICES]), shapes.spans[b][VERTICES]
    along = sub(row(shapes.vertices, shapes.spans[a][VERTICES] + 1), start)
    axis, other = direction(along), row(shapes.normals, shapes.spans[b][NORMALS])
    first = dot(sub(row(shapes.vertices, end), start), axis)
    second = dot(sub(row(shapes.vertices, end + 1), start), axis)
    low, high = max(min(first, second), 0.0), min(max(first, second), norm(along))
    slant = max(norm(cross(axis, other)), abs(dot(axis, normal)))
    if slant > _NEARLY or high - low < THIN * shapes.sizes[a][THICKNESS]:
        return 0
    count, radius = 0, shapes.sizes[a][RADIUS]
    for distance in (low, high):
        at = add(start, axis, distance)
        way = sub(row(shapes.sizes, b), at)
        way = add(way, other, -dot(way, other))
        gap = norm(way) - radius - shapes.sizes[b][RADIUS]
        count = noted(points, count, add(at, direction(way), radius + gap / 2), gap, 0.0)
    return count


def _facet(
    shapes: Shapes, body: int, n: int, toward: Vector, least: float, front: float, outline: Any
) -> tuple[int, Vector]:
    """Write out a body's nth face, if it looks along a direction and reaches `front`.

    Return the number of its corners, and its normal. A cylinder has one facet: an end, with a
    corner at the very front, or else the foremost line of its side.
    """
    span = shapes.spans[body]
    normal = row(shapes.normals, span[NORMALS] + n)
    cosine = dot(normal, toward)
    if span[KIND] == CYLINDER:
        if cosine < 0 or (cosine == 0 and n == 1):
            return 0, normal
        middle = row(shapes.vertices, span[VERTICES] + n)
        out = scaled(spoke(shapes, body, toward), shapes.sizes[body][RADIUS])
        if cosine < 1 - _NEARLY * _NEARLY / 2:
            put(outline, 0, add(middle, out, 1.0))
            put(outline, 1, add(row(shapes.vertices, span[VERTICES] + 1 - n), out, 1.0))
            return 2, normal
        aside = cross(normal, out)
        for k in range(len(RIM)):
            put(outline, k, add(add(middle, out, RIM[k][0]), aside, RIM[k][1]))
        return len(RIM), normal
    if cosine <= least:
        return 0, normal
    face, reaches = shapes.faces[span[FACES] + n], False
    for k in range(face[1] - face[0]):
        at = row(shapes.vertices, span[VERTICES] + shapes.corners[face[0] + k])
        reaches = reaches or dot(at, toward) >= front
        put(outline, k, at)
    return (face[1] - face[0] if reaches else 0), normal


def _clipped(
    work: Any, cut: int, count: int, knife: Any, edges: int, toward: Vector, noise: float
) -> int:
    """Write into the region what lies of one outline over another. Return its corners' number."""
    region, spare = work[_REGION], work[_SPARE]
    for k in range(count):
        put(region, k, row(work[cut], k))
    for e in range(edges):
        start = row(knife, e)
        inward = direction(cross(toward, sub(row(knife, (e + 1) % edges), start)))
        kept, previous = 0, row(region, count - 1)
        before = dot(sub(previous, start), inward)
        for k in range(count):
            at = row(region, k)
            depth = dot(sub(at, start), inward)
            # An edge that runs along the knife must not be cut at some point of rounding error.
            if min(before, depth) < -noise and max(before, depth) > noise and (k or count > 2):
                put(spare, kept, add(previous, sub(at, previous), before / (before - depth)))
                kept += 1
            if depth >= -noise:
                put(spare, kept, at)
                kept += 1
            previous, before = at, depth
        count = kept
        if count < 2:
            return 0
        for k in range(count):
            put(region, k, row(spare, k))
    return count


def _region(
    work: Any,
    count: int,
    line: bool,
    plane: tuple[Vector, Vector, Vector],
    inset: float,
    thin: float,
) -> tuple[int, float]:
    """Drop the region if it is thin, and inset it if it lies flat. Return its corners and area.

    A sliver stays as it is: it is narrow, but not in doubt.
    """
    region, inward, (origin, rise, toward) = work[_REGION], work[_SPARE], plane
    area = length = 0.0
    low, high = math.inf, -math.inf
    for k in range(count):
        at = row(region, k)
        edge = sub(row(region, (k + 1) % count), at)
        area += dot(cross(edge, sub(at, row(region, 0))), toward) / 2
        length += norm(edge) / 2
        put(inward, k, direction(edge if line else cross(edge, toward)))
        gap = dot(sub(at, origin), rise)
        low, high = min(low, gap), max(high, gap)
    width = length if line or length == 0 else area / length
    if width <= thin:
        return 0, 0.0
    if inset != 0 and width > 2 * inset and high - low <= _FLAT * length:
        for k in range(count):
            after = row(inward, k)
            before = ZERO if line else row(inward, (k + count - 1) % count)
            share = inset / max(1 + dot(before, after), 0.5)
            put(region, k, add(row(region, k), add(before, after, 1.0), share))
    return count, area


def _thinned(points: Any, count: int, normal: Vector) -> int:
    """Keep the points that the bodies could first meet at, as they tilt in any direction."""
    u = direction(cross(normal, (0.0, 1.0, 0.0) if abs(normal[2]) > 0.7 else (0.0, 0.0, 1.0)))
    v = cross(normal, u)
    for k in range(count):
        points[k][_KEPT] = 0.0
    for slope in _SLOPES:
        for x, y in RIM:
            downhill, first, least = add(scaled(u, slope * x), v, slope * y), 0, math.inf
            for k in range(count):
                gap = points[k][GAP] - dot(row(points, k), downhill)
                if gap < least:
                    first, least = k, gap
            points[first][_KEPT] = 1.0
    kept = 0
    for k in range(count):
        if points[k][_KEPT]:
            kept = noted(points, kept, row(points, k), points[k][GAP], 0.0)
    return kept
