"""Drawing a block out of a tower against friction."""

import math

from rules.errors import IllegalMove
from rules.jenga.tower import BLOCK, Layers, slots, to_blocks
from rules.stack.block import Vector
from rules.stack.cheap.vertical import vertical


def pull_direction(layers: Layers, level: int, index: int, sideways: bool) -> tuple[float, float]:
    """Return the unit vector along which a block leaves. Sideways, it takes the shorter way out."""
    if (level, index) not in slots(layers):
        raise IllegalMove(
            f"there is no block {index} on level {level}. Levels count from 0 at the bottom to "
            f"{len(layers) - 1}, and the index from 0 to 2."
        )
    if not sideways:
        return (1.0, 0.0) if level % 2 else (0.0, 1.0)
    if index == 1 and layers[level] == "111":
        raise IllegalMove(
            "the middle block has a neighbour on each side. Pull it along its length."
        )
    sign = -1.0 if index == 0 or (index == 1 and layers[level][2] == "1") else 1.0
    return (0.0, sign) if level % 2 else (sign, 0.0)


def pull_force(
    layers: Layers, level: int, index: int, friction: float, block: Vector = BLOCK
) -> float | None:
    """Return the force that starts a block moving, in its own weights; None if the tower falls.

    Friction acts on its top face, under the load that it carries, and on its bottom face, under
    that load and its own weight. Under n full layers that makes (2n + 1) μmg.
    """
    loads = vertical(to_blocks(layers, block)).loads
    if loads is None:
        return None
    return friction * (2 * loads[slots(layers).index((level, index))] + 1)


def tipping_margin(
    layers: Layers, level: int, direction: tuple[float, float], force: float, block: Vector = BLOCK
) -> tuple[float, int]:
    """Return how far a tower is from being tipped by a pull, and the lowest level that would go.

    The `force`, in block weights, acts on `level`. Each joint below must answer its moment by
    moving the centre of its load toward the hand, and can do so only as far as its edge.
    """
    blocks, levels = to_blocks(layers, block), [place[0] for place in slots(layers)]
    axis = 0 if direction[0] else 1
    sign = direction[axis]
    edges = dict.fromkeys(range(len(layers)), -math.inf)
    for each, at in zip(blocks, levels, strict=True):
        edges[at] = max(edges[at], sign * each.position[axis] + each.size[axis] / 2)
    margins = []
    for joint in range(level):  # The joint under each lower level.
        load = [
            sign * b.position[axis] for b, at in zip(blocks, levels, strict=True) if at >= joint
        ]
        moment = sum(load) + force * (level - joint + 0.5) * block[2]
        margins.append(
            (min(edges[joint], edges.get(joint - 1, math.inf)) - moment / len(load), joint)
        )
    return min(margins, default=(math.inf, 0))
