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
from rules.bubble.board import COLOURS
from rules.bubble.game import Bubble
from rules.bubble.grid import centre, width
from rules.play.batch import Flags, Numbers

_DIAMETER = 24  # Pixels.


class BubbleObserver(Observer):
    """`physics_lab/Bubble-v0`, in which the reward is a shot's score."""

    kind = "bubble"
    batch: BubbleBatch
    space: spaces.Dict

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
    ) -> None:
        super().__init__(count)
        sizes, deal = given(rows=rows, columns=columns), given(depth=depth, colours=colours)
        if level is None:
            game = Bubble(make_grid(**sizes), **deal, **given(shots=moves, ceiling=ceiling))
        else:
            game = cast(
                Bubble, self.level_game(level, **sizes, **deal, moves=moves, ceiling=ceiling)
            )
        self._game, self.batch = game, BubbleBatch(game, count)
        marks = _marks(game)
        self._numbers = np.zeros(128, np.int8)  # By character code: 0 for none, then 1, 2, ...
        self._numbers[list(marks.encode())] = range(1, len(marks) + 1)
        self._first_two = np.arange(count)[:, None] * self.batch.colours.shape[1] + np.arange(2)
        self.space = spaces.Dict(
            {
                "board": spaces.Box(0, len(marks), self.batch.boards.shape[1:], np.int8),
                "colours": spaces.Box(0, len(marks), (2,), np.int8),
                "moves_left": count_space(game.shots),
            }
        )

    def observe(self) -> Arrays:
        batch, played = self.batch, self.batch.played[:, None]
        return {
            "board": self._numbers.take(batch.boards),
            "colours": self._numbers.take(batch.colours.take(self._first_two + played)),
            "moves_left": self._game.shots - played,
        }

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
            x, y = centre(grid, *cell)
            bubble(x, y + lowered, colour)
        for place, colour in enumerate(state.to_come[:2]):
            bubble(grid.launcher_x - place, grid.launcher_y + 0.4 * place, colour, 0.48 - place / 8)
        return image


class BubbleV1Observer(BubbleObserver):
    """`physics_lab/Bubble-v1`, which pays for clearing the board, and shows the ceiling."""

    def __init__(self, count: int, **settings: Any) -> None:
        super().__init__(count, **settings)
        self._rewards = GoalRewards(self.batch, self._game.shots)
        self._dealt, self._left = np.ones(count, np.int64), np.ones(count, np.int64)  # Bubbles.
        ceiling = {
            "ceiling_drops_in": count_space(max(self._game.ceiling, 1)),
            "ceiling_rows": count_space(self._game.grid.rows),
        }
        self.space = spaces.Dict({**self.space.spaces, **ceiling})

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self._rewards.restart(which)
        self._left = self._bubbles()
        self._dealt[which] = self._left[which]

    def step(self, actions: Numbers) -> Rewards:
        self.batch.step(actions)
        self._left = self._bubbles()
        return self._rewards.pay(1 - self._left / self._dealt, self._left == 0)

    def observe(self) -> Arrays:
        every, played = self._game.ceiling, self.batch.played[:, None]
        drops, since = np.divmod(played, every) if every else (played * 0, played * 0)
        return super().observe() | {"ceiling_drops_in": every - since, "ceiling_rows": drops}

    def infos(self) -> Arrays:
        return super().infos() | {"is_success": self._left == 0}

    def _bubbles(self) -> Numbers:
        counts: Numbers = (self.batch.boards != 0).sum(axis=(1, 2))
        return counts


def _marks(game: Bubble) -> str:
    """List the colours that a game can have: the usual ones in their order, and then any others."""
    board = game.layout.bubbles.values() if game.layout else game.palette or COLOURS[: game.colours]
    used = {*board, *game.palette, *game.loaded}
    return "".join(sorted(used, key=lambda mark: ((COLOURS + mark).index(mark), mark)))


class BubbleEnv(GameEnv):
    observer_type = BubbleObserver


class BubbleVectorEnv(GameVectorEnv):
    observer_type = BubbleObserver


class BubbleV1Env(GameEnv):
    observer_type = BubbleV1Observer


class BubbleV1VectorEnv(GameVectorEnv):
    observer_type = BubbleV1Observer
