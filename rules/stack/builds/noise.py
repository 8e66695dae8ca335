"""A stack as it is really built: each block a little off, a little turned, a little heavier."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from rules.bodies import Body
from rules.bodies.setting import Container, Deck, container_walls
from rules.stack.block import Block, Solid, free_parts, simplest
from rules.stack.builds.crowding import Array, push_apart

_BATCH = 50_000  # Blocks, over all the builds that are made at once. It bounds the memory.


@dataclass(frozen=True)
class Noise:
    """Standard deviations of independent normal errors."""

    position: float = 0.0  # Along x and along y, in the stack's unit.
    yaw: float = 0.0  # Degrees.
    mass: float = 0.0  # Of its logarithm, so 0.1 is about 10%.


@dataclass(frozen=True, eq=False)
class Builds:
    """Several ways in which a stack could be built."""

    written: Sequence[Solid]
    errors: (
        Array  # (4, blocks, builds): the shifts along x and y, the turn, the factor on the mass.
    )
    deck: Deck | None = None
    container: Container | None = None

    def __len__(self) -> int:
        return int(self.errors.shape[2])

    def __iter__(self) -> Iterator[list[Solid]]:
        return map(self.blocks, range(len(self)))

    def blocks(self, build: int) -> list[Solid]:
        """Other bodies than upright boxes are set back against what they rested or leaned on."""
        errors = self.errors[..., build]
        built = list(map(_misplaced, self.written, errors.T.tolist()))
        if not errors[:3].any() or all(isinstance(block, Block) for block in built):
            return built
        from rules.stack.snapping import rejoined  # SciPy is slow to import.

        return rejoined(self.written, built, self.deck, self.container)


def disturbed(
    blocks: Sequence[Solid],
    tolerance: float,
    noise: Noise,
    rng: random.Random,
    count: int,
    deck: Deck | None = None,
    container: Container | None = None,
) -> Iterator[Builds]:
    """Yield `count` builds, in batches. No build depends on how many come after it.

    Fixed blocks stay as they are, and a group is misplaced as a whole. A block cannot be put inside
    its neighbour or a wall, so those that would overlap are pushed apart.
    """
    parts = free_parts(blocks)
    free = [i for part in parts for i in part]
    boxes = [block for block in blocks if isinstance(block, Block)]
    walls = [cast(Block, simplest(w)) for w in container_walls(container)] if container else []
    batch = max(_BATCH // max(len(blocks), 1), 1)
    for size in (min(batch, count - start) for start in range(0, count, batch)):
        draws = np.zeros((4, len(blocks), size))
        drawn = [rng.gauss(0, 1) for _ in range(size * len(free) * 4)]
        draws[:, free] = np.reshape(drawn, (size, len(free), 4)).T
        errors = draws * np.reshape(
            [noise.position, noise.position, noise.yaw, noise.mass], (4, 1, 1)
        )
        errors[3] = np.exp(errors[3])
        for part in (list(part) for part in parts if part[1:]):
            errors[:3, part] = _as_a_whole([blocks[i] for i in part], errors[:3, part[0]])
        if free and len(boxes) == len(blocks) and (noise.position or noise.yaw):
            moves = np.pad(errors[:3], ((0, 0), (0, len(walls)), (0, 0)))
            errors[:2] += push_apart(boxes + walls, parts, moves, tolerance)[:, : len(blocks)]
        yield Builds(blocks, errors, deck, container)


def _as_a_whole(group: Sequence[Solid], error: Array) -> Array:
    """Return each block's shifts and turn, if its group has these, and turns about its middle."""
    centres = np.array([complex(*block.centre[:2]) for block in group])[:, None]
    swing = (centres - centres.mean()) * (np.exp(1j * np.radians(error[2])) - 1)
    return np.asarray(error[:, None] + np.array([swing.real, swing.imag, 0 * swing.real]))


def _misplaced(b: Solid, error: Sequence[float]) -> Solid:
    dx, dy, turn, heavier = error
    if isinstance(b, Body):
        body = b.moved((dx, dy, 0.0), (0.0, 0.0, math.radians(turn)), b.centre)
        return replace(body, mass=body.mass * heavier) if not b.fixed else b
    (x, y, z), mass = b.position, b.mass * heavier
    return Block(
        b.size, (x + dx, y + dy, z), b.yaw + turn, mass, b.com, b.fixed, b.name, b.friction, b.group
    )
