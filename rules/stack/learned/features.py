"""A stack as a fixed row of numbers, for the learned rule.

None of them is a verdict, and none depends on the stack's unit, place or order. For each block
they say how far inside its supports its load would lie, under three rough guesses at how loads
are passed down. The network sees the three blocks that look worst, and the least of each figure.
"""

import math
from collections.abc import Sequence

from rules.bodies import polygon
from rules.bodies.polygon import Point, Polygon
from rules.stack.block import Block, block_width
from rules.stack.contacts.boxes import Patches

_GUESSES = 3
_PER_BLOCK = _GUESSES + 5
_WORST = 3

FEATURES = (_WORST + 1) * _PER_BLOCK

_SHARP = 0.15  # Block widths. Depths are squashed, since only those near 0 are in doubt.

Load = list[float]  # A mass, and its moments about the origin along x and y.


def features(blocks: Sequence[Block], tolerance: float | None = None) -> list[float]:
    contacts = Patches(blocks, tolerance)
    scale = _SHARP * block_width(blocks)
    loads: dict[int, list[Load]] = {}
    for i in contacts.top_down:
        mass, (x, y, _) = blocks[i].mass, blocks[i].centre_of_mass
        loads[i] = [[mass, mass * x, mass * y] for _ in range(_GUESSES)]
    rows = [_block_row(contacts, i, loads, scale) for i in contacts.top_down]
    rows += [[1.0] * _PER_BLOCK] * (_WORST - len(rows))
    rows.sort(key=lambda row: [round(value, 6) for value in row])
    return [value for row in (*rows[:_WORST], map(min, zip(*rows, strict=True))) for value in row]


def _block_row(
    contacts: Patches, i: int, loads: dict[int, list[Load]], scale: float
) -> list[float]:
    """Describe a block whose loads are complete, and pass them on to the blocks below."""
    block = contacts.blocks[i]
    patches = [contacts.patches[k] for k in contacts.under[i]]
    if not patches:
        return [-1.0] * _PER_BLOCK
    base = patches[0].corners
    if len(patches) > 1:
        base = polygon.hull((at for patch in patches for at in patch.corners), contacts.noise)
    areas = [polygon.area(patch.corners) for patch in patches]
    points = [(mx / mass, my / mass) for mass, mx, my in loads[i]]
    masses = [mass for mass, _, _ in loads[i]]

    if len(patches) == 1:  # There is nothing to guess.
        for guess, (mass, point) in enumerate(zip(masses, points, strict=True)):
            _add(loads, patches[0].lower, guess, mass, point)
    else:
        # Guess 0 favours the patches near the load, guess 1 the large ones, and 2 passes nothing.
        nearest = [_nearest(patch.corners, points[0]) for patch in patches]
        middles = [_middle(patch.corners) for patch in patches]
        closeness = [1 / (math.dist(at, points[0]) + scale) for at in nearest]
        for guess, (weights, places) in enumerate(((closeness, nearest), (areas, middles))):
            total = sum(weights)
            for patch, weight, place in zip(patches, weights, places, strict=True):
                _add(loads, patch.lower, guess, masses[guess] * weight / total, place)

    centres = (*points, block.centre_of_mass[:2])
    return [
        *(math.tanh(polygon.depth(base, *centre) / scale) for centre in centres),
        min(sum(areas) / (block.size[0] * block.size[1]), 1.0),
        1 / len(patches),
        block.mass / masses[0],
        masses[2] / masses[0],
    ]


def _add(loads: dict[int, list[Load]], block: int, guess: int, mass: float, at: Point) -> None:
    if block in loads:
        load = loads[block][guess]
        load[0] += mass
        load[1] += mass * at[0]
        load[2] += mass * at[1]


def _middle(corners: Polygon) -> Point:
    xs, ys = zip(*corners, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _nearest(corners: Polygon, point: Point) -> Point:
    """Return the point of a patch that is nearest to another."""
    x, y = point
    if polygon.depth(corners, x, y) >= 0:
        return point
    feet = []
    for (ax, ay), (bx, by) in zip(corners, [*corners[1:], corners[0]], strict=True):
        dx, dy = bx - ax, by - ay
        share = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
        feet.append((ax + share * dx, ay + share * dy))
    return min(feet, key=lambda foot: math.dist(foot, point))
