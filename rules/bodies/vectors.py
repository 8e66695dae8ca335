"""Arithmetic on triples of floats. For a few points at a time it is quicker than NumPy."""

import math
from collections.abc import Sequence

Vector = tuple[float, float, float]
Matrix = tuple[Vector, Vector, Vector]  # By rows.

ZERO: Vector = (0.0, 0.0, 0.0)
UP: Vector = (0.0, 0.0, 1.0)


def vector(values: Sequence[float]) -> Vector:
    x, y, z = map(float, values)
    return x, y, z


def add(a: Vector, b: Vector, times: float = 1.0) -> Vector:
    """Return a + times · b."""
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def sub(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vector, times: float) -> Vector:
    return a[0] * times, a[1] * times, a[2] * times


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(a: Vector) -> float:
    return math.hypot(*a)


def unit(a: Vector) -> Vector:
    size = math.hypot(*a)
    return a[0] / size, a[1] / size, a[2] / size


def mean(points: Sequence[Vector]) -> Vector:
    xs, ys, zs = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys), sum(zs) / len(zs)


def tangents(normal: Vector) -> tuple[Vector, Vector]:
    """Return unit vectors u and v for which (u, v, normal) is right-handed."""
    u = unit(cross((0.0, 1.0, 0.0) if abs(normal[2]) > 0.7 else UP, normal))
    return u, cross(normal, u)


def apply(matrix: Matrix, a: Vector) -> Vector:
    (p, q, r), (x, y, z) = matrix, a
    return (
        p[0] * x + p[1] * y + p[2] * z,
        q[0] * x + q[1] * y + q[2] * z,
        r[0] * x + r[1] * y + r[2] * z,
    )


def transposed(matrix: Matrix) -> Matrix:
    (a, b, c), (d, e, f), (g, h, i) = matrix
    return (a, d, g), (b, e, h), (c, f, i)


def diagonal(x: float, y: float, z: float) -> Matrix:
    return (x, 0.0, 0.0), (0.0, y, 0.0), (0.0, 0.0, z)
