"""`physics_lab/Jenga-v0`: build as high as possible, alone."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from physics_lab.envs.observer import Arrays, Observer
from rules.jenga.game import Jenga, JengaBatch

_WIDTH, _HEIGHT = 32, 12  # Pixels, of the end of a block.
_BACKGROUND, _WOOD = "#1b1e24", ("#e0b878", "#b98a4b")


class JengaObserver(Observer):
    kind = "jenga"
    batch: JengaBatch

    def __init__(self, count: int, layers: int = 18) -> None:
        batch = JengaBatch(Jenga(layers), count)
        super().__init__(batch, {"tower": spaces.MultiBinary(batch.towers.shape[1:])})

    def observe(self) -> Arrays:
        return {"tower": self.batch.towers.astype("int8")}

    def picture(self, number: int) -> Image.Image:
        return picture_of(self.batch.towers[number], {})


def picture_of(tower: NDArray[Any], colours: Mapping[tuple[int, int], str]) -> Image.Image:
    """Draw the tower from two sides, so that every layer is seen end on in one of them."""
    image = Image.new("RGB", (9 * _WIDTH, (len(tower) + 1) * _HEIGHT), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    for side in (0, 1):
        for level, index in zip(*tower.nonzero(), strict=True):
            end_on = level % 2 == side
            left = (1 + 4 * side + (index if end_on else 0)) * _WIDTH
            top = image.height - (level + 1) * _HEIGHT
            box = left, top, left + (1 if end_on else 3) * _WIDTH, top + _HEIGHT
            end = colours.get((level, index), _WOOD[0])
            pen.rectangle(box, end if end_on else _WOOD[1], _BACKGROUND)
    return image
