"""Where else a box could go. This is geometry only: whether it would hold is tried afterwards."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from physics_lab.engines.poses import Array
from rules.bodies.body import Bounds
from rules.stack.block import Block, Solid

T = TypeVar("T")
Plan = Mapping[int, Solid]  # Blocks by their index in the case, in the order of placing.
Place = tuple[Block, list[int]]
Mask = NDArray[np.bool_]

_SHIFTS = np.array([0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4])  # Shares of a box's side.
_ROUNDING = 1e-9  # Share of a box's side.


class Layout:
    """The bounding boxes of a plan, and the `room` that a box must keep to if it is moved."""

    def __init__(self, plan: Plan, room: Bounds, tolerance: float) -> None:
        self._keys = np.array(list(plan), int)
        self._boxes = np.array([block.bounds for block in plan.values()]).reshape(-1, 6)
        self._room, self._tolerance = np.array(room), tolerance

    def below(self) -> dict[int, list[int]]:
        """For each block, those that could not be lowered into place after it."""
        boxes = self._boxes
        over = (self._shared(boxes)[:, :, :2] > self._tolerance).all(axis=2)
        return self._named(over & (boxes[:, 5] <= boxes[:, None, 4] + self._tolerance))

    def supports(self, drop: float = 0.0) -> dict[int, list[int]]:
        """For each block, those that it rests on, or would after a drop."""
        return self._named(self._under(self._boxes, drop))

    def levels_under(self, block: Solid) -> list[float]:
        """Return the heights of the ground and the tops that lie some way under a block."""
        over = (self._shared(np.array([block.bounds]))[0, :, :2] > 0).all(axis=1)
        levels = np.unique(np.append(self._boxes[over, 5], 0.0))
        return [level for level in levels.tolist() if level < block.bottom - self._tolerance]

    def propping(self, block: Block, near: Bounds, most: int) -> list[Place]:
        """Return some places on the floor of `near` and partly within it, nearest first.

        Each comes with the block that would have to make way, if there is one.
        """
        bottom, top, slack = near[4], near[4] + block.size[2], self._tolerance
        level = copy.copy(self)
        there = (self._boxes[:, 5] >= bottom - slack) & (self._boxes[:, 4] < top)
        level._keys, level._boxes = self._keys[there], self._boxes[there]
        found = []
        for turned, boxes in self._grids(block, near):
            boxes[:, 4:] += bottom
            reach = np.minimum(boxes[:, 1:4:2], near[1:4:2]) - np.maximum(
                boxes[:, :4:2], near[:4:2]
            )
            boxes = boxes[(reach > slack).all(axis=1)]
            boxes = boxes[level._fits(boxes)]
            clashes = level._shared(boxes).min(axis=2) > _ROUNDING * block.width
            away = np.hypot(*(boxes[:, :4:2] + boxes[:, 1:4:2] - near[:4:2] - near[1:4:2]).T)
            for k in np.flatnonzero(clashes.sum(axis=1) <= 1):
                out = level._keys[clashes[k]].tolist()
                found.append(((len(out), turned is not block, away[k]), turned, boxes[k], out))
        found.sort(key=lambda each: each[0])
        return [(_at(turned, box), out) for _, turned, box, out in some(found, most)]

    def lowered(self, block: Block) -> Iterator[Block]:
        """Yield the box lowered onto the plan: straight down, then low and well held first."""
        straight = self._dropped(np.array([block.bounds]))
        if self._fits(straight)[0]:
            yield _at(block, straight[0])
        found = []
        for turned, grid in self._grids(block, None):
            boxes = self._dropped(grid)
            boxes = boxes[self._fits(boxes)]
            areas = self._shared(boxes)[:, :, :2].prod(axis=2) * self._under(boxes)
            held = areas.sum(axis=1) / (block.size[0] * block.size[1]) + (boxes[:, 4] == 0)
            scores = (boxes[:, 4] / block.size[2] - 2 * held).round(6).tolist()
            found += [(score, turned, box) for score, box in zip(scores, boxes, strict=True)]
        for _, turned, box in sorted(found, key=lambda each: each[0]):
            yield _at(turned, box)

    def _grids(self, block: Block, near: Bounds | None) -> Iterator[tuple[Block, Array]]:
        """Yield the box, as it is and a quarter turn round, with bounds on the ground to try."""
        for turned in (block, replace(block, yaw=(block.yaw + 90) % 180)):
            sides = np.diff(np.reshape(turned.bounds, (3, 2)))[:, 0]
            x, y = (
                grid.ravel()
                for grid in np.meshgrid(*(self._stops(k, sides[k], near) for k in (0, 1)))
            )
            half = np.array([-sides[0], sides[0], -sides[1], sides[1], 0, 2 * sides[2]]) / 2
            yield turned, np.column_stack([x, x, y, y, 0 * x, 0 * x]) + half

    def _stops(self, axis: int, side: float, near: Bounds | None) -> Array:
        """Return the centres that line a box up with an edge or a middle, or shift it a little."""
        span, boxes = slice(2 * axis, 2 * axis + 2), self._boxes
        stops = []
        if near is not None:
            boxes = boxes[(boxes[:, 4] <= near[5]) & (boxes[:, 5] >= near[4] - self._tolerance)]
            shifts = np.array([float(f"{shift:.2g}") for shift in _SHIFTS * side])
            stops += [np.mean(near[span]) + np.hstack([0, shifts, -shifts])]
        edges = np.hstack([boxes[:, span].ravel(), self._room[span]])
        stops += [edges - side / 2, edges + side / 2, boxes[:, span].mean(axis=1)]
        return np.unique(np.hstack(stops))

    def _dropped(self, boxes: Array) -> Array:
        over = (self._shared(boxes)[:, :, :2] > self._tolerance / 100).all(axis=2)
        bottoms = (over * self._boxes[:, 5]).max(axis=1, initial=0.0)
        return np.column_stack([boxes[:, :4], bottoms, bottoms + boxes[:, 5] - boxes[:, 4]])

    def _fits(self, boxes: Array) -> Mask:
        """Tell whether each is inside the room, with support on all four sides of its middle."""
        lows, highs = boxes[:, ::2], boxes[:, 1::2]
        out = np.maximum(self._room[::2] - lows, highs - self._room[1::2])
        inside = (out / (highs - lows)).max(axis=1) <= _ROUNDING
        under, middles = self._under(boxes)[:, :, None], (lows + highs)[:, None, :2] / 2
        before = np.sum(under & (self._boxes[:, :4:2] < middles), axis=1)
        after = np.sum(under & (self._boxes[:, 1:4:2] > middles), axis=1)
        held = np.minimum(before, after).min(axis=1) > 0
        fits: Mask = inside & (held | (lows[:, 2] <= self._tolerance))
        return fits

    def _under(self, boxes: Array, drop: float = 0.0) -> Mask:
        gaps = boxes[:, None, 4] - self._boxes[:, 5]
        level = (-self._tolerance <= gaps) & (gaps <= self._tolerance + drop)
        under: Mask = level & (self._shared(boxes)[:, :, :2] > 0).all(axis=2)
        return under

    def _shared(self, boxes: Array) -> Array:
        """Return by how much each overlaps each of the plan's along each axis: (n, plan, 3)."""
        high = np.minimum(boxes[:, None, 1::2], self._boxes[:, 1::2])
        shared: Array = high - np.maximum(boxes[:, None, ::2], self._boxes[:, ::2])
        return shared

    def _named(self, pairs: Mask) -> dict[int, list[int]]:
        named: dict[int, list[int]] = {i: [] for i in self._keys.tolist()}
        for i, j in self._keys[np.argwhere(pairs)].tolist():
            named[i].append(j)
        return named


def some(items: list[T], most: int) -> list[T]:
    """Take an even spread, from the first to the last."""
    return [items[k] for k in np.linspace(0, len(items) - 1, min(most, len(items)), dtype=int)]


def _at(block: Block, box: Array) -> Block:
    x, y, z = (float(f"{middle:.12g}") + 0.0 for middle in (box[::2] + box[1::2]) / 2)
    return replace(block, position=(x, y, z))
