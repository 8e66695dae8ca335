"""Convex polygons in the plane, as anticlockwise lists of corners."""

import math
from collections.abc import Iterable, Iterator

Point = tuple[float, float]
Polygon = list[Point]
Line = tuple[float, float, float]  # (nx, ny, c): a point lies nx·x + ny·y − c inside it.


def rectangle(x0: float, x1: float, y0: float, y1: float) -> Polygon:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Return min x, max x, min y, max y."""
    xs, ys = zip(*points, strict=True)
    return min(xs), max(xs), min(ys), max(ys)


def edges(polygon: Polygon) -> Iterator[Line]:
    """Yield the edge that ends at each corner, with its unit normal pointing inward."""
    px, py = polygon[-1]
    for x, y in polygon:
        length = math.hypot(x - px, y - py)
        if length:
            nx, ny = (py - y) / length, (x - px) / length
            yield nx, ny, nx * x + ny * y
        px, py = x, y


def area(polygon: Polygon) -> float:
    if len(polygon) == 4:  # As nearly every patch is. Half the product of its diagonals.
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = polygon
        return ((x2 - x0) * (y3 - y1) - (x3 - x1) * (y2 - y0)) / 2
    ox, oy = polygon[0]
    px, py = polygon[-1]
    twice = 0.0
    for x, y in polygon:
        twice += (px - ox) * (y - oy) - (x - ox) * (py - oy)
        px, py = x, y
    return twice / 2


def width(polygon: Polygon) -> float:
    """Return the narrowest gap through which the polygon fits."""
    spans = (max(nx * x + ny * y for x, y in polygon) - c for nx, ny, c in edges(polygon))
    return min(spans, default=0.0)


def depth(polygon: Polygon, x: float, y: float) -> float:
    """Return how far a point is inside the nearest edge; negative outside."""
    return min((nx * x + ny * y - c for nx, ny, c in edges(polygon)), default=-math.inf)


def clip(polygon: Polygon, lines: Iterable[Line], noise: float) -> Polygon:
    """Keep what is inside every line, merging corners closer than `noise`. Empty if none is."""
    for nx, ny, c in lines:
        kept = []
        px, py = polygon[-1]
        before = nx * px + ny * py - c
        for x, y in polygon:
            inside = nx * x + ny * y - c
            if (inside >= 0) != (before >= 0):
                share = before / (before - inside)
                kept.append((px + share * (x - px), py + share * (y - py)))
            if inside >= 0:
                kept.append((x, y))
            px, py, before = x, y, inside
        if not kept:
            return []
        polygon = kept
    distinct = [p for i, p in enumerate(polygon) if math.dist(p, polygon[i - 1]) > noise]
    return distinct if len(distinct) >= 3 else []


def inset(polygon: Polygon, distance: float, noise: float) -> Polygon:
    """Move every edge inward, or outward for a negative distance. Empty if nothing is left."""
    lines = list(edges(polygon))
    if distance > 0:
        return clip(polygon, ((nx, ny, c + distance) for nx, ny, c in lines), noise)
    grown = []
    for (x, y), (ax, ay, _), (bx, by, _) in zip(polygon, lines, lines[1:] + lines[:1], strict=True):
        cosine = ax * bx + ay * by
        if cosine < -1e-3:  # A sharp corner is cut off, or a sliver would grow without bound.
            grown.append((x + distance * (ax - ay), y + distance * (ay + ax)))
            grown.append((x + distance * (bx + by), y + distance * (by - bx)))
        else:
            reach = distance / (1 + cosine)
            grown.append((x + reach * (ax + bx), y + reach * (ay + by)))
    return grown


def hull(points: Iterable[Point], noise: float) -> Polygon:
    """Return the convex hull, without corners that stand out by less than `noise`."""
    ordered = sorted(set(points))
    corners = _half_hull(ordered) + _half_hull(ordered[::-1])
    # An edge as short as rounding error has no direction, and would cut across the hull.
    return [p for i, p in enumerate(corners) if math.dist(p, corners[i - 1]) > noise] or ordered[:1]


def _half_hull(ordered: Polygon) -> Polygon:
    chain: Polygon = []
    for x, y in ordered:
        while len(chain) >= 2:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]
