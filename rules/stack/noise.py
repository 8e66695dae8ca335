"""A stack as it is really built: each block a little off, a little turned, a little heavier."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from rules.bodies import Body
from rules.bodies.setting import Container, Deck, container_walls
from rules.bodies.vectors import Vector, add, mean, sub
from rules.stack.block import Block, Solid, free_parts, heading, simplest, smallest_side
from rules.stack.proximity import meeting_pairs, parting_line

_ROUNDS = 50  # Of pushing neighbours apart. A tight layer of thirty takes about twenty.
_APART = 1e-3  # Share of the smallest side by which neighbours may still overlap.


@dataclass(frozen=True)
class Noise:
    """Standard deviations of independent normal errors."""

    position: float = 0.0  # Along x and along y, in the stack's unit.
    yaw: float = 0.0  # Degrees.
    mass: float = 0.0  # Of its logarithm, so 0.1 is about 10%.


def disturbed(
    blocks: Sequence[Solid],
    tolerance: float,
    noise: Noise,
    rng: random.Random,
    deck: Deck | None = None,
    container: Container | None = None,
) -> list[Solid]:
    """Return one way in which the stack could be built. Fixed blocks stay as they are.

    A group is misplaced as a whole. A block cannot be put inside its neighbour or a wall, so those
    that would overlap are pushed apart. Other bodies than upright boxes are also set back against
    what they rested or leaned on, as a builder would.
    """
    built, parts = list(blocks), free_parts(blocks)
    for part in parts:
        errors = [[rng.gauss(0, 1) for _ in range(4)] for _ in part]
        dx, dy, turn, _ = errors[0]
        pivot = mean([blocks[i].centre for i in part])
        shift = dx * noise.position, dy * noise.position
        for i, (*_, heavier) in zip(part, errors, strict=True):
            factor = math.exp(heavier * noise.mass)
            built[i] = _misplaced(blocks[i], *shift, turn * noise.yaw, pivot, factor)
    if not (noise.position or noise.yaw):
        return built
    boxes = [block for block in built if isinstance(block, Block)]
    if len(boxes) < len(built):
        from rules.stack.touch.closing import rejoined  # SciPy is slow to import.

        return rejoined(blocks, built, deck, container)
    walls = (
        [cast(Block, simplest(wall)) for wall in container_walls(container)] if container else []
    )
    return [*_pushed_apart(boxes + walls, parts, tolerance)[: len(boxes)]]


def _misplaced(
    block: Solid, dx: float, dy: float, turn: float, pivot: Vector, heavier: float
) -> Solid:
    """Turn a block by some degrees about the vertical through a pivot, and shift it."""
    if isinstance(block, Body):
        body = block.moved((dx, dy, 0.0), (0.0, 0.0, math.radians(turn)), pivot)
        return replace(body, mass=body.mass * heavier)
    (cos, sin), (u, v, _) = heading(turn), sub(block.position, pivot)
    return _moved(block, dx + cos * u - sin * v - u, dy + sin * u + cos * v - v, turn, heavier)


def _moved(b: Block, dx: float, dy: float, turn: float = 0.0, heavier: float = 1.0) -> Block:
    place, yaw, mass = add(b.position, (dx, dy, 0.0)), b.yaw + turn, b.mass * heavier
    return Block(b.size, place, yaw, mass, b.com, b.fixed, b.name, b.friction, b.group)


def _pushed_apart(
    blocks: list[Block], parts: list[tuple[int, ...]], tolerance: float
) -> list[Block]:
    slack = _APART * smallest_side(blocks)
    part_of = {i: part for part in parts for i in part}
    boxes = [block.bounds for block in blocks]
    unsettled = set(range(len(blocks)))
    for _ in range(_ROUNDS):
        pushed: set[int] = set()
        for pair in sorted(meeting_pairs(boxes, slack)):
            a, b = (blocks[i] for i in pair)
            free = [i for i in pair if i in part_of]
            beside = min(a.top, b.top) - max(a.bottom, b.bottom) > tolerance + slack
            if (
                part_of.get(pair[0]) == part_of.get(pair[1])
                or not beside
                or unsettled.isdisjoint(pair)
            ):
                continue
            gap, (nx, ny, _), swapped = parting_line(a.footprint, b.footprint)
            if gap < -slack:
                for i in free:
                    step = gap / len(free) * (-1 if i == pair[swapped] else 1)
                    for k in part_of[i]:
                        blocks[k] = _moved(blocks[k], step * nx, step * ny)
                    pushed.update(part_of[i])
        if not pushed:
            break
        for i in pushed:
            boxes[i] = blocks[i].bounds
        unsettled = pushed
    return blocks
