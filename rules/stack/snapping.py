"""Move bodies the least that parts their overlaps and makes some of their contacts flush.

Each step takes the turns to be small, so that gaps are linear in the moves, and solves one convex
program. A contact is closed wholly or not at all: a step between two supports stays a step.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial.transform import Rotation

from rules.bodies import Cylinder, Sphere, from_rotation
from rules.bodies.rotations import degrees_between, to_rotation
from rules.bodies.setting import Container, Deck
from rules.bodies.vectors import sub, vector
from rules.stack.block import Solid, as_body, free_parts, simplest, smallest_side
from rules.stack.contacts.finder import Contact, find_contacts
from rules.stack.solver import cones
from rules.stack.solver.cones import Array
from rules.stack.verdict import SolverError

Pair = tuple[int, int]

# The slope up to which two faces are meant to be flush. Two bodies that are each a degree off
# about two axes differ by 2.8°.
_FLUSH = math.tan(math.radians(4))

# Shares of a body's size.
_CLOSED = 1e-4  # A smaller gap comes from rounding a pose's digits.
_ROUNDING = 1e-7  # A smaller move is the solver's own error.

# What a gap costs beside a move of the same length. It must beat the levers of an arch, and not
# twist one to make up for the rounding in its stones. An overlap costs ten times the dearest gap.
_PULL = 1e3
_MOST_STEPS = 10  # Three or four are usual.
_PRECISION = 1e-11  # Bodies that only touch are pushed apart by the root of the solver's error.


class Snapping(NamedTuple):
    """How the judged poses differ from the written ones."""

    moved: tuple[int, ...]
    shift: float  # The farthest that a body's centre was moved.
    turn: float  # The most that a body was turned, in degrees.

    @classmethod
    def between(cls, before: Sequence[Solid], after: Sequence[Solid]) -> "Snapping | None":
        moved = tuple(i for i, solid in enumerate(before) if solid is not after[i])
        poses = [(as_body(before[i]), as_body(after[i])) for i in moved]
        shifts = [math.dist(a.centre, b.centre) for a, b in poses]
        turns = [degrees_between(a.quaternion, b.quaternion) for a, b in poses]
        return cls(moved, max(shifts), max(turns)) if moved else None


def snapped(
    solids: Sequence[Solid],
    pose_error: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> list[Solid]:
    """Close gaps and part overlaps, as far as that moves no point by more than `pose_error`."""
    near = find_contacts(solids, 2 * pose_error, deck, container)
    return _Mover(solids, pose_error, deck, container).poses(_bearing(solids, near), bounded=True)


def rejoined(
    before: Sequence[Solid],
    after: Sequence[Solid],
    deck: Deck | None = None,
    container: Container | None = None,
    overlap: float = 0.0,
) -> list[Solid]:
    """Part the bodies of `after`, and keep in touch those that touched in `before`.

    `overlap` is how deep they are in each other already. No other gap is closed.
    """
    closed = _CLOSED * smallest_side(before)
    touching = [c for c in find_contacts(before, closed, deck, container) if min(c.gaps) > -closed]
    moves = np.subtract([b.bounds for b in before], [a.bounds for a in after])
    mover = _Mover(after, overlap + float(abs(moves).max()) or closed, deck, container)
    return mover.poses(_bearing(before, touching))


def _flush(contact: Contact) -> NDArray[np.bool_]:
    """Tell which points have a gap that exceeds no other's by more than a slight slope."""
    points, gaps = np.array(contact.points), np.array(contact.gaps)
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    return np.asarray((gaps[:, None] - gaps <= _FLUSH * apart).all(axis=1))


def _bearing(solids: Sequence[Solid], near: Sequence[Contact]) -> dict[Pair, float]:
    """Return the contacts that a body rests or leans on, with about how many bodies each carries.

    The room between two bodies that each stand on the level is real, and so is that under a
    fixed one.
    """
    parts = sorted(free_parts(solids), key=lambda part: -min(solids[i].bottom for i in part))
    part_of = {i: part for part in parts for i in part}
    under: defaultdict[tuple[int, ...], list[Contact]] = defaultdict(list)
    leaning = set(part_of)
    for contact in (c for c in near if abs(c.normal[2]) >= _FLUSH):
        upper = contact.second if contact.normal[2] > 0 else contact.first
        if part := part_of.get(upper):
            under[part].append(contact)
            rolls = isinstance(as_body(solids[upper]).shape, Cylinder | Sphere)
            if math.hypot(*contact.normal[:2]) < _FLUSH and (rolls or _flush(contact).sum() > 2):
                leaning.difference_update(part)
    sides = ((c.first, c.second) for c in near if abs(c.normal[2]) < _FLUSH)
    carried = {pair: 0.5 for pair in sides if not leaning.isdisjoint(pair)}
    load = dict.fromkeys(parts, 1.0)
    for part in parts:
        for c in under[part]:
            carried[c.first, c.second] = share = load[part] / len(under[part])
            if lower := part_of.get(c.first if c.normal[2] > 0 else c.second):
                load[lower] += share
    return carried


class _Mover:
    """A part's move is its shift and its turn times its radius, both in units of `unit`."""

    def __init__(
        self, solids: Sequence[Solid], unit: float, deck: Deck | None, container: Container | None
    ) -> None:
        self._solids, self._unit, self._setting = solids, unit, (deck, container)
        self._parts = free_parts(solids)
        self._place = {i: n for n, part in enumerate(self._parts) for i in part}
        bounds = [np.reshape([solids[i].bounds for i in part], (-1, 3, 2)) for part in self._parts]
        spans = (zip(b.min(axis=(0, 2)), b.max(axis=(0, 2)), strict=True) for b in bounds)
        corners = np.reshape([list(product(*span)) for span in spans], (-1, 8, 3))
        self._pivots = corners.mean(axis=1)
        self._arms = corners - self._pivots[:, None]
        self._radii = np.linalg.norm(self._arms[:, 0], axis=1)
        self._moves = np.zeros((len(self._parts), 6))

    def poses(self, pulls: dict[Pair, float], bounded: bool = False) -> list[Solid]:
        """Close what can be of the contacts in `pulls`. If `bounded`, by moves of at most a unit.

        A contact that carries more is pulled harder, so a pile closes from the ground up.
        """
        solids, sizes = list(self._solids), self._radii / self._unit
        reined = False  # The bound makes a step dearer, so it waits until it is needed.
        for _ in range(_MOST_STEPS):
            found = find_contacts(solids, 2 * self._unit, *self._setting)
            if not (
                near := [c for c in found if c.first in self._place or c.second in self._place]
            ):
                break
            rows = self._rows(near)
            while True:
                step, left = self._step(near, rows, pulls, reined)
                # A turn that is taken to be small misplaces a point by about this much.
                errors = (step**2).sum(axis=1) / sizes
                if bounded and not reined and self._farthest(self._moves + step).max() > 1:
                    reined = True
                elif hopeless := self._hopeless(near, pulls, left - 2 * errors.max()):
                    pulls = {pair: pull for pair, pull in pulls.items() if pair not in hopeless}
                else:
                    break
            self._moves += step
            if bounded:  # The program's own bound holds only to first order.
                self._moves /= self._farthest(self._moves).clip(1)[:, None]
            solids = [self._moved(i) for i in range(len(solids))]
            if (errors / sizes).max() < _ROUNDING:
                break
        return [b if b is a else _squared(b) for a, b in zip(self._solids, solids, strict=True)]

    def _hopeless(self, near: list[Contact], pulls: dict[Pair, float], left: Array) -> set[Pair]:
        """Return each part's widest contact that stays open. Without it, its others may close."""
        widest: dict[int, tuple[float, Pair]] = {}
        for c, gap in zip(near, left.tolist(), strict=True):
            ends = (c.first, c.second)[:: 1 if c.normal[2] < 0 else -1]
            n = next(self._place[i] for i in ends if i in self._place)
            if (c.first, c.second) in pulls and gap * self._unit > _CLOSED * self._radii[n]:
                widest[n] = max(widest.get(n, (0, (0, 0))), (gap, (c.first, c.second)))
        return {pair for _, pair in widest.values()}

    def _travel(self, moves: Array) -> tuple[Array, Array]:
        """Return the corners of each part's bounds, from its pivot, and how far they went."""
        turns = Rotation.from_rotvec(moves[:, 3:] * self._unit / self._radii[:, None])
        arms = self._arms @ turns.as_matrix().transpose(0, 2, 1)
        return arms, (arms - self._arms) / self._unit + moves[:, None, :3]

    def _farthest(self, moves: Array) -> Array:
        return np.asarray(np.linalg.norm(self._travel(moves)[1], axis=2).max(axis=1))

    def _rates(self, parts: NDArray[np.intp], arms: Array, directions: Array) -> Any:
        """Return how far points go along directions as their parts move. Part -1 is fixed."""
        radii = self._radii[parts, None]
        levers, turned = np.cross(arms, directions) / radii, self._moves[parts, 3:] / radii
        levers += np.cross(levers, turned) * self._unit / 2  # Turns do not simply add up.
        values = np.hstack([directions, levers]) * (parts >= 0)[:, None]
        columns = 6 * parts.clip(0)[:, None] + np.arange(6)
        starts = np.arange(0, values.size + 1, 6)
        return sparse.csr_array(
            (values.ravel(), columns.ravel(), starts), (len(arms), self._moves.size)
        )

    def _rows(self, near: list[Contact]) -> tuple[Any, Array, NDArray[np.intp], NDArray[np.bool_]]:
        """Return for each point how its gap grows, the gap, its contact, and if it is flush."""
        owners = np.repeat(np.arange(len(near)), [len(c.gaps) for c in near])
        points, normals = np.vstack([c.points for c in near]), np.array([c.normal for c in near])
        ends = np.array([[self._place.get(i, -1) for i in (c.first, c.second)] for c in near])
        pivots = self._pivots + self._unit * self._moves[:, :3]
        first, second = (
            self._rates(n, points - pivots[n], normals[owners]) for n in ends[owners].T
        )
        gaps = np.concatenate([c.gaps for c in near]).clip(-3 * self._unit) / self._unit
        return second - first, gaps, owners, np.concatenate([_flush(c) for c in near])

    def _step(
        self, near: list[Contact], rows: tuple[Any, ...], pulls: dict[Pair, float], reined: bool
    ) -> tuple[Array, Array]:
        """Return the next move, and the widest gap that it leaves in each contact that is pulled.

        Beside the moves, the unknowns are each contact's widest gap and deepest overlap.
        """
        rates, gaps, owners, flush = rows
        pull = _PULL * np.array([pulls.get((c.first, c.second), 0.0) for c in near])
        own = sparse.eye_array(len(near), format="csr")
        shut = flush & (pull[owners] > 0)
        matrix = [[rates, None, own[owners]], [-rates[shut], own[owners[shut]], None]]
        matrix += [[None, own, None], [None, None, own]]
        offsets = [gaps, -gaps[shut], np.zeros(2 * len(near))]
        kinds = cones.Rows(0, sum(map(len, offsets)), 8 * len(self._parts) * reined, size=4)
        if reined:  # For each corner of a part's bounds: (1, how far it goes along x, y and z).
            parts = np.repeat(np.arange(len(self._parts)), 8 * 4)
            arms, gone = self._travel(self._moves)
            axes = np.tile(np.eye(4)[:, 1:], (len(parts) // 4, 1))
            matrix.append([self._rates(parts, arms.reshape(-1, 3).repeat(4, 0), axes), None, None])
            offsets.append(np.insert(gone, 0, 1.0, axis=2).ravel())
        size, push = self._moves.size, np.full(len(near), 10 * max(pull.max(), 10 * _PULL))
        cost = np.concatenate([self._moves.ravel(), pull.clip(1), push])
        square = sparse.diags_array(np.arange(len(cost)) < size, dtype=float, format="csc")
        problem = cost, sparse.block_array(matrix), np.concatenate(offsets), kinds, square
        if (found := cones.minimise(*problem, _PRECISION)) is None:  # There always is a solution.
            raise SolverError("Clarabel found no way to snap the bodies together.")
        return found.variables[:size].reshape(-1, 6), found.variables[size : size + len(near)]

    def _moved(self, index: int) -> Solid:
        solid, n = self._solids[index], self._place.get(index)
        if n is None:
            return solid
        move = self._moves[n] * self._unit
        move[abs(move) < _ROUNDING * self._radii[n]] = 0.0
        shift, turn = vector(move[:3]), vector(move[3:] / self._radii[n])
        return as_body(solid).moved(shift, turn, vector(self._pivots[n])) if move.any() else solid


def _squared(solid: Solid) -> Solid:
    """Take the solver's error out of a body that has become upright."""
    body = as_body(solid)
    angles = [
        90 * round(a / 90) if abs(math.remainder(a, 90)) < 1e-4 else a
        for a in to_rotation(body.quaternion)
    ]
    squared = replace(body, quaternion=from_rotation(angles))
    return simplest(squared.moved(sub(body.centre, squared.centre)))
