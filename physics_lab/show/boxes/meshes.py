"""Shapes as they are drawn: a mesh of unit extents, which blocks share, and each block's size."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.engines.poses import Array, placed
from rules.bodies import Box, Cylinder, Hull, Shape, Sphere

_DIGITS = 6  # Of a shape's extent. A hull may have very small faces.

BOX = Box((1, 1, 1))
UNIT_SHAPES: dict[type, Shape] = {Box: BOX, Cylinder: Cylinder(0.5, 1), Sphere: Sphere(0.5)}


def meshes_of(shapes: Sequence[Shape]) -> tuple[list[dict[str, Any]], list[int]]:
    """Return the meshes that differ, and the index of each shape's among them."""
    numbers: dict[Shape, int] = {}
    indices = [numbers.setdefault(UNIT_SHAPES.get(type(s), s), len(numbers)) for s in shapes]
    return list(map(mesh_of, numbers)), indices


@functools.lru_cache(maxsize=64)
def mesh_of(shape: Shape) -> dict[str, Any]:
    """Return `vertices` within `reach` of the centroid, `faces`, and how many are `flat`."""
    vertices = np.subtract(shape.mesh.vertices, shape.centroid) / size_of(shape)
    faces = shape.mesh.faces
    return {
        "vertices": (vertices.round(_DIGITS) + 0.0).tolist(),
        "reach": round(float(abs(vertices).max()), _DIGITS),
        "faces": faces,
        "flat": {Cylinder: 2, Sphere: 0}.get(type(shape), len(faces)),
    }


def size_of(shape: Shape) -> Sequence[float]:
    match shape:
        case Box():
            return shape.size
        case Cylinder():
            return 2 * shape.radius, 2 * shape.radius, shape.height
        case Sphere():
            return (2 * shape.radius,) * 3
        case Hull():
            extents: list[float] = np.ptp(shape.mesh.vertices, axis=0).tolist()
            return extents


def vertices_at(drawing: dict[str, Any], poses: ArrayLike) -> list[Array]:
    """Return the vertices of the first blocks of a drawing, one for each pose."""
    rows = np.asarray(poses, float).reshape(-1, 7)
    shapes, sizes = (np.array(drawing[key][: len(rows)]) for key in ("shapes", "sizes"))
    found: dict[int, Array] = {}
    for shape, mesh in enumerate(drawing["meshes"]):
        if len(blocks := np.flatnonzero(shapes == shape)):
            own = np.array(mesh["vertices"]) * sizes[blocks, None]
            found.update(zip(blocks.tolist(), placed(own, rows[blocks]), strict=True))
    return [found[block] for block in range(len(rows))]
