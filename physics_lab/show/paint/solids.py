"""Paint boxes in parallel projection. Sorting faces fails on long boxes, so depth is per pixel."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor

from physics_lab.show.paint.sheet import FINE, Sheet

Array = NDArray[np.float64]

_ELEVATION = math.radians(17)
_MARGIN = 26  # Pixels around the bounds, which also leaves room for a caption.
_EDGE = 0.6  # Pixels of each face that are darkened as its edge.


class Camera:
    """Looks at `bounds` from the -y side, turned by `azimuth` degrees about z, which is up."""

    def __init__(self, bounds: Sequence[Sequence[float]], azimuth: float, size: int) -> None:
        turn = math.radians(azimuth)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        level = np.array([math.sin(turn), -math.cos(turn), 0])
        near = level * math.cos(_ELEVATION) + (0, 0, math.sin(_ELEVATION))
        self._axes = np.array([right, np.cross(right, near), near])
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


def paint_boxes(
    sheet: Sheet, camera: Camera, centres: Array, halves: Array, colours: Sequence[str]
) -> None:
    """`halves` has, for each box, the three vectors from its centre to the middles of its faces."""
    pixels = np.array(sheet.image)
    nearness = np.full(pixels.shape[:2], -np.inf, np.float32)
    for centre, half, colour in zip(centres, halves, colours, strict=False):
        for out, u, v in (half, half[[1, 2, 0]], half[[2, 0, 1]]):
            if camera.seen(centre + out)[2] < camera.seen(centre)[2]:
                out = -out
            shade = 0.72 + 0.34 * max(float(out @ camera.light / np.linalg.norm(out)), 0)
            corner = centre + out - u - v
            face = camera.seen([corner, corner + 2 * u, corner + 2 * v]) * FINE
            _paint_face(pixels, nearness, face, np.array(ImageColor.getrgb(colour)) * shade)
    sheet.image.paste(Image.fromarray(pixels))


def _paint_face(
    pixels: NDArray[np.uint8], nearness: NDArray[np.float32], face: Array, colour: Array
) -> None:
    """Paint the parallelogram that has these three corners, where it is the nearest thing."""
    origin, (u, v) = face[0], face[1:] - face[0]
    area = u[0] * v[1] - u[1] * v[0]
    corners = np.vstack([face, origin + u + v])[:, :2]
    x0, y0 = np.clip(np.floor(corners.min(axis=0)), 0, len(pixels)).astype(int)
    x1, y1 = np.clip(np.ceil(corners.max(axis=0)), 0, len(pixels)).astype(int)
    if abs(area) < 1e-3 or x0 == x1 or y0 == y1:
        return
    x, y = np.arange(x0, x1) + 0.5 - origin[0], np.arange(y0, y1)[:, None] + 0.5 - origin[1]
    along_u, along_v = (x * v[1] - y * v[0]) / area, (y * u[0] - x * u[1]) / area
    from_edge = np.minimum(
        (0.5 - abs(along_u - 0.5)) * abs(area) / math.hypot(v[0], v[1]),
        (0.5 - abs(along_v - 0.5)) * abs(area) / math.hypot(u[0], u[1]),
    )
    near = origin[2] + along_u * u[2] + along_v * v[2]
    shown = (from_edge >= 0) & (near > nearness[y0:y1, x0:x1])
    nearness[y0:y1, x0:x1][shown] = near[shown]
    pixels[y0:y1, x0:x1][shown] = np.minimum(colour, 255)
    pixels[y0:y1, x0:x1][shown & (from_edge < _EDGE * FINE)] = colour * 0.45
