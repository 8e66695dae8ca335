"""Paint convex solids in parallel projection. Sorting fails on long ones, so depth is per pixel."""

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageDraw

from physics_lab.show.paint.sheet import FINE, Sheet

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

_ELEVATION = math.radians(17)
_MARGIN = 26  # Pixels around the bounds, which also leaves room for a caption.
_EDGE_ON = 1e-3  # Cosine to the line of sight, under which a face shows nothing.


class Camera:
    """Looks at `bounds` from the -y side, turned by `azimuth` degrees about z, which is up."""

    def __init__(self, bounds: Sequence[Sequence[float]], azimuth: float, size: int) -> None:
        turn = math.radians(azimuth)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        level = np.array([math.sin(turn), -math.cos(turn), 0])
        self.near = level * math.cos(_ELEVATION) + (0, 0, math.sin(_ELEVATION))
        self._axes = np.array([right, np.cross(right, self.near), self.near])
        self.light = (level - 0.6 * right + (0, 0, 1.5)) / 1.9
        seen = np.array(list(itertools.product(*zip(*bounds, strict=True)))) @ self._axes.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        self._scale = (size - 2 * _MARGIN) / (high - low)[:2].max()
        self._shift = np.array([size / 2, size / 2 - 8, 0]) - self._scale * (low + high) / 2

    def seen(self, points: ArrayLike) -> Array:
        """Return x and y on the sheet, and nearness, in pixels."""
        seen: Array = np.asarray(points) @ self._axes.T * self._scale + self._shift
        return seen

    def flat(self, points: ArrayLike) -> list[list[float]]:
        flat: list[list[float]] = self.seen(points)[:, :2].tolist()
        return flat


class Surface:
    """Faces, anticlockwise from outside. After the first `flat` they are facets of one curve."""

    def __init__(self, faces: Sequence[Sequence[int]], flat: int) -> None:
        self.faces, self.flat = faces, flat
        self._count = 1 + max(map(max, faces))
        # Three corners of each face, far enough apart to give its plane.
        self.triples = np.array([[face[len(face) * n // 3] for n in range(3)] for face in faces])
        facets = [(n, vertex) for n, face in enumerate(faces) for vertex in face if n >= flat]
        self._facets, self._their_vertices = np.array(facets, int).reshape(-1, 2).T

    def normals(self, vertices: Array) -> Array:
        first, second, third = vertices[self.triples].transpose(1, 0, 2)
        return _units(np.cross(second - first, third - first))

    def normals_at(self, normals: Array, faces: Indices, corners: Indices) -> Array:
        """Return the normals at three corners of some faces. A curve's facets share theirs."""
        smooth = np.zeros((self._count, 3))
        np.add.at(smooth, self._their_vertices, normals[self._facets])
        flat = (faces < self.flat)[:, None, None]
        return np.where(flat, normals[faces, None], _units(smooth)[corners])

    def triangles(self, vertices: Array) -> tuple[Array, Array]:
        """Return the corners of triangles that cover the surface, and the normal at each."""
        fans = np.array(
            [(n, f[0], f[k - 1], f[k]) for n, f in enumerate(self.faces) for k in range(2, len(f))]
        )
        normals = self.normals_at(self.normals(vertices), fans[:, 0], fans[:, 1:])
        return vertices[fans[:, 1:].ravel()], normals.reshape(-1, 3)


def paint_solids(
    sheet: Sheet, camera: Camera, solids: Iterable[tuple[Surface, Array, str]]
) -> Indices:
    """Paint each surface, with its vertices and its colour. Return which is seen at each pixel."""
    pixels = np.array(sheet.image)
    nearness = np.full(pixels.shape[:2], -np.inf, np.float32)
    owners = np.full(pixels.shape[:2], -1)
    for number, (surface, vertices, colour) in enumerate(solids):
        seen = camera.seen(vertices) * FINE
        x0, y0 = np.clip(np.floor(seen[:, :2].min(axis=0)), 0, len(pixels)).astype(int)
        x1, y1 = np.clip(np.ceil(seen[:, :2].max(axis=0)) + 1, 0, len(pixels)).astype(int)
        seen -= (x0, y0, 0)
        normals = surface.normals(vertices)
        front = np.flatnonzero(normals @ camera.near > _EDGE_ON)
        y, x, face, on_edge = _covered(surface, front, seen, x1 - x0, y1 - y0)

        # Over a face, both its nearness and its shade are linear in x and y.
        corners = seen[surface.triples[front]]
        depths = corners[..., 2].copy()
        corners[..., 2] = 1
        lit = surface.normals_at(normals, front, surface.triples[front]) @ camera.light
        shades = 0.72 + 0.34 * np.maximum(lit, 0)
        per_x, per_y, base = np.linalg.solve(corners, np.dstack([depths, shades])).transpose(
            1, 2, 0
        )
        near, shade = per_x[:, face] * x + per_y[:, face] * y + base[:, face]
        near = np.minimum(near, seen[:, 2].max())
        shown = near > nearness[y + y0, x + x0]
        where = y[shown] + y0, x[shown] + x0
        shade = np.clip(shade, 0.72, 1.06) * np.where(on_edge, 0.45, 1)
        nearness[where], owners[where] = near[shown], number
        pixels[where] = np.minimum(shade[shown, None] * ImageColor.getrgb(colour), 255)
    sheet.image.paste(Image.fromarray(pixels))
    return owners[::FINE, ::FINE]


def _covered(
    surface: Surface, front: Indices, seen: Array, width: int, height: int
) -> tuple[Indices, Indices, NDArray[np.int32], NDArray[np.bool_]]:
    """Return the pixels of the `front` faces: y, x, which of them it is, and if it is an edge."""
    tile = Image.new("I", (width + 2, height + 2), -1)
    draw, points = ImageDraw.Draw(tile), (seen[:, :2] + 1).tolist()
    for n, face in enumerate(front):
        draw.polygon([tuple(points[vertex]) for vertex in surface.faces[face]], n)
    faces = np.asarray(tile)
    patches = np.minimum(faces, np.count_nonzero(front < surface.flat))
    inner = patches[1:-1, 1:-1]
    edges = (inner != patches[:-2, 1:-1]) | (inner != patches[2:, 1:-1])
    edges |= (inner != patches[1:-1, :-2]) | (inner != patches[1:-1, 2:])
    y, x = np.nonzero(inner >= 0)
    return y, x, faces[1:-1, 1:-1][y, x], edges[y, x]


def _units(vectors: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    units: Array = vectors / np.where(lengths, lengths, 1)
    return units
