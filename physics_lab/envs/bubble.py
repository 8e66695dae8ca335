"""The bubble shooter: clear the board, choosing among the cells that a shot can reach."""

from typing import Any, cast

import numpy as np
from gymnasium import spaces
from PIL import Image, ImageDraw

from physics_lab.envs.base import GameEnv, GameVectorEnv
from physics_lab.envs.observer import (
    BACKGROUND,
    Arrays,
    GoalRewards,
    Level,
    Observer,
    Rewards,
    count_space,
    given,
)
from physics_lab.show.bubble.terminal import colour_of
from rules.bubble import make_grid
from rules.bubble.batch import BubbleBatch
from rules.bubble.board import COLOURS, Cells
from rules.bubble.game import Bubble
from rules.bubble.grid import centre, width
from rules.bubble.pressure import LOWERED, PUSHED, SINCE_CEILING, SINCE_NEW_ROW
from rules.play.batch import Flags, Numbers

_DIAMETER = 24  # Pixels.


class BubbleObserver(Observer):
    """`physics_lab/Bubble-v1`, which pays for clearing the board."""

    kind = "bubble"
    batch: BubbleBatch

    def __init__(
        self,
        count: int,
        rows: int | None = None,
        columns: int | None = None,
        depth: int | None = None,
        colours: int | None = None,
        moves: int | None = None,
        ceiling: int | None = None,
        level: Level | None = None,
        new_row: int | None = None,
    ) -> None:
        super().__init__(count)
        sizes, deal = given(rows=rows, columns=columns), given(depth=depth, colours=colours)
        pace = given(ceiling=ceiling, new_row=new_row)
        if level is None:
            game = Bubble(make_grid(**sizes), **deal, **pace, **given(shots=moves))
        else:
            game = cast(Bubble, self.level_game(level, **sizes, **deal, **pace, moves=moves))
        self._game, self.batch = game, BubbleBatch(game, count)
        self._rewards = GoalRewards(self.batch, game.shots)
        self._dealt = np.ones(count)  # Bubbles.
        marks = _marks(game).encode()
        self._numbers = bytes.maketrans(marks, bytes(range(1, len(marks) + 1)))
        self._first_two = np.arange(count)[:, None] * self.batch.colours.shape[1] + np.arange(2)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, len(marks), self.batch.boards.shape[1:], np.int8),
            "colours": spaces.Box(0, len(marks), (2,), np.int8),
            "moves_left": count_space(game.shots),
            "ceiling_drops_in": count_space(max(game.ceiling, 1)),
            "ceiling_rows": count_space(game.grid.rows),
        }
        if game.new_row:
            parts |= {"new_row_in": count_space(game.new_row), "first_row_short": count_space(1)}
        self.space = spaces.Dict(parts)

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self._rewards.restart(which)
        self._dealt[which] = self.batch.left[which]

    def step(self, actions: Numbers) -> Rewards:
        self.batch.step(actions)
        return self._rewards.pay(1 - self.batch.left / self._dealt, self.batch.left == 0)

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
        state = self.batch.state(number)
        grid = state.grid
        size = round(width(grid) * _DIAMETER), round((grid.launcher_y + 1) * _DIAMETER)
        image = Image.new("RGB", size, BACKGROUND)
        pen = ImageDraw.Draw(image)

        def bubble(x: float, y: float, colour: str, radius: float = 0.48) -> None:
            corners = (x - radius, y - radius, x + radius, y + radius)
            pen.ellipse([_DIAMETER * value for value in corners], colour_of(colour))
            pen.text((_DIAMETER * x, _DIAMETER * y), colour, "black", anchor="mm")

        lowered = grid.launcher_y - state.field.launcher_y
        if lowered:
            pen.rectangle((0, 0, image.width, lowered * _DIAMETER), "#59606e")
        for cell, colour in state.board.bubbles.items():
            x, y = centre(state.field, *cell)
            bubble(x, y + lowered, colour)
        for place, colour in enumerate(state.to_come[:2]):
            bubble(grid.launcher_x - place, grid.launcher_y + 0.4 * place, colour, 0.48 - place / 8)
        return image


def _marks(game: Bubble) -> str:
    """List the colours that a game can have: the usual ones in their order, and then any others."""
    board = game.layout.bubbles.values() if game.layout else game.palette or COLOURS[: game.colours]
    used = {*board, *game.palette, *game.loaded}
    return "".join(sorted(used, key=lambda mark: ((COLOURS + mark).index(mark), mark)))


class BubbleEnv(GameEnv):
    observer_type = BubbleObserver


class BubbleVectorEnv(GameVectorEnv):
    observer_type = BubbleObserver
