"""Outcomes for upright boxes that are sure without following their path."""

import math
from functools import cache

from rules.bodies.polygon import Point
from rules.stack.block import block_width
from rules.stack.contacts.boxes import Patches
from rules.stack.outcome import Outcome
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.overhang import Overhangs
from rules.stack.verdict import How, Movement


def is_flush(scene: Scene, limit: float) -> bool:
    """Tell whether no level faces have a gap between them that a settling could close."""
    contacts = scene.patches
    return not contacts or Patches(contacts.blocks, limit, scene.deck).widest_gap <= scene.hair


def straight_drop(scene: Scene, lean: Point, limit: float) -> float | None:
    """Return how far boxes drop, if they stand on the patches that then close first."""
    contacts = scene.patches
    if not contacts or contacts.widest_gap <= scene.noise:
        return 0.0
    drops = [0.0] * (len(scene.blocks) + 1)  # The last is the ground's.

    def room(k: int) -> float:
        return max(contacts.gap(contacts.patches[k]), 0.0) + drops[contacts.patches[k].lower]

    for i in reversed(contacts.top_down):
        drops[i] = min(map(room, contacts.under[i]))
    farthest, aside = max(drops), math.hypot(*lean)
    if farthest > min(scene.tolerance, limit / 2) or farthest * aside > scene.band:
        return None
    if farthest > scene.hair and any(block.group for block in scene.blocks):
        return None
    closed = [p for k, p in enumerate(contacts.patches) if room(k) - drops[p.upper] <= scene.hair]
    if len(closed) < len(contacts.patches):
        left = contacts.keeping(closed).sheared(lean)
        if not load_path.balance(left, scene.band).holds:
            return None
    return farthest * math.hypot(1, aside)


def sure_fall(scene: Scene, conditions: Conditions, limit: float, inset: float) -> Outcome | None:
    """Return a fall that nothing within the limit can stop, once the contacts are inset."""
    contacts = scene.patches
    if not contacts:
        return None
    overhangs = Overhangs(scene, contacts, max(limit, scene.tolerance))
    if overhangs.slides_off(conditions._replace(degrees=-math.copysign(ABOUT_TO_SLIDE, inset))):
        free = set(contacts.top_down) - scene.fixed
        return Outcome(True, None, None, lambda: _starting(contacts, free, "slides"), lambda: free)
    if limit > block_width(scene.blocks) / 2:  # A box might topple, and lie within the limit.
        return None
    # Over uneven gaps, what is under a group may yet rock, and bring its weight back inside.
    grown = inset if is_flush(scene, limit) else min(-limit, inset)
    if not any(overhangs.tipping(conditions.lean, grown, slivers=True)):
        return None

    @cache
    def tipping() -> set[int]:
        """A group may be out of balance only because its top is, so the solver picks among them."""
        groups = overhangs.tipping(conditions.lean, grown, slivers=True)
        members = {i for group in groups for i in group.members}
        if any(block.group for block in scene.blocks):
            return members
        moving = load_path.mechanism(contacts.sheared(conditions.lean), inset)
        return members.intersection(moving) or members

    return Outcome(True, None, None, lambda: _starting(contacts, tipping(), "tips"), tipping)


def _starting(contacts: Patches, moving: set[int], how: How) -> list[Movement]:
    """Name the blocks that move and rest on none that does."""
    under = {i: {contacts.patches[k].lower for k in contacts.under[i]} for i in sorted(moving)}
    tied = {contacts.blocks[i].group for i in moving if under[i]} - {""}
    lowest = tuple(i for i in under if under[i] and moving.isdisjoint(under[i]))
    loose = tuple(i for i in under if not under[i] and contacts.blocks[i].group not in tied)
    return [m for m in (Movement(lowest, how), Movement(loose, "unsupported")) if m.blocks]
