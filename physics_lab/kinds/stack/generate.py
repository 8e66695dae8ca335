"""Random stacks of four families, with blocks about 1 wide and no overlaps."""

import itertools
import random
from collections.abc import Callable

from physics_lab.kinds.stack.site import between
from rules.stack import Block, equilibrium
from rules.stack.block import block_width

# Block widths. A stack is "near the edge" when its margin is within this of 0.
NEAR_EDGE = 0.2


def random_stack(rng: random.Random, family: str, edge: bool = False) -> list[Block]:
    """Make a stack of one of FAMILIES. With `edge`, draw until its margin is near 0."""
    while True:
        blocks = FAMILIES[family](rng)
        if not edge or equilibrium(blocks).within(NEAR_EDGE * block_width(blocks)):
            return blocks


def _block(
    rng: random.Random,
    size: tuple[float, float, float],
    base: tuple[float, float, float],
    loaded: bool,
    yaw: float = 0.0,
) -> Block:
    """Make a block whose underside is centred at `base`; if `loaded`, of uneven density."""
    x, y, bottom = base
    position = (round(x, 3), round(y, 3), round(bottom + size[2] / 2, 3))
    if not loaded:
        return Block(size, position, yaw)
    mass = round(size[0] * size[1] * size[2] * 3 ** rng.uniform(-1, 1), 2)
    com = [between(rng, -0.3 * side, 0.3 * side) for side in size]
    return Block(size, position, yaw, mass, com if rng.random() < 0.3 else (0, 0, 0))


def _tower(rng: random.Random, turned: bool) -> list[Block]:
    count = rng.randint(2, 8)
    loaded, wander = rng.random() < 0.5, rng.uniform(0.1, 0.55)
    blocks = []
    x = y = bottom = 0.0
    if rng.random() < 0.15:
        blocks.append(Block((3, 3, 0.5), (between(rng, -1.5, -0.8), 0, 0.25), fixed=True))
        bottom = 0.5
    for _ in range(count):
        length = between(rng, 1.5, 3) if turned else between(rng, 1, 1.6)
        size = (length, between(rng, 0.8, 1.2), between(rng, 0.4, 1))
        yaw = rng.randrange(180) if turned else 0
        blocks.append(_block(rng, size, (x, y, bottom), loaded, yaw))
        x += rng.uniform(-wander, wander) * 1.3
        y += rng.uniform(-wander, wander) * (1.3 if turned else 0.6)
        bottom += size[2]
    return blocks


def _wall(rng: random.Random) -> list[Block]:
    """Courses of 2 × 1 bricks, each shifted against the one below, with open joints."""
    loaded, height = rng.random() < 0.3, rng.choice((0.5, 0.6, 0.8))
    blocks: list[Block] = []
    count, start = rng.randint(2, 4), 0.0
    for course in range(rng.randint(3, 6)):
        x = start
        for _ in range(count):
            base = (x, rng.uniform(-0.08, 0.08), course * height)
            blocks.append(_block(rng, (2.0, 1.0, height), base, loaded))
            x += 2 + rng.uniform(0.05, 0.5)
        shift = rng.uniform(-1.15, 1.3)
        start += shift
        count = max(1, count - (rng.random() < (0.8 if shift > 0.4 else 0.2)))
    return blocks


def _pallet(rng: random.Random) -> list[Block]:
    """Layers of cartons in grids that differ from layer to layer, with a few left out."""
    loaded, holes, wander = rng.random() < 0.7, rng.uniform(0, 0.3), rng.uniform(0.05, 0.4)
    blocks = []
    x = y = bottom = 0.0
    for layer in range(rng.randint(2, 5)):
        columns, rows = rng.choice(((2, 2), (3, 2), (2, 3), (3, 1), (2, 1), (1, 2)))
        pitch_x, pitch_y = 3.9 / columns, 3.0 / rows
        height = between(rng, 0.6, 1.1)
        cells = list(itertools.product(range(columns), range(rows)))
        for column, row in [c for c in cells if not layer or rng.random() > holes] or cells[:1]:
            slack_x, slack_y = rng.uniform(0.06, 0.3), rng.uniform(0.06, 0.3)
            size = (round(pitch_x - slack_x, 2), round(pitch_y - slack_y, 2), height)
            at_x = x + (column + 0.5) * pitch_x + rng.uniform(-0.3, 0.3) * slack_x
            at_y = y + (row + 0.5) * pitch_y + rng.uniform(-0.3, 0.3) * slack_y
            blocks.append(_block(rng, size, (at_x, at_y, bottom), loaded))
        x += rng.uniform(-wander, wander) * 1.5
        y += rng.uniform(-wander, wander)
        bottom += height
    return blocks


FAMILIES: dict[str, Callable[[random.Random], list[Block]]] = {
    "column": lambda rng: _tower(rng, turned=False),
    "wall": _wall,
    "pile": lambda rng: _tower(rng, turned=True),
    "pallet": _pallet,
}
