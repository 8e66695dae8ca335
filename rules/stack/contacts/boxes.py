"""Where blocks rest on one another, and where they wrongly overlap."""

import copy
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.bodies import polygon
from rules.bodies.polygon import Point, Polygon
from rules.bodies.setting import GROUND, Deck
from rules.stack.block import Block, Solid, simplest, smallest_side
from rules.stack.contacts.broad import Box, gaps, overlapping_pairs
from rules.stack.tolerances import MARGINAL, NOISE, touching
from rules.stack.verdict import NotApplicable


class Patch(NamedTuple):
    """The area over which `upper` rests on `lower`, a block's index or GROUND."""

    lower: int
    upper: int
    bounds: tuple[float, float, float, float]  # Min and max of x, then of y.
    outline: Polygon | None = None  # None for a rectangle that fills its bounds, as most do.

    @property
    def corners(self) -> Polygon:
        return self.outline or polygon.rectangle(*self.bounds)

    @property
    def width(self) -> float:
        x0, x1, y0, y1 = self.bounds
        return polygon.width(self.outline) if self.outline else min(x1 - x0, y1 - y0)

    def inset(self, distance: float, noise: float) -> Polygon:
        if self.outline:
            return polygon.inset(self.outline, distance, noise)
        x0, x1, y0, y1 = self.bounds
        x0, x1, y0, y1 = x0 + distance, x1 - distance, y0 + distance, y1 - distance
        return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)] if x0 < x1 and y0 < y1 else []

    def shifted(self, dx: float, dy: float) -> "Patch":
        x0, x1, y0, y1 = self.bounds
        outline = self.outline and [(x + dx, y + dy) for x, y in self.outline]
        return Patch(self.lower, self.upper, (x0 + dx, x1 + dx, y0 + dy, y1 + dy), outline)


class Patches:
    """The patches of a stack. Those between two things that cannot move are left out."""

    def __init__(
        self, blocks: Sequence[Block], tolerance: float | None = None, deck: Deck | None = None
    ) -> None:
        self.blocks = blocks = tuple(blocks)
        side = smallest_side(blocks)
        self.noise = NOISE * side
        self.band = MARGINAL * side
        self.tolerance = touching(blocks, tolerance, side)
        self.boxes = boxes = [block.bounds for block in blocks]
        self.lean: Point = (0.0, 0.0)
        self.widest_gap = 0.0
        self._deck = deck and Block((*deck, 1), (deck[0] / 2, deck[1] / 2, -0.5))
        self._list(list(self._find_patches()))
        free = [i for i, block in enumerate(blocks) if not block.fixed]
        self.top_down = sorted(free, key=lambda i: -boxes[i][4])

    def _list(self, patches: list[Patch]) -> None:
        self.patches = patches
        self.under: list[list[int]] = [[] for _ in self.blocks]  # Indices of patches, by block.
        self.over: list[list[int]] = [[] for _ in self.blocks]
        for k, patch in enumerate(patches):
            self.under[patch.upper].append(k)
            if patch.lower != GROUND:
                self.over[patch.lower].append(k)

    def keeping(self, patches: list[Patch]) -> "Patches":
        other = copy.copy(self)
        other._list(patches)
        return other

    def within(self, tolerance: float) -> "Patches":
        """Return the same stack under a smaller tolerance."""
        return self.keeping([patch for patch in self.patches if self.gap(patch) <= tolerance])

    def sheared(self, lean: Point) -> "Patches":
        """Return the stack as seen along a gravity that leans, which makes that gravity vertical.

        Every patch and every centre of mass moves to where its shadow falls on the ground.
        """
        if not any(lean):
            return self
        other, (x, y) = copy.copy(self), lean
        heights = (self.boxes[patch.upper][4] for patch in self.patches)
        other.patches = [
            p.shifted(x * z, y * z) for p, z in zip(self.patches, heights, strict=True)
        ]
        other.lean = lean
        return other

    def centre(self, index: int) -> Point:
        """Return where a block's weight acts, seen along gravity."""
        x, y, z = self.blocks[index].centre_of_mass
        return x + self.lean[0] * z, y + self.lean[1] * z

    def gap(self, patch: Patch) -> float:
        lower, upper = patch[:2]
        return self.boxes[upper][4] - (0.0 if lower == GROUND else self.boxes[lower][5])

    def is_free(self, index: int) -> bool:
        return index != GROUND and not self.blocks[index].fixed

    def with_load(self, *indices: int) -> set[int]:
        """Return some blocks and every free block that rests on them, however indirectly."""
        found, waiting = set(indices), list(indices)
        while waiting:
            for k in self.over[waiting.pop()]:
                upper = self.patches[k].upper
                if upper not in found and self.is_free(upper):
                    found.add(upper)
                    waiting.append(upper)
        return found

    def joins_all(self) -> bool:
        """Tell whether free blocks link all into one pile, with each fixed block touching one."""
        found, waiting, patches = set(self.top_down[:1]), self.top_down[:1], self.patches
        while waiting:
            i = waiting.pop()
            for k in self.under[i] + self.over[i]:
                other = patches[k][0] + patches[k][1] - i
                if other not in found and other != GROUND:
                    found.add(other)
                    if not self.blocks[other].fixed:
                        waiting.append(other)
        return len(found) == len(self.blocks) > 0

    def overlap(self, lower: int, upper: int) -> Patch | None:
        """Return the patch that two blocks would have, whatever the gap between them."""
        above, b = self.blocks[upper], self.boxes[upper]
        if lower != GROUND:
            below, a = self.blocks[lower], self.boxes[lower]
        elif self._deck:
            below, a = self._deck, self._deck.bounds
        else:
            return Patch(GROUND, upper, b[:4], above.footprint if above.yaw % 90 else None)
        if below.yaw % 90 == 0 and above.yaw % 90 == 0:
            x0, x1 = (a[0] if a[0] > b[0] else b[0]), (a[1] if a[1] < b[1] else b[1])
            y0, y1 = (a[2] if a[2] > b[2] else b[2]), (a[3] if a[3] < b[3] else b[3])
            wide = x1 - x0 > self.noise and y1 - y0 > self.noise
            return Patch(lower, upper, (x0, x1, y0, y1)) if wide else None
        corners = polygon.clip(above.footprint, polygon.edges(below.footprint), self.noise)
        if corners and polygon.width(corners) > self.noise:
            return Patch(lower, upper, polygon.bounds(corners), corners)
        return None

    def _find_patches(self) -> Iterator[Patch]:
        blocks, boxes = self.blocks, self.boxes
        for i, block in enumerate(blocks):
            if (
                not block.fixed
                and abs(boxes[i][4]) <= self.tolerance
                and (patch := self.overlap(GROUND, i))
            ):
                self.widest_gap = max(self.widest_gap, boxes[i][4])
                yield patch
        for lower, upper in self._facing_pairs():
            a, b = boxes[lower], boxes[upper]
            gap = b[4] - a[5]
            if (
                abs(gap) > self.tolerance
                or a[4] >= b[4]
                or (blocks[lower].fixed and blocks[upper].fixed)
            ):
                continue
            if patch := self.overlap(lower, upper):
                if gap > self.widest_gap:
                    self.widest_gap = gap
                yield patch

    def _facing_pairs(self) -> Iterator[tuple[int, int]]:
        """Yield (lower, upper) for top and bottom faces at one height whose bounds meet."""
        boxes = self.boxes
        faces = [(box[5], True, i) for i, box in enumerate(boxes)]
        faces += [(box[4], False, i) for i, box in enumerate(boxes)]
        faces.sort()
        tops: list[int] = []
        bottoms: list[int] = []
        previous = 0.0
        for height, is_top, i in faces:
            if height - previous > self.tolerance:
                yield from _overlapping_faces(boxes, tops, bottoms)
                tops, bottoms = [], []
            (tops if is_top else bottoms).append(i)
            previous = height
        yield from _overlapping_faces(boxes, tops, bottoms)


def _overlapping_faces(
    boxes: list[Box], tops: list[int], bottoms: list[int]
) -> list[tuple[int, int]]:
    if len(tops) * len(bottoms) <= 16:  # Too few to be worth sorting.
        return [(lower, upper) for lower in tops for upper in bottoms]
    both = tops + bottoms
    pairs = overlapping_pairs([(*boxes[i][:4], 0.0, 1.0) for i in both])
    return [
        (both[min(pair)], both[max(pair)]) for pair in pairs if min(pair) < len(tops) <= max(pair)
    ]


def upright(blocks: Sequence[Solid], rule: str) -> list[Block]:
    """Return the blocks for a rule that knows only loose, upright boxes, or refuse them."""
    boxes = []
    for n, solid in enumerate(blocks):
        block = solid if type(solid) is Block else simplest(solid)
        if not isinstance(block, Block) or block.group:
            what = f"in the group {block.group!r}" if block.group else "not an upright box"
            raise NotApplicable(f"`{rule}` does not apply: block {block.name or n} is {what}.")
        boxes.append(block)
    return boxes


def overlaps(blocks: Sequence[Block], tolerance: float | None) -> Iterator[tuple[int, int, float]]:
    """Yield (block, earlier block or GROUND, depth) where they overlap beyond the tolerance.

    Fixed blocks may overlap each other and the ground, to make up larger shapes.
    """
    tolerance = touching(blocks, tolerance, smallest_side(blocks))
    return overlaps_in(blocks, [block.bounds for block in blocks], tolerance)


def overlaps_in(
    blocks: Sequence[Block], boxes: Sequence[Box], tolerance: float
) -> Iterator[tuple[int, int, float]]:
    for i, box in enumerate(boxes):
        if box[4] < -tolerance and not blocks[i].fixed:
            yield i, GROUND, -box[4]
    for i, j in overlapping_pairs(boxes, tolerance):
        if blocks[i].fixed and blocks[j].fixed:
            continue
        depth = -max(gaps(blocks[i], blocks[j]))
        if depth > tolerance:
            yield max(i, j), min(i, j), depth
