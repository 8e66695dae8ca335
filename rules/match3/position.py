"""A game of match-3 in progress, and what it takes to win it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from rules.match3 import parts
from rules.match3.gems import (
    BOMB,
    COLUMN_LIGHTNING,
    HITS,
    INGREDIENT,
    MAX_KINDS,
    NO_GEM,
    POWER,
    RAINBOW,
    ROW_LIGHTNING,
    Gems,
    Rows,
    Swap,
    to_rows,
)
from rules.match3.legality import Mask, swap_cells, swap_count
from rules.match3.matching import scratch
from rules.match3.parts import Tally, new_tally
from rules.match3.ruleset import Switches
from rules.match3.supply import KINDS, Supply
from rules.match3.workspace import Workspace
from rules.play.batch import Numbers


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
    def jelly(self) -> Rows:
        return parts.jelly_left(self.collected, self.gems.shape[1])

    @property
    def kinds(self) -> int:
        return int(self.supply[KINDS])

    @property
    def unmet(self) -> dict[str, int]:
        """What the goal still asks for, such as {"score": 300, "gem 0": 4}."""
        return (self.goal or Goal()).unmet(self.gems, self.score, self.collected, self.letters)

    def workspace(self, switches: Switches) -> Workspace:
        """Return copies of the arrays, for the kernels to play on in."""
        arrays = self.gems.copy(), self.supply.copy(), self.collected.copy(), self.legal.copy()
        return Workspace(*arrays, scratch(*self.gems.shape), switches)


@dataclass(frozen=True)
class Goal:
    """What a game must clear or score. True asks for all that the board has."""

    score: int = 0
    collect: Mapping[int, int] = field(default_factory=dict, hash=False)  # Gems, by colour.
    blockers: bool | int = False
    jelly: bool | int = False  # Layers.
    ingredients: bool | int = False
    locks: bool | int = False
    lightning: int = 0  # Special gems count when they fire.
    bombs: int = 0
    rainbows: int = 0
    specials: int = 0  # Of any kind.

    def targets(self, board: Gems, tally: Tally) -> Numbers:
        """Return what the score and each count must reach. No move changes them."""
        targets = [self.collect.get(colour, 0) for colour in range(MAX_KINDS)] + [self.score]
        for part, name in enumerate(parts.NAMES, parts.BLOCKERS):
            asked = getattr(self, name)
            targets.append(tally[part] + on_board(part, board, tally) if asked is True else asked)
        return np.array(targets, np.int64)

    def unmet(self, board: Gems, score: int, tally: Tally, letters: str = "") -> dict[str, int]:
        left = (self.targets(board, tally) - tally[: parts.LAYERS]).tolist()
        gems = {f"gem {letters[gem] if letters else gem}": left[gem] for gem in self.collect}
        others = dict(zip(parts.NAMES, left[parts.BLOCKERS :], strict=True))
        named = {"score": self.score - score if self.score else 0} | gems | others
        return {name: count for name, count in named.items() if count > 0}

    def impossible(self, board: Gems, tally: Tally, makes: tuple[str, ...]) -> dict[str, str]:
        """Say of each part that no game could meet why, and what to do."""
        causes = {}
        for part, name in enumerate(parts.NAMES, parts.BLOCKERS):
            asked, there = getattr(self, name), int(tally[part]) + on_board(part, board, tally)
            made = name.removesuffix("s") in makes or (name == "specials" and makes)
            if there < asked and not made and (name != "ingredients" or asked is True):
                wish = name if asked is True else f"{name}: {asked}"
                has = f"the goal asks for {wish}, and the board has {there or 'none'}"
                causes[name] = f"{has}. {_REMEDIES.get(name, _SWITCH_ON)}, or ask for less."
        return causes


_SWITCH_ON = "Switch them on under 'specials'"
_REMEDIES = {
    "blockers": "Add an x to it",
    "jelly": "Add layers under the key 'jelly'",
    "ingredients": "Add a $ to it, or give a number",
    "locks": "Lock a gem, as in 3+ or ?+",
}


def on_board(part: int, board: Gems, tally: Tally) -> int:
    """Count what is left to clear of a part. Locked special gems count too."""
    match part:
        case parts.JELLY:
            return int(tally[parts.LAYERS :].sum())
        case parts.BLOCKERS:
            found = board & NO_GEM == NO_GEM
        case parts.INGREDIENTS:
            found = board == INGREDIENT
        case parts.LOCKS:
            found = (board & HITS != 0) & (board & NO_GEM == 0)
        case _:
            found = np.isin(board & POWER, _POWERS[part])
    return int(np.count_nonzero(found))


_POWERS = {
    parts.LIGHTNING: (ROW_LIGHTNING, COLUMN_LIGHTNING),
    parts.BOMBS: (BOMB,),
    parts.RAINBOWS: (RAINBOW,),
    parts.SPECIALS: (ROW_LIGHTNING, COLUMN_LIGHTNING, BOMB, RAINBOW),
}


@cache
def numbered_swaps(rows: int, columns: int) -> tuple[Swap, ...]:
    """List every pair of neighbours: the sideways ones in reading order, then the upright ones."""
    cells = (swap_cells(rows, columns, number) for number in range(swap_count(rows, columns)))
    return tuple((each[:2], each[2:]) for each in cells)


@cache
def swap_numbers(rows: int, columns: int) -> dict[Swap, int]:
    return {swap: number for number, swap in enumerate(numbered_swaps(rows, columns))}
