"""Loads of cartons, towers and arches of any size."""

import itertools
import math
import random

from rules.bodies import Body, Hull
from rules.stack import Block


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
