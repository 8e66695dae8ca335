"""The level-by-level rule: each load must be over what carries it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.bodies import polygon
from rules.bodies.vectors import Vector
from rules.stack.block import Solid
from rules.stack.contacts.boxes import Patches, upright
from rules.stack.verdict import Verdict, end_of


@dataclass(eq=False)
class _Group:
    """Connected free blocks above some height."""

    members: list[int]
    carried_by: set[int]  # Patches.
    mass: float
    centre: Vector
    clamped: bool  # A fixed block presses on it, so its centre of mass may overhang.

    def absorb(self, other: "_Group") -> None:
        self.members += other.members
        self.carried_by |= other.carried_by
        self.clamped |= other.clamped
        self.mass += other.mass
        share = other.mass / self.mass
        x, y, z = (a + share * (b - a) for a, b in zip(self.centre, other.centre, strict=True))
        self.centre = (x, y, z)


def support(blocks: Sequence[Solid], tolerance: float | None = None) -> Verdict:
    """Say whether, at each height, every connected group above is over the hull of its supports.

    This is necessary for equilibrium but not sufficient, since it treats each group as glued.
    """
    contacts = Patches(upright(blocks, "support"), tolerance)
    band = contacts.band - contacts.noise
    worst, least = Verdict("stands", "stands"), math.inf
    unsafe: set[int] = set()
    for height, group in _groups(contacts):
        corners = [corner for k in group.carried_by for corner in contacts.patches[k].corners]
        if corners and group.clamped:
            continue
        base = polygon.hull(corners, contacts.noise) if corners else []
        margin = polygon.depth(base, *group.centre[:2]) if base else -math.inf
        if margin <= -band:
            unsafe.update(group.members)
        if margin < least - contacts.noise:
            least = margin
            ends = end_of(margin >= band), end_of(margin > -band)
            members = () if margin >= band else tuple(sorted(group.members))
            known = margin if math.isfinite(margin) else None
            worst = Verdict(*ends, known, members, group.centre, tuple(base), height)
    return replace(worst, gives_way=tuple(sorted(unsafe))) if unsafe else worst


def _groups(contacts: Patches) -> Iterator[tuple[float, _Group]]:
    """Lower a plane through the stack, and yield each group whenever it has grown."""
    group_of: dict[int, _Group] = {}
    for level in _levels(contacts):
        for i in level:
            block = contacts.blocks[i]
            group = _Group([i], set(contacts.under[i]), block.mass, block.centre_of_mass, False)
            group_of[i] = group
            for k in contacts.over[i]:
                above = group_of.get(contacts.patches[k].upper)
                if above is None:
                    group.clamped = True
                    continue
                above.carried_by.discard(k)
                if above is not group:
                    small, group = sorted((above, group), key=lambda g: len(g.members))
                    group.absorb(small)
                    group_of.update(dict.fromkeys(small.members, group))
        for group in dict.fromkeys(group_of[i] for i in level):
            yield contacts.blocks[level[0]].bottom, group


def _levels(contacts: Patches) -> Iterator[list[int]]:
    """Yield the free blocks that start at each height, from the top."""
    level: list[int] = []
    for i in contacts.top_down:
        drop = contacts.blocks[level[0]].bottom - contacts.blocks[i].bottom if level else 0.0
        if drop > contacts.tolerance:
            yield level
            level = []
        level.append(i)
    if level:
        yield level
