"""The choices in which match-3 games differ."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.match3.gems import MAX_SIDE

SPECIAL_GEMS = ("lightning", "bomb", "rainbow")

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
REACHES = tuple(BLASTS.values())

# The keys that take one of some names.
CHOICES = {
    "refill_order": REFILL_ORDERS,
    "clearing": CLEARINGS,
    "special_place": PLACES,
    "lightning_direction": DIRECTIONS,
    "lightning_blast": tuple(BLASTS),
    "bomb_blast": tuple(BLASTS),
}


class Switches(NamedTuple):
    """A ruleset as the kernels take it. A name is given by its place among the CHOICES."""

    specials: bool  # Whether any of the next three is made.
    lightning: bool
    bombs: bool
    rainbows: bool
    squares: bool
    diagonal: bool
    refill_order: int
    clearing: int
    special_place: int
    lightning_direction: int
    lightning_blast: int
    bomb_blast: int
    combo: bool
    own_points: bool  # Whether the next three take the place of the standard points.
    per_gem: int
    per_run: int
    per_longer: int
    arrivals: int = 0  # The ingredients that a game asks for.
    at_once: int = 0  # The most of them on the board.
    only_gems: bool = False  # Whether a batch is known to have no blocker, lock or ingredient.


@dataclass(frozen=True)
class Points:
    """A game's own scoring, the same for every colour."""

    gem: int = 0  # For each gem that clears.
    run: int = 0  # For each run.
    longer: int = 0  # For each gem of a run beyond the third.
    combo: bool = False  # Whether wave k counts k times.


@dataclass(frozen=True, kw_only=True)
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
        made = [name in self.special_gems for name in SPECIAL_GEMS]
        flags = any(made), *made, bool(self.squares), bool(self.diagonal)
        chosen = (names.index(getattr(self, key)) for key, names in CHOICES.items())
        points = self.points or Points(combo=True)
        scoring = bool(points.combo), bool(self.points), points.gem, points.run, points.longer
        return Switches._make((*flags, *chosen, *scoring, *Switches._field_defaults.values()))


STANDARD = Ruleset()
