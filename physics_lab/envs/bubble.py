"""`physics_lab/Bubble-v0`: clear the board, choosing among the cells that a shot can reach."""

import numpy as np
from gymnasium import spaces
from PIL import Image, ImageDraw

from physics_lab.envs.base import BACKGROUND, Arrays, GameEnv, GameVectorEnv, Observer, count_space
from physics_lab.show.bubble.terminal import colour_of
from rules.bubble import make_grid
from rules.bubble.game import COLOURS, Bubble, BubbleBatch
from rules.bubble.grid import centre, width

_DIAMETER = 24  # Pixels.

_NUMBERS = np.zeros(128, np.int8)  # By character code: 0 for none, then 1, 2, ... for COLOURS.
_NUMBERS[list(COLOURS.encode())] = range(1, len(COLOURS) + 1)


class BubbleObserver(Observer):
    game = "bubble"
    batch: BubbleBatch

    def __init__(
        self,
        count: int,
        rows: int = 20,
        columns: int = 15,
        depth: int = 5,
        colours: int = 4,
        moves: int = 200,
        ceiling: int = 0,
    ) -> None:
        super().__init__(count)
        self.batch = BubbleBatch(
            Bubble(make_grid(rows, columns), depth, colours, moves, ceiling), count
        )
        self.space = spaces.Dict(
            {
                "board": spaces.Box(0, colours, (rows, columns), np.int8),
                "colours": spaces.Box(0, colours, (2,), np.int8),
                "moves_left": count_space(moves),
            }
        )

    def observe(self) -> Arrays:
        batch, shots = self.batch, self.batch.colours.shape[1]
        places = batch.played[:, None] + np.arange(2)
        loaded = np.take_along_axis(batch.colours, np.minimum(places, shots - 1), axis=1)
        return {
            "board": _NUMBERS[batch.boards],
            "colours": _NUMBERS[loaded * (places < shots)],
            "moves_left": shots - batch.played[:, None],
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


class BubbleEnv(GameEnv):
    observer_type = BubbleObserver


class BubbleVectorEnv(GameVectorEnv):
    observer_type = BubbleObserver
