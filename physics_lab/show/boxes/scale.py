"""A drawing's lengths: block widths, from the middle of the stack."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.engines.poses import Array
from rules.stack.block import Solid, block_width

_DIGITS = 4  # Of a block width: far under a pixel.


class Scale:
    def __init__(self, blocks: Sequence[Solid]) -> None:
        self.width = block_width(blocks)
        bounds = np.array([block.bounds for block in blocks])
        low, high = bounds[:, ::2].min(axis=0), bounds[:, 1::2].max(axis=0)
        self.origin = (low + high) / 2 * (1, 1, 0)
        self.extent = float((high - low).max()) / self.width

    def points(self, points: ArrayLike) -> Array:
        given = np.array(points, float)
        scaled: Array = (given - self.origin[: given.shape[-1]]) / self.width
        return scaled

    def poses(self, poses: ArrayLike) -> Array:
        scaled = np.array(poses, float)
        scaled[..., :3] = self.points(scaled[..., :3])
        return scaled


def rounded(values: ArrayLike, digits: int = _DIGITS) -> Any:
    return (np.round(np.asarray(values, float), digits) + 0.0).tolist()


def figure(value: float) -> float:
    """Round a number that people read."""
    return float(f"{value:.4g}")
