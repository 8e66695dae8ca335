"""Many games of match-3, stepped together."""

from dataclasses import replace

import numpy as np

from rules.compiling import compiled
from rules.match3 import turns
from rules.match3.game import Match3
from rules.match3.legality import swap_count
from rules.match3.matching import scratch
from rules.match3.position import Position
from rules.match3.supply import make_supply
from rules.match3.waves import new_tally
from rules.play.batch import Batch, Flags, Numbers


class Match3Batch(Batch[Position]):
    """Standard games of limited moves, in which a move is the number of a swap.

    A game is over when its moves run out, its goal is met, or no shuffle gives its board a move.
    """

    def __init__(self, game: Match3, count: int) -> None:
        super().__init__(count, swap_count(game.rows, game.columns))
        self._game = game
        self._work = scratch(game.rows, game.columns)
        self.boards = np.zeros((count, game.rows, game.columns), np.int8)
        self.chances = np.tile(make_supply(0, game.kinds), (count, 1))
        self.collected = np.tile(new_tally(), (count, 1))

    @property
    def won(self) -> Flags:
        goal = self._game.goal
        if goal is None:
            return np.zeros_like(self.over)
        return goal.met(self.boards, self.scores, self.collected)

    def state(self, number: int) -> Position:
        arrays = self.boards, self.legal, self.chances, self.collected
        gems, legal, supply, collected = (array[number].copy() for array in arrays)
        left = self._game.move_limit - int(self.played[number])
        start = self._game.opening(gems, legal, supply)
        return replace(start, moves_left=left, score=int(self.scores[number]), collected=collected)

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self.collected[which] = 0
        self.over[which] = ~self.legal[which].any(axis=1)

    def step(self, actions: Numbers) -> Numbers:
        gained = super().step(actions)
        self.over |= self.won
        return gained

    def _deal(self, which: Flags) -> None:
        games = self.boards, self._game.undealt, self._work, self.chances
        compiled(turns.deal_all)(*games, bool(self._game.squares), self.legal, which)

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        self.played += ~self.over
        games = self.boards, self._work, self.chances, self._game.ruleset.switches, self.collected
        compiled(turns.move_all)(*games, self.legal, self.over, actions, gained)
        self.over |= self.played >= self._game.move_limit
