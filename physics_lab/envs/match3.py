"""`physics_lab/Match3-v0`: score as much as possible in a number of swaps."""

import numpy as np
from gymnasium import spaces
from PIL import Image, ImageDraw

from physics_lab.envs.base import BACKGROUND, Arrays, GameEnv, GameVectorEnv, Observer, count_space
from physics_lab.show.match3.terminal import colour_of
from rules.match3.batch import Match3Batch
from rules.match3.game import Match3
from rules.match3.gems import COLOUR, NO_COLOUR, RAINBOW, split_row, to_rows

_CELL = 36  # Pixels.
_POWER_SHIFT = 3  # Bits.


class Match3Observer(Observer):
    game = "match3"
    batch: Match3Batch

    def __init__(
        self,
        count: int,
        rows: int = 8,
        columns: int = 8,
        colours: int = 7,
        specials: bool = False,
        moves: int = 20,
    ) -> None:
        super().__init__(count)
        self._moves = moves
        self.batch = Match3Batch(Match3(rows, columns, colours, bool(specials), moves), count)
        self.space = spaces.Dict(
            {
                "board": spaces.Box(0, NO_COLOUR, (rows, columns), np.int8),
                "powers": spaces.Box(0, RAINBOW >> _POWER_SHIFT, (rows, columns), np.int8),
                "moves_left": count_space(moves),
            }
        )

    def observe(self) -> Arrays:
        return {
            "board": self.batch.boards & COLOUR,
            "powers": self.batch.boards >> _POWER_SHIFT,
            "moves_left": self._moves - self.batch.played[:, None],
        }

    def picture(self, number: int) -> Image.Image:
        board = self.batch.boards[number]
        image = Image.new("RGB", (board.shape[1] * _CELL, board.shape[0] * _CELL), BACKGROUND)
        pen = ImageDraw.Draw(image)
        for row, text in enumerate(to_rows(board)):
            for column, gem in enumerate(split_row(text)):
                x, y, half = (column + 0.5) * _CELL, (row + 0.5) * _CELL, _CELL / 2 - 2
                box, edge = (x - half, y - half, x + half, y + half), 0 if gem.isdigit() else 3
                pen.rounded_rectangle(box, 8, colour_of(gem), "white", edge)
                pen.text((x, y), gem, "black", anchor="mm", font_size=16)
        return image


class Match3Env(GameEnv):
    observer_type = Match3Observer


class Match3VectorEnv(GameVectorEnv):
    observer_type = Match3Observer
