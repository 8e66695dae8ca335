"""Split a stack into piles, so that nothing far away changes a verdict. Geometry only."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.bodies.body import Bounds
from rules.stack.block import Solid, default_settle_limit, default_tolerance, free_parts
from rules.stack.contacts.broad import overlapping_pairs

# Share of a block's own width. Blocks this near are one pile, whatever its settle limit.
_NEAR = 0.05


class Pile(NamedTuple):
    """Blocks that touch, or could before they come to rest, with the lengths that they go by."""

    members: tuple[int, ...]  # In order. A fixed block is in every pile that could reach it.
    tolerance: float
    settle_limit: float


def piles(
    blocks: Sequence[Solid], tolerance: float | None = None, settle_limit: float | None = None
) -> list[Pile]:
    """Return the piles in the order of their first free blocks. None has only fixed ones.

    Each has its own defaults for the lengths that are not given.
    """
    parts = free_parts(blocks)
    bounds = [block.bounds for block in blocks]
    reach = [0.0] * len(blocks)
    for part in parts:
        for i in part:
            reach[i] = _NEAR * blocks[i].width
    # Joining piles changes their limits, and a longer limit may bring another within reach.
    found: list[Pile] = []
    while True:
        joined = _joined(parts, bounds, reach)
        if [members for _, members in joined] == [pile.members for pile in found]:
            return found
        parts = [free for free, _ in joined]
        found = [_pile(blocks, members, tolerance, settle_limit) for _, members in joined]
        if all(len(pile.members) == len(blocks) for pile in found):
            return found
        for free, pile in zip(parts, found, strict=True):
            for i in free:
                reach[i] = max(reach[i], pile.settle_limit + pile.tolerance)


def _pile(
    blocks: Sequence[Solid], members: tuple[int, ...], tolerance: float | None, limit: float | None
) -> Pile:
    own = [blocks[i] for i in members]
    return Pile(
        members,
        default_tolerance(own) if tolerance is None else tolerance,
        default_settle_limit(own) if limit is None else limit,
    )


def _joined(
    parts: Iterable[tuple[int, ...]], bounds: Sequence[Bounds], reach: Sequence[float]
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Join the parts that can reach each other. Return each set's free blocks, and all of them."""
    grown = [
        (x0 - r, x1 + r, y0 - r, y1 + r, z0 - r, z1 + r)
        for (x0, x1, y0, y1, z0, z1), r in zip(bounds, reach, strict=True)
    ]
    free: dict[int, list[int]] = {}
    for part in parts:
        together = list(part)
        free.update(dict.fromkeys(part, together))
    with_fixed = []
    for i, j in overlapping_pairs(grown):
        a, b = free.get(i), free.get(j)
        if a is b:
            continue
        if a is None or b is None:
            with_fixed.append((j, i) if a is None else (i, j))
            continue
        if len(a) < len(b):
            a, b = b, a
        a += b
        free.update(dict.fromkeys(b, a))
    sets = {each[0]: (each, set(each)) for i, each in free.items() if each[0] == i}
    for i, fixed in with_fixed:
        sets[free[i][0]][1].add(fixed)
    return sorted((tuple(sorted(own)), tuple(sorted(members))) for own, members in sets.values())
