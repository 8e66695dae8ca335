"""The level-by-level rule for regular Jenga towers, as kernels. On these it equals equilibrium."""

import numpy as np
from numpy.typing import NDArray


def tower_margin(tower: NDArray[np.uint8]) -> float:
    """Return the least distance, in block widths, from a load's centre to the edge that bears it.

    `tower` has the shape (layers, 3). Negative falls; minus infinity if a layer is in mid-air.
    Sums are whole numbers, so a load over an edge gives exactly 0.
    """
    least = 1.5
    count = across = along = 0  # The blocks above, and their moments in this layer's frame.
    for level in range(tower.shape[0] - 1, -1, -1):
        left, middle, right = int(tower[level, 0]), int(tower[level, 1]), int(tower[level, 2])
        if count:
            if left + middle + right == 0:
                return -np.inf
            low = -3 + 2 * (1 - left) * (2 - middle)  # The layer's edges, in half widths.
            high = 3 - 2 * (1 - right) * (2 - middle)
            inside = min(2 * across - low * count, high * count - 2 * across)
            least = min(least, inside / (2 * count))
        count += left + middle + right
        across, along = along, across + right - left
    return least


def mark_standing(towers: NDArray[np.uint8], stands: NDArray[np.bool_]) -> None:
    for n in range(towers.shape[0]):
        stands[n] = tower_margin(towers[n]) >= 0
