"""Which way a block leaves a tower, and whether the pull tips it."""

import math
from collections.abc import Sequence

from rules.errors import IllegalMove
from rules.jenga.tower import Layers, slots
from rules.stack.block import Block


def pull_direction(layers: Layers, level: int, index: int, sideways: bool) -> tuple[float, float]:
    """Return the unit vector along which a block leaves. Sideways, it takes the shorter way out."""
    if (level, index) not in slots(layers):
        raise IllegalMove(
            f"there is no block {index} on level {level}. Levels count from 0 at the bottom to "
            f"{len(layers) - 1}, and the index from 0 to 2."
        )
    if not sideways:
        return (1.0, 0.0) if level % 2 else (0.0, 1.0)
    if index == 1 and layers[level] == "111":
        raise IllegalMove(
            "the middle block has a neighbour on each side. Pull it along its length."
        )
    sign = -1.0 if index == 0 or (index == 1 and layers[level][2] == "1") else 1.0
    return (0.0, sign) if level % 2 else (sign, 0.0)


def tipping_margin(
    blocks: Sequence[Block], pulled: int, direction: tuple[float, float], force: float
) -> tuple[float, int]:
    """Return how far a tower is from being tipped by a pull, and the lowest block that would go.

    The `force` is in block weights. Each contact below must answer its moment by moving the centre
    of its load toward the hand, and can do so only as far as its edge.
    """

    def ahead(point: Sequence[float]) -> float:
        return point[0] * direction[0] + point[1] * direction[1]

    firsts = [i for i, b in enumerate(blocks) if not i or b.bottom > blocks[i - 1].position[2]]
    layers = [blocks[a:b] for a, b in zip(firsts, [*firsts[1:], len(blocks)], strict=True)]
    edges = [max(ahead(corner) for b in layer for corner in b.footprint) for layer in layers]
    moment, margins = math.fsum(ahead(block.position) for block in blocks), []
    for contact, (first, layer) in enumerate(zip(firsts, layers, strict=True)):
        if first + len(layer) > pulled:
            break
        lever = blocks[pulled].position[2] - layer[0].bottom
        centre = (moment + force * lever) / (len(blocks) - first)
        margins.append((min(edges[max(contact - 1, 0) : contact + 1]) - centre, first))
        moment -= math.fsum(ahead(block.position) for block in layer)
    return min(margins, default=(math.inf, 0))
