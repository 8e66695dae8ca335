"""Boxes with whole sides of 2 to 5, dropped into a bin as a planner's search would drop them."""

import numpy as np

from rules.stack import Block, Stack

BIN = (12, 12, 20)


def candidates(heights, rng, count, top):
    """Return the sizes and centres of random boxes, each let down until it lands."""
    sizes = rng.integers(2, 6, (count, 3))
    corners = rng.integers(0, np.array(heights.shape) - sizes[:, :2] + 1)
    spans = zip(corners, corners + sizes[:, :2], strict=True)
    floors = np.array([heights[x0:x1, y0:y1].max() for (x0, y0), (x1, y1) in spans])
    fits = floors + sizes[:, 2] <= top
    return sizes[fits].astype(float), (np.column_stack([corners, floors]) + sizes / 2)[fits]


def fill(rng, room=BIN, count=100, lowest=False):
    """Yield a growing stack with each set of candidates. A sound one of them is then added."""
    stack, heights = Stack(), np.zeros(room[:2])
    while len((drawn := candidates(heights, rng, count, room[2]))[0]):
        sizes, centres = drawn
        yield stack, sizes, centres
        if not len(sound := np.flatnonzero(stack.can_place_many(sizes, centres))):
            return
        pick = sound[(centres - sizes / 2)[sound, 2].argmin() if lowest else 0]
        stack.add(block := Block(sizes[pick], centres[pick]))
        x0, x1, y0, y1, _, top = map(round, block.bounds)
        heights[x0:x1, y0:y1] = top
