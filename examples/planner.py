"""A pallet planner: each carton, as it arrives, goes to the lowest place that a rule allows.

python examples/planner.py > pallet.json
physics-lab run pallet.json
"""

import itertools
import json
import math
import random

import numpy as np

from rules.stack import Block, Stack, area

DECK, HEIGHT = (1200, 800), 1600  # Millimetres.
GRID = 50  # Cartons and their places are whole numbers of this.
DENSITY = 2e-7  # Kilograms for a cubic millimetre: 0.2 for a litre.

MARGIN = 20  # Millimetres to spare, for a robot that places a carton a few off.
ACCELERATION = 0.1  # In g, for the forklift.
MAX_LOAD = 60  # Kilograms on any carton.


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


def by_stack(stack, sizes, centres, mass):
    """Yield the places at which the whole load still holds, and no carton is crushed."""
    return iter(np.flatnonzero(stack.can_place_many(sizes, centres, mass)))


def by_area(stack, sizes, centres, mass):
    """Yield the places at which three quarters of the carton's underside is supported."""
    for i, block in enumerate(map(Block, sizes, centres)):
        below = [
            Block(b.size, b.position, fixed=True) for b in stack.blocks if b.top == block.bottom
        ]
        if area([*below, block]).stands:
            yield i


def pack(arrivals, allowed=by_stack, margin=MARGIN, acceleration=ACCELERATION, max_load=MAX_LOAD):
    """Return the cartons that were placed. One that has no place is set aside."""
    stack = Stack(deck=DECK, margin=margin, acceleration=acceleration)
    heights = np.zeros([side // GRID for side in DECK])
    for carton in arrivals:
        sizes, centres = places(heights, carton)
        mass = round(DENSITY * math.prod(carton), 2)
        if (best := next(allowed(stack, sizes, centres, mass), None)) is not None:
            stack.add(block := Block(sizes[best], centres[best], mass=mass), max_load)
            x0, x1, y0, y1 = (round(edge / GRID) for edge in block.bounds[:4])
            heights[x0:x1, y0:y1] = block.top
    return stack.blocks


def as_case(blocks):
    written = [
        {"size": block.size, "position": block.position, "mass": block.mass} for block in blocks
    ]
    return {"kind": "stack", "deck": DECK, "blocks": written}


if __name__ == "__main__":
    checks = [
        {"name": "as it is built", "build": True, "max_load": MAX_LOAD},
        {"name": "as the forklift brakes", "acceleration": [-ACCELERATION, 0]},
    ]
    pallet = as_case(pack(cartons(seed=0)))
    print(json.dumps(pallet | {"expect": {"stands": True}, "cases": checks}))
