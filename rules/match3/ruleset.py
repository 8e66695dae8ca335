"""The choices in which match-3 games differ."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

SPECIAL_GEMS = ("lightning", "bomb", "rainbow")
LIGHTNING, BOMBS, RAINBOWS = 1, 2, 4  # Their bits, in the same order.

REFILL_ORDERS = (
    "rows",  # Reading order.
    "rows-up",  # The lowest row first, each from the left.
    "backwards",  # Reading order, reversed.
    "columns",  # From the left, each from its top.
    "columns-up",  # From the left, each from its lowest new gem.
    "layers",  # The lowest new gem of every column, from the left, then the next.
    "columns-swapped",  # Into the emptied cells as `columns-up`, then swapped with falling gems.
)
ROWS, ROWS_UP, BACKWARDS, COLUMNS, COLUMNS_UP, LAYERS, COLUMNS_SWAPPED = range(len(REFILL_ORDERS))

# A ruleset as the kernels take it, and the places in it.
Switches = NDArray[np.int64]
SPECIALS, SQUARES, DIAGONAL, ORDER, COMBO, OWN_POINTS, PER_GEM, PER_RUN, PER_LONGER = range(9)


@dataclass(frozen=True)
class Points:
    """A game's own scoring, the same for every colour."""

    gem: int = 0  # For each gem that clears.
    run: int = 0  # For each run.
    longer: int = 0  # For each gem of a run beyond the third.
    combo: bool = False  # Whether wave k counts k times.


@dataclass(frozen=True)
class Ruleset:
    """How a game matches, refills and scores. The defaults are the standard rules."""

    specials: bool | Collection[str] = False  # All of SPECIAL_GEMS, none, or some by name.
    squares: bool = False  # Whether 2 × 2 is a match.
    diagonal: bool = False  # Whether gems slide in under blockers.
    refill_order: str = "rows"
    points: Points | None = None

    def __post_init__(self) -> None:
        if unknown := [name for name in self.special_gems if name not in SPECIAL_GEMS]:
            raise ValueError(f"{unknown[0]!r} is no special gem. Use {', '.join(SPECIAL_GEMS)}.")
        if self.refill_order not in REFILL_ORDERS:
            raise ValueError(
                f"{self.refill_order!r} is no order of refill. Use {', '.join(REFILL_ORDERS)}."
            )

    @property
    def special_gems(self) -> tuple[str, ...]:
        if isinstance(self.specials, Collection):
            return (self.specials,) if isinstance(self.specials, str) else tuple(self.specials)
        return SPECIAL_GEMS if self.specials else ()

    @cached_property
    def switches(self) -> Switches:
        specials = sum({1 << SPECIAL_GEMS.index(name) for name in self.special_gems})
        order = REFILL_ORDERS.index(self.refill_order)
        points = self.points or Points(combo=True)
        scoring = points.combo, self.points is not None, points.gem, points.run, points.longer
        return np.array([specials, self.squares, self.diagonal, order, *scoring], np.int64)


STANDARD = Ruleset()
