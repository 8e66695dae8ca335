"""Random stacks of the user's own blocks, on their deck or in their container."""

import functools
import itertools
import json
import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.plainness import snapped, tidy
from rules.bodies import Body, from_rotation
from rules.bodies.rotations import to_rotation
from rules.bodies.vectors import ZERO, length
from rules.stack.block import Solid, as_body, free_parts, simplest

_SQUARE = 5.0  # Degrees within which a measured pose is taken to be meant as upright.


class _Piece(NamedTuple):
    """A block, or the blocks of a group, each with its `max_load`."""

    bodies: tuple[Body, ...]
    limits: tuple[float | None, ...]

    @property
    def bounds(self) -> tuple[float, ...]:
        sides = zip(*(body.bounds for body in self.bodies), strict=True)
        return tuple((max if n % 2 else min)(side) for n, side in enumerate(sides))

    @property
    def plan(self) -> tuple[float, float]:
        x0, x1, y0, y1, _, _ = self.bounds
        return x1 - x0, y1 - y0

    def moved(self, x: float = 0, y: float = 0, z: float = 0, yaw: float = 0) -> "_Piece":
        turn = 0.0, 0.0, math.radians(yaw)
        return self._replace(bodies=tuple(b.moved((x, y, z), turn, ZERO) for b in self.bodies))


_Places = Iterator[tuple[_Piece, float, float]]  # Where each is dropped, from the middle.


def stack_like(rng: random.Random, family: str, like: Json) -> Json:
    """Return the `blocks` of a stack in one of the usual families. Fixed ones stay as they are."""
    case, fixed, pieces = _parts(json.dumps(like))
    x0, x1, y0, y1, _, _ = _Piece(tuple(map(as_body, case.to_blocks())), ()).bounds
    if floor := case.container or case.deck:
        x0, x1, y0, y1 = 0, floor[0], 0, floor[1]
    grid = 10 ** math.floor(math.log10(min(min(piece.plan) for piece in pieces) / 200))
    placed = list(fixed)
    for piece, x, y in _FAMILIES[family](rng, pieces):
        x, y = snapped(x + (x0 + x1) / 2, grid), snapped(y + (y0 + y1) / 2, grid)
        if dropped := _dropped(piece, x, y, placed, case):
            placed.append(dropped)
    return {"blocks": [data for n, piece in enumerate(placed) for data in _written(piece, n)]}


def keeps_to(case: StackCase, origin: StackCase) -> bool:
    """Tell whether a stack has only blocks that another has, and no more of them off the deck."""
    makes = [set(map(_make, each.to_blocks())) for each in (case, origin)]
    return makes[0] <= makes[1] and _off_deck(case) <= _off_deck(origin)


def _make(block: Solid) -> Hashable:
    """Return what a block keeps wherever it is put."""
    body = as_body(block)
    figures = body.shape.volume, body.shape.thickness, body.mass, round(length(body.com), 8)
    return body.friction, *(f"{figure:.6g}" for figure in figures)


def _off_deck(case: StackCase) -> int:
    if case.deck is None:
        return 0
    blocks, (across, along) = case.to_blocks(), case.deck
    slop, bounds = case.touch(blocks), (block.bounds for block in blocks)
    return sum(z < slop < max(-x0, -y0, x1 - across, y1 - along) for x0, x1, y0, y1, z, _ in bounds)


@functools.lru_cache(maxsize=16)
def _parts(keys: str) -> tuple[StackCase, list[_Piece], list[_Piece]]:
    """Return a case, its fixed pieces, and its free ones squared up."""
    case = StackCase.model_validate(json.loads(keys))
    bodies = [as_body(block) for block in case.to_blocks()]

    def piece(part: Sequence[int]) -> _Piece:
        return _Piece(tuple(bodies[i] for i in part), tuple(case.blocks[i].max_load for i in part))

    if not (free := free_parts(bodies)):
        raise InputError("the stack of --like has only fixed blocks. Add those to be stacked.")
    fixed = sorted(set(range(len(bodies))).difference(*free))
    return case, [piece(fixed)] if fixed else [], [_squared(piece(part)) for part in free]


def _squared(piece: _Piece) -> _Piece:
    first = piece.bodies[0]
    *tilts, yaw = to_rotation(first.quaternion)
    if len(piece.bodies) > 1:
        return piece.moved(yaw=-yaw)
    square = [snapped(a, 90) if abs(snapped(a, 90) - a) < _SQUARE else a for a in tilts]
    return piece._replace(bodies=(replace(first, quaternion=from_rotation([*square, 0])),))


def _dropped(
    piece: _Piece, x: float, y: float, placed: list[_Piece], case: StackCase
) -> _Piece | None:
    """Lower a piece onto what is under it, inside the walls and not over the edge of the deck."""
    (across, along), (x0, x1, y0, y1, bottom, top) = piece.plan, piece.bounds

    def surface(x: float, y: float) -> float:
        a0, a1, b0, b1 = x - across / 2, x + across / 2, y - along / 2, y + along / 2
        under = (body.bounds for each in placed for body in each.bodies)
        return max(
            (z for u0, u1, v0, v1, _, z in under if min(u1 - a0, a1 - u0, v1 - b0, b1 - v0) > slop),
            default=0.0,
        )

    slop = 1e-9 * across
    if floor := case.container or (case.deck if not surface(x, y) else None):
        x, y = _within(x, across, floor[0]), _within(y, along, floor[1])
    height, room = surface(x, y), case.container or (math.inf,) * 3
    if across > room[0] or along > room[1] or height + top - bottom > room[2]:
        return None
    return piece.moved(x - (x0 + x1) / 2, y - (y0 + y1) / 2, height - bottom)


def _within(middle: float, side: float, room: float) -> float:
    return min(max(middle, side / 2), room - side / 2) if side < room else room / 2


def _written(piece: _Piece, number: int) -> Iterator[Json]:
    for body, limit in zip(piece.bodies, piece.limits, strict=True):
        block = simplest(replace(body, group=body.group and f"{body.group} {number}", name=""))
        data = tidy(block_data(block)) | {"mass": float(f"{body.mass:.12g}")}
        yield data if limit is None else data | {"max_load": limit}


def _column(rng: random.Random, pieces: list[_Piece], turned: bool) -> _Places:
    wander, x, y = rng.uniform(0.1, 0.5), 0.0, 0.0
    for piece in rng.choices(pieces, k=rng.randint(2, 8)):
        yield piece.moved(yaw=rng.randrange(180) if turned else 0), x, y
        x += rng.uniform(-wander, wander) * piece.plan[0]
        y += rng.uniform(-wander, wander) * piece.plan[1] * (1 if turned else 0.6)


def _layers(rng: random.Random, pieces: list[_Piece], wall: bool) -> _Places:
    """Lay a grid of one make of block in each layer, with open joints and a few left out."""
    holes, wander, x, y = rng.uniform(0, 0.3), rng.uniform(0.05, 0.5), 0.0, 0.0
    for layer in range(rng.randint(2, 5)):
        piece = rng.choice(pieces).moved(yaw=0 if wall else rng.choice((0, 90)))
        columns, rows = rng.randint(2, 3), 1 if wall else rng.randint(1, 3)
        across, along = (side * rng.uniform(1.02, 1.15) for side in piece.plan)
        for column, row in itertools.product(range(columns), range(rows)):
            if not layer or rng.random() > holes:
                offsets = (column - (columns - 1) / 2) * across, (row - (rows - 1) / 2) * along
                yield piece, x + offsets[0], y + offsets[1]
        x += rng.uniform(-wander, wander) * across
        y += rng.uniform(-wander, wander) * along * (0.2 if wall else 0.7)


_FAMILIES: dict[str, Callable[[random.Random, list[_Piece]], _Places]] = {
    "column": functools.partial(_column, turned=False),
    "wall": functools.partial(_layers, wall=True),
    "pile": functools.partial(_column, turned=True),
    "pallet": functools.partial(_layers, wall=False),
}
