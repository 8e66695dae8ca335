"""Match-3 as a game, under the standard rules and under the original's."""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

import numpy as np

from rules.chance import scrambled
from rules.compiling import compiled
from rules.match3 import dealing, lookahead, original, pursuit, turns
from rules.match3.gems import (
    BLOCKER,
    MAX_KINDS,
    MAX_MOVES,
    MAX_SIDE,
    NEW,
    USUAL_SIDE,
    Gems,
    Rows,
    Swap,
    to_array,
)
from rules.match3.legality import Mask, swap_count
from rules.match3.matching import scratch
from rules.match3.position import Goal, Position, numbered_swaps, swap_numbers
from rules.match3.ruleset import STANDARD, Points, Ruleset
from rules.match3.supply import Supply, make_supply
from rules.match3.swaps import legal_mask, require_kinds
from rules.play import Game


@dataclass(frozen=True)
class _Swapping(Game[Position, Swap]):
    rows: int = USUAL_SIDE
    columns: int = USUAL_SIDE
    kinds: int = MAX_KINDS
    specials: bool | Collection[str] = False
    move_limit: int = 20
    seconds: float = math.inf
    _: KW_ONLY
    squares: bool = False
    diagonal: bool = False
    refill_order: str = "rows"
    points: Points | None = None
    goal: Goal | None = None
    layout: Rows | None = None  # The board at the start, with ? to be dealt. It sets the size.
    letters: str = ""  # What people call the colours, if not by their digits.

    def __post_init__(self) -> None:
        require_kinds(self.kinds)
        least = 3
        if self.layout is not None:
            least, (rows, columns) = 1, to_array(self.layout).shape
            object.__setattr__(self, "rows", rows)
            object.__setattr__(self, "columns", columns)
        if not (least <= self.rows <= MAX_SIDE and least <= self.columns <= MAX_SIDE):
            raise ValueError(
                f"cannot play on {self.rows} × {self.columns} gems. Use 3 to {MAX_SIDE} each way."
            )
        if not 1 <= self.move_limit <= MAX_MOVES:
            raise ValueError(f"cannot play {self.move_limit} moves. Use 1 to {MAX_MOVES:,}.")
        if not self.seconds > 0:
            raise ValueError(f"cannot play for {self.seconds} seconds. Use more than 0.")
        _ = self.ruleset  # It refuses the names that it does not know.

    @cached_property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.specials, self.squares, self.diagonal, self.refill_order, self.points)

    def as_it_stands(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, with no dealing and no shuffle."""
        gems = to_array(board)
        return self.opening(gems, legal_mask(gems, self.squares), supply)

    def opening(self, gems: Gems, legal: Mask, supply: Supply) -> Position:
        limits = self.move_limit, self.seconds
        return Position(gems, legal, supply, *limits, goal=self.goal, letters=self.letters)

    def moves(self, state: Position) -> list[Swap]:
        if state.moves_left <= 0 or state.seconds_left <= 0 or self.winner(state) is not None:
            return []
        swaps = numbered_swaps(*state.gems.shape)
        return sorted(swaps[number] for number in state.legal.nonzero()[0].tolist())

    def step(self, state: Position, move: Swap) -> Position:
        return super().step(state, (min(move), max(move)))

    def score(self, state: Position) -> int:
        return state.score

    def winner(self, state: Position) -> int | None:
        won = self.goal is not None and self.goal.met(state.gems, state.score, state.collected)
        return 0 if won else None

    @property
    def can_be_won(self) -> bool:
        return self.goal is not None

    def moves_left(self, state: Position) -> int | None:
        only_timed = self.move_limit == MAX_MOVES and self.seconds < math.inf
        return None if only_timed else state.moves_left

    def unmet(self, state: Position) -> dict[str, int]:
        return self.goal.unmet(state).named(self.letters) if self.goal else {}

    def extended(self, state: Position, moves: int, rng: random.Random) -> Position:
        return replace(state, moves_left=state.moves_left + moves)

    def is_stuck(self, state: Position) -> bool:
        return state.moves_left > 0 and not state.legal.any() and self.winner(state) is None

    def timed(self, state: Position, elapsed: float) -> Position:
        return replace(state, seconds_left=max(0.0, self.seconds - elapsed))


class Match3(_Swapping):
    """Meet a goal, or score as much as possible, in a number of moves or seconds.

    A dead board is reshuffled. If no shuffle gives it a move, the game ends.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.goal is None:
            return
        if unknown := [colour for colour in self.goal.collect if colour not in range(self.kinds)]:
            raise ValueError(
                f"the goal collects gem {unknown[0]!r}, which is not in play. "
                f"Use 0 to {self.kinds - 1}."
            )
        if self.goal.blockers and BLOCKER not in self.undealt:
            raise ValueError("the goal is to break the blockers, and the layout has none. Add x.")

    @cached_property
    def undealt(self) -> Gems:
        """The board at the start, with NEW for each gem that is to be dealt."""
        if self.layout is None:
            return np.full((self.rows, self.columns), NEW, np.int8)
        return self._at_rest(self.layout)

    def start(self, seed: int) -> Position:
        return self._set_up(self.undealt, make_supply(scrambled(seed), self.kinds))

    def position(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, which may be of any size."""
        return self._set_up(self._at_rest(board), supply.copy())

    def _at_rest(self, board: Sequence[str]) -> Gems:
        layout = to_array(board)
        dealing.settle(layout, self.diagonal)
        return layout

    def _set_up(self, layout: Gems, supply: Supply) -> Position:
        gems, legal = np.empty_like(layout), np.empty(swap_count(*layout.shape), np.bool_)
        work = scratch(*gems.shape)
        compiled(dealing.set_up)(gems, layout, work, supply, bool(self.squares), legal)
        return self.opening(gems, legal, supply)

    def advance(self, state: Position, move: Swap) -> Position:
        gems, legal, supply = state.gems.copy(), state.legal.copy(), state.supply.copy()
        work, number = scratch(*gems.shape), swap_numbers(*gems.shape)[move]
        tally, switches = state.collected.copy(), self.ruleset.switches
        score, _ = compiled(turns.take_turn)(gems, work, supply, switches, tally, legal, number)
        left = state.moves_left - 1, state.seconds_left
        return Position(
            gems, legal, supply, *left, state.score + score, tally, self.goal, self.letters
        )

    def gains(self, state: Position) -> dict[Swap, float]:
        if self.goal is None:
            return lookahead.gains(state, self.moves(state), self.ruleset)
        return pursuit.gains(state, self.moves(state), self.ruleset, self.goal)

    def imagine(self, state: Position, rng: random.Random) -> Position:
        return replace(state, supply=make_supply(rng.getrandbits(48), state.kinds))

    def playout(self, state: Position, seat: int, horizon: int, luck: int) -> float:
        if self.goal is None:
            return lookahead.playout(state, horizon, self.ruleset)
        return pursuit.playout(state, horizon, self.ruleset, self.goal)

    def add_playouts(
        self,
        state: Position,
        totals: dict[Swap, float],
        count: int,
        horizon: int,
        rng: random.Random,
    ) -> None:
        if self.goal is None:
            super().add_playouts(state, totals, count, horizon, rng)
            return
        lucks = [rng.getrandbits(48) for _ in range(count)]
        pursuit.add_playouts(state, totals, lucks, horizon, self.ruleset, self.goal)


class OriginalMatch3(_Swapping):
    """The original's deal, scan and generator. A dead board ends the game.

    Nothing is hidden: the original's search tries each swap on a copy of the real generator.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.specials:
            raise ValueError("the original rules never make special gems. Use the standard rules.")
        if replace(self.ruleset, specials=False) != STANDARD or self.goal is not None:
            raise ValueError(
                "the original rules have no goal, squares, diagonal, points or other order of "
                "refill. Use the standard rules."
            )
        # The undealt 0s, a pair above and a pair to the left bar three kinds.
        if self.kinds < 4 and self.layout is None:
            raise ValueError("the original deal may never end with three kinds. Use 4 to 7.")
        original.require_rectangle(self.layout or ())

    def start(self, seed: int) -> Position:
        supply = make_supply(seed, self.kinds)
        return self.position(self.layout or original.deal(self.rows, self.columns, supply), supply)

    def position(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, which may be of any size."""
        original.require_rectangle(board)
        return self.as_it_stands(board, supply)

    def advance(self, state: Position, move: Swap) -> Position:
        supply = state.supply.copy()
        cascade = original.cascade(state.board, move, supply)
        gems, left = to_array(cascade.board), (state.moves_left - 1, state.seconds_left)
        score = state.score + cascade.score
        return Position(gems, legal_mask(gems), supply, *left, score, letters=self.letters)

    def gains(self, state: Position) -> dict[Swap, int]:
        """Rate swaps by their whole cascade, each on its own copy of board and generator."""
        board, supply = state.board, state.supply
        return {m: original.cascade(board, m, supply.copy()).score for m in self.moves(state)}
