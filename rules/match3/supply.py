"""Where new gems come from: a given queue, then the generator of `java.util.Random`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rules.chance import first_state, next_int
from rules.match3.gems import NEW

# The generator's state, the number of gems drawn, the number of kinds, then the queue.
Supply = NDArray[np.int64]
DRAWN, KINDS, QUEUE = 1, 2, 3


def make_supply(seed: int = 0, kinds: int = 7, queue: str = "") -> Supply:
    """Prepare to draw the gems of `queue`, then random ones. With no kinds, they stay NEW."""
    return np.array([first_state(seed), 0, kinds, *map(int, queue)], np.int64)


def stream(supply: Supply) -> Iterator[str]:
    """Yield without end the gems that a supply would give, as digits. It is left as it is."""
    copy = supply.tolist()  # Plain numbers are quicker than NumPy's, one at a time.
    while True:
        yield str(draw(copy))


def draw(supply: Supply) -> int:
    """Kernel: take the next gem."""
    place = QUEUE + supply[DRAWN]
    supply[DRAWN] += 1
    if place < len(supply):
        return int(supply[place])
    return next_int(supply, int(supply[KINDS])) if supply[KINDS] else NEW
