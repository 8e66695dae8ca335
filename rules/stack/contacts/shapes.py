"""Bodies as tables that kernels can read, in the world's frame."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rules.bodies import Box, Cylinder, Sphere
from rules.bodies.mesh import Mesh
from rules.bodies.vectors import Vector, add, dot, scaled
from rules.stack.block import Block, Solid, heading

POLYTOPE, CYLINDER, SPHERE = range(3)

# Columns of `Shapes.spans`, then of `Shapes.sizes` after the centre.
KIND, VERTICES, VERTICES_END, NORMALS, NORMALS_END, FACES = range(6)
RADIUS, THICKNESS = 3, 4

_CUBE = Box((1, 1, 1)).mesh
_POINT = Mesh(((0.0, 0.0, 0.0),), ())
_AXIS = Mesh(((0.0, 0.0, 0.5), (0.0, 0.0, -0.5)), ((0,), (1,)))
_AXIS_NORMALS = ((0.0, 0.0, 1.0), (0.0, 0.0, -1.0), (1.0, 0.0, 0.0))


class Shapes(NamedTuple):
    """A sphere is its centre, and a cylinder the centres of its ends, each with a radius.

    After the normals of its two ends, a cylinder has one more: its own x axis.
    """

    spans: Any  # By body: its kind, and its rows in the other tables.
    sizes: Any  # By body: its centre, radius and thickness.
    vertices: Any
    normals: Any
    faces: Any  # The first of a face's rows in `corners`, and the row after its last.
    corners: Any  # Vertices, counted from their body's first, anticlockwise from outside.

    def owners(self) -> tuple[Any, Any]:
        """Return the body of each vertex, and of each normal."""
        bodies = np.arange(len(self.spans))
        kinds, vertices, vertices_end, normals, normals_end, _ = self.spans.T
        counts = normals_end - normals + (kinds == CYLINDER)
        return bodies.repeat(vertices_end - vertices), bodies.repeat(counts)

    def moved(self, turns: Any, shifts: Any) -> "Shapes":
        """Return them with each body turned about the origin by a matrix, and then shifted."""
        of_vertex, of_normal = self.owners()
        sizes = self.sizes.copy()
        sizes[:, :3] = turned(turns, sizes[:, :3]) + shifts
        return self._replace(
            sizes=sizes,
            vertices=turned(turns[of_vertex], self.vertices) + shifts[of_vertex],
            normals=turned(turns[of_normal], self.normals),
        )

    def bounds(self) -> tuple[Any, Any]:
        """Return corners of boxes that hold the bodies. That of a cylinder is not the least."""
        starts, radii = self.spans[:, VERTICES], self.sizes[:, RADIUS, None]
        low, high = (each.reduceat(self.vertices, starts) for each in (np.minimum, np.maximum))
        return low - radii, high + radii


def turned(turns: Any, vectors: Any) -> Any:
    return np.einsum("nij,nj->ni", turns, vectors)


def lengths(vectors: Any) -> Any:
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def shapes_of(solids: Sequence[Solid]) -> Shapes:
    spans, sizes, stretches, matrices = [], [], [], []
    vertices: list[Vector] = []
    normals: list[Vector] = []
    faces: list[tuple[int, int]] = []
    corners: list[int] = []
    listed: dict[int, int] = {}  # Bodies that share a mesh share its faces.
    for solid in solids:
        kind, mesh, stretch, size = _core(solid)
        if id(mesh) not in listed:
            listed[id(mesh)] = len(faces)
            for face in mesh.faces:
                faces.append((len(corners), len(corners) + len(face)))
                corners += face
        v, n = len(vertices), len(normals)
        spans.append((kind, v, v + len(mesh.vertices), n, n + len(mesh.faces), listed[id(mesh)]))
        vertices += mesh.vertices
        normals += _AXIS_NORMALS if kind == CYLINDER else mesh.normals
        sizes.append(size)
        stretches.append(stretch)
        if isinstance(solid, Block):
            cos, sin = heading(solid.yaw)
            matrices.append(((cos, -sin, 0.0), (sin, cos, 0.0), (0.0, 0.0, 1.0)))
        else:
            matrices.append(solid.matrix)
    own = Shapes(
        np.array(spans, np.int64),
        np.array(sizes, float),
        np.array(vertices, float),
        np.array(normals, float),
        np.array(faces, np.int64),
        np.array(corners, np.int64),
    )
    own.vertices[:] *= np.array(stretches)[own.owners()[0]]
    return own.moved(np.array(matrices), np.array([solid.position for solid in solids]))


def _core(solid: Solid) -> tuple[int, Mesh, Vector, tuple[float, ...]]:
    """Return a body's kind, a mesh, how far to stretch that, and its row of `sizes`."""
    if isinstance(solid, Block):
        return POLYTOPE, _CUBE, solid.size, (0, 0, 0, 0, min(solid.size))
    shape = solid.shape
    size = (*shape.centroid, getattr(shape, "radius", 0), shape.thickness)
    if isinstance(shape, Sphere):
        return SPHERE, _POINT, (1, 1, 1), size
    if isinstance(shape, Cylinder):
        return CYLINDER, _AXIS, (1, 1, shape.height), size
    if isinstance(shape, Box):
        return POLYTOPE, _CUBE, shape.size, size
    return POLYTOPE, shape.mesh, (1, 1, 1), size


# Kernels. They use no operation that Python and machine code round differently.


def row(table: Any, index: int) -> Vector:
    values = table[index]
    return values[0], values[1], values[2]


def put(table: Any, index: int, value: Vector) -> None:
    values = table[index]
    values[0], values[1], values[2] = value


def norm(a: Vector) -> float:
    return math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


def direction(a: Vector) -> Vector:
    """Return a unit vector, or zero for zero."""
    size = norm(a)
    return (a[0] / size, a[1] / size, a[2] / size) if size > 0 else a


def spoke(shapes: Shapes, cylinder: int, toward: Vector) -> Vector:
    """Return the unit vector across a cylinder's axis that leads toward a direction."""
    first = shapes.spans[cylinder][NORMALS]
    axis = row(shapes.normals, first)
    across = add(toward, axis, -dot(toward, axis))
    size = norm(across)
    return scaled(across, 1 / size) if size > 1e-7 else row(shapes.normals, first + 2)


def support(shapes: Shapes, body: int, toward: Vector) -> Vector:
    """Return the outermost point along a unit vector. A sphere gives its centre."""
    span, vertices = shapes.spans[body], shapes.vertices
    x, y, z = toward
    best, farthest = span[VERTICES], -math.inf
    for v in range(span[VERTICES], span[VERTICES_END]):
        at = vertices[v]
        height = at[0] * x + at[1] * y + at[2] * z
        if height > farthest:
            best, farthest = v, height
    if span[KIND] == CYLINDER:
        return add(row(vertices, best), spoke(shapes, body, toward), shapes.sizes[body][RADIUS])
    return row(vertices, best)


def squarest(shapes: Shapes, body: int, toward: Vector) -> float:
    """Return the cosine between a direction and the face that most nearly looks along it."""
    most = -1.0
    for face in range(shapes.spans[body][NORMALS], shapes.spans[body][NORMALS_END]):
        most = max(most, dot(row(shapes.normals, face), toward))
    return most
