"""A game of match-3 in progress, and what it takes to win it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from rules.match3.gems import BLOCKER, Gems, Rows, Swap, to_rows
from rules.match3.legality import Mask, swap_cells, swap_count
from rules.match3.supply import KINDS, Supply
from rules.match3.waves import Tally, new_tally
from rules.play.batch import Flags, Numbers


@dataclass(frozen=True, eq=False)
class Position:
    """A game in progress. A player may look at everything but `supply`."""

    gems: Gems
    legal: Mask  # For each numbered swap.
    supply: Supply
    moves_left: int
    seconds_left: float = math.inf
    score: int = 0
    collected: Tally = field(default_factory=new_tally)
    goal: "Goal | None" = None
    letters: str = ""  # What people call the colours, if not by their digits.

    @property
    def board(self) -> Rows:
        return to_rows(self.gems)

    @property
    def kinds(self) -> int:
        return int(self.supply[KINDS])


@dataclass(frozen=True)
class Unmet:
    """What a goal still asks for."""

    score: int
    collect: Mapping[int, int]  # Only the colours that are still wanted.
    blockers: int

    def named(self, letters: str) -> dict[str, int]:
        """Return the parts that are left, such as {"score": 300, "gem 0": 4}."""
        gems = {f"gem {letters[gem] if letters else gem}": n for gem, n in self.collect.items()}
        parts = {"score": self.score, **gems, "blockers": self.blockers}
        return {part: count for part, count in parts.items() if count}


@dataclass(frozen=True)
class Goal:
    """A game is won as soon as a move leaves every part of this met."""

    score: int = 0
    collect: Mapping[int, int] = field(default_factory=dict, hash=False)  # Gems, by colour.
    blockers: bool = False  # Whether every blocker must be broken.

    def met(self, boards: Gems, scores: Numbers | int, collected: Tally) -> Flags:
        """Tell whether it is met, in one game or in each of many."""
        met = np.asarray(scores >= self.score)
        for colour, count in self.collect.items():
            met = met & (collected[..., colour] >= count)
        return met & (boards != BLOCKER).all(axis=(-2, -1)) if self.blockers else met

    def unmet(self, state: Position) -> Unmet:
        return self.short_of(state.gems, state.score, state.collected)

    def short_of(self, board: Gems, score: int, collected: Tally) -> Unmet:
        wanted = {colour: n - int(collected[colour]) for colour, n in self.collect.items()}
        return Unmet(
            max(0, self.score - score),
            {colour: count for colour, count in wanted.items() if count > 0},
            int((board == BLOCKER).sum()) if self.blockers else 0,
        )


@cache
def numbered_swaps(rows: int, columns: int) -> tuple[Swap, ...]:
    """List every pair of neighbours: the sideways ones in reading order, then the upright ones."""
    cells = (swap_cells(rows, columns, number) for number in range(swap_count(rows, columns)))
    return tuple((each[:2], each[2:]) for each in cells)


@cache
def swap_numbers(rows: int, columns: int) -> dict[Swap, int]:
    return {swap: number for number, swap in enumerate(numbered_swaps(rows, columns))}
