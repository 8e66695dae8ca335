"""Match-3 as a game, under the standard rules and under the original's."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from rules import tiers
from rules.chance import scrambled
from rules.compiling import compiled
from rules.match3 import dealing, lookahead, original, parts, turns, waves
from rules.match3.gems import (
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
from rules.match3.position import Goal, Position, numbered_swaps
from rules.match3.ruleset import STANDARD, Ruleset, Switches
from rules.match3.supply import Supply, make_supply
from rules.match3.swaps import flatten, legal_mask, require_jelly, require_kinds
from rules.match3.workspace import Workspace
from rules.play import Game
from rules.play.batch import Numbers


@dataclass(frozen=True)
class _Swapping(Ruleset, Game[Position, Swap]):
    rows: int = USUAL_SIDE
    columns: int = USUAL_SIDE
    kinds: int = MAX_KINDS
    _: KW_ONLY
    move_limit: int = 20
    seconds: float = math.inf
    goal: Goal | None = None
    jelly: Rows = ()
    ingredients_at_once: int = 1  # More arrive only while fewer than this are on the board.
    star_scores: tuple[int, ...] = ()  # The score that earns each star.
    spare_move: int = 0  # What each move that a win leaves counts for, towards the stars.
    score_so_far: int = 0  # Of a game that was saved on its way.
    collected_so_far: Mapping[int, int] = field(default_factory=dict, hash=False)  # As in a tally.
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
        super().__post_init__()

    @cached_property
    def ruleset(self) -> Ruleset:
        return Ruleset(**{key.name: getattr(self, key.name) for key in fields(Ruleset)})

    @cached_property
    def switches(self) -> Switches:
        wanted = (self.goal or Goal()).ingredients
        arrivals = 0 if wanted is True else int(wanted)
        return self.ruleset.switches._replace(arrivals=arrivals, at_once=self.ingredients_at_once)

    @cached_property
    def aim(self) -> Goal | None:
        """What ends the game early. One that asks only for a score goes on for its last star."""
        if self.goal is None or self.goal != Goal(self.goal.score) or self.spare_move:
            return self.goal
        return Goal(max((self.goal.score, *self.star_scores)))

    def first_tally(self) -> parts.Tally:
        return parts.new_tally(self.jelly, self.collected_so_far)

    def as_it_stands(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, with no dealing and no shuffle."""
        gems = to_array(board)
        return self.opening(gems, legal_mask(gems, self.squares), supply)

    def opening(self, gems: Gems, legal: Mask, supply: Supply) -> Position:
        so_far = self.move_limit, self.seconds, self.score_so_far, self.first_tally()
        return Position(gems, legal, supply, *so_far, self.goal, self.letters)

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
        if self.aim is None or state.unmet:
            return None
        goes_on = state.moves_left > 0 and state.seconds_left > 0 and state.legal.any()
        return None if goes_on and state.score < self.aim.score else 0

    def stars(self, state: Position) -> int | None:
        """A game with a goal has none until that is met."""
        if not self.star_scores:
            return None
        earned = self.stars_for(np.array(state.score), np.array(self.moves_left(state) or 0))
        return 0 if state.unmet else int(earned)

    def stars_for(self, scores: Numbers, moves_left: Numbers) -> Numbers:
        worth = scores + moves_left * (self.spare_move if self.goal else 0)
        return np.searchsorted(self.star_scores, worth, side="right")

    @property
    def can_be_won(self) -> bool:
        return self.goal is not None

    def moves_left(self, state: Position) -> int | None:
        only_timed = self.move_limit == MAX_MOVES and self.seconds < math.inf
        return None if only_timed else state.moves_left

    def unmet(self, state: Position) -> dict[str, int]:
        return state.unmet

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
        require_jelly(self.jelly, self.undealt)
        if self.goal is None:
            return
        if unknown := [colour for colour in self.goal.collect if colour not in range(self.kinds)]:
            raise ValueError(
                f"the goal collects gem {unknown[0]!r}, which is not in play. "
                f"Use 0 to {self.kinds - 1}."
            )
        causes = self.goal.impossible(self.undealt, self.first_tally(), self.special_gems)
        for cause in causes.values():
            raise ValueError(cause)

    @cached_property
    def undealt(self) -> Gems:
        """The board at the start, with NEW for each gem that is to be dealt."""
        if self.layout is None:
            return np.full((self.rows, self.columns), NEW, np.int16)
        return self._at_rest(self.layout)

    def start(self, seed: int) -> Position:
        return self._set_up(self.undealt, make_supply(scrambled(seed), self.kinds))

    def position(self, board: Sequence[str], supply: Supply) -> Position:
        """Return the start of a game on this board, which may be of any size."""
        return self._set_up(self._at_rest(board), supply)

    def _at_rest(self, board: Sequence[str]) -> Gems:
        layout = to_array(board)
        dealing.settle(layout, self.diagonal)
        return layout

    def _set_up(self, layout: Gems, supply: Supply) -> Position:
        require_jelly(self.jelly, layout)
        start = self.opening(layout, np.empty(swap_count(*layout.shape), np.bool_), supply)
        return self._made_ready(start, start.workspace(self.switches), 0)

    def advance(self, state: Position, move: Swap) -> Position:
        # As `take_turn` does. Rating swaps needs the cascade alone, so it is compiled only once.
        game = state.workspace(self.switches)
        score, depth = compiled(waves.cascade)(game, flatten(move))
        progress = {"moves_left": state.moves_left - 1, "score": state.score + score}
        return self._made_ready(state, game, depth, **progress)

    def _made_ready(
        self, state: Position, game: Workspace, depth: int, **progress: Any
    ) -> Position:
        """A first game need not wait for the compiler, but no clock may run while it works."""
        if self.seconds == math.inf:
            tiers.run(turns.make_ready, (game, state.gems, depth))
        else:
            compiled(turns.make_ready)(game, state.gems, depth)
        gems, supply, tally, legal, *_ = game
        return replace(state, gems=gems, legal=legal, supply=supply, collected=tally, **progress)

    def gains(self, state: Position) -> dict[Swap, float]:
        return lookahead.gains(state, self.moves(state), self.switches, self.aim)

    def imagine(self, state: Position, rng: random.Random) -> Position:
        return replace(state, supply=make_supply(rng.getrandbits(48), state.kinds))

    def playout(self, state: Position, seat: int, horizon: int, luck: int) -> float:
        return lookahead.playout(state, horizon, self.switches, self.aim)

    def add_playouts(
        self,
        state: Position,
        totals: dict[Swap, float],
        count: int,
        horizon: int,
        rng: random.Random,
    ) -> None:
        if self.aim is None:
            super().add_playouts(state, totals, count, horizon, rng)
            return
        lucks = [rng.getrandbits(48) for _ in range(count)]
        lookahead.add_playouts(state, totals, lucks, horizon, self.switches, self.aim)


class OriginalMatch3(_Swapping):
    """The original's deal, scan and generator. A dead board ends the game.

    Nothing is hidden: the original's search tries each swap on a copy of the real generator.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.specials:
            raise ValueError("the original rules never make special gems. Use the standard rules.")
        if replace(self.ruleset, specials=False) != STANDARD or self.goal or self.jelly:
            raise ValueError(
                "the original rules have no goal, jelly, squares, diagonal, points or other "
                "conventions. Use the standard rules."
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
