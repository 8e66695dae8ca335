"""A Jenga tower as a stack of boxes."""

from collections.abc import Sequence

from rules.bodies.vectors import Vector
from rules.stack.block import Block

Layers = Sequence[str]

BLOCK: Vector = (3.0, 1.0, 0.5)  # Length, width, height.


def slots(layers: Layers) -> list[tuple[int, int]]:
    """Return (level, index) for each block, in the order of `to_blocks`."""
    return [(level, i) for level, layer in enumerate(layers) for i in range(3) if layer[i] == "1"]


def to_blocks(layers: Layers, block: Vector = BLOCK) -> list[Block]:
    """Lay out a tower around the z axis, with blocks of mass 1.

    On even levels blocks lie along y, and their index runs along x. Odd levels lie across them.
    """
    if any(len(layer) != 3 or layer.strip("01") for layer in layers):
        raise ValueError(f"Each layer must be three of 0 and 1, such as '101'; got {layers!r}.")
    length, width, height = block
    blocks = []
    for level, index in slots(layers):
        across, z = (index - 1) * width, (level + 0.5) * height
        if level % 2:
            blocks.append(Block((length, width, height), (0.0, across, z), mass=1.0))
        else:
            blocks.append(Block((width, length, height), (across, 0.0, z), mass=1.0))
    return blocks
