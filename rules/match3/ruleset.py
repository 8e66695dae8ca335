"""The choices in which match-3 games differ."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rules.match3.gems import MAX_SIDE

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

CLEARINGS = (
    "together",
    "one-match",  # The first run of a row in reading order, or else of a column.
    "lowest-run",  # The run that ends last in reading order. A row comes before a column.
    "highest-run",  # The run that starts first.
)
TOGETHER, ONE_MATCH, LOWEST_RUN, HIGHEST_RUN = range(len(CLEARINGS))

PLACES = ("swapped", "middle", "second-middle", "first", "last")  # Of a special gem in its run.
SWAPPED, MIDDLE, SECOND_MIDDLE, FIRST, LAST = range(len(PLACES))

DIRECTIONS = ("along", "across", "row", "column")  # Of lightning, to the run that makes it.
ALONG, CROSSWISE, ALWAYS_ROW, ALWAYS_COLUMN = range(len(DIRECTIONS))

# How far each reaches: in a square, in the gem's own direction (a bomb's is its row), and aside.
BLASTS = {
    "line": (0, MAX_SIDE, 0),
    "square": (1, 0, 0),
    "none": (0, 0, 0),
    "other-line": (0, 0, MAX_SIDE),
    "cross": (0, MAX_SIDE, MAX_SIDE),
    "plus": (0, 1, 1),
    "diamond": (1, 2, 2),
    "large-square": (2, 0, 0),
}

# The keys that take one of some names.
CHOICES = {
    "refill_order": REFILL_ORDERS,
    "clearing": CLEARINGS,
    "special_place": PLACES,
    "lightning_direction": DIRECTIONS,
    "lightning_blast": tuple(BLASTS),
    "bomb_blast": tuple(BLASTS),
}

# A ruleset as the kernels take it, and the places in it. A blast takes three.
Switches = NDArray[np.int64]
SPECIALS, SQUARES, DIAGONAL, ORDER, CLEARING, PLACE, DIRECTION = range(7)
LIGHTNING_BLAST, BOMB_BLAST = 7, 10
COMBO, OWN_POINTS, PER_GEM, PER_RUN, PER_LONGER = range(13, 18)
# A game sets its ingredients, in all and on the board. A batch, whether it has nothing but gems.
ARRIVALS, AT_ONCE, ONLY_GEMS = range(18, 21)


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
    clearing: str = "together"
    special_place: str = "swapped"
    lightning_direction: str = "along"
    lightning_blast: str = "line"
    bomb_blast: str = "square"

    def __post_init__(self) -> None:
        if unknown := [name for name in self.special_gems if name not in SPECIAL_GEMS]:
            raise ValueError(f"{unknown[0]!r} is no special gem. Use {', '.join(SPECIAL_GEMS)}.")
        for key, names in CHOICES.items():
            if (name := getattr(self, key)) not in names:
                raise ValueError(f"{name!r} is no {key}. Use {', '.join(names)}.")

    @property
    def special_gems(self) -> tuple[str, ...]:
        if isinstance(self.specials, Collection):
            return (self.specials,) if isinstance(self.specials, str) else tuple(self.specials)
        return SPECIAL_GEMS if self.specials else ()

    @cached_property
    def switches(self) -> Switches:
        specials = sum({1 << SPECIAL_GEMS.index(name) for name in self.special_gems})
        chosen = [names.index(getattr(self, key)) for key, names in CHOICES.items()][:4]
        blasts = *BLASTS[self.lightning_blast], *BLASTS[self.bomb_blast]
        points = self.points or Points(combo=True)
        scoring = points.combo, self.points is not None, points.gem, points.run, points.longer
        switches = specials, self.squares, self.diagonal, *chosen, *blasts, *scoring, 0, 0, 0
        return np.array(switches, np.int64)


STANDARD = Ruleset()
