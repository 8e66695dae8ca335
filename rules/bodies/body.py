"""A rigid body: a shape in a pose."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.bodies import polygon
from rules.bodies.mesh import Mesh
from rules.bodies.rotations import UNTURNED, Quaternion, about, composed, matrix_of, normalised
from rules.bodies.shapes import Cylinder, Shape, Sphere
from rules.bodies.vectors import (
    ZERO,
    Matrix,
    Vector,
    add,
    apply,
    dot,
    scaled,
    sub,
    transposed,
    vector,
)

Bounds = tuple[float, float, float, float, float, float]  # Min and max of x, then y, then z.


@dataclass(frozen=True, init=False)
class Body:
    """A rigid, convex body, in any one unit of length.

    `position` is where the shape's origin lies: the centre, except for a hull. `quaternion` has w
    first. `mass` defaults to the volume. `com` offsets the centre of mass from the centroid, in
    the body's frame. A `fixed` body never moves. Bodies of one `group` are one rigid body.
    """

    shape: Shape
    position: Vector
    quaternion: Quaternion
    mass: float
    com: Vector
    fixed: bool
    name: str
    friction: float | None
    group: str

    def __init__(
        self,
        shape: Shape,
        position: Sequence[float] = ZERO,
        quaternion: Sequence[float] = UNTURNED,
        mass: float | None = None,
        com: Sequence[float] = ZERO,
        fixed: bool = False,
        name: str = "",
        friction: float | None = None,
        group: str = "",
    ) -> None:
        mass = shape.volume if mass is None else float(mass)
        if not (math.isfinite(sum(position) + sum(com) + mass) and mass > 0):
            raise ValueError(
                "A body's position, mass and com must be finite, and its mass above 0."
            )
        require_friction(friction)
        vars(self).update(
            shape=shape,
            position=vector(position),
            quaternion=normalised(quaternion),
            mass=mass,
            com=vector(com),
            fixed=fixed,
            name=name,
            friction=friction,
            group=group,
        )

    @cached_property
    def matrix(self) -> Matrix:
        """Turns a direction from the body's frame to the world's."""
        return matrix_of(self.quaternion)

    @cached_property
    def axes(self) -> Matrix:
        """The body's own x, y and z, in the world's frame."""
        return transposed(self.matrix)

    def to_world(self, point: Vector) -> Vector:
        return add(self.position, apply(self.matrix, point))

    def to_local(self, point: Vector) -> Vector:
        return apply(self.axes, sub(point, self.position))

    @cached_property
    def centre(self) -> Vector:
        """The shape's centroid, in the world's frame."""
        return self.to_world(self.shape.centroid)

    @cached_property
    def centre_of_mass(self) -> Vector:
        """In the world's frame."""
        return self.to_world(add(self.shape.centroid, self.com))

    @property
    def inertia(self) -> Matrix:
        """About the centre of mass, in the body's frame: that of the uniform solid."""
        a, b, c = (scaled(row, self.mass) for row in self.shape.inertia)
        return a, b, c

    @cached_property
    def mesh(self) -> Mesh:
        """In the world's frame. A round body's is only for drawing."""
        own = self.shape.mesh
        return Mesh(tuple(map(self.to_world, own.vertices)), own.faces)

    def support_point(self, direction: Vector) -> Vector:
        """Return the outermost point along a direction. Both are in the world's frame."""
        return self.to_world(self.shape.support_point(apply(self.axes, direction)))

    @cached_property
    def bounds(self) -> Bounds:
        if isinstance(self.shape, Cylinder | Sphere):
            a, b, c = (dot(row, self.shape.support_point(row)) for row in self.matrix)
            x, y, z = self.position
            return x - a, x + a, y - b, y + b, z - c, z + c
        xs, ys, zs = zip(*self.mesh.vertices, strict=True)
        return min(xs), max(xs), min(ys), max(ys), min(zs), max(zs)

    @property
    def bottom(self) -> float:
        return self.bounds[4]

    @property
    def top(self) -> float:
        return self.bounds[5]

    @cached_property
    def footprint(self) -> polygon.Polygon:
        """Its outline seen from above, anticlockwise. A round body's is only for drawing."""
        return polygon.hull((at[:2] for at in self.mesh.vertices), 1e-8 * self.shape.thickness)

    @cached_property
    def width(self) -> float:
        """The narrowest gap through which it fits, seen from above."""
        shape = self.shape
        if isinstance(shape, Sphere):
            return 2 * shape.radius
        if isinstance(shape, Cylinder):
            x, y, z = self.axes[2]
            return min(
                2 * shape.radius, 2 * shape.radius * abs(z) + shape.height * math.hypot(x, y)
            )
        return polygon.width(self.footprint)

    def moved(
        self, shift: Vector = ZERO, turn: Vector = ZERO, pivot: Vector | None = None
    ) -> "Body":
        """Return it turned about `pivot` (by default its centre of mass), then shifted.

        `turn` is the axis, with the angle in radians as its length.
        """
        pivot = self.centre_of_mass if pivot is None else pivot
        rotation = about(turn)
        arm = apply(matrix_of(rotation), sub(self.position, pivot))
        position = add(add(pivot, arm) if any(turn) else self.position, shift)
        return replace(self, position=position, quaternion=composed(rotation, self.quaternion))


def require_friction(friction: float | None) -> None:
    if friction is not None and not 0 <= friction < math.inf:
        raise ValueError(f"The friction must be finite and 0 or more, not {friction}.")
