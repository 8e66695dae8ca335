"""The surface of a convex solid, as flat faces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.bodies.vectors import ZERO, Matrix, Vector, add, cross, dot, mean, sub, tangents, unit

# Share of a hull's extent. Triangles this near to one plane are one face, so that corners typed
# to seven digits still make a quadrilateral.
_COPLANAR = 1e-6

# Share of a hull's extent. A hull that is thinner is flat, as far as its digits can tell.
_FLAT = 1e-5


@dataclass(frozen=True)
class Mesh:
    vertices: tuple[Vector, ...]
    faces: tuple[tuple[int, ...], ...]  # Indices of vertices, anticlockwise from outside.

    @cached_property
    def normals(self) -> tuple[Vector, ...]:
        """Of the faces, outward."""
        normals = []
        for face in self.faces:
            first, area = self.vertices[face[0]], ZERO
            spokes = [sub(self.vertices[i], first) for i in face[1:]]
            for k in range(1, len(spokes)):
                area = add(area, cross(spokes[k - 1], spokes[k]))
            normals.append(unit(area))
        return tuple(normals)

    @cached_property
    def edges(self) -> tuple[tuple[int, int, int, int], ...]:
        """Each edge's two vertices, then the faces on its left and right, seen from outside."""
        left = {(f[k - 1], f[k]): n for n, f in enumerate(self.faces) for k in range(len(f))}
        return tuple((i, j, n, left[j, i]) for (i, j), n in left.items() if i < j)

    @cached_property
    def heights(self) -> tuple[float, ...]:
        """How high it is when it lies on each face."""
        import numpy as np

        return tuple(np.ptp(np.inner(self.normals, self.vertices), axis=1).tolist())

    def moments(self) -> tuple[float, Vector, Matrix]:
        """Return the solid's volume, its centroid, and its inertia about that for a mass of 1."""
        import numpy as np

        inside = np.array(mean(self.vertices))
        fans = [(f[0], f[k - 1], f[k]) for f in self.faces for k in range(2, len(f))]
        corners = (np.array(self.vertices) - inside)[fans]  # Of tetrahedra with a tip inside.
        volumes, sums = np.linalg.det(corners) / 6, corners.sum(axis=1)
        shares = volumes / volumes.sum()
        centroid = shares @ sums / 4
        spread = np.einsum("t,tki,tkj->ij", shares, corners, corners) + (shares * sums.T) @ sums
        spread = spread / 20 - np.outer(centroid, centroid)
        a, b, c = map(tuple, (np.trace(spread) * np.eye(3) - spread).tolist())
        return float(volumes.sum()), tuple((inside + centroid).tolist()), (a, b, c)


def prism(outline: Sequence[tuple[float, float]], height: float) -> Mesh:
    """Return an anticlockwise outline drawn out along z. Faces 0 and 1 are its bottom and top."""
    n = len(outline)
    vertices = tuple((x, y, z) for z in (-height / 2, height / 2) for x, y in outline)
    sides = ((k, (k + 1) % n, n + (k + 1) % n, n + k) for k in range(n))
    return Mesh(vertices, (tuple(reversed(range(n))), tuple(range(n, 2 * n)), *sides))


def circle(radius: float, sides: int) -> list[tuple[float, float]]:
    turns = (2 * math.pi * k / sides for k in range(sides))
    return [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]


def globe(radius: float, sides: int) -> Mesh:
    rings = sides // 2 - 1
    vertices: list[Vector] = []
    for ring in range(1, rings + 1):
        up = math.pi * ring / (rings + 1)
        vertices += [(*at, -radius * math.cos(up)) for at in circle(radius * math.sin(up), sides)]
    south, north, last = len(vertices), len(vertices) + 1, len(vertices) - sides
    faces: list[tuple[int, ...]] = []
    for k in range(sides):
        after = (k + 1) % sides
        faces += [(south, after, k), (north, last + k, last + after)]
        faces += [
            (r + k, r + after, r + sides + after, r + sides + k) for r in range(0, last, sides)
        ]
    return Mesh((*vertices, (0.0, 0.0, -radius), (0.0, 0.0, radius)), tuple(faces))


def convex_hull(points: Sequence[Vector]) -> Mesh:
    """Return the hull of some points. Raises ValueError if it has no volume."""
    import numpy as np  # Both are slow to import, and boxes need neither.
    from scipy.spatial import ConvexHull, QhullError

    flat = ValueError("A hull needs four points that are not in one plane.")
    if len(set(points)) < 4:
        raise flat
    centred = np.array(points) - mean(points)
    try:
        hull = ConvexHull(centred / np.ptp(centred, axis=0).max(), qhull_options=f"C-{_COPLANAR}")
    except QhullError as error:
        raise flat from error
    # Qhull cuts a face into triangles that all keep the face's own equation.
    corners: dict[Vector, set[int]] = {}
    for (x, y, z, _), triangle in zip(
        hull.equations.tolist(), hull.simplices.tolist(), strict=True
    ):
        corners.setdefault((x, y, z), set()).update(triangle)
    number = {old: new for new, old in enumerate(sorted(set().union(*corners.values())))}
    faces = (_anticlockwise(points, face, normal) for normal, face in corners.items())
    mesh = Mesh(
        tuple(points[i] for i in number), tuple(tuple(number[i] for i in face) for face in faces)
    )
    if min(mesh.heights) < _FLAT * np.ptp(centred, axis=0).max():
        raise flat
    return mesh


def _anticlockwise(points: Sequence[Vector], face: set[int], normal: Vector) -> list[int]:
    (u, v), middle = tangents(normal), mean([points[i] for i in face])
    spokes = {i: sub(points[i], middle) for i in face}
    return sorted(face, key=lambda i: math.atan2(dot(spokes[i], v), dot(spokes[i], u)))
