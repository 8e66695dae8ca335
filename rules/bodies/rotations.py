"""Rotations, as unit quaternions with w first."""

import math
from collections.abc import Sequence

from rules.bodies.vectors import Matrix, Vector, length, unit

Quaternion = tuple[float, float, float, float]

UNTURNED: Quaternion = (1.0, 0.0, 0.0, 0.0)


def normalised(quaternion: Sequence[float]) -> Quaternion:
    w, x, y, z = map(float, quaternion)
    size = math.hypot(w, x, y, z)
    if not 0 < size < math.inf:
        raise ValueError(f"A quaternion must be finite and not zero, unlike {tuple(quaternion)}.")
    if abs(size - 1) < 1e-15:  # So that a copy of a body equals the body.
        return w, x, y, z
    return w / size, x / size, y / size, z / size


def from_rotation(degrees: Sequence[float]) -> Quaternion:
    """Return the turn about the fixed x axis, then y, then z, by three angles."""
    x, y, z = (math.radians(angle % 360) for angle in degrees)
    return composed(about((0, 0, z)), composed(about((0, y, 0)), about((x, 0, 0))))


def to_rotation(quaternion: Quaternion) -> Vector:
    """Return angles from which `from_rotation` gives this turn."""
    (a, b, _), (d, e, _), (g, h, i) = matrix_of(quaternion)
    level = math.hypot(a, d)
    # With the body's x axis upright, the first and the last turn are about one line.
    x, z = (math.atan2(h, i), math.atan2(d, a)) if level > 1e-8 else (0.0, math.atan2(-b, e))
    return math.degrees(x), math.degrees(math.atan2(-g, level)), math.degrees(z)


def about(turn: Vector) -> Quaternion:
    """Return the turn about a vector by its length, in radians."""
    half = length(turn) / 2
    if not half:
        return UNTURNED
    x, y, z = unit(turn)
    sin = math.sin(half)
    return math.cos(half), x * sin, y * sin, z * sin


def composed(second: Quaternion, first: Quaternion) -> Quaternion:
    (a, b, c, d), (w, x, y, z) = second, first
    return (
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    )


def degrees_between(a: Quaternion, b: Quaternion) -> float:
    w, x, y, z = composed(a, (b[0], -b[1], -b[2], -b[3]))
    return math.degrees(2 * math.atan2(math.hypot(x, y, z), abs(w)))


def matrix_of(quaternion: Quaternion) -> Matrix:
    """Return the matrix whose columns are the turned x, y and z axes."""
    w, x, y, z = quaternion
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
        (2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
        (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
    )
