"""The layer rule: which blocks are loose, from the three thicknesses of each layer alone."""

import math
from collections.abc import Sequence

from rules.jenga.tower import Layers, slots
from rules.jenga.uneven import Place, Tower


def loose_in_layer(heights: Sequence[float | None]) -> list[int]:
    """Say which of three blocks carry nothing, under a load over the middle one.

    It takes the layers above and below to be flat, and so needs no other layer.
    """
    left, middle, right = heights
    if middle is None:
        return []
    if left is not None and right is not None:
        if math.isclose(2 * middle, left + right, rel_tol=1e-12):  # All three tops are in line.
            return []
        if 2 * middle < left + right:
            return [1]
    return [i for i, side in ((0, left), (2, right)) if side is not None and side < middle]


def loose_by_layers(tower: Tower) -> list[Place]:
    """Apply the layer rule to each layer below the top one."""
    top = max((level for level, _ in tower.places), default=0)
    below = tower.by_layer(tower.heights)[:top]
    return [(level, index) for level, layer in enumerate(below) for index in loose_in_layer(layer)]


def stands_by_layers(layers: Layers) -> bool:
    """It stands unless a layer under others is empty, or is a single block at the side."""
    top = max((level for level, _ in slots(layers)), default=0)
    return not any(layer in ("000", "100", "001") for layer in layers[:top])
