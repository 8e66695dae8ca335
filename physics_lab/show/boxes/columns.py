"""What lies on what, by the boxes around the blocks. It serves words and drawings, not verdicts."""

from collections.abc import Iterable, Sequence

import numpy as np

from rules.stack.block import Solid

_NEAR = 0.05  # Share of a block's height within which a top counts as being under it.
_UNEVEN = 0.25  # Share of its height by which it may lie above the lowest of its layer.


def resting_on(blocks: Sequence[Solid], chosen: Iterable[int]) -> dict[int, list[int]]:
    """Return the blocks that are right under each of the chosen ones."""
    bounds = np.array([block.bounds for block in blocks])
    low, high = bounds[:, ::2], bounds[:, 1::2]

    def under(i: int) -> list[int]:
        near = _NEAR * (high[i] - low[i])
        shared = np.minimum(high, high[i]) - np.maximum(low, low[i])
        found = (shared[:, :2] > 1e-3 * near[:2]).all(axis=1)
        return np.flatnonzero(found & (abs(high[:, 2] - low[i, 2]) <= near[2])).tolist()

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
    found, layer, floor = [0] * len(blocks), -1, -np.inf
    for i in sorted(range(len(blocks)), key=lambda i: blocks[i].bottom):
        *_, bottom, top = blocks[i].bounds
        if bottom > floor + _UNEVEN * (top - bottom):
            layer, floor = layer + 1, bottom
        found[i] = layer
    return found
