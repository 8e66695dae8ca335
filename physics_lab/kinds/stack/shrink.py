"""Smaller and plainer versions of a stack."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from physics_lab.kinds.stack import shrink_bodies
from physics_lab.kinds.stack.case import StackCase, block_data
from physics_lab.kinds.stack.plainness import GRIDS, fineness, snapped
from rules.bodies import polygon
from rules.stack import Block
from rules.stack.contacts.boxes import GROUND, Patches

_FEW = 8  # Blocks, up to which it is affordable to try changes in pairs.
_COARSE = (100, 50, 10, 5)  # Grids for the positions of larger blocks, as in millimetres.


def smaller(case: StackCase) -> Iterator[StackCase]:
    if not (blocks := _plain_boxes(case)):
        return shrink_bodies.smaller(case)
    return _valid(case, _cuts(Patches(blocks, case.tolerance, case.deck)))


def rounder(case: StackCase) -> Iterator[StackCase]:
    if not (blocks := _plain_boxes(case)):
        return shrink_bodies.rounder(case)
    clutter = _clutter(blocks)
    return _valid(case, (other for other in _roundings(blocks) if _clutter(other) < clutter))


def _plain_boxes(case: StackCase) -> list[Block]:
    """Return the blocks if all are written as upright boxes that bear only weight, or else none."""
    if case.forces or case.pose_error or not all(spec.upright for spec in case.blocks):
        return []
    return [block for block in case.to_blocks() if isinstance(block, Block)]


def _valid(case: StackCase, stacks: Iterable[list[Block]]) -> Iterator[StackCase]:
    for blocks in stacks:
        with contextlib.suppress(ValidationError):  # Blocks overlap, or none is left.
            yield case.changed(blocks=[block_data(block) for block in blocks])


def _cuts(contacts: Patches) -> Iterator[list[Block]]:
    blocks = list(contacts.blocks)
    slack = contacts.tolerance

    def without(indices: Iterable[int]) -> list[Block]:
        gone = set(indices)
        return [block for i, block in enumerate(blocks) if i not in gone]

    heights = sorted({round(block.bottom, 9) for block in blocks})[1:]
    for height in heights:
        yield [block for block in blocks if block.bottom < height - slack]
    for height in reversed(heights):
        yield [_moved(b, (0, 0, -height)) for b in blocks if b.bottom >= height - slack]
    for i in range(len(blocks)):
        if len(load := contacts.with_load(i)) > 1:
            yield without(load)
    for i in reversed(range(len(blocks))):
        yield without([i])
    for i, block in enumerate(blocks):  # What it carried comes down in its place.
        if len(load := set(contacts.with_load(i))) > 1:
            drop = (0, 0, -block.size[2])
            yield [_moved(b, drop) if k in load else b for k, b in enumerate(blocks) if k != i]
    # Where no block can go, two can often become one.
    for lower, upper, *_ in contacts.patches:
        if lower != GROUND:
            rest, a, b = without([lower, upper]), blocks[lower], blocks[upper]
            for outline in (a, b):
                yield [*rest, _stretched(outline, a.bottom, b.top)]
    for i, j in itertools.combinations(range(len(blocks)), 2):
        if abs(blocks[i].bottom - blocks[j].bottom) + abs(blocks[i].top - blocks[j].top) <= slack:
            yield [*without([i, j]), _joined(blocks[i], blocks[j])]
    # Or one can go if another takes over its part, by moving over or growing longer.
    if 3 < len(blocks) <= _FEW:
        for gone, other in itertools.permutations(range(len(blocks)), 2):
            yield from ([*without([gone, other]), block] for block in _nudged(blocks[other]))


def _nudged(block: Block) -> Iterator[Block]:
    for axis, share in itertools.product((0, 1), (0.125, -0.125, 0.25, -0.25)):
        x, y, z = (share * block.size[axis] * (n == axis) for n in range(3))
        yield _moved(block, (x, y, z))
        if abs(share) == 0.25:
            longer = [side * (1.5 if n == axis else 1) for n, side in enumerate(block.size)]
            yield _changed(_moved(block, (x, y, z)), size=longer)


def _roundings(blocks: list[Block]) -> Iterator[list[Block]]:
    x, y, _ = min(blocks, key=lambda block: block.bottom).position
    yield [_moved(block, (-x, -y, 0)) for block in blocks]
    faces = sorted({0.0} | {round(z, 6) for block in blocks for z in (block.bottom, block.top)})
    yield [_stretched(b, *(faces.index(round(z, 6)) for z in (b.bottom, b.top))) for b in blocks]
    yield [_changed(block, mass=None, com=(0, 0, 0)) for block in blocks]
    yield [_changed(b, size=(b.size[0], 1, b.size[2]), position=_on_axis(b)) for b in blocks]
    for i, block in enumerate(blocks):
        for plainer in _plainer(block):
            yield [*blocks[:i], plainer, *blocks[i + 1 :]]


def _plainer(block: Block) -> Iterator[Block]:
    yield _changed(block, mass=None)
    yield _changed(block, com=(0, 0, 0))
    yield _changed(block, fixed=False)
    yield _changed(block, friction=None)
    yield _changed(block, group="")
    for step in (360, 90, 45, 15, 5, 1):
        yield _changed(block, yaw=snapped(block.yaw, step) % 360)
    for step, axis in itertools.product(_COARSE, (0, 1)):
        if step < block.size[axis]:
            place = [snapped(v, step) if n == axis else v for n, v in enumerate(block.position)]
            yield _changed(block, position=place)
    for grid in GRIDS:
        if "mass" in block_data(block):
            yield _changed(block, mass=max(grid, snapped(block.mass, grid)))
        for key, axis in itertools.product(("position", "size", "com"), range(3)):
            values = list(getattr(block, key))
            values[axis] = snapped(values[axis], grid)
            if key == "com" or (axis < 2 and (key == "position" or values[axis] > 0)):
                yield _changed(block, **{key: values})


def _clutter(blocks: list[Block]) -> int:
    """Count the keys and digits that it takes to write a stack down."""
    count = 0
    for block in blocks:
        for key, value in block_data(block).items():
            numbers = value if isinstance(value, tuple) else [value] if key == "mass" else []
            count += 8 + sum(fineness(number) + (number != 0) for number in numbers)
        count += sum(block.yaw % step != 0 for step in (90, 45, 15, 5, 1))
        count += sum(value % grid != 0 for value in block.position[:2] for grid in _COARSE)
    return count


def _changed(block: Block, **keys: Any) -> Block:
    """Replace some keys. A mass that was the volume stays the volume."""
    return Block(**block_data(block) | keys)


def _on_axis(block: Block) -> tuple[float, float, float]:
    return block.position[0], 0.0, block.position[2]


def _moved(block: Block, by: tuple[float, float, float]) -> Block:
    x, y, z = (round(a + b, 9) + 0.0 for a, b in zip(block.position, by, strict=True))
    return replace(block, position=(x, y, z))


def _stretched(block: Block, bottom: float, top: float) -> Block:
    return _changed(
        block,
        size=(*block.size[:2], round(top - bottom, 9)),
        position=(*block.position[:2], round((top + bottom) / 2, 9)),
        com=(*block.com[:2], 0),
    )


def _joined(a: Block, b: Block) -> Block:
    x0, x1, y0, y1 = polygon.bounds(a.footprint + b.footprint)
    size = (round(x1 - x0, 9), round(y1 - y0, 9), a.size[2])
    return Block(size, (round((x0 + x1) / 2, 9), round((y0 + y1) / 2, 9), a.position[2]))
