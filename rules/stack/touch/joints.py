"""Which near contacts are meant to be closed, and which bodies show that they were measured."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rules.bodies import Body, Sphere
from rules.stack.block import Block, Solid, free_parts, longest_side
from rules.stack.touch.contact import Contact
from rules.stack.touch.scene import Pair

# The slope up to which the two sides of a joint are meant to be flush. Two bodies that are each a
# degree off about two axes differ by 2.8°.
GAPE = math.tan(math.radians(4))

# Block widths. A gap or an overlap that is smaller comes from rounding, not from measuring.
EXACT = 1e-4

Part = tuple[int, ...]  # The bodies that move as one.


def meant_to_touch(contact: Contact) -> list[int]:
    """Return the indices of the points whose gaps exceed no other's by more than a slight slope."""
    points, gaps = np.array(contact.points), np.array(contact.gaps)
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    return [int(k) for k in np.flatnonzero((gaps[:, None] - gaps <= GAPE * apart).all(axis=1))]


def joint_gaps(contact: Contact) -> list[float]:
    return [contact.gaps[k] for k in meant_to_touch(contact)]


def joint_reach(solids: Sequence[Solid], gap: float) -> float:
    """Return how far apart a joint's corners can be, if its nearest are `gap` apart."""
    return gap + 2 * GAPE * longest_side([solid for solid in solids if not solid.fixed])


class Joints:
    """The near contacts of a stack that bear a load, or that a body leans on.

    The room between two bodies that each stand on the level is real, and is no joint. Nor is the
    room under something fixed.
    """

    def __init__(self, solids: Sequence[Solid], contacts: Sequence[Contact]) -> None:
        self._solids, self._contacts = solids, contacts
        self.part_of = {i: part for part in free_parts(solids) for i in part}
        self.under: defaultdict[Part, list[Contact]] = defaultdict(list)
        self.pairs: set[Pair] = set()
        sides, leaning = [], set(self.part_of)
        for contact in contacts:
            rise = contact.normal[2]
            if abs(rise) < GAPE:
                sides.append(contact[:2])
            elif part := self.part_of.get(contact.second if rise > 0 else contact.first):
                self.under[part].append(contact)
                self.pairs.add(contact[:2])
                rolls = 0 < contact.surfaces[rise > 0].radii[1] < math.inf
                if math.hypot(*contact.normal[:2]) < GAPE and (
                    rolls or len(joint_gaps(contact)) > 2
                ):
                    leaning.difference_update(part)
        self.pairs.update(pair for pair in sides if not leaning.isdisjoint(pair))

    def measured(self, exact: float) -> list[list[Part]]:
        """Return each set of joined parts in which a joint gapes or a body overlaps.

        Upright boxes are taken at their word, and so is a body that rests exactly as it is.
        """
        doubted, joined = [], defaultdict(list)
        for contact in self._contacts:
            pair, gaps = contact[:2], joint_gaps(contact)
            parts = [self.part_of[i] for i in pair if i in self.part_of]
            if pair in self.pairs and len(parts) == 2:
                joined[parts[0]].append(parts[1])
                joined[parts[1]].append(parts[0])
            if all(i < 0 or isinstance(self._solids[i], Block) for i in pair):
                continue
            if min(gaps) < -exact:
                doubted += parts
            elif (
                pair in self.pairs
                and max(gaps) - (0 if self._has_ball(pair) else min(gaps)) > exact
            ):
                doubted += [part for part in parts if not self._rests(part, exact)]
        found: list[list[Part]] = []
        seen: set[Part] = set()
        for first in doubted:
            if first not in seen:
                seen.add(first)
                found.append(linked := [first])
                for part in linked:
                    linked += (new := set(joined[part]) - seen)
                    seen |= new
        return found

    def _has_ball(self, pair: Pair) -> bool:
        """A ball cannot be askew, so any small gap that it has is put down to measuring."""
        bodies = (self._solids[i] for i in pair if i >= 0)
        return any(isinstance(b, Body) and isinstance(b.shape, Sphere) for b in bodies)

    def _rests(self, part: Part, exact: float) -> bool:
        """Tell whether a part touches two supports exactly, or lies exactly flush on one."""
        touched = [gaps for c in self.under[part] if min(gaps := joint_gaps(c)) <= exact]
        return len(touched) > 1 or any(max(gaps) <= exact for gaps in touched)
