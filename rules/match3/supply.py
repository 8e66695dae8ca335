"""Where new gems come from: a given queue, then the generator of `java.util.Random`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rules.match3.gems import HOLE

# The generator's state, the number of gems drawn, the number of kinds, then the queue.
Supply = NDArray[np.int64]
STATE, DRAWN, KINDS, QUEUE = 0, 1, 2, 3

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


def make_supply(seed: int = 0, kinds: int = 7, queue: str = "") -> Supply:
    """Prepare to draw the gems of `queue`, then random ones. With no kinds, holes stay holes."""
    return np.array([(seed ^ _MULTIPLIER) & _MASK, 0, kinds, *map(int, queue)], np.int64)


def stream(supply: Supply) -> Iterator[str]:
    """Yield without end the gems that a supply would give, as digits. It is left as it is."""
    copy = supply.copy()
    while True:
        yield str(draw(copy))


def draw(supply: Supply) -> int:
    """Kernel: take the next gem."""
    place = QUEUE + supply[DRAWN]
    supply[DRAWN] += 1
    if place < len(supply):
        return int(supply[place])
    return next_int(supply, int(supply[KINDS])) if supply[KINDS] else HOLE


def next_int(supply: Supply, bound: int) -> int:
    """Kernel: Java's `nextInt(bound)`."""
    while True:
        state = (int(supply[STATE]) * _MULTIPLIER + 11) & _MASK
        supply[STATE] = state
        bits = state >> 17
        if bound & (bound - 1) == 0:
            return (bound * bits) >> 31
        value = bits % bound
        if bits - value + bound - 1 < 1 << 31:
            return value
