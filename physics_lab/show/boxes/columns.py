"""What lies on what, by the boxes around the blocks. It serves words and drawings, not verdicts."""

import math
from collections.abc import Iterable, Sequence

from rules.stack.block import Solid

_NEAR = 0.05  # Share of a block's height within which a top counts as being under it.
_SLIVER = 5e-5  # Share of its length or width by which that top must reach under it.
_UNEVEN = 0.25  # Share of its height by which it may lie above the lowest of its layer.


def resting_on(blocks: Sequence[Solid], chosen: Iterable[int]) -> dict[int, list[int]]:
    """Return the blocks that are right under each of the chosen ones."""
    bounds = [block.bounds for block in blocks]

    def under(i: int) -> list[int]:
        x0, x1, y0, y1, bottom, top = bounds[i]
        return [
            j
            for j, (u0, u1, v0, v1, _, level) in enumerate(bounds)
            if abs(level - bottom) <= _NEAR * (top - bottom)
            and min(x1, u1) - max(x0, u0) > _SLIVER * (x1 - x0)
            and min(y1, v1) - max(y0, v0) > _SLIVER * (y1 - y0)
        ]

    return {i: under(i) for i in chosen}


def columns(blocks: Sequence[Solid], chosen: Sequence[int]) -> list[list[int]]:
    """Split the chosen blocks into the sets that rest on each other."""
    column = {i: [i] for i in chosen}
    for i, under in resting_on(blocks, chosen).items():
        for j in under:
            if j in column and column[j] is not column[i]:
                small, large = sorted((column[i], column[j]), key=len)
                large += small
                column |= dict.fromkeys(small, large)
    return [sorted(members) for i, members in column.items() if members[0] == i]


def layers(blocks: Sequence[Solid]) -> list[int]:
    """Number each block's layer, from 0. Undersides that are nearly level count as one."""
    found, layer, floor = [0] * len(blocks), -1, -math.inf
    for i in sorted(range(len(blocks)), key=lambda i: blocks[i].bottom):
        *_, bottom, top = blocks[i].bounds
        if bottom > floor + _UNEVEN * (top - bottom):
            layer, floor = layer + 1, bottom
        found[i] = layer
    return found
