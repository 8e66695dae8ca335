"""A sheet to paint on with smooth edges, and the colours of the report's light theme."""

import bisect
import contextlib
import functools
import itertools
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

Point = Sequence[float]

PAPER, SCREEN, GROUND, LINE = "#ffffff", "#f1f3f6", "#dfe3e9", "#c9ced6"
INK, QUIET, GOOD, BAD = "#1c2330", "#596273", "#0066a8", "#b44500"

# Pillow draws shapes with hard edges, so a sheet is painted this many times too large.
FINE = 2

_FONTS = {
    False: ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf"),
    True: ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf"),
}


@functools.cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Find a font of the system's. Pillow's own has no accented letters, so it comes last."""
    for name in _FONTS[bold]:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def fitted(text: str, width: float, size: int, bold: bool = False) -> str:
    """Cut text short, if need be, to fit a width."""
    measure = font(size, bold).getlength
    text = text[: int(width)]  # No letter is narrower than a pixel.
    if measure(text) <= width:
        return text
    fits = bisect.bisect(range(1, len(text)), width, key=lambda n: measure(f"{text[:n]}..."))
    return f"{text[:fits]}..."


class Sheet:
    """A square picture in the making. Lengths are pixels; a colour may end in an opacity."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.image = Image.new("RGB", (size * FINE, size * FINE), SCREEN)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def finished(self) -> Image.Image:
        return self.image.reduce(FINE)

    def polygon(
        self, points: Sequence[Point], fill: str | None, rim: str | None = None, width: float = 1
    ) -> None:
        if fill and len(points) > 2:
            self._draw.polygon(_fine(points), fill)
        if rim:
            self.line([*points, *points[:2]], rim, width)

    def box(
        self, corner: Point, opposite: Point, fill: str | None, rim: str, width: float = 1
    ) -> None:
        (x0, y0), (x1, y1) = corner, opposite
        self.polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], fill, rim, width)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        if len(points) > 1:
            self._draw.line(_fine(points), colour, max(1, round(width * FINE)), "curve")

    def dashes(self, points: Sequence[Point], colour: str, width: float) -> None:
        for (x0, y0), (x1, y1) in itertools.pairwise(points):
            parts = 2 * min(round(math.hypot(x1 - x0, y1 - y0) / 10), self.size) + 1
            ends = [(x0 + (x1 - x0) * n / parts, y0 + (y1 - y0) * n / parts) for n in range(parts)]
            for dash in zip(ends[::2], [*ends[1::2], (x1, y1)], strict=True):
                self.line(dash, colour, width)

    def arrow(self, tail: Point, tip: Point, colour: str, head: float) -> None:
        """`head` is the length of its head, unless the arrow is too short for that."""
        if length := math.dist(tail, tip):
            head = min(head, 0.6 * length)
            dx, dy = ((tip[k] - tail[k]) * head / length for k in (0, 1))
            x, y = tip[0] - dx, tip[1] - dy
            self.line([tail, (x, y)], colour, head / 3)
            self.polygon([tip, (x - 0.6 * dy, y + 0.6 * dx), (x + 0.6 * dy, y - 0.6 * dx)], colour)

    def circle(
        self, at: Point, radius: float, fill: str | None, rim: str | None = None, width: float = 1
    ) -> None:
        self._draw.ellipse(_around(at, radius), fill, rim, round(width * FINE))

    def sector(self, at: Point, radius: float, start: float, end: float, fill: str) -> None:
        self._draw.pieslice(_around(at, radius), start, end, fill)

    def text(
        self, at: Point, text: str, size: float, colour: str, bold: bool = False, anchor: str = "mm"
    ) -> None:
        face = font(max(1, round(size * FINE)), bold)
        self._draw.text(_fine([at])[0], text, colour, face, anchor)

    def tag(self, text: str, at: Point, target: Point) -> None:
        """Write a label in a box near `at`, within the sheet, with a line to what it names."""
        text = fitted(text, self.size - 24, 11)
        half = font(11).getlength(text) / 2 + 5
        x, y = min(max(at[0], half + 4), self.size - half - 4), max(at[1], 12)
        self.line([target, (x, y)], INK, 1)
        self.box((x - half, y - 9), (x + half, y + 9), PAPER, INK)
        self.text((x, y), text, 11, INK)

    def caption(self, text: str) -> None:
        """Write a line along the bottom edge."""
        at = (self.size / 2, self.size - 13)
        self.text(at, fitted(text, self.size - 12, 12), 12, QUIET)


def _fine(points: Sequence[Point]) -> list[tuple[float, float]]:
    return [(x * FINE, y * FINE) for x, y in points]


def _around(at: Point, radius: float) -> list[tuple[float, float]]:
    return _fine([(at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius)])
