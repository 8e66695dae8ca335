"""Lay upright boxes at rest, and find what each carries, however small the gaps are.

Each block keeps its place as seen from above, and has a height and two slopes. At rest the sum of
the heights, by weight, is least, with no overlap at any corner where two blocks cross. The
multipliers of that linear program are the forces. Its corners give a little, so that equal blocks
share a load evenly.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.bodies.rotations import about, composed
from rules.bodies.setting import Deck
from rules.jenga.uneven import MOST_ERROR, Place, Pose, Tower
from rules.stack.block import Block
from rules.stack.contacts.boxes import Patches
from rules.stack.solver.cones import Array
from rules.stack.statics.sharing import Corners

# Block widths, or 0.01 mm: a block with less room above it is too close to call.
LEAST_ROOM = 4e-4

# What a corner gives under a block's weight, as a share of the widest gap. Under 50 blocks that
# still closes no gap that matters, and the solver can tell it from none.
_GIVE = 1e-6
_NOTHING = 1e-3  # Share of the lightest block's weight: the solver's error in a load.
_NOISE = 1e-10  # Block widths: rounding error in a gap.


@dataclass(frozen=True, eq=False)
class Rest:
    corners: Corners
    forces: Array  # At each corner, as masses.
    gaps: Array  # That are left there.
    moves: Array  # Of each block: its rise, and its slopes along x and y.

    @property
    def blocks(self) -> Sequence[Block]:
        return self.corners.patches.blocks

    @property
    def loads(self) -> Array:
        """The mass on each block."""
        lowers = self.corners.lowers
        return np.bincount(lowers + 1, self.forces, len(self.blocks) + 1)[1:].astype(float)

    @property
    def rooms(self) -> Array:
        """The narrowest gap above each block. Infinite under the open sky."""
        rooms = np.full(len(self.blocks) + 1, math.inf)
        np.minimum.at(rooms, self.corners.lowers, self.gaps)
        return rooms[:-1]

    @property
    def steepest(self) -> float:
        return float(np.hypot(*self.moves[:, 1:].T).max(initial=0))

    def poses(self) -> tuple[Pose, ...]:
        poses = []
        for block, (rise, along_x, along_y) in zip(self.blocks, self.moves.tolist(), strict=True):
            yaw = about((0.0, 0.0, math.radians(block.yaw)))
            w, *turn = composed(about((along_y, -along_x, 0.0)), yaw)
            x, y, z = block.position
            poses.append((x, y, z + rise, *turn, w))
        return tuple(poses)


@lru_cache(maxsize=8)
def at_rest(tower: Tower) -> Rest | None:
    """Return None if no upright forces hold the tower."""
    return rest_of(tower.flat(), reach_in(tower))


def reach_in(tower: Tower) -> float:
    """Return the widest gap that there can be between one layer and the next."""
    return 2.01 * MOST_ERROR * tower.block[2]


def loose(tower: Tower, rest: Rest) -> list[Place]:
    """List the blocks below the top layer that carry nothing."""
    places = tower.places
    pairs = zip(places, rest.loads, strict=True)
    return [place for place, load in pairs if not load and place[0] < places[-1][0]]


def too_close(tower: Tower, rest: Rest) -> list[int]:
    """List the levels that have a loose block with hardly any room."""
    rooms, least = dict(zip(tower.places, rest.rooms, strict=True)), LEAST_ROOM * tower.block[1]
    return sorted({place[0] for place in loose(tower, rest) if rooms[place] < least})


def rest_of(
    blocks: Sequence[Block], reach: float, deck: Deck | None = None, carried: int | None = None
) -> Rest | None:
    """Faces within `reach` of each other may meet. A hand bears the weight of a `carried` block."""
    corners = Corners(patches := Patches(blocks, reach, deck))
    noise, free = _NOISE * corners.width, corners.masses[corners.free]
    gaps = np.round(np.array([*map(patches.gap, patches.patches)])[corners.owners] / noise) * noise
    unit, span = free.mean() if len(free) else 1.0, np.abs(gaps).max(initial=noise)
    masses = corners.masses * (np.arange(len(blocks)) != carried) / unit
    if (found := corners.pressed(masses, np.full(len(gaps), _GIVE), gaps / span)) is None:
        return None
    forces, moves, least = found[0] * unit, found[1] * span, _NOTHING * free.min(initial=unit)
    loads = np.bincount(corners.lowers + 1, forces, len(blocks) + 1)
    forces[(loads[corners.lowers + 1] < least) | (forces < least / 100)] = 0
    slopes = moves.reshape(-1, 3) / (1, corners.width, corners.width)
    return Rest(corners, forces, gaps + corners.effects(np.eye(3)) @ moves, slopes)
