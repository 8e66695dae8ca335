"""A pallet planner: each carton, as it arrives, goes to the lowest place that a rule allows.

python examples/planner.py > pallet.json
physics-lab compare pallet.json
"""

import itertools
import json
import random

import numpy as np

from rules.stack import Block, Stack, area

DECK, HEIGHT = (1200, 800), 1600  # Millimetres.
GRID = 50  # Cartons and their places are whole numbers of this.


def cartons(seed, count=80):
    """Return the length, width and height of each carton on the conveyor."""
    rng = random.Random(seed)
    return [[GRID * rng.randint(*span) for span in ((5, 10), (4, 8), (3, 7))] for _ in range(count)]


def places(heights, carton):
    """Return the sizes and centres of a carton let down everywhere, both ways, lowest first."""
    sizes, corners = [], []
    for length, width in itertools.permutations(carton[:2]):
        under = np.lib.stride_tricks.sliding_window_view(heights, (length // GRID, width // GRID))
        floors = under.max(axis=(2, 3))
        for i, j in np.argwhere(floors + carton[2] <= HEIGHT):
            sizes.append((length, width, carton[2]))
            corners.append((i * GRID, j * GRID, floors[i, j]))
    sizes, corners = np.reshape(sizes, (-1, 3)), np.reshape(corners, (-1, 3))
    order = np.lexsort((corners[:, 1], corners[:, 0], corners[:, 2]))
    return sizes[order], (corners + sizes / 2)[order]


def by_stack(stack, sizes, centres):
    """Yield the places at which the whole load still stands."""
    return iter(np.flatnonzero(stack.can_place_many(sizes, centres)))


def by_area(stack, sizes, centres):
    """Yield the places at which three quarters of the carton's underside is supported."""
    for i, block in enumerate(map(Block, sizes, centres)):
        below = [
            Block(b.size, b.position, fixed=True) for b in stack.blocks if b.top == block.bottom
        ]
        if area([*below, block]).stands:
            yield i


def pack(arrivals, allowed=by_stack):
    """Return the cartons that were placed. One that has no place is set aside."""
    stack, heights = Stack(deck=DECK), np.zeros([side // GRID for side in DECK])
    for carton in arrivals:
        sizes, centres = places(heights, carton)
        if (best := next(allowed(stack, sizes, centres), None)) is not None:
            stack.add(block := Block(sizes[best], centres[best]))
            x0, x1, y0, y1 = (round(edge / GRID) for edge in block.bounds[:4])
            heights[x0:x1, y0:y1] = block.top
    return stack.blocks


def as_case(blocks):
    written = [{"size": block.size, "position": block.position} for block in blocks]
    return {"kind": "stack", "deck": DECK, "build": True, "blocks": written}


if __name__ == "__main__":
    print(json.dumps(as_case(pack(cartons(seed=0))) | {"expect": {"falls": False}}))
