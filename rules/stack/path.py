"""Follow a scene from where it is written until it rests, or until a point has gone too far.

Contacts are found again in each pose, with their real gaps, so a block that leans past its foot
topples, and one that has room to turn between its neighbours gets through.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rules.bodies.body import Body
from rules.bodies.polygon import Point
from rules.bodies.vectors import sub, vector
from rules.stack.block import as_body, block_width
from rules.stack.gravity import LEVEL
from rules.stack.mechanics import Meeting, Parts, Points
from rules.stack.pushes import UPRIGHT, Pushes
from rules.stack.scene import Conditions, Scene
from rules.stack.statics.cones import Array
from rules.stack.stepping import Step, Stepper
from rules.stack.touch import Contact, find_contacts

_MOST_STEPS = 300
_MOST_TRIES = 12  # At the length of one step.
_MOST_DOUBTS = 3  # Steps in which nothing moves, but friction and push do not agree.
_LONGEST = 1.5  # Strides. A longer step is taken again, with less time.
_STILL = 0.02  # Strides.
_TURN = 0.06  # Radians in a step, beyond which its straight paths are no longer true.

# Strides that a free body would drop in the last step. If nothing moves even then, nothing
# accelerates by a hundred thousandth of g, and the scene is at rest.
_PATIENCE = 2000.0


class Bias(NamedTuple):
    """Which way a path errs, in everything that is too near to call."""

    inset: float  # Of faces that lie flat on each other.
    degrees: float  # Added to the angle of friction.
    strides: int  # To the settle limit. Each impact loses a little momentum to the step's length.
    limit: float  # The settle limit.
    room: float = 0.0  # Added to the gap between upright faces.


class Path:
    def __init__(self, scene: Scene, conditions: Conditions, bias: Bias) -> None:
        self._scene, self._bias = scene, bias
        self._conditions = conditions._replace(degrees=bias.degrees)
        self.start = [as_body(block) for block in scene.solids]
        self.bodies = list(self.start)
        self.parts = Parts(self.start, scene.fixed)
        self.travel = np.zeros(len(self.start))  # The farthest that each body's points have been.
        self.rests: bool | None = None  # None if it was still creeping when the steps ran out.
        self._now = self.travel.copy()
        self.pushes = Pushes(Points([]), np.zeros(0))
        self._least_stride = max(
            min(bias.limit, 0.1 * block_width(scene.blocks)) / bias.strides, scene.band / 10
        )

    def follow(self, nudge: Point | None = None) -> "Path":
        """Go to the end. With a `nudge`, gravity leans that much more for the first step."""
        velocity, before, doubts = np.zeros((len(self.parts), 6)), 0.0, 0
        time = math.sqrt(2 * self._least_stride)  # In units in which g is 1.
        for _ in range(_MOST_STEPS):
            stride = max(self._least_stride, self.travel.max() / self._bias.strides)
            step, time = self._step(stride, velocity, time, before, nudge or LEVEL)
            covered = self._covered(step.motion, stride)
            motion = step.motion * stride / max(covered / _LONGEST, 1)
            # A part on its way back has had its first swing, and the later ones are all smaller.
            velocity = motion / time * self._move(motion)[:, None]
            if self.travel.max() > self._bias.limit:
                self.rests = False
                break
            if nudge:
                velocity, nudge = 0 * velocity, None
            elif covered < _STILL:
                velocity, doubts = 0 * velocity, doubts + 1
                if step.agreed or doubts == _MOST_DOUBTS:
                    self.rests = step.agreed or None
                    break
            before = time if velocity.any() else 0.0
            time *= min(max(covered, _STILL) ** -0.5, 2)
        return self

    def _step(
        self, stride: float, velocity: Array, time: float, before: float, nudge: Point
    ) -> tuple[Step, float]:
        """Return a step of about a stride, and the time that it takes."""
        points, stepper = self._contacts(stride, nudge)
        pushes, patient = self.pushes.handed_to(points), math.sqrt(2 * _PATIENCE * stride)
        time, waited = min(time, patient), time >= patient
        for _ in range(_MOST_TRIES):
            drop = time * (time + before) / 2 / stride
            coasting = velocity * time / stride
            step = stepper.step(coasting, drop, pushes, time == patient)
            pushes, covered = step.pushes, self._covered(step.motion, stride)
            if covered < _STILL and not waited:
                velocity, time, before, waited = 0 * velocity, patient, 0.0, True
            elif covered > _LONGEST:
                time /= covered**0.6
            else:
                break
        self.pushes = Pushes(points, pushes)
        return step, time

    def _contacts(self, stride: float, nudge: Point) -> tuple[Points, Stepper]:
        scene, parts = self._scene, self.parts
        contacts = find_contacts(self.bodies, 2 * _LONGEST * stride, scene.deck, scene.container)
        contacts = [self._biased(contact) for contact in contacts]
        points = Points([Meeting(*contact[:4]) for contact in contacts])
        gaps = np.array([gap for contact in contacts for gap in contact.gaps]) / stride
        forces = [
            replace(f, at=self.bodies[f.on].to_world(self.start[f.on].to_local(f.at)))
            for f in scene.forces
        ]
        gravity = (*np.add(self._conditions.lean, nudge), -1)
        loads = parts.loads(gravity, forces, 1 / self._conditions.down)
        friction = points.frictions(scene, self._conditions)
        return points, Stepper(parts, points, gaps, friction, loads, parts.inertia(self.bodies))

    def _biased(self, contact: Contact) -> Contact:
        """Inset a contact that is flat. A sliver stays as it is: it is narrow, but not in doubt."""
        if self._bias.room and abs(contact.normal[2]) < UPRIGHT:
            contact = contact._replace(gaps=tuple(gap + self._bias.room for gap in contact.gaps))
        gap = min(contact.gaps)
        flat = max(contact.gaps) - gap <= self._scene.hair
        if not flat or not (points := contact.inset(self._bias.inset)):
            return contact
        return contact._replace(points=points, gaps=(gap,) * len(points))

    def _covered(self, motion: Array, stride: float) -> float:
        """Return the share of a full step that a motion is."""
        shifts, turns = np.linalg.norm(motion.reshape(-1, 2, 3), axis=2).T
        return float(
            max((shifts + turns).max(), (turns * stride / self.parts.radii[:-1]).max() / _TURN)
        )

    def _move(self, motion: Array) -> Array:
        """Move the bodies. Return 1 for each part that is now farther from its start, else 0."""
        parts, before = self.parts, self._now.copy()
        for n, members in enumerate(parts.members):
            if np.abs(motion[n]).max() < 1e-3 * self._scene.hair:
                continue
            shift, turn = vector(motion[n, :3].tolist()), vector(motion[n, 3:] / parts.radii[n])
            for i in members:
                self.bodies[i] = self.bodies[i].moved(shift, turn, vector(parts.centres[n]))
                self._now[i] = _farthest_apart(self.start[i], self.bodies[i])
            parts.centres[n] += shift
        self.travel = np.maximum(self.travel, self._now)
        farther = self._now >= before
        return np.array([farther[list(members)].any() for members in parts.members], float)


def _farthest_apart(before: Body, after: Body) -> float:
    """Return the farthest that any point of a body has moved."""
    turn = np.subtract(after.matrix, before.matrix)
    moves = np.inner(before.shape.mesh.vertices, turn) + sub(after.position, before.position)
    return math.sqrt((moves * moves).sum(axis=1).max())
