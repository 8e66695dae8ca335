"""Follow a pile from where it is written until it rests, or until a point has gone too far.

Contacts are found again in each pose, with their real gaps, so a block that leans past its foot
topples, and one that has room to turn between its neighbours gets through. Impacts do not bounce.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np

from rules.bodies.polygon import Point
from rules.stack.block import block_width
from rules.stack.contacts.finder import Contacts, contacts_of
from rules.stack.contacts.shapes import lengths, turned
from rules.stack.motion.blame import Displacement
from rules.stack.scene import Conditions
from rules.stack.solver.compiled import Kernels
from rules.stack.solver.mechanics import Mechanics
from rules.stack.solver.newton import Scales
from rules.stack.solver.step import Step, take_step
from rules.stack.tolerances import FEW, Pace
from rules.stack.verdict import Movement

_MOST_STEPS = 600
_MOST_TRIES = 12  # At the length of one step.
_MOST_STALLS = 3  # Of the solver, in the test of rest.
_TURN = 0.06  # Radians in a step, beyond which its straight paths are no longer true.

# In strides: the distance that a step should cover.
_LONGEST = 1.5  # A longer step is cut short.
_FAR_TOO_LONG = 4.0  # It is taken again, with less time.
_STILL = 0.1
_NOTICED = 0.02
_STIRS = 0.005  # A part that moves less may sleep.
_MISSED = 0.05  # An overlap at a point that was left out of a step, and need not have been in it.

# Strides that a free body would drop in the last step. If all is still even then, nothing
# accelerates by 1/40,000 g, and the pile is at rest.
_PATIENCE = 4000.0
_SLOW = 100.0  # The same, in a step in which nothing accelerates by more than about 1% of g.

_MOVING = Scales(
    1.0, 1.0, 0.1, sliding=0.01, room=2e-3, creep=1e-4, give=1e-6, floor=2e-5, error=0.2
)
_RESTING = _MOVING._replace(floor=1e-10, error=0.02)  # Its forces are the loads that are reported.
_UNMOVED_ERROR = 1e-4  # A pile that has hardly moved may be about to slide.


class Path:
    def __init__(
        self, mechanics: Mechanics, conditions: Conditions, pace: Pace, compile: bool
    ) -> None:
        self.mechanics, self._conditions = mechanics, conditions
        self._kernels, self.pace = Kernels(compile), pace
        scene = mechanics.scene
        way = min(scene.tolerances.settle_limit, 0.1 * block_width(scene.blocks))
        self.stride = max(way / pace.strides, scene.tolerances.band / 10)  # At first. It grows.
        self.pose = mechanics.start
        self.travel = np.zeros(len(mechanics.part_of))  # The farthest that each body has been.
        self.rests: bool | None = None  # None if it was still creeping when the steps ran out.
        self._first: Contacts | None = None
        self._now = self.travel.copy()
        self._pressed: set[tuple[int, int]] = set()
        self._crowded = False  # Whether any point that was left out has been needed.
        self._velocity = np.zeros((len(mechanics.parts), 6))
        self._time, self._before = math.sqrt(2 * self.stride), 0.0  # In units in which g is 1.

    def follow(self, limit: float, nudge: Point | None = None) -> "Path":
        """Go on until it rests or passes a limit. With a `nudge`, gravity leans more at first."""
        near = self.mechanics.finder.pairs(2 * (limit + _LONGEST * self._stride(limit)))
        self.rests, earlier, stalls = None, 0 * self._velocity, 0
        self._awake = self.mechanics  # Or the same with only some parts free.
        for _ in range(_MOST_STEPS):
            if self.travel.max() > limit:
                self.rests = False
                break
            stride = self._stride(self.travel.max())
            contacts = self._contacts(near, 2 * _LONGEST * stride)
            self._first = self._first or contacts
            self.step = self._step(contacts, stride, self._conditions.nudged(nudge))
            covered = self._covered(self.step.motion, stride)
            coasted = self._covered(self._velocity * self._time, stride)
            # A part on its way back has had its first swing, and the later ones are all smaller.
            onward = self._move(self.step.motion / max(covered / _LONGEST, 1))
            self._velocity = self.step.motion / self._time * (onward[:, None] & (not nudge))
            # A step knows nothing of how paths curve, so a very slow part overshoots its rest.
            slow = self._time**2 > 2 * _SLOW * stride
            wavers = slow and np.vdot(earlier[:, :3], self.step.motion[:, :3]) < 0
            earlier = self.step.motion * slow
            waited = self._time >= _longest_time(stride)
            if nudge or not ((covered < _STILL and waited) or wavers):
                self._retime(max(covered - coasted, 0.0))
                self._awake, nudge = self._stirred(stride), None
            elif self._awake is not self.mechanics:
                self._awake = self.mechanics
            elif self.step.solved or (stalls := stalls + 1) == _MOST_STALLS:
                self.rests = self.step.solved or None
                break
        return self

    @property
    def moved(self) -> set[int]:
        """The bodies that have moved noticeably, and the rest of their groups."""
        least = max(_NOTICED * self.stride, self.mechanics.scene.tolerances.band / 50)
        parts = np.unique(self.mechanics.part_of[self.travel > least]).tolist()
        return {i for part in parts for i in self.mechanics.parts[part]}

    @property
    def landed(self) -> bool:
        """Whether it presses on anything that it did not touch at first."""
        return not self.step.pairs <= set(map(tuple, self._touching.pairs.tolist()))

    @property
    def hangs(self) -> bool:
        """Whether some part has ended with nothing under it."""
        return bool(self.mechanics.hanging(self.step.contacts).any())

    @property
    def swings(self) -> Any:
        """How much farther each body has been than it is now."""
        return self.travel - self._now

    @property
    def turned(self) -> float:
        """The most that any part has turned, in radians."""
        return math.acos(max((np.trace(self.pose.turns, axis1=1, axis2=2).min() - 1) / 2, -1))

    def movements(self) -> list[Movement]:
        """Return a movement for each part that does not just ride, the farthest first."""
        tolerances = self.mechanics.scene.tolerances
        ways = Displacement(self.mechanics, self.pose).ways(self._touching, self.moved)
        found = [(tolerances.rounded(self.travel[list(own)].max()), own, how) for own, how in ways]
        found.sort(key=lambda each: -each[0])
        return [Movement(own, how, far if self.rests else None) for far, own, how in found]

    @cached_property
    def is_slight(self) -> bool:
        """Whether it has come to rest by no more than closing gaps within the tolerance."""
        pressed = self.step.contacts.keeping(self.step.pressed[self.step.contacts.owners])
        return Displacement(self.mechanics, self.pose).is_slight(pressed, self.swings)

    @property
    def _touching(self) -> Contacts:
        assert self._first
        return self._first.keeping(self._first.gaps <= self.mechanics.scene.tolerances.slop)

    def _stirred(self, stride: float) -> Mechanics:
        """Let most of a large pile sleep while a few parts move. All wake for the test of rest."""
        mechanics = self.mechanics
        if len(mechanics.parts) <= FEW:
            return mechanics
        if self._awake is mechanics:
            self._whole = self.step.contacts
        moving = mechanics.farthest(self.step.motion) > _STIRS * stride
        awake = mechanics.around(moving, (self._whole, self.step.contacts))
        return mechanics.only(awake) if 0 < 2 * awake.sum() < len(awake) - FEW else mechanics

    def _retime(self, gained: float) -> None:
        """Choose the time for a stride, if a step covers so much more than it coasts."""
        time, coasting = self._time, self._velocity * self._time
        speed = self._covered(coasting, self._stride(self.travel.max()))
        rate, self._before = gained * time / (time + self._before), time if speed else 0.0
        linear = speed + rate * bool(speed)  # In r times the time, it covers rate·r² + linear·r.
        self._time *= 2 / max(linear + math.sqrt(linear * linear + 4 * rate), 1.0)

    def _stride(self, travel: float) -> float:
        return max(self.stride, travel / self.pace.grown)

    def _contacts(self, near: Any, reach: float) -> Contacts:
        mechanics, part_of, (centres, turns) = self._awake, self.mechanics.part_of, self.pose
        shifts = centres - turned(turns, mechanics.start.centres)
        shapes = mechanics.finder.shapes.moved(turns[part_of], shifts[part_of])
        low, high = shapes.bounds()
        near = near[np.not_equal(*mechanics.part_of[near].T)]
        near = near[(low[near] <= high[near[:, ::-1]] + reach).all(axis=(1, 2))]
        found = contacts_of(shapes, near, reach, self._conditions.inset, self._kernels.compile)
        if self._conditions.inset > 0:  # With care, what has nothing under it fits less tightly.
            hangs = mechanics.hanging(found)[mechanics.part_of[found.pairs]].any(axis=1)
            loose = hangs & ~mechanics.bearing(found)
            found.gaps[loose[found.owners]] += mechanics.scene.tolerances.clearance
        return found

    def _step(self, near: Contacts, stride: float, conditions: Conditions) -> Step:
        """Return a step of about a stride. If nothing moves, it is one of the longest time."""
        mechanics, patient = self._awake, _longest_time(stride)
        self._time, waited = min(self._time, patient), self._time >= patient
        # Most near pairs never meet. Leaving them out keeps the matrix sparse.
        ahead = near.gaps + 2 * mechanics.opening(self.pose, near, self._velocity * self._time)
        needed = np.minimum(near.gaps, ahead) < (stride / 2 if self.travel.any() else stride)
        if not self._crowded:
            needed &= ~mechanics.abreast(near, conditions)
        needed |= (mechanics.bearing(near) & (near.sums(needed) > 0))[near.owners]
        for _ in range(_MOST_TRIES):
            time, contacts = self._time, near.keeping(needed)
            drop, coasting = time * (time + self._before) / 2 / stride, self._velocity * time
            # The longer the step, the farther an error in friction carries a part.
            least = _UNMOVED_ERROR if self.travel.max() < stride else _RESTING.error
            error = max(_MOVING.error / max(drop / 10, 1), least)
            scales = _RESTING if time == patient else _MOVING
            scales = scales._replace(unit=stride, drop=drop, error=error)
            frictional = mechanics.bearing(contacts, self._pressed)
            step = take_step(
                mechanics,
                self.pose,
                contacts,
                conditions,
                scales,
                self._kernels,
                frictional,
                coasting,
            )
            self._pressed |= step.pairs
            covered = self._covered(step.motion, stride)
            ahead = near.gaps + mechanics.opening(self.pose, near, step.motion)
            missed = (ahead[~needed] < -_MISSED * stride).any()
            # From rest, a side that the load presses has friction before anything slips. With hope,
            # so has one that is struck.
            struck = (step.pressed & ~frictional)[contacts.owners]
            if conditions.inset >= 0:
                struck &= (contacts.gaps < _NOTICED * stride) & (not self._before)
            if covered < _STILL and not (waited or missed):
                self._velocity, self._time, self._before = 0 * self._velocity, patient, 0.0
                waited = True
            elif covered > _FAR_TOO_LONG:
                self._time /= covered**0.5
            elif missed or (covered >= _STILL and struck.any()):
                needed |= ahead < stride / 2
                self._crowded |= bool(missed)
            else:
                break
        if mechanics is self.mechanics:
            self._pressed = step.pairs
        return step

    def _covered(self, motion: Any, stride: float) -> float:
        """Return the share of a full step that a motion is."""
        turn = lengths(motion[:, 3:]).max()
        return float(max(self.mechanics.farthest(motion).max() / stride, turn / _TURN))

    def _move(self, motion: Any) -> Any:
        """Move the parts. Tell which are now farther from their start."""
        mechanics, before = self.mechanics, self._now
        self.pose = self.pose.moved(motion)
        marks = mechanics.carried(self.pose, mechanics.part_of[mechanics.marked], mechanics.marks)
        self._now = np.zeros_like(before)
        np.maximum.at(self._now, mechanics.marked, lengths(marks - mechanics.marks))
        self.travel = np.maximum(self.travel, self._now)
        return np.bincount(mechanics.part_of, self._now >= before)[:-1] > 0


def _longest_time(stride: float) -> float:
    """Return the time of the step that tests for rest."""
    return math.sqrt(2 * _PATIENCE * stride)
