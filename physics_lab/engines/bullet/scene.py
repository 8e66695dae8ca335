"""A stack as the engine is given it: rescaled, centred, and with touching faces made flush."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.stack.block import Block, Vector, block_width, default_tolerance
from rules.stack.proximity import bounding_box, gaps, meeting_pairs

GRAVITY = 9.81  # Block widths a second squared: the engine's blocks are a metre wide.
DOWN: Vector = (0.0, 0.0, -1.0)

# Widths taken off every side face, so that blocks that meet only along an edge cannot hang on it.
_CLEARANCE = 1e-4


@dataclass(frozen=True)
class Scene:
    """Blocks about 1 wide and 1 heavy. The engine's own thresholds are absolute, so need this."""

    blocks: tuple[Block, ...]
    friction: float
    tolerance: float
    width: float  # The user's length that is 1 here.
    mass: float  # The user's mass that is 1 here.
    origin: Vector  # The user's point that is (0, 0, 0) here.
    order: tuple[int, ...]  # For each block here, its index in the user's list.
    gravity: Vector = DOWN  # A unit vector.

    @property
    def reach(self) -> float:
        """The longest lever that a fall could have: the height, or half the longest block."""
        free = [block for block in self.blocks if not block.fixed] or self.blocks
        height = max((b.top for b in free), default=0) - min((b.bottom for b in free), default=0)
        return max(2.0, height, *(max(block.size[:2]) / 2 for block in free))

    @property
    def thinnest(self) -> float:
        return min((block.size[2] for block in self.blocks), default=1.0)

    @property
    def narrowest(self) -> float:
        """The shortest horizontal side, up to 1."""
        return min([1.0, *(min(block.size[:2]) for block in self.blocks)])

    @property
    def burden(self) -> float:
        """The most by which a free block outweighs one that it rests on, however indirectly."""
        free = [block for block in self.blocks if not block.fixed]
        heaviest = [block.mass for block in free]  # Of each block and those on it.
        for lower, upper in sorted(
            _stacked(free, self.tolerance), key=lambda p: -free[p[1]].bottom
        ):
            heaviest[lower] = max(heaviest[lower], heaviest[upper])
        return max((load / b.mass for load, b in zip(heaviest, free, strict=True)), default=1.0)

    def leaning(self, x: float, y: float) -> "Scene":
        """Return the scene with gravity along (x, y, −1)."""
        length = math.hypot(x, y, 1)
        return replace(self, gravity=(x / length, y / length, -1 / length))


def build_scene(blocks: Sequence[Block], friction: float, tolerance: float | None) -> Scene:
    width = block_width(blocks)
    free = [block for block in blocks if not block.fixed] or blocks
    mass = math.exp(math.fsum(math.log(block.mass) for block in free) / (len(free) or 1))
    x, y = (math.fsum(b.position[axis] for b in free) / (len(free) or 1) for axis in (0, 1))
    origin = (x, y, 0.0)
    tolerance = (default_tolerance(blocks) if tolerance is None else tolerance) / width + 1e-8

    def scaled(lengths: Sequence[float]) -> list[float]:
        return [round(length / width, 9) for length in lengths]  # The same in every unit.

    rescaled = [
        Block(
            scaled(block.size),
            scaled([at - zero for at, zero in zip(block.position, origin, strict=True)]),
            block.yaw,
            float(f"{block.mass / mass:.9g}"),
            scaled(block.com),
            block.fixed,
        )
        for block in blocks
    ]
    # The solver visits bodies in order, so the order in the user's file must not reach it.
    order = sorted(range(len(blocks)), key=lambda i: rescaled[i].position[::-1])
    flush = _made_flush([rescaled[i] for i in order], tolerance)
    return Scene(tuple(flush), friction, tolerance, width, mass, origin, tuple(order))


def _made_flush(blocks: list[Block], tolerance: float) -> list[Block]:
    """Close the gaps and trim the overlaps within the tolerance, which would read as movement."""
    faces = {(i, "top"): b.top for i, b in enumerate(blocks)}
    faces |= {(i, "bottom"): b.bottom for i, b in enumerate(blocks)}
    joint = {face: [face] for face in faces}  # The faces that share a plane with each face.
    trims: dict[int, float] = defaultdict(float)
    for pair in meeting_pairs([bounding_box(block) for block in blocks], -tolerance):
        lower, upper = sorted(pair, key=lambda i: blocks[i].position[2])
        if blocks[lower].fixed and blocks[upper].fixed:
            continue
        vertical, horizontal = gaps(blocks[lower], blocks[upper])
        if horizontal >= -1e-8:
            continue
        if vertical < -tolerance:
            for i in pair:
                trims[i] = max(trims[i], -horizontal / 2)
        elif (one := joint[lower, "top"]) is not (other := joint[upper, "bottom"]):
            small, large = sorted((one, other), key=len)
            large += small
            joint.update(dict.fromkeys(small, large))
    for plane in {id(shared): shared for shared in joint.values()}.values():
        height = math.fsum(faces[face] for face in plane) / len(plane)
        faces.update(dict.fromkeys(plane, height))

    flush = []
    for i, block in enumerate(blocks):
        top = faces[i, "top"]
        bottom = 0.0 if abs(block.bottom) <= tolerance else faces[i, "bottom"]
        length, width = (max(s - 2 * (trims[i] + _CLEARANCE), 0.9 * s) for s in block.size[:2])
        size = (length, width, max(top - bottom, block.size[2] / 10))
        flush.append(replace(block, size=size, position=(*block.position[:2], (top + bottom) / 2)))
    return flush


def _stacked(blocks: list[Block], tolerance: float) -> Iterator[tuple[int, int]]:
    """Yield (lower, upper) where the bounding box of one block stands on another's."""
    boxes = [bounding_box(block) for block in blocks]
    for pair in meeting_pairs(boxes, -tolerance):
        lower, upper = sorted(pair, key=lambda i: blocks[i].position[2])
        if blocks[upper].bottom >= blocks[lower].top - tolerance:
            yield lower, upper
