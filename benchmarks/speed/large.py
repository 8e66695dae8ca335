"""Walls, pallets and arches of any size, that stand."""

import itertools
import math
import random

from rules.bodies import Body, Hull
from rules.stack import Block


def wall(count, rng=None):
    """Bricks of uneven mass, laid a little carelessly, each course a third along from the last."""
    rng = rng or random.Random(0)
    columns = round(math.sqrt(count / 2))
    places = (divmod(n, columns) for n in range(count))
    return [
        Block(
            (2, 1, 0.5),
            (2.05 * column + 0.7 * (row % 2), rng.uniform(-0.05, 0.05), 0.25 + 0.5 * row),
            mass=rng.uniform(0.3, 3),
        )
        for row, column in places
    ]


def pallet(count, rng=None):
    """Interlocked layers of cartons whose masses differ by up to 100 to 1."""
    rng = rng or random.Random(0)
    side = 6 * round(count ** (1 / 3) / 2.5)
    blocks = []
    for layer in range(count):
        length, width = ((3, 2), (2, 3))[layer % 2]
        for n in range(side * side // 6):
            if len(blocks) == count:
                return blocks
            row, column = divmod(n, side // length)
            x, y = (column + 0.5) * length + 0.2 * (layer % 3), (row + 0.5) * width
            size = (length - 0.1, width - 0.1, 1)
            blocks.append(Block(size, (x, y, layer + 0.5), mass=10 ** rng.uniform(-1, 1)))
    return blocks


def cartons(count, across=2):
    """Equal cartons in millimetres, packed tight, on `across` × `across` pallets.

    A pallet has 14 to a layer, and every other layer is mirrored.
    """
    pattern = [((200, 300), 100 + 200 * n, 150) for n in range(6)]
    pattern += [((300, 200), 150 + 300 * (n // 2), 400 + 200 * (n % 2)) for n in range(8)]
    places = itertools.product(range(count), range(across), range(across), pattern)
    return [
        Block(
            (*size, 150),
            (1200 * dx + x, 700 * dy + (700 - y if layer % 2 else y), 75 + 150 * layer),
            mass=5,
        )
        for layer, dx, dy, (size, x, y) in itertools.islice(places, count)
    ]


def arch(count, thickness=0.15):
    """A half circle of equal stones, whose middle line has the radius 1."""
    radii = (1 - thickness / 2, 1 + thickness / 2)

    def joint(n):
        cos, sin = math.cos(math.pi * n / count), math.sin(math.pi * n / count)
        return [(radius * cos, y, radius * sin) for radius in radii for y in (-0.2, 0.2)]

    return [Body(Hull(joint(n) + joint(n + 1))) for n in range(count)]


def bracketed_wall(count):
    """A wall under brackets that hold only if a lintel presses on just the right places.

    Loads passed straight down would tip them, so this measures the local repairs.
    """
    blocks = wall(count * 9 // 10)
    top = max(block.top for block in blocks)
    course = [block for block in blocks if block.top == top]
    for brick in course[::3][: count // 40]:
        x, y, _ = brick.position
        blocks += [
            Block((2, 1, 0.5), (x, y, top + 0.25)),
            Block((2, 1, 0.5), (x - 1.3, y, top + 0.75)),
            Block((2, 1, 0.5), (x + 1.3, y, top + 0.75)),
            Block((2.4, 1, 0.5), (x, y, top + 1.25), mass=1.1),
        ]
    return blocks


def uneven_cartons(count, layers, seed=0, joint=4):
    """Interlocked cartons, 150 to 153 mm high, each let down until it lands."""
    rng, squares = random.Random(seed), count // layers // 2
    columns = next(n for n in range(round(math.sqrt(squares)), squares + 1) if squares % n == 0)
    places = list(itertools.product(range(columns), range(squares // columns), (-100, 100)))
    blocks, below = [], []
    for layer in range(layers):
        laid = []
        for column, row, half in places:
            x, y = 400 * column + 40 * (layer % 2), 400 * row + 40 * (layer % 2)
            size, y_off = (400 - joint, 200 - joint), (layer + column + row) % 2
            size, x, y = (size, x, y + half) if y_off else (size[::-1], x + half, y)
            laid.append(_let_down((*size, rng.uniform(150, 153)), x, y, below, mass=5))
        blocks, below = blocks + laid, laid
    return blocks


def uneven_tower(layers=18, seed=0):
    """Jenga blocks whose thickness varies by 0.1 mm, each let down level until it lands."""
    rng, blocks = random.Random(seed), []
    for level, aside in itertools.product(range(layers), (-25, 0, 25)):
        size, x, y = ((75, 25), 0, aside) if level % 2 else ((25, 75), aside, 0)
        blocks.append(_let_down((*size, rng.gauss(15, 0.1)), x, y, blocks[-5:], mass=1))
    return blocks


def _let_down(size, x, y, others, mass):
    def under(other):
        apart = zip((x, y), other.position, size, other.size, strict=False)
        return all(abs(a - b) < (wide + other_wide) / 2 - 1e-6 for a, b, wide, other_wide in apart)

    floor = max((other.top for other in others if under(other)), default=0)
    return Block(size, (x, y, floor + size[2] / 2), mass=mass)


def container_load():
    """315 cartons in a 20 ft container, in columns, with 48 mm to spare at its front."""
    places = itertools.product(range(9), range(5), range(7))
    return [
        Block((650, 465, 330), (650 * (x + 0.5), 465 * (y + 0.5), 330 * (z + 0.5)), mass=20)
        for x, y, z in places
    ]
