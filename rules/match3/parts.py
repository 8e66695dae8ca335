"""The parts of a goal, and the tally in which the kernels count them.

A tally has the gems that have cleared, by colour, then each part below. In a level with jelly it
goes on from LAYERS with the layers that are left in each cell, in reading order.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rules.match3.gems import NO_COLOUR, Rows

Tally = NDArray[np.int64]

NAMES = ("blockers", "jelly", "ingredients", "locks", "lightning", "bombs", "rainbows", "specials")
BLOCKERS, JELLY, INGREDIENTS, LOCKS, LIGHTNING, BOMBS, RAINBOWS, SPECIALS, LAYERS = range(8, 17)
# In what a goal asks for, the points. A tally counts rainbows and undrawn gems there.
POINTS = NO_COLOUR


def new_tally(jelly: Sequence[str] = (), so_far: Mapping[int, int] | None = None) -> Tally:
    """Start a tally. `jelly` has a digit for the layers in each cell, or a dot for none."""
    counts = [(so_far or {}).get(place, 0) for place in range(LAYERS)]
    return np.array(counts + list(map(int, "".join(jelly).replace(".", "0"))), np.int64)


def jelly_left(tally: Tally, columns: int) -> Rows:
    text = "".join(map(str, tally[LAYERS:].tolist())).replace("0", ".")
    return tuple(text[first : first + columns] for first in range(0, len(text), columns))
