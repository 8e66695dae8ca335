"""Many games of the bubble shooter, stepped together."""

import numpy as np

from rules.bubble import aiming, turns
from rules.bubble.board import Cells
from rules.bubble.game import Bubble, Position
from rules.chance import next_int
from rules.compiling import compiled
from rules.play.batch import Batch, Flags, Numbers


class BubbleBatch(Batch[Position]):
    """Standard games in which a move is a cell, numbered row × columns + column.

    Each game keeps its fan of shots, so that a move casts again only the rays that it changes.
    """

    def __init__(self, game: Bubble, count: int) -> None:
        super().__init__(count, game.grid.rows * game.grid.columns)
        self._game, self._scratch = game, turns.make_scratch(game.grid, count)
        self.boards = np.zeros((count, game.grid.rows, game.grid.columns), np.int8)
        # Each row ends in two blanks, so that there is always a current colour and a next.
        self.colours = np.zeros((count, game.shots + 2), np.int8)

    @property
    def _shots(self) -> Cells:
        return self.colours[:, :-2]

    def state(self, number: int) -> Position:
        arrays = self.boards[number].copy(), self._shots[number].copy()
        progress = int(self.played[number]), int(self.scores[number])
        return Position(*arrays, self._game.grid, self._game.ceiling, *progress)

    def _deal(self, which: Flags) -> None:
        grid, (aims, fans, *_) = self._game.grid, self._scratch
        fans[which] = aiming.UNKNOWN
        for n in which.nonzero()[0]:
            state = self._game.start(next_int(self.chances[n], 2**31 - 1))
            self.boards[n], self._shots[n] = state.cells, state.colours
            compiled(turns.mark_legal)(self.boards[n], grid, grid, aims, fans[n], self.legal[n])

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        setting = self._game.grid, self._game.ceiling
        games = self._shots, (self.legal, self.over, self.played)
        compiled(turns.move_all)(self.boards, *setting, *games, actions, gained, self._scratch)
