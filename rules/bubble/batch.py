"""Many games of the bubble shooter, stepped together."""

import numpy as np

from rules.bubble import fans, popping, turns
from rules.bubble.game import Bubble, Position
from rules.bubble.pressure import Clock
from rules.chance import next_int
from rules.compiling import compiled
from rules.play.batch import Batch, Flags, Numbers


class BubbleBatch(Batch[Position]):
    """Standard games in which a move is a cell, numbered row × columns + column.

    Each game keeps its fan of shots, so that a move casts again only the rays that it changes.
    """

    def __init__(self, game: Bubble, count: int) -> None:
        super().__init__(count, game.grid.rows * game.grid.columns)
        self._game, self._fans = game, fans.blank_fans(game.grid, count)
        self.left = np.zeros(count, np.int64)  # Bubbles on each board.
        self.clocks = np.zeros((count, len(Clock._fields)), np.int64)
        self.boards = np.zeros((count, game.grid.rows, game.grid.columns), np.int8)
        # Each row ends in two blanks, so that there is always a current colour and a next.
        self.colours = np.zeros((count, game.shots + 2), np.int8)
        shared = game.grid, game.pace, popping.scratch(game.grid)
        self._arrays = turns.Workspace(self.boards, self.clocks, self.colours, *shared)

    def state(self, number: int) -> Position:
        cells, colours = self.boards[number].copy(), self.colours[number, :-2].copy()
        clock = Clock(*self.clocks[number].tolist())
        progress = clock, int(self.played[number]), int(self.scores[number])
        return Position(cells, colours, self._game.grid, self._game.pace, *progress)

    def _deal(self, which: Flags) -> None:
        for n in which.nonzero()[0].tolist():
            state = self._game.start(next_int(self.chances[n], 2**31 - 1))
            self.boards[n], self.clocks[n] = state.cells, state.clock
            self.colours[n, :-2], self.left[n] = state.colours, np.count_nonzero(state.cells)
            compiled(turns.begin)(self.boards[n], state.field, self._fans, n, self.legal[n])

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        progress = self.legal, self.over, self.played, self.left
        compiled(turns.move_all)(self._arrays, progress, actions, gained, self._fans)
