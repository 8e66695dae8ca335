"""Equilibrium with Coulomb friction, in which contacts hold no force that the load does not cause.

Forces within the friction cones may exist only because a solver has squeezed a block between two
walls. So contacts are springs that start unloaded, and the pile is given a very long time. It is
at rest if it then has hardly moved.
"""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from rules.bodies import polygon
from rules.bodies.polygon import Polygon
from rules.bodies.vectors import Vector, dot, sub, tangents
from rules.stack.contacts.finder import Contact, Contacts
from rules.stack.motion.blame import Displacement
from rules.stack.scene import Conditions
from rules.stack.solver.compiled import Kernels
from rules.stack.solver.mechanics import Mechanics
from rules.stack.solver.newton import Backend, Scales
from rules.stack.solver.step import Step, take_step
from rules.stack.statics.balance import Balance
from rules.stack.tolerances import ABOUT_TO_SLIDE, SIDE
from rules.stack.verdict import Movement, SolverError

# A pile moves if some point goes farther than the unit, so if it accelerates by 1/20,000 g.
_SCALES = Scales(
    1.0,
    drop=2e4,
    start=100.0,
    sliding=0.5,
    room=5e-4,
    creep=5e-5,
    give=2e-6,
    floor=1e-8,
    error=1e-4,
    kept=0.005,
)

# For loads, the springs alone must decide how supports share them.
_WEIGHING = _SCALES._replace(floor=1e-13, error=1e-5)

_TOO_MANY_FOR_ARRAYS = 1000  # Parts. One step of so many takes NumPy longer than the compiler does.

_IN_LINE = 1e-5  # Share of a contact's length. Points this near to one line are no face.


class Friction:
    """The contacts of a pile, with all of their gaps closed."""

    def __init__(self, mechanics: Mechanics, contacts: Contacts) -> None:
        self.mechanics, self.contacts = mechanics, contacts
        self._steps: dict[tuple[Conditions, bool, Scales], Step] = {}

    def within(self, reach: float) -> "Friction":
        near = self.contacts.gaps <= reach
        return self if near.all() else Friction(self.mechanics, self.contacts.keeping(near))

    @cached_property
    def flush(self) -> bool:
        """Whether every part rests on something, and no contact under one has a gap."""
        mechanics, contacts = self.mechanics, self.contacts
        bearing = mechanics.bearing(contacts)
        gaps = contacts.gaps[bearing[contacts.owners]]
        return not self.hangs and gaps.max() <= mechanics.scene.tolerances.slop

    @cached_property
    def hangs(self) -> bool:
        """Whether some part has nothing under it."""
        return bool(self.mechanics.hanging(self.contacts).any())

    @cached_property
    def on_faces(self) -> bool:
        """Whether every contact has an area, and none is only a point or an edge."""
        return all(len(outline) > 2 for outline in self._outlines)

    def balance(self, conditions: Conditions, compile: bool) -> Balance:
        step = self.step(conditions, compile)
        farthest = self.mechanics.farthest(step.motion)
        # Wider contacts and more friction do nothing for what rolls, so it is given the same angle.
        rolling = conditions.degrees > 0 and not self.on_faces
        still = _SCALES.unit + rolling * _SCALES.drop * math.radians(ABOUT_TO_SLIDE)
        moves = farthest > still
        if not (step.solved or moves.any()) and conditions.degrees <= 0:
            moves[:] = True  # Forces that were not found prove nothing.
        parts = zip(self.mechanics.parts, moves.tolist(), strict=True)
        gives_way = [i for members, moving in parts if moving for i in members]
        return Balance({}, gives_way, float(farthest.max()) - still)

    def step(self, conditions: Conditions, compile: bool, scales: Scales = _SCALES) -> Step:
        compile |= len(self.mechanics.parts) > _TOO_MANY_FOR_ARRAYS
        if (key := (conditions, compile, scales)) not in self._steps:
            self._steps[key] = self._step(
                conditions, self._kernels if compile else self._arrays, scales
            )
        return self._steps[key]

    def _step(self, conditions: Conditions, backend: Backend, scales: Scales) -> Step:
        """Sides come into it only once they are needed, and have friction once they are pressed."""
        mechanics, every = self.mechanics, self.inset(conditions.inset)
        contacts = every.keeping(~mechanics.abreast(every, conditions))
        pressed: set[tuple[int, int]] = set()

        def take(frictional: Any) -> Step:
            return take_step(
                mechanics, mechanics.start, contacts, conditions, scales, backend, frictional
            )

        while True:
            step = take(frictional := mechanics.bearing(contacts, pressed))
            farthest = mechanics.farthest(step.motion).max()
            overlap = -mechanics.opening(mechanics.start, every, step.motion).min(initial=0.0)
            if len(contacts.gaps) < len(every.gaps) and overlap > max(scales.unit, farthest) / 100:
                contacts = every
            elif farthest > scales.unit and (step.pressed & ~frictional).any():
                pressed |= step.pairs
            else:
                break
        if farthest > scales.unit and self.on_faces and self._slips_on_a_slant(step):
            return self._redistributed(take(np.zeros_like(frictional)), conditions) or step
        return step

    def _slips_on_a_slant(self, step: Step) -> bool:
        contacts = step.contacts
        moves = self.mechanics.moves(self.mechanics.start, contacts, step.motion)
        rise = np.abs(contacts.normals[contacts.owners, 2])
        slanted = (rise > SIDE) & (rise < 1 - _IN_LINE) & step.forces.any(axis=1)
        return bool((np.linalg.norm(moves[slanted], axis=1) > _SCALES.unit).any())

    def _redistributed(self, step: Step, conditions: Conditions) -> Step | None:
        from rules.stack.statics.cones import redistributed  # SciPy is slow to import.

        try:
            return redistributed(self.mechanics, step, conditions)
        except SolverError:  # It is within rounding error of the edge.
            return None

    def weighed(self, conditions: Conditions, compile: bool) -> Step | None:
        """Return a step with the forces that hold it, if it is at rest."""
        step = self.step(conditions, compile, _WEIGHING)
        return step if self.mechanics.farthest(step.motion).max() <= _SCALES.unit else None

    def first_motion(
        self, conditions: Conditions, compile: bool
    ) -> tuple[Collection[int], list[Movement]]:
        """Return all blocks that start to move, and the movements of those that do not ride."""
        mechanics, motion = self.mechanics, self.step(conditions, compile).motion
        moving = set(self.balance(conditions, compile).gives_way)
        slight = mechanics.scene.tolerances.band / mechanics.farthest(motion).max(initial=1.0)
        started = Displacement(mechanics, mechanics.start.moved(motion * slight))
        return moving, [Movement(*way) for way in started.ways(self.contacts, moving)]

    def inset(self, distance: float) -> Contacts:
        """Move every edge inward, or outward for a negative distance.

        A line changes only in length, and a point not at all.
        """
        noise = self.mechanics.scene.tolerances.noise
        shapes = [_inset(outline, distance, noise) for outline in self._outlines]
        owners = np.arange(len(shapes)).repeat([len(shape) for shape in shapes])
        flat = np.reshape([(*at, 1) for shape in shapes for at in shape], (-1, 1, 3))
        points = (flat @ self._frames[owners])[:, 0]
        moved = self.contacts._replace(owners=owners, points=points, gaps=np.zeros(len(owners)))
        return moved.keeping(slice(None))

    @cached_property
    def _kernels(self) -> Backend:
        return Kernels(True)

    @cached_property
    def _arrays(self) -> Backend:
        from rules.stack.solver.arrays import Arrays  # SciPy is slow to import.

        return Arrays()

    @cached_property
    def _frames(self) -> np.ndarray:
        """By contact: two tangents, and the point from which its outline is measured."""
        frames = [(*tangents(each.normal), each.points[0]) for each in self._each]
        return np.reshape(frames, (-1, 3, 3))

    @cached_property
    def _outlines(self) -> list[Polygon]:
        return list(map(_outline, self._each, self._frames.tolist()))

    @cached_property
    def _each(self) -> list[Contact]:
        return list(self.contacts.each())


def _outline(contact: Contact, frame: Sequence[Vector]) -> Polygon:
    spokes = (sub(at, frame[2]) for at in contact.points)
    points = [(dot(at, frame[0]), dot(at, frame[1])) for at in spokes]
    start = max(points, key=lambda at: math.hypot(*at))
    end = max(points, key=lambda at: math.dist(at, start))
    span = math.dist(start, end)
    outline = polygon.hull(points, _IN_LINE * span)
    if len(outline) > 2 and polygon.area(outline) > _IN_LINE * span * span:
        return outline
    return [start, end] if span else [start]


def _inset(outline: Polygon, distance: float, noise: float) -> Polygon:
    if len(outline) == 1 or not distance:
        return outline
    if len(outline) > 2:
        return polygon.inset(outline, distance, noise)
    (x0, y0), (x1, y1) = outline
    share = distance / math.dist(*outline)
    dx, dy = share * (x1 - x0), share * (y1 - y0)
    return [(x0 + dx, y0 + dy), (x1 - dx, y1 - dy)] if share < 0.5 else []
