"""The bubble shooter: clear the board, choosing among the cells that a shot can reach."""

from typing import Any

import numpy as np
from gymnasium import spaces
from PIL import Image

from physics_lab.envs.observer import Arrays, Level, Observer, Rewards, count_space, for_a_goal
from physics_lab.show.bubble.picture import paint_position
from physics_lab.show.bubble.view import BubbleView
from rules.bubble.batch import BubbleBatch
from rules.bubble.board import COLOURS, Cells
from rules.bubble.game import Bubble
from rules.bubble.pressure import LOWERED, PUSHED, SINCE_CEILING, SINCE_NEW_ROW
from rules.play.batch import Flags

_DIAMETER = 24  # Pixels.


class BubbleObserver(Observer):
    """`physics_lab/Bubble-v1`, which pays for clearing the board."""

    kind = "bubble"
    batch: BubbleBatch

    def __init__(self, count: int, level: Level | None = None, **settings: Any) -> None:
        if level is None and settings.get("depth") is None:
            settings["depth"] = Bubble.depth  # Even on a low board, where `play` deals fewer rows.
        game: Bubble = self.game_of(level, settings)
        self._game, batch = game, BubbleBatch(game, count)
        self._dealt = np.ones(count)  # Bubbles.
        marks = _marks(game).encode()
        self._numbers = bytes.maketrans(marks, bytes(range(1, len(marks) + 1)))
        self._first_two = np.arange(count)[:, None] * batch.colours.shape[1] + np.arange(2)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, len(marks), batch.boards.shape[1:], np.int8),
            "colours": spaces.Box(0, len(marks), (2,), np.int8),
            "moves_left": count_space(game.shots),
            "ceiling_drops_in": count_space(max(game.ceiling, 1)),
            "ceiling_rows": count_space(game.grid.rows),
        }
        if game.new_row:
            parts |= {"new_row_in": count_space(game.new_row), "first_row_short": count_space(1)}
        super().__init__(batch, parts)

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self._dealt[which] = self.batch.left[which]

    def earned(self) -> Rewards:
        left, spent = self.batch.left, self.batch.played / self._game.shots
        return for_a_goal(1 - left / self._dealt, left == 0, spent)

    def observe(self) -> Arrays:
        game, batch, played = self._game, self.batch, self.batch.played[:, None]
        seen: Arrays = {
            "board": self._numbered(batch.boards),
            "colours": self._numbered(batch.colours.take(self._first_two + played)),
            "moves_left": game.shots - played,
            "ceiling_drops_in": game.ceiling - batch.clocks[:, SINCE_CEILING, None],
            "ceiling_rows": batch.clocks[:, LOWERED, None].copy(),
        }
        if game.new_row:
            seen["new_row_in"] = game.new_row - batch.clocks[:, SINCE_NEW_ROW, None]
            seen["first_row_short"] = (batch.clocks[:, PUSHED, None] + game.grid.first_indented) % 2
        return seen

    def infos(self) -> Arrays:
        return super().infos() | {"is_success": self.batch.left == 0}

    def _numbered(self, codes: Cells) -> Cells:
        """Number colours from 1. Bytes are translated ten times as fast as an array is indexed."""
        return np.ndarray(codes.shape, np.int8, bytearray(codes.data).translate(self._numbers))

    def picture(self, number: int) -> Image.Image:
        state, grid = self.batch.state(number), self._game.grid
        size = _DIAMETER * (max(grid.rows, grid.columns) + 2)
        return paint_position(BubbleView().position(self._game, state), state.to_come[:2], size)


def _marks(game: Bubble) -> str:
    """List the colours that a game can have: the usual ones in their order, and then any others."""
    board = game.layout.bubbles.values() if game.layout else game.palette or COLOURS[: game.colours]
    used = {*board, *game.palette, *game.loaded}
    return "".join(sorted(used, key=lambda mark: ((COLOURS + mark).index(mark), mark)))
