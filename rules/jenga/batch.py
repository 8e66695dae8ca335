"""Judge many Jenga towers at once."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def stands_batch(towers: "ArrayLike") -> "NDArray[np.bool_]":
    """Say which towers stand, given an array (towers, layers, 3) of 0 and 1, bottom layer first.

    A load exactly over an edge counts as standing. Pad short towers with empty layers on top.
    """
    import numpy as np

    from rules.compiling import compiled
    from rules.jenga.kernels import mark_standing

    array = np.asarray(towers)
    if array.ndim != 3 or array.shape[2] != 3:
        raise ValueError(f"Expected an array of shape (towers, layers, 3), not {array.shape}.")
    cells = np.ascontiguousarray(array, dtype=np.uint8)
    if cells.max(initial=0) > 1 or (array.dtype != np.uint8 and not np.array_equal(cells, array)):
        raise ValueError("Expected only 0 (no block) and 1 (a block) in the array of towers.")
    stands = np.empty(len(cells), np.bool_)
    compiled(mark_standing)(cells, stands)
    return stands
