"""Match-3 as a game, under the standard rules and under the original's."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from rules.chance import scrambled
from rules.compiling import compiled
from rules.match3 import dealing, matching, original, turns
from rules.match3.gems import MAX_KINDS, MAX_SIDE, Gems, Swap, to_array, to_rows
from rules.match3.supply import KINDS, Supply, make_supply
from rules.match3.swaps import Rows, legal_swaps, require_kinds
from rules.play import Game
from rules.play.batch import Batch, Flags, Numbers

MAX_MOVES = 10_000  # Also ends a timed game, in which a program could make millions.


@dataclass(frozen=True, eq=False)
class Position:
    """A game in progress. A player may look at everything but `supply`."""

    gems: Gems
    legal: matching.Mask  # For each numbered swap.
    supply: Supply
    moves_left: int
    seconds_left: float = math.inf
    score: int = 0

    @property
    def board(self) -> Rows:
        return to_rows(self.gems)

    @property
    def kinds(self) -> int:
        return int(self.supply[KINDS])


@dataclass(frozen=True)
class _Swapping(Game[Position, Swap]):
    rows: int = 8
    columns: int = 8
    kinds: int = MAX_KINDS
    specials: bool = False
    move_limit: int = 20
    seconds: float = math.inf

    def __post_init__(self) -> None:
        require_kinds(self.kinds)
        if not (3 <= self.rows <= MAX_SIDE and 3 <= self.columns <= MAX_SIDE):
            raise ValueError(
                f"cannot play on {self.rows} × {self.columns} gems. Use 3 to {MAX_SIDE} each way."
            )
        if not 1 <= self.move_limit <= MAX_MOVES:
            raise ValueError(f"cannot play {self.move_limit} moves. Use 1 to {MAX_MOVES:,}.")
        if not self.seconds > 0:
            raise ValueError(f"cannot play for {self.seconds} seconds. Use more than 0.")

    def position(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, which may be of any size."""
        gems = to_array(board)
        return Position(gems, _legal(board, gems), supply, self.move_limit, self.seconds)

    def moves(self, state: Position) -> list[Swap]:
        if state.moves_left <= 0 or state.seconds_left <= 0:
            return []
        swaps = numbered_swaps(*state.gems.shape)
        return sorted(swaps[number] for number in state.legal.nonzero()[0].tolist())

    def step(self, state: Position, move: Swap) -> Position:
        return super().step(state, (min(move), max(move)))

    def score(self, state: Position) -> int:
        return state.score

    def timed(self, state: Position, elapsed: float) -> Position:
        return replace(state, seconds_left=max(0.0, self.seconds - elapsed))


class Match3(_Swapping):
    """Score as much as possible in a number of moves or seconds. A dead board is reshuffled."""

    def start(self, seed: int) -> Position:
        gems = np.empty((self.rows, self.columns), np.int8)
        legal = np.empty(matching.swap_count(*gems.shape), np.bool_)
        supply = make_supply(scrambled(seed), self.kinds)
        dealing.deal_playable(gems, matching.scratch(*gems.shape), supply, legal)
        return Position(gems, legal, supply, self.move_limit, self.seconds)

    def advance(self, state: Position, move: Swap) -> Position:
        gems, legal, supply = state.gems.copy(), state.legal.copy(), state.supply.copy()
        work, number = matching.scratch(*gems.shape), _numbers(*gems.shape)[move]
        score = compiled(turns.take_turn)(gems, work, supply, self.specials, legal, number)
        left = state.moves_left - 1, state.seconds_left
        return Position(gems, legal, supply, *left, state.score + score)

    def gains(self, state: Position) -> dict[Swap, int]:
        """Rate swaps by what they are sure to score: the cascade of the gems in sight."""
        numbers, scratch = _numbers(*state.gems.shape), _scratch(state.gems)
        score = compiled(turns.sure_score)
        return {m: score(state.gems, self.specials, numbers[m], scratch) for m in self.moves(state)}

    def imagine(self, state: Position, rng: random.Random) -> Position:
        return replace(state, supply=make_supply(rng.getrandbits(48), state.kinds))

    def playout(self, state: Position, seat: int, horizon: int, luck: int) -> float:
        """Return the score that the game is expected to have reached at the horizon."""
        gems, legal, supply = state.gems.copy(), state.legal.copy(), state.supply.copy()
        play_on, scratch = compiled(turns.playout), _scratch(gems)
        gained = play_on(gems, supply, self.specials, legal, horizon, state.moves_left, scratch)
        return state.score + gained


class OriginalMatch3(_Swapping):
    """The original's deal, scan and generator. A dead board ends the game.

    Nothing is hidden: the original's search tries each swap on a copy of the real generator.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.specials:
            raise ValueError("the original rules never make special gems. Use the standard rules.")
        if self.kinds < 4:  # The undealt 0s, a pair above and a pair to the left bar three kinds.
            raise ValueError("the original deal may never end with three kinds. Use 4 to 7.")

    def start(self, seed: int) -> Position:
        supply = make_supply(seed, self.kinds)
        return self.position(original.deal(self.rows, self.columns, supply), supply)

    def advance(self, state: Position, move: Swap) -> Position:
        supply = state.supply.copy()
        cascade = original.cascade(state.board, move, supply)
        gems, left = to_array(cascade.board), (state.moves_left - 1, state.seconds_left)
        legal = _legal(cascade.board, gems)
        return Position(gems, legal, supply, *left, state.score + cascade.score)

    def gains(self, state: Position) -> dict[Swap, int]:
        """Rate swaps by their whole cascade, each on its own copy of board and generator."""
        board, supply = state.board, state.supply
        return {m: original.cascade(board, m, supply.copy()).score for m in self.moves(state)}


class Match3Batch(Batch[Position]):
    """Standard games of limited moves, in which a move is the number of a swap."""

    def __init__(self, game: Match3, count: int) -> None:
        super().__init__(count, matching.swap_count(game.rows, game.columns))
        self._game = game
        self._work = matching.scratch(game.rows, game.columns)
        self.boards = np.zeros((count, game.rows, game.columns), np.int8)
        self.chances = np.tile(make_supply(0, game.kinds), (count, 1))

    def state(self, number: int) -> Position:
        gems, legal, supply = (a[number].copy() for a in (self.boards, self.legal, self.chances))
        left = self._game.move_limit - int(self.played[number])
        return Position(gems, legal, supply, left, score=int(self.scores[number]))

    def _deal(self, which: Flags) -> None:
        compiled(turns.deal_all)(self.boards, self._work, self.chances, self.legal, which)

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        games = self.boards, self._work, self.chances, self._game.specials, self.legal, self.over
        compiled(turns.move_all)(*games, actions, gained)
        self.played += ~self.over
        self.over |= self.played >= self._game.move_limit


@cache
def numbered_swaps(rows: int, columns: int) -> tuple[Swap, ...]:
    """List every pair of neighbours: the sideways ones in reading order, then the upright ones."""
    numbers = range(matching.swap_count(rows, columns))
    cells = (matching.swap_cells(rows, columns, number) for number in numbers)
    return tuple((each[:2], each[2:]) for each in cells)


@cache
def _numbers(rows: int, columns: int) -> dict[Swap, int]:
    return {swap: number for number, swap in enumerate(numbered_swaps(rows, columns))}


def _legal(board: Sequence[str], gems: Gems) -> matching.Mask:
    legal = set(legal_swaps(board))
    return np.array([swap in legal for swap in numbered_swaps(*gems.shape)], np.bool_)


def _scratch(gems: Gems) -> turns.Scratch:
    return matching.scratch(*gems.shape), np.empty_like(gems), make_supply(kinds=0)
