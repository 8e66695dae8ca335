"""Many games of match-3, stepped together."""

from dataclasses import replace

import numpy as np

from rules.compiling import compiled
from rules.match3 import parts, turns
from rules.match3.game import Match3
from rules.match3.gems import CARGO, HITS
from rules.match3.legality import swap_count
from rules.match3.matching import scratch
from rules.match3.position import Goal, Position
from rules.match3.supply import make_supply
from rules.match3.workspace import Workspace
from rules.play.batch import Batch, Flags, Numbers


class Match3Batch(Batch[Position]):
    """Standard games of limited moves, in which a move is the number of a swap.

    A game is over when its moves run out, it is won, or no shuffle gives its board a move.
    """

    def __init__(self, game: Match3, count: int) -> None:
        super().__init__(count, swap_count(game.rows, game.columns))
        self._game = game
        self.boards = np.zeros((count, game.rows, game.columns), np.int16)
        self.chances = np.tile(make_supply(0, game.kinds), (count, 1))
        self._tally = game.first_tally()
        self.collected = np.tile(self._tally, (count, 1))
        self.targets = (game.goal or Goal()).targets(game.undealt, self._tally)
        self.won = np.zeros(count, np.bool_)
        pieces = (game.undealt & (HITS | CARGO)).any() or game.switches.arrivals
        shared = scratch(game.rows, game.columns), game.switches._replace(only_gems=not pieces)
        self._arrays = Workspace(self.boards, self.chances, self.collected, self.legal, *shared)

    @property
    def unmet(self) -> Numbers:
        """What each game's goal still asks for, in the order of `targets`."""
        done = self.collected[:, : parts.LAYERS].copy()
        done[:, parts.POINTS] = self.scores
        left: Numbers = np.clip(self.targets - done, 0, self.targets)
        return left

    @property
    def stars(self) -> Numbers:
        earned = self._game.stars_for(self.scores, self._game.move_limit - self.played)
        return np.where(self.unmet.any(axis=1), 0, earned)

    def state(self, number: int) -> Position:
        arrays = self.boards, self.legal, self.chances, self.collected
        gems, legal, supply, collected = (array[number].copy() for array in arrays)
        left = self._game.move_limit - int(self.played[number])
        start = self._game.opening(gems, legal, supply)
        return replace(start, moves_left=left, score=int(self.scores[number]), collected=collected)

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self.scores[which], self.won[which] = self._game.score_so_far, False
        self.over[which] = ~self.legal[which].any(axis=1)

    def step(self, actions: Numbers) -> Numbers:
        gained = super().step(actions)
        if (aim := self._game.aim) is not None:
            met = ~self.unmet.any(axis=1)
            self.over |= met & (self.scores >= aim.score)
            self.won = self.over & met
        return gained

    def _deal(self, which: Flags) -> None:
        self.collected[which] = self._tally
        compiled(turns.deal_all)(self._arrays, self._game.undealt, which)

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        self.played += ~self.over
        compiled(turns.move_all)(self._arrays, self.over, actions, gained)
        self.over |= self.played >= self._game.move_limit
