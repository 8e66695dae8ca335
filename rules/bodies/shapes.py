"""The four shapes, each in its own frame. All are convex.

Each has a `volume`, a `centroid`, an `inertia` about the centroid for a mass of 1, a `thickness`
and a `length` (its smallest and longest sides) and a `mesh` to draw. `farthest(direction)` is its
outermost point that way, and `holds(offset)` tells whether centroid + offset is inside it.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.bodies.mesh import Mesh, circle, convex_hull, globe, prism
from rules.bodies.vectors import ZERO, Matrix, Vector, add, diagonal, dot, scaled, unit, vector

_DRAWN_SIDES = 24  # Of a round shape's mesh. Contacts use the true surface.


def _require_lengths(shape: str, *lengths: float) -> None:
    if not all(0 < length < math.inf for length in lengths):
        raise ValueError(f"A {shape}'s lengths must be finite and above 0, not {lengths}.")


@dataclass(frozen=True, init=False)
class Box:
    """Full extents along its own x, y and z, centred on its origin."""

    size: Vector
    centroid = ZERO

    def __init__(self, size: Sequence[float]) -> None:
        _require_lengths("box", *size)
        vars(self).update(size=vector(size))

    @property
    def volume(self) -> float:
        return math.prod(self.size)

    @property
    def inertia(self) -> Matrix:
        x, y, z = (side * side / 12 for side in self.size)
        return diagonal(y + z, x + z, x + y)

    @property
    def thickness(self) -> float:
        return min(self.size)

    @property
    def length(self) -> float:
        return max(self.size)

    def holds(self, offset: Vector) -> bool:
        return all(2 * abs(x) <= side for x, side in zip(offset, self.size, strict=True))

    @cached_property
    def mesh(self) -> Mesh:
        a, b, _ = scaled(self.size, 0.5)
        return prism([(-a, -b), (a, -b), (a, b), (-a, b)], self.size[2])

    def support_point(self, direction: Vector) -> Vector:
        (a, b, c), (x, y, z) = self.size, direction
        return math.copysign(a / 2, x), math.copysign(b / 2, y), math.copysign(c / 2, z)


@dataclass(frozen=True)
class Cylinder:
    """Centred on its origin, with its axis along its own z."""

    radius: float
    height: float
    centroid = ZERO

    def __post_init__(self) -> None:
        _require_lengths("cylinder", self.radius, self.height)

    @property
    def volume(self) -> float:
        return math.pi * self.radius**2 * self.height

    @property
    def inertia(self) -> Matrix:
        across = self.radius**2 / 4 + self.height**2 / 12
        return diagonal(across, across, self.radius**2 / 2)

    @property
    def thickness(self) -> float:
        return min(2 * self.radius, self.height)

    @property
    def length(self) -> float:
        return max(2 * self.radius, self.height)

    def holds(self, offset: Vector) -> bool:
        return math.hypot(*offset[:2]) <= self.radius and 2 * abs(offset[2]) <= self.height

    @cached_property
    def mesh(self) -> Mesh:
        return prism(circle(self.radius, _DRAWN_SIDES), self.height)

    def support_point(self, direction: Vector) -> Vector:
        x, y, z = direction
        out = self.radius / (math.hypot(x, y) or 1.0)
        return x * out, y * out, math.copysign(self.height / 2, z)


@dataclass(frozen=True)
class Sphere:
    radius: float
    centroid = ZERO

    def __post_init__(self) -> None:
        _require_lengths("sphere", self.radius)

    @property
    def volume(self) -> float:
        return 4 / 3 * math.pi * self.radius**3

    @property
    def inertia(self) -> Matrix:
        return diagonal(*[0.4 * self.radius**2] * 3)

    @property
    def thickness(self) -> float:
        return 2 * self.radius

    length = thickness

    def holds(self, offset: Vector) -> bool:
        return math.hypot(*offset) <= self.radius

    @cached_property
    def mesh(self) -> Mesh:
        return globe(self.radius, _DRAWN_SIDES)

    def support_point(self, direction: Vector) -> Vector:
        return scaled(unit(direction), self.radius)


@dataclass(frozen=True, init=False)
class Hull:
    """The convex hull of some points. Its origin need not be inside it."""

    points: tuple[Vector, ...]
    mesh: Mesh = field(compare=False, repr=False)
    volume: float = field(compare=False, repr=False)
    centroid: Vector = field(compare=False, repr=False)
    inertia: Matrix = field(compare=False, repr=False)

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        given = tuple(map(vector, points))
        if not math.isfinite(sum(map(sum, given))):
            raise ValueError("A hull's points must be finite.")
        mesh = convex_hull(given)
        volume, centroid, inertia = mesh.moments()
        vars(self).update(
            points=given, mesh=mesh, volume=volume, centroid=centroid, inertia=inertia
        )

    @property
    def thickness(self) -> float:
        return min(self.mesh.heights)

    @property
    def length(self) -> float:
        return max(self.mesh.heights)

    def holds(self, offset: Vector) -> bool:
        mesh, point = self.mesh, add(self.centroid, offset)
        faces = zip(mesh.normals, mesh.faces, strict=True)
        return all(dot(normal, point) <= dot(normal, mesh.vertices[f[0]]) for normal, f in faces)

    def support_point(self, direction: Vector) -> Vector:
        return max(self.mesh.vertices, key=lambda at: dot(at, direction))


Shape = Box | Cylinder | Sphere | Hull
