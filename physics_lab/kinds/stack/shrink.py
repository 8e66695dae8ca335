"""Smaller and plainer versions of a stack."""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.draft import Draft
from physics_lab.kinds.stack.plainness import GRIDS, clutter, grids_for, snapped
from rules.bodies import Body, Hull, polygon
from rules.bodies.rotations import to_rotation
from rules.bodies.vectors import ZERO, vector
from rules.stack.block import Block, Solid, as_body, block_width, rigid_parts
from rules.stack.contacts.broad import overlapping_pairs

_FEW = 8  # Blocks, up to which it is affordable to try changes in pairs.
_SHIFTS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5)  # Block widths.


def smaller(case: StackCase) -> Iterator[StackCase]:
    cuts = _cuts(Draft.of(case), case.touch(case.to_blocks()))
    return _valid(case, (draft.keys() for draft in cuts))


def rounder(case: StackCase) -> Iterator[StackCase]:
    written = case.as_data()
    most = clutter({key: written[key] for key in ("blocks", "forces") if key in written})
    versions = (draft.keys() for draft in _roundings(Draft.of(case)))
    return _valid(case, (keys for keys in versions if clutter(keys) < most))


def shifted(case: StackCase) -> Iterator[StackCase]:
    """Yield the stack with its top, or one block, moved sideways: ever farther."""
    draft = Draft.of(case)
    free = {i: round(block.bottom, 6) for i, block in draft.blocks.items() if not block.fixed}
    tops = [tuple(i for i in free if free[i] >= z) for z in sorted({*free.values()}, reverse=True)]
    parts = dict.fromkeys([*tops, *((i,) for i in free)])
    width = block_width(case.to_blocks())
    for share in _SHIFTS:
        step = float(f"{share * width:.2g}")
        shifts = [(step, 0.0, 0.0), (-step, 0.0, 0.0), (0.0, step, 0.0), (0.0, -step, 0.0)]
        yield from _valid(case, (draft.moved(p, by).keys() for p in parts for by in shifts))


def _valid(case: StackCase, versions: Iterable[dict[str, Any]]) -> Iterator[StackCase]:
    rest = case.model_dump(exclude_unset=True, exclude={"expect", "forces", "pose_error"})
    for keys in versions:
        with contextlib.suppress(ValidationError, InputError):  # Blocks overlap, or none is left.
            if not (other := StackCase.model_validate(rest | keys)).snapping:
                yield other


def _cuts(draft: Draft, slack: float) -> Iterator[Draft]:
    blocks, contacts = draft.blocks, _contacts(draft, slack)
    heights = sorted({round(block.bottom, 9) for block in blocks.values()})[1:]
    tops = [{i for i in blocks if blocks[i].bottom >= height - slack} for height in heights]
    yield from map(draft.without, tops)
    for top in reversed(tops):
        drop = min(blocks[i].bottom for i in top)
        yield draft.without(blocks.keys() - top).moved(top, (0, 0, -drop))
    loads: dict[int, set[int]] = {i: set() for i in blocks}  # All that rests on each.
    for lower, upper in reversed(contacts):
        loads[lower] |= {upper, *loads[upper]}
    yield from (draft.without(part) for part in rigid_parts([*blocks.values()]) if len(part) > 1)
    yield from (draft.without({i, *load}) for i, load in loads.items() if load)
    yield from (draft.without([i]) for i in sorted(blocks, reverse=True))
    for i in filter(loads.get, blocks):  # What it carried comes down in its place.
        yield draft.without([i]).moved(loads[i], (0, 0, blocks[i].bottom - blocks[i].top))
    for n in range(len(draft.forces)):
        yield replace(draft, forces=draft.forces[:n] + draft.forces[n + 1 :])
    yield from _mergers(draft, contacts, slack)


def _contacts(draft: Draft, slack: float) -> list[tuple[int, int]]:
    """Return each block with one that lies on it, by the boxes around them, from the bottom up."""
    blocks = draft.blocks
    pairs = overlapping_pairs([block.bounds for block in blocks.values()], -slack)
    contacts = (
        (lower, upper)
        for pair in pairs
        for lower, upper in (pair, pair[::-1])
        if blocks[upper].bottom >= blocks[lower].top - slack > blocks[lower].bottom
    )
    return sorted(contacts, key=lambda contact: (blocks[contact[0]].bottom, contact))


def _mergers(draft: Draft, contacts: list[tuple[int, int]], slack: float) -> Iterator[Draft]:
    """Where no block can go, two boxes can often become one."""
    boxes = {i: block for i, block in draft.blocks.items() if isinstance(block, Block)}
    for lower, upper in (contact for contact in contacts if boxes.keys() >= {*contact}):
        for kept, gone in ((lower, upper), (upper, lower)):
            tall = _stretched(boxes[kept], boxes[lower].bottom, boxes[upper].top)
            yield draft.without([gone]).with_block(kept, tall)
    for (kept, a), (gone, b) in itertools.combinations(boxes.items(), 2):
        if abs(a.bottom - b.bottom) + abs(a.top - b.top) <= slack:
            x0, x1, y0, y1 = polygon.bounds(a.footprint + b.footprint)
            wide = _box((x0, x1, y0, y1, a.bottom, a.top))
            yield draft.without([gone]).with_block(kept, wide)
    # Or one can go if another takes over its part, by moving over or growing longer.
    if 3 < len(draft.blocks) <= _FEW:
        for gone, other in itertools.permutations(boxes, 2):
            yield from (draft.without([gone]).with_block(other, b) for b in _nudged(boxes[other]))


def _nudged(block: Block) -> Iterator[Block]:
    for axis, share in itertools.product((0, 1), (0.125, -0.125, 0.25, -0.25)):
        moved = _along(block, "position", axis, block.position[axis] + share * block.size[axis])
        yield moved
        if abs(share) == 0.25:
            yield _along(moved, "size", axis, 1.5 * block.size[axis])


def _roundings(draft: Draft) -> Iterator[Draft]:
    yield draft  # With measured poses as they were snapped.
    blocks = draft.blocks
    for block in sorted(blocks.values(), key=lambda block: block.bottom):
        yield draft.moved(blocks, (-block.position[0], -block.position[1], 0))
        yield draft.moved(blocks, ZERO, -to_rotation(as_body(block).quaternion)[2])
    boxes = [block for block in blocks.values() if isinstance(block, Block)]
    for plainer in _plainer_together(boxes) if len(boxes) == len(blocks) else ():
        yield replace(draft, blocks=dict(enumerate(plainer)))
    for i, block in blocks.items():
        yield from (draft.with_block(i, plainer) for plainer in _plainer(block))
        for grid in grids_for(block.width):
            x, y = (snapped(value, grid) - value for value in block.position[:2])
            yield from (draft.moved([i], shift) for shift in ((x, 0, 0), (0, y, 0)))
    for n, force in enumerate(draft.forces):
        for grid in GRIDS:
            push, at = (vector([snapped(x, grid) for x in v]) for v in (force.force, force.at))
            for other in (replace(force, force=push), replace(force, at=at)):
                yield replace(draft, forces=(*draft.forces[:n], other, *draft.forces[n + 1 :]))


def _plainer_together(boxes: list[Block]) -> Iterator[list[Block]]:
    """Give the boxes whole heights, then even masses, then one depth and one place along y."""
    faces = sorted({0.0} | {round(z, 6) for box in boxes for z in (box.bottom, box.top)})
    yield [_stretched(b, *(faces.index(round(z, 6)) for z in (b.bottom, b.top))) for b in boxes]
    yield [_changed(box, mass=None, com=ZERO) for box in boxes]
    yield [_along(_along(box, "size", 1, 1), "position", 1, 0) for box in boxes]


def _plainer(block: Solid) -> Iterator[Solid]:
    yield from _plainer_box(block) if isinstance(block, Block) else _plainer_body(block)
    yield replace(block, mass=as_body(block).shape.volume)
    yield replace(block, com=ZERO)
    yield replace(block, fixed=False)
    yield replace(block, friction=None)
    yield replace(block, group="")
    for grid in grids_for(block.mass):
        yield replace(block, mass=max(grid, snapped(block.mass, grid)))


def _plainer_box(box: Block) -> Iterator[Block]:
    for step in (360, 90, 45, 15, 5, 1):
        yield replace(box, yaw=snapped(box.yaw, step) % 360)
    for grid in grids_for(box.width):
        for axis in (0, 1):
            if side := snapped(box.size[axis], grid):
                yield _along(box, "size", axis, side)
        yield from (_along(box, "com", axis, snapped(box.com[axis], grid)) for axis in range(3))


def _plainer_body(body: Body) -> Iterator[Solid]:
    box = _box(body.bounds)
    size = [*(snapped(side, 0.01) or side for side in box.size[:2]), box.size[2]]
    yield _changed(box, size=size, fixed=body.fixed, friction=body.friction, group=body.group)
    if isinstance(body.shape, Hull):
        corners = body.shape.mesh.vertices
        for fewer in (corners, *(corners[:k] + corners[k + 1 :] for k in range(len(corners)))):
            with contextlib.suppress(ValueError):  # It has become flat.
                hull = Hull(fewer)
                even = body.mass == body.shape.volume
                yield replace(body, shape=hull, mass=hull.volume if even else body.mass)
    yaw = to_rotation(body.quaternion)[2]
    for step in (360, 90, 15, 1):
        turn = (0.0, 0.0, math.radians(snapped(yaw, step) - yaw))
        yield body.moved(turn=turn, pivot=body.position)


def _changed(box: Block, **keys: Any) -> Block:
    """Replace some keys. A mass that was the volume stays the volume."""
    return Block(**block_data(box) | keys)


def _along(box: Block, key: str, axis: int, value: float) -> Block:
    return _changed(box, **{key: [value if n == axis else getattr(box, key)[n] for n in range(3)]})


def _stretched(box: Block, bottom: float, top: float) -> Block:
    box = _along(_along(box, "size", 2, top - bottom), "position", 2, (top + bottom) / 2)
    return _along(box, "com", 2, 0)


def _box(bounds: tuple[float, ...]) -> Block:
    spans = list(zip(bounds[::2], bounds[1::2], strict=True))
    return Block([high - low for low, high in spans], [(low + high) / 2 for low, high in spans])
