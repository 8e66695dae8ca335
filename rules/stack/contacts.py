"""Where blocks rest on one another, and where they wrongly overlap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.stack import polygon
from rules.stack.block import Block, default_tolerance, smallest_side
from rules.stack.polygon import Polygon
from rules.stack.proximity import Box, bounding_box, gaps, meeting_pairs

GROUND = -1

# Share of the smallest side below which a length is rounding error. Blocks that meet along an
# edge must not gain a patch when the stack is turned or moved.
_NOISE = 1e-8

# Share of the smallest side within which a margin is marginal.
_MARGINAL = 0.01


class Patch(NamedTuple):
    """The area over which `upper` rests on `lower`, a block's index or GROUND."""

    lower: int
    upper: int
    bounds: tuple[float, float, float, float]  # Min and max of x, then of y.
    outline: Polygon | None = None  # None for a rectangle that fills its bounds, as most do.

    @property
    def corners(self) -> Polygon:
        return self.outline or polygon.rectangle(*self.bounds)

    def inset(self, distance: float, noise: float) -> Polygon:
        if self.outline:
            return polygon.inset(self.outline, distance, noise)
        x0, x1, y0, y1 = self.bounds
        x0, x1, y0, y1 = x0 + distance, x1 - distance, y0 + distance, y1 - distance
        return polygon.rectangle(x0, x1, y0, y1) if x0 < x1 and y0 < y1 else []


class Contacts:
    """The patches of a stack. Those between two things that cannot move are left out."""

    def __init__(self, blocks: Sequence[Block], tolerance: float | None = None) -> None:
        if tolerance is not None and not tolerance >= 0:
            raise ValueError(f"The tolerance must be 0 or more, not {tolerance}.")
        self.blocks = blocks = tuple(blocks)
        side = smallest_side(blocks)
        self.noise = _NOISE * side
        self.band = _MARGINAL * side
        self.tolerance = _with_noise(blocks, tolerance, side)
        self._boxes = boxes = [bounding_box(block) for block in blocks]
        self.patches = list(self._find_patches())
        self.under: list[list[int]] = [[] for _ in blocks]  # Indices of patches, by block.
        self.over: list[list[int]] = [[] for _ in blocks]
        for k, patch in enumerate(self.patches):
            self.under[patch.upper].append(k)
            if patch.lower != GROUND:
                self.over[patch.lower].append(k)
        free = [i for i, block in enumerate(blocks) if not block.fixed]
        self.top_down = sorted(free, key=lambda i: -boxes[i][4])

    def is_free(self, index: int) -> bool:
        return index != GROUND and not self.blocks[index].fixed

    def with_load(self, index: int) -> set[int]:
        """Return a block and every free block that rests on it, however indirectly."""
        found, waiting = {index}, [index]
        while waiting:
            for k in self.over[waiting.pop()]:
                upper = self.patches[k].upper
                if upper not in found and self.is_free(upper):
                    found.add(upper)
                    waiting.append(upper)
        return found

    def _find_patches(self) -> Iterator[Patch]:
        blocks, boxes = self.blocks, self._boxes
        for i, block in enumerate(blocks):
            if not block.fixed and abs(boxes[i][4]) <= self.tolerance:
                yield Patch(GROUND, i, boxes[i][:4], block.footprint if block.yaw % 90 else None)
        for lower, upper in self._facing_pairs():
            a, b = boxes[lower], boxes[upper]
            below, above = blocks[lower], blocks[upper]
            if abs(a[5] - b[4]) > self.tolerance or a[4] >= b[4] or (below.fixed and above.fixed):
                continue
            if below.yaw % 90 == 0 and above.yaw % 90 == 0:
                x0, x1, y0, y1 = max(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), min(a[3], b[3])
                if x1 - x0 > self.noise and y1 - y0 > self.noise:
                    yield Patch(lower, upper, (x0, x1, y0, y1))
            else:
                corners = polygon.clip(above.footprint, polygon.edges(below.footprint), self.noise)
                if corners and polygon.width(corners) > self.noise:
                    yield Patch(lower, upper, polygon.bounds(corners), corners)

    def _facing_pairs(self) -> Iterator[tuple[int, int]]:
        """Yield (lower, upper) for top and bottom faces at one height whose bounds meet."""
        boxes = self._boxes
        faces = [(box[5], True, i) for i, box in enumerate(boxes)]
        faces += [(box[4], False, i) for i, box in enumerate(boxes)]
        faces.sort()
        tops: list[int] = []
        bottoms: list[int] = []
        previous = 0.0
        for height, is_top, i in faces:
            if height - previous > self.tolerance:
                yield from _meeting_faces(boxes, tops, bottoms)
                tops, bottoms = [], []
            (tops if is_top else bottoms).append(i)
            previous = height
        yield from _meeting_faces(boxes, tops, bottoms)


def _meeting_faces(boxes: list[Box], tops: list[int], bottoms: list[int]) -> list[tuple[int, int]]:
    if len(tops) * len(bottoms) <= 16:  # Too few to be worth sorting.
        return [(lower, upper) for lower in tops for upper in bottoms]
    both = tops + bottoms
    pairs = meeting_pairs([(*boxes[i][:4], 0.0, 1.0) for i in both])
    return [
        (both[min(pair)], both[max(pair)]) for pair in pairs if min(pair) < len(tops) <= max(pair)
    ]


def _with_noise(blocks: Sequence[Block], tolerance: float | None, side: float) -> float:
    return (default_tolerance(blocks) if tolerance is None else tolerance) + _NOISE * side


def overlaps(blocks: Sequence[Block], tolerance: float | None) -> Iterator[tuple[int, int, float]]:
    """Yield (block, earlier block or GROUND, depth) where they overlap beyond the tolerance.

    Fixed blocks may overlap each other and the ground, to make up larger shapes.
    """
    tolerance = _with_noise(blocks, tolerance, smallest_side(blocks))
    boxes = [bounding_box(block) for block in blocks]
    for i, box in enumerate(boxes):
        if box[4] < -tolerance and not blocks[i].fixed:
            yield i, GROUND, -box[4]
    for i, j in meeting_pairs(boxes, tolerance):
        if blocks[i].fixed and blocks[j].fixed:
            continue
        depth = -max(gaps(blocks[i], blocks[j]))
        if depth > tolerance:
            yield max(i, j), min(i, j), depth
