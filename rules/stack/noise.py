"""A stack as it is really built: each block a little off, a little turned, a little heavier."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from rules.stack.block import Block, smallest_side
from rules.stack.proximity import bounding_box, meeting_pairs, parting_line

_ROUNDS = 50  # Of pushing neighbours apart. A tight layer of thirty takes about twenty.
_APART = 1e-3  # Share of the smallest side by which neighbours may still overlap.


@dataclass(frozen=True)
class Noise:
    """Standard deviations of independent normal errors."""

    position: float = 0.0  # Along x and along y, in the stack's unit.
    yaw: float = 0.0  # Degrees.
    mass: float = 0.0  # Of its logarithm, so 0.1 is about 10%.


def disturbed(
    blocks: Sequence[Block], tolerance: float, noise: Noise, rng: random.Random
) -> list[Block]:
    """Return one way in which the stack could be built. Fixed blocks stay as they are.

    A block cannot be put inside its neighbour, so those that would overlap are pushed apart.
    """
    built = []
    for block in blocks:
        if not block.fixed:
            dx, dy, turn, heavier = (rng.gauss(0, 1) for _ in range(4))
            block = _moved(
                block,
                dx * noise.position,
                dy * noise.position,
                turn * noise.yaw,
                math.exp(heavier * noise.mass),
            )
        built.append(block)
    if noise.position or noise.yaw:
        _push_apart(built, tolerance)
    return built


def _moved(block: Block, dx: float, dy: float, turn: float = 0.0, heavier: float = 1.0) -> Block:
    x, y, z = block.position
    yaw, mass = block.yaw + turn, block.mass * heavier
    return Block(block.size, (x + dx, y + dy, z), yaw, mass, block.com, block.fixed, block.name)


def _push_apart(blocks: list[Block], tolerance: float) -> None:
    slack = _APART * smallest_side(blocks)
    boxes = [bounding_box(block) for block in blocks]
    unsettled = set(range(len(blocks)))
    for _ in range(_ROUNDS):
        pushed: set[int] = set()
        for pair in sorted(meeting_pairs(boxes, slack)):
            a, b = (blocks[i] for i in pair)
            free = [i for i in pair if not blocks[i].fixed]
            beside = min(a.top, b.top) - max(a.bottom, b.bottom) > tolerance + slack
            if not free or not beside or unsettled.isdisjoint(pair):
                continue
            gap, (nx, ny, _), swapped = parting_line(a.footprint, b.footprint)
            if gap < -slack:
                for i in free:
                    step = gap / len(free) * (-1 if i == pair[swapped] else 1)
                    blocks[i] = _moved(blocks[i], step * nx, step * ny)
                pushed.update(free)
        if not pushed:
            return
        for i in pushed:
            boxes[i] = bounding_box(blocks[i])
        unsettled = pushed
