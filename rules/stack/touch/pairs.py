"""The contact between two bodies, or between a body and the endless ground."""

import math
from collections.abc import Iterator

from rules.bodies.setting import GROUND
from rules.bodies.vectors import (
    UP,
    Matrix,
    Vector,
    add,
    apply,
    cross,
    diagonal,
    dot,
    length,
    scaled,
    sub,
    tangents,
    transposed,
)
from rules.stack.touch.contact import Contact, Surface
from rules.stack.touch.facets import Spot, overlay, thinned
from rules.stack.touch.figures import FACE_TO_FACE, NEARLY, PLANE, Ball, Drum, Faceted, Figure
from rules.stack.touch.parting import Parting, plain_parting, searched_parting

# Shares of the thinner body's thickness.
_NOISE = 1e-6  # The rounding error of coordinates that are typed to seven digits.
_GRAZE = 1e-3  # An overlap so slight that no other direction could part the bodies much sooner.
_SHALLOW = 0.05  # The same for two faces.

_PARALLEL = 1e-3  # Radians between two edges that meet along their length, and do not cross.

_DOWN: Vector = (0.0, 0.0, -1.0)
_WORLD = diagonal(1.0, 1.0, 1.0)


def with_ground(index: int, body: Figure, reach: float) -> Contact | None:
    spots: list[Spot] = []
    if isinstance(body, Ball):
        x, y, z = body.centre
        spots.append((x, y, (z - body.radius) / 2, z - body.radius))
    else:
        noise = _NOISE * body.thickness
        depth = reach - body.farthest(_DOWN)[2] + noise
        for outline, (height, along_x, along_y) in body.facets(_DOWN, _WORLD, depth):
            gaps = (height + along_x * x + along_y * y for x, y in outline)
            spots += [(*at, gap / 2, gap) for at, gap in zip(outline, gaps, strict=True)]
    surfaces = Surface((1.0, 0.0, 0.0), PLANE), body.surface(_DOWN)
    points, near = _distinct([s for s in spots if s[3] <= reach], _WORLD, _NOISE * body.thickness)
    return Contact(GROUND, index, UP, points, near, surfaces) if points else None


def between(first: int, second: int, a: Figure, b: Figure, reach: float) -> Contact | None:
    if isinstance(a, Ball) or isinstance(b, Ball):
        (gap, normal, _), middle = _ball_parting(a, b)
        surfaces = _surfaces(a, b, normal)
        return Contact(first, second, normal, (middle,), (gap,), surfaces) if gap <= reach else None
    noise = _NOISE * min(a.thickness, b.thickness)
    parting = plain_parting(a, b)
    if parting.gap > reach:
        return None
    spots = _spots(a, b, parting, reach, noise)
    if not _final(a, b, parting, spots, noise):
        searched = searched_parting(a, b, parting)
        if searched.gap > reach:
            return None
        if not _corner_to_corner(*(surfaces := _surfaces(a, b, searched.normal))):
            parting, spots = searched, _spots(a, b, searched, reach, noise)
            if parting.point and not _reaches(spots, parting, noise) and not _lie_flat(*surfaces):
                x, y, height = apply(_frame(parting.normal), parting.point)
                spots.append((x, y, height + parting.gap / 2, parting.gap))
    if not (spots := [spot for spot in spots if spot[3] <= reach]):
        return None
    points, gaps = _distinct(spots, _frame(parting.normal), noise)
    return Contact(first, second, parting.normal, points, gaps, _surfaces(a, b, parting.normal))


def _final(a: Faceted, b: Faceted, parting: Parting, spots: list[Spot], noise: float) -> bool:
    """Tell whether a plain parting is the one to use, so that there is no need to search."""
    overlap = -parting.gap / min(a.thickness, b.thickness)
    if overlap < _GRAZE and _reaches(spots, parting, noise):
        return True
    cosines = a.squarest(parting.normal), b.squarest(scaled(parting.normal, -1))
    return overlap < _SHALLOW and min(cosines) > FACE_TO_FACE


def gap_between(a: Figure, b: Figure) -> float:
    """Return the distance between two bodies, or minus the shortest move that would part them.

    For a deep overlap the move is one that parts them, and a shorter one may exist.
    """
    if isinstance(a, Ball) or isinstance(b, Ball):
        return _ball_parting(a, b)[0].gap
    return searched_parting(a, b, plain_parting(a, b)).gap


def _ball_parting(a: Figure, b: Figure) -> tuple[Parting, Vector]:
    """Return how a ball parts from any body, and the point midway between them."""
    ball, other, sign = (b, a, 1) if isinstance(b, Ball) else (a, b, -1)
    assert isinstance(ball, Ball)
    distance, outward = other.outward(ball.centre)
    middle = add(ball.centre, outward, -(distance + ball.radius) / 2)
    return Parting(distance - ball.radius, scaled(outward, sign)), middle


def _frame(normal: Vector) -> Matrix:
    return *tangents(normal), normal


def _surfaces(a: Figure, b: Figure, normal: Vector) -> tuple[Surface, Surface]:
    return a.surface(normal), b.surface(scaled(normal, -1))


def _spots(a: Faceted, b: Faceted, parting: Parting, reach: float, noise: float) -> list[Spot]:
    normal, frame, depth = parting.normal, _frame(parting.normal), reach - parting.gap + noise
    lower, upper = a.facets(normal, frame, depth), b.facets(scaled(normal, -1), frame, depth)
    spots = list(overlay(lower, upper, noise))
    if isinstance(a, Drum) and isinstance(b, Drum):
        # Past the end of a tilted cylinder, the line of its side is nearer than the cylinder is.
        spots += (at for at in _side_by_side(a, b, frame, noise) if at[3] > parting.gap - noise)
    return spots


def _side_by_side(a: Drum, b: Drum, frame: Matrix, noise: float) -> Iterator[Spot]:
    """Yield the ends of the stretch along which two nearly parallel cylinders lie together."""
    slants = length(cross(a.axis, b.axis)), abs(dot(a.axis, frame[2]))
    middle, half = dot(sub(b.centre, a.centre), a.axis), b.half * abs(dot(a.axis, b.axis))
    ends = max(middle - half, -a.half), min(middle + half, a.half)
    if max(slants) < math.sin(NEARLY) and ends[1] - ends[0] > 2 * noise:
        for end in ends:
            start = add(a.centre, a.axis, end)
            way = sub(b.centre, start)
            way = add(way, b.axis, -dot(way, b.axis))
            gap = length(way) - a.radius - b.radius
            yield *apply(frame, add(start, way, (a.radius + gap / 2) / (length(way) or 1))), gap


def _reaches(spots: list[Spot], parting: Parting, noise: float) -> bool:
    return any(spot[3] <= parting.gap + noise for spot in spots)


def _corner_to_corner(a: Surface, b: Surface) -> bool:
    """Tell whether two sharp parts meet so that the least move would let them slip past."""
    if not (a.sharp and b.sharp):
        return False
    return not a.radii[0] or not b.radii[0] or length(cross(a.along, b.along)) < _PARALLEL


def _lie_flat(a: Surface, b: Surface) -> bool:
    return (a.flat and b.straight) or (b.flat and a.straight)


def _distinct(
    spots: list[Spot], frame: Matrix, noise: float
) -> tuple[tuple[Vector, ...], tuple[float, ...]]:
    """Return the world's points and the gaps of some spots, each once."""
    kept: list[Spot] = []
    for spot in thinned(spots):
        for other in kept:
            if math.dist(spot, other) < 10 * noise:
                break
        else:
            kept.append(spot)
    back = transposed(frame)
    return tuple([apply(back, spot[:3]) for spot in kept]), tuple([spot[3] for spot in kept])
