"""Name the blocks with which a movement starts, as against those that only ride on them."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from rules.bodies import Cylinder, Sphere
from rules.bodies.setting import GROUND
from rules.bodies.vectors import dot
from rules.stack.block import Block, Solid
from rules.stack.contacts.finder import Contact, Contacts, gaps_of
from rules.stack.solver.mechanics import Mechanics, Pose
from rules.stack.tolerances import CLOSING, SIDE
from rules.stack.verdict import How

_RIDES = 0.25  # A block rides if it moves against a support by less than this share of its way.
_SLIDES = 0.5  # It slides if every point that bore it moves by more than this share of that.
_BEARS = 0.05  # The least upward part of the normal of a contact that supports.


class Displacement:
    """A pile in some pose, against the one that was written."""

    def __init__(self, mechanics: Mechanics, pose: Pose) -> None:
        self._mechanics, self._pose = mechanics, pose

    def ways(
        self, touching: Contacts, moved: Collection[int]
    ) -> Iterator[tuple[tuple[int, ...], How]]:
        """Yield each part that has moved and does not just ride, and how it moves."""
        part_of, supports = self._mechanics.part_of.tolist(), dict[int, list[Contact]]()
        for contact in touching.each():
            if abs(contact.normal[2]) > _BEARS:
                supports.setdefault(part_of[_ends(contact)[1]], []).append(contact)
        for part, members in enumerate(self._mechanics.parts):
            if members[0] in moved and (how := self._how(supports.get(part, []), moved)):
                yield members, how

    def is_slight(self, pressed: Contacts, swings: Any) -> bool:
        """Tell whether only gaps within the tolerance have closed, and each body kept its place.

        `swings` has how much farther each has been than it is now.
        """
        tolerances = self._mechanics.scene.tolerances
        most = CLOSING * tolerances.touch + tolerances.band / 10
        gaps = gaps_of(self._mechanics.finder.shapes, pressed.pairs, tolerances.touch)
        if (gaps > tolerances.touch).any():
            return False
        supports = [_ends(each) for each in pressed.each() if abs(each.normal[2]) >= SIDE]
        # What is held only by its sides is measured against the ground.
        part_of, parts = self._mechanics.part_of, self._mechanics.parts
        borne = {part_of[own] for _, own in supports}
        supports += [
            (GROUND, i) for part, own in enumerate(parts) if part not in borne for i in own
        ]
        return all(
            self._against(own, under).max(initial=0) + swings[own] - swings[under] <= most
            for under, own in supports
        )

    def _how(self, supports: list[Contact], moved: Collection[int]) -> How | None:
        if not supports:
            return "unsupported"
        slips, swings, rolls = [], [], False
        for contact in supports:
            under, own = _ends(contact)
            swings.append(self._against(own, under).max())
            if under in moved and swings[-1] < _RIDES * self._against(own, GROUND).max():
                return None
            slips.append(self._against(own, under, np.array(contact.points)).min())
            rolls |= _is_round(self._mechanics.scene.blocks[own], contact)
        if min(slips) > _SLIDES * max(swings):
            return "slides"
        return "rolls" if rolls else "tips"

    def _against(self, own: int, other: int, points: Any = None) -> Any:
        """Return how far apart two bodies have carried some points, by default the first's."""
        mechanics, (centres, turns) = self._mechanics, self._pose
        points = mechanics.marks[mechanics.marked == own] if points is None else points
        mine, theirs = (
            centres[part] + (points - mechanics.start.centres[part]) @ turns[part].T
            for part in mechanics.part_of[[own, other]]
        )
        return np.linalg.norm(mine - theirs, axis=1)


def _ends(contact: Contact) -> tuple[int, int]:
    """Return the lower body, then the upper."""
    return contact[:2] if contact.normal[2] > 0 else (contact.second, contact.first)


def _is_round(solid: Solid, contact: Contact) -> bool:
    if isinstance(solid, Block):
        return False
    if isinstance(solid.shape, Cylinder):
        return abs(dot(solid.axes[2], contact.normal)) < 0.1
    return isinstance(solid.shape, Sphere)
