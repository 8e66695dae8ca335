"""Poses as a camera measures them, moved to those of the stack that they plainly are.

Joints that gape or overlap a little are made flush, by the least moves that do it. A joint is
closed wholly or not at all, so a gap that the bodies' own sizes leave stays real.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from rules.bodies import polygon
from rules.bodies.rotations import degrees_between
from rules.bodies.setting import Container, Deck
from rules.bodies.vectors import cross, length, mean, sub
from rules.stack.block import Solid, as_body, block_width, centre_of_mass, longest_side, simplest
from rules.stack.touch.contact import Contact
from rules.stack.touch.joints import EXACT, Joints, Part, joint_gaps, joint_reach, meant_to_touch
from rules.stack.touch.scene import Pair, Scene

if TYPE_CHECKING:
    from rules.stack.touch.closing import Closing

# Block widths of gap or overlap that a joint may have: a millimetre from each of two toy blocks
# 25 mm wide. It is under the default settle limit, so a block in mid-air still falls.
ALLOWANCE = 0.08

MOST_DEGREES = 3.0  # A body that is farther off was tilted on purpose.

_ASKEW = math.radians(1.5)  # A degree about each of two axes.


@dataclass(frozen=True)
class Seating:
    """The seated stack, and how much was assumed to get it."""

    solids: tuple[Solid, ...]
    moved: tuple[int, ...]
    shift: float  # The farthest that a body's centre was moved.
    turn: float  # The most that a body was turned, in degrees.


def seat(
    solids: Sequence[Solid],
    tolerance: float = 0.0,
    deck: Deck | None = None,
    container: Container | None = None,
) -> Seating | None:
    """Seat a stack whose joints are off by up to ALLOWANCE, or `tolerance` if that is more.

    None if its poses are exact, or if its bodies overlap by more than seating can explain.
    """
    width, scene = block_width(solids), Scene.of(solids, deck, container)
    allowance = max(ALLOWANCE * width, tolerance)
    reach = joint_reach(solids, allowance)
    near, contacts = list(scene.pairs(reach)), []
    for pair in near:
        if contact := scene.contact(pair, reach):
            gaps, most = joint_gaps(contact), allowance + _swing(contact, solids)
            if fmean(gaps) < -most:
                return None
            if min(gaps) <= most:
                contacts.append(contact)
    joints = Joints(solids, contacts)
    if not (measured := joints.measured(EXACT * width)):
        return None
    from rules.stack.touch.closing import Closing  # SciPy is slow to import.

    seater = _Seater(scene, joints, near, Closing(width, reach), allowance)
    for parts in measured:
        seater.seat(parts)
    if not (seated := seater.parted([part for parts in measured for part in parts])):
        return None
    moves = [_move(solid, seated.solids[i]) for i, solid in enumerate(solids)]
    moved = [
        i for i, (by, turn) in enumerate(moves) if by / width + math.radians(turn) > EXACT / 10
    ]
    shift, turn = map(max, zip(*moves, strict=True))
    after = tuple(simplest(seated.solids[i]) for i in range(len(solids)))
    return Seating(after, tuple(moved), shift, turn) if moved else None


class _Seater:
    def __init__(
        self, scene: Scene, joints: Joints, near: list[Pair], closing: "Closing", allowance: float
    ) -> None:
        self._measured = self._scene = scene
        self._joints, self._near, self._closing, self._allowance = joints, near, closing, allowance
        self._closed: set[Pair] = set()

    def seat(self, parts: list[Part]) -> None:
        """Close all the joints of some parts, or failing that, what can be from the ground up."""
        bodies = {i for part in parts for i in part}
        joints = {pair for pair in self._joints.pairs if not bodies.isdisjoint(pair)}
        if scene := self._attempt(parts, joints, ()):
            self._scene, self._closed = scene, self._closed | joints
            return
        for part in sorted(parts, key=lambda p: min(self._scene.solids[i].bottom for i in p)):
            self._seat_alone(part)

    def parted(self, parts: list[Part]) -> Scene | None:
        """Return the scene with neighbours that overlap pushed apart."""
        bodies = {i for part in parts for i in part}
        near = [pair for pair in self._near if not bodies.isdisjoint(pair)]
        return self._closing.closed(self._scene, parts, self._closed, near)

    def _seat_alone(self, part: Part) -> None:
        """Seat a part on all its supports, or on those among them on which it balances."""
        supports = [contact[:2] for contact in self._joints.under[part]]
        for joints in [supports, *([pair] for pair in supports if len(supports) > 1)]:
            if scene := self._attempt([part], joints, supports):
                exact = EXACT * self._closing.width
                found = (scene.contact(pair, self._closing.reach) for pair in supports)
                flush = [c for c in found if c and max(joint_gaps(c)) <= exact]
                base = [at[:2] for contact in flush for at in contact.points]
                x, y, _ = centre_of_mass([scene.solids[i] for i in part])
                if joints is supports or (
                    base and polygon.depth(polygon.hull(base, exact), x, y) > 0
                ):
                    self._scene = scene
                    self._closed.update(contact[:2] for contact in flush)
                    return

    def _attempt(
        self, parts: list[Part], joints: Collection[Pair], near: Collection[Pair]
    ) -> Scene | None:
        scene = self._closing.closed(self._scene, parts, joints, near)
        return scene if scene and all(self._slight(scene, part) for part in parts) else None

    def _slight(self, scene: Scene, part: Part) -> bool:
        """Tell whether a part has moved by no more than an error of measurement.

        Errors of height add up along a tower, so they have no limit. A slender body that leans
        past its own foot is falling, and is not stood up again.
        """
        before = [as_body(self._measured.solids[i]) for i in part]
        after = as_body(scene.solids[part[0]])
        height = max(body.top for body in before) - min(body.bottom for body in before)
        tips_at = math.degrees(math.atan2(max(body.width for body in before), height))
        aside = math.hypot(*sub(after.centre, before[0].centre)[:2])
        swing = _ASKEW * longest_side(before)
        return aside <= self._allowance + swing and _move(before[0], after)[1] <= min(
            MOST_DEGREES, tips_at
        )


def _swing(contact: Contact, solids: Sequence[Solid]) -> float:
    """Return how far errors of angle could open a joint, as at the far end of a ladder."""
    middle = mean([contact.points[k] for k in meant_to_touch(contact)])
    bodies = (solids[i] for i in contact[:2] if i >= 0 and not solids[i].fixed)
    return _ASKEW * sum(length(cross(sub(middle, b.centre), contact.normal)) for b in bodies)


def _move(before: Solid, after: Solid) -> tuple[float, float]:
    a, b = as_body(before), as_body(after)
    return length(sub(a.centre, b.centre)), degrees_between(a.quaternion, b.quaternion)
