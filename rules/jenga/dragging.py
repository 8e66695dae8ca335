"""Draw a box out from among others, slowly, and see what friction takes along.

At each of a dozen stages the blocks are laid at rest, which gives the force at every corner. The
hand's force is then the greatest that friction at those corners can balance, as seen from above,
and the multipliers of that program say how each block slides and turns.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rules.bodies.setting import GROUND, Deck
from rules.bodies.vectors import add
from rules.jenga.resting import Rest, rest_of
from rules.stack.block import Block, friction_between
from rules.stack.contacts.broad import gaps, overlapping_pairs
from rules.stack.solver import cones
from rules.stack.solver.cones import Array

_STAGES = 12
_CARRIED = 1 / 3  # Share of the way out from which the hand bears the block's weight.
_STILL = 1e-3  # Share of the hand's speed below which a block's is the solver's error.

# From the arm (1, x, y) of friction along x, and along y, to its force along both and its moment.
_ALONG = ((1, 0, 0), (0, 0, 0), (0, 0, -1)), ((0, 1, 0), (0, 0, 1), (0, 0, 0))


class Pull(NamedTuple):
    block: int
    direction: tuple[float, float]  # A unit vector.
    distance: float  # Until it is out.


class Slip(NamedTuple):
    force: float  # In weights of the pulled block.
    speeds: Array  # Of each block, per unit that the hand moves: along x and y, and radians.


@dataclass(frozen=True)
class Drawn:
    """How a pull went. `blocks` are where they were left, and the pulled one is among them."""

    force: float  # At the start, in weights of the block.
    blocks: Sequence[Block]
    moved: float  # The farthest that a corner of another block was dragged.
    out: bool = True  # Otherwise the hand gave up, or the rest fell.
    fell: bool = False

    def jostles(self, pulled: int, slop: float) -> bool:
        """Tell whether blocks have been dragged into each other, which in truth they cannot be."""
        left = [block for i, block in enumerate(self.blocks) if i != pulled]
        pairs = overlapping_pairs([block.bounds for block in left], slop)
        return any(gaps(left[a], left[b])[1] < -slop for a, b in pairs)


@dataclass(frozen=True)
class Puller:
    friction: float
    reach: float  # Faces nearer than this may meet.
    deck: Deck | None = None
    grip: float = 1.0  # Times its friction, with which the pulled block holds on to others.
    strength: float = math.inf  # In weights of the block. Past it, the hand gives up.

    def draw(self, rest: Rest, pull: Pull) -> Drawn:
        start, blocks = rest.blocks, list(rest.blocks)
        raised = start[pull.block].bottom > self.reach or self.deck is not None
        slip = first = self.slip(rest, pull)
        for stage in range(1, _STAGES + 1):
            if slip.force > self.strength:
                return _drawn(first, start, blocks, pull, out=False)
            if not rest.loads[pull.block] and not drags(slip, pull):
                break
            blocks = _moved(blocks, slip.speeds * pull.distance / _STAGES)
            if stage == _STAGES:
                break
            carried = pull.block if raised and stage >= _CARRIED * _STAGES else None
            if (found := rest_of(blocks, self.reach, self.deck, carried)) is None:
                return _drawn(first, start, blocks, pull, out=False, fell=True)
            rest, slip = found, self.slip(found, pull)
        return _drawn(first, start, blocks, pull)

    def slip(self, rest: Rest, pull: Pull) -> Slip:
        """Find the force at which the block starts to move, and what moves with it."""
        blocks, corners, bearing = rest.blocks, rest.corners, np.flatnonzero(rest.forces > 0)
        lowers, uppers = corners.lowers[bearing], corners.uppers[bearing]
        frictions = [
            friction_between(
                None if lower == GROUND else blocks[lower], blocks[upper], self.friction
            )
            for lower, upper in zip(lowers.tolist(), uppers.tolist(), strict=True)
        ]
        limits = rest.forces[bearing] * frictions / blocks[pull.block].mass
        own = (lowers == pull.block) | (uppers == pull.block)
        limits[own] *= self.grip
        speeds = np.zeros((len(blocks), 3))
        speeds[pull.block, :2] = pull.direction
        alone = Slip(float(limits[own].sum()), speeds)
        if not alone.force:
            return alone

        # The unknowns are the friction at each corner along x, then along y, and the hand's force.
        frictional, count = [corners.effects(way)[bearing].T for way in _ALONG], len(limits)
        balance = sparse.hstack([*frictional, speeds.reshape(-1, 1)])
        # Each corner's cone has three rows: its limit, and its friction along x and y.
        where = (3 * np.arange(count) + [[1], [2]]).ravel(), np.arange(2 * count)
        limited = sparse.csc_array((np.ones(2 * count), where), (3 * count, 2 * count + 1))
        found = cones.minimise(
            np.append(np.zeros(2 * count), -1.0),
            sparse.vstack([-balance, limited]),
            np.append(np.zeros(speeds.size), np.outer(limits, (1, 0, 0))),
            cones.Rows(speeds.size, cones=count),
        )
        if found is None or (force := found.variables[-1]) > alone.force * (1 - 1e-5):
            return alone
        speeds = found.duals[: speeds.size].reshape(-1, 3) * corners.free[:, None]
        speeds[np.abs(speeds) < _STILL] = 0
        return Slip(float(force), speeds / (1, 1, corners.width))


def drags(slip: Slip, pull: Pull) -> bool:
    return bool(np.delete(slip.speeds, pull.block, axis=0).any())


def _moved(blocks: Sequence[Block], moves: Array) -> list[Block]:
    return [
        replace(b, position=add(b.position, (x, y, 0.0)), yaw=b.yaw + math.degrees(turn))
        if x or y or turn
        else b
        for b, (x, y, turn) in zip(blocks, moves.tolist(), strict=True)
    ]


def _drawn(
    first: Slip,
    start: Sequence[Block],
    end: Sequence[Block],
    pull: Pull,
    out: bool = True,
    fell: bool = False,
) -> Drawn:
    pairs = (pair for i, pair in enumerate(zip(start, end, strict=True)) if i != pull.block)
    shifts = (max(map(math.dist, a.footprint, b.footprint)) for a, b in pairs if a is not b)
    return Drawn(first.force, end, max(shifts, default=0.0), out, fell)
