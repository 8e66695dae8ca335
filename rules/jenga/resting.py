"""Lay upright boxes at rest, and find what each carries, however small the gaps are.

Each block keeps its place as seen from above, and has a height and two slopes. At rest the sum of
the heights, by weight, is least, with no overlap at any corner where two blocks cross. The
multipliers of that linear program are the forces. Its corners give a little, so that equal blocks
share a load evenly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rules.bodies import polygon
from rules.bodies.rotations import about, composed
from rules.bodies.setting import Deck
from rules.jenga.uneven import MOST_ERROR, Place, Pose, Tower
from rules.stack.block import Block, block_width
from rules.stack.contacts.broad import meeting_pairs

Array = NDArray[np.float64]
Indices = NDArray[np.int64]

GROUND = -1

# Block widths, or 0.01 mm: a block with less room above it is too close to call.
LEAST_ROOM = 4e-4

# What a corner gives under a block's weight, as a share of the widest gap. Under 50 blocks that
# still closes no gap that matters, and the solver can tell it from none.
_GIVE = 1e-6
_NOTHING = 1e-3  # Share of the lightest block's weight: the solver's error in a load.
_NOISE = 1e-10  # Block widths: rounding error in a gap.


@dataclass(frozen=True, eq=False)
class Rest:
    """The arrays up to `gaps` have a row for each corner of a crossing."""

    blocks: Sequence[Block]
    lowers: Indices
    uppers: Indices
    points: Array  # x and y.
    forces: Array  # As masses.
    gaps: Array
    moves: Array  # Of each block: its rise, and its slopes along x and y.

    @property
    def loads(self) -> Array:
        """The mass on each block."""
        return np.bincount(self.lowers + 1, self.forces, len(self.blocks) + 1)[1:].astype(float)

    @property
    def rooms(self) -> Array:
        """The narrowest gap above each block. Infinite under the open sky."""
        rooms = np.full(len(self.blocks) + 1, math.inf)
        np.minimum.at(rooms, self.lowers, self.gaps)
        return rooms[:-1]

    @property
    def steepest(self) -> float:
        return float(np.hypot(*self.moves[:, 1:].T).max(initial=0))

    def resultants(self) -> dict[tuple[int, int], tuple[float, float, float]]:
        """Return the x, the y and the size of the force between each lower and upper block."""
        sums: dict[tuple[int, int], Array] = {}
        for n in np.flatnonzero(self.forces):
            pair = int(self.lowers[n]), int(self.uppers[n])
            sums[pair] = sums.get(pair, 0) + self.forces[n] * np.append(self.points[n], 1)
        return {pair: (x / size, y / size, size) for pair, (x, y, size) in sums.items()}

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
    width = block_width(blocks)
    table = np.array(list(_corners(blocks, reach, deck)), float).reshape(-1, 5)
    lowers, uppers = table[:, :2].T.astype(np.int64)
    points, gaps = table[:, 2:4], np.round(table[:, 4] / (_NOISE * width)) * _NOISE * width
    free = np.array([not block.fixed for block in blocks], bool)
    weights = np.array([block.mass for block in blocks]) * free
    unit = weights[free].mean() if free.any() else 1.0
    least = _NOTHING * weights[free].min(initial=unit)
    if carried is not None:
        weights[carried] = 0
    centres = np.array([block.centre_of_mass[:2] for block in blocks]).reshape(-1, 2)
    centres, ones = np.vstack([centres, (0, 0)]), np.ones(len(gaps))  # The last is the ground's.
    rising, sinking = (
        per_block(np.column_stack([ones, (points - centres[of]) / width]), of, free)
        for of in (uppers, lowers)
    )
    opening = rising - sinking
    span = max(np.abs(gaps).max(initial=0), _NOISE * width)
    found = solved(
        _GIVE * sparse.identity(len(gaps), format="csc"),
        gaps / span,
        sparse.vstack([opening.T, -sparse.identity(len(gaps))], format="csc"),
        np.hstack([np.outer(weights / unit, (1, 0, 0)).ravel(), np.zeros(len(gaps))]),
        [clarabel.ZeroConeT(3 * len(blocks)), clarabel.NonnegativeConeT(len(gaps))],
        1e-12,
    )
    if found is None:
        return None
    forces, moves = np.array(found.x) * unit, np.array(found.z[: 3 * len(blocks)]) * span
    loads = np.bincount(lowers + 1, forces, len(blocks) + 1)
    forces[(loads[lowers + 1] < least) | (forces < least / 100)] = 0
    slopes = moves.reshape(-1, 3) / (1, width, width)
    return Rest(blocks, lowers, uppers, points, forces, gaps + opening @ moves, slopes)


def per_block(rows: Array, blocks: Indices, free: NDArray[np.bool_]) -> sparse.csr_array:
    """Put each row of three under its block's columns, unless that is fixed or the ground."""
    kept = np.flatnonzero(np.append(free, False)[blocks])
    where = np.repeat(kept, 3), (3 * blocks[kept, None] + np.arange(3)).ravel()
    return sparse.csr_array((rows[kept].ravel(), where), (len(rows), 3 * len(free)))


def solved(
    squares: Any, costs: Array, rows: Any, bounds: Array, cones: list[Any], gap: float
) -> Any | None:
    """Return Clarabel's solution of a conic program, or None if it has none."""
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.direct_solve_method = False, "qdldl"
    settings.tol_gap_abs = settings.tol_gap_rel = gap
    found = clarabel.DefaultSolver(squares, costs, rows, bounds, cones, settings).solve()
    if found.status in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        return found
    return None


def _corners(
    blocks: Sequence[Block], reach: float, deck: Deck | None
) -> Iterator[tuple[int, int, float, float, float]]:
    """Yield the lower block, the upper one, x, y and the gap."""
    outlines = [block.footprint for block in blocks]
    ground = list(polygon.edges(polygon.rectangle(0, deck[0], 0, deck[1]))) if deck else []
    for upper, block in enumerate(blocks):
        if block.bottom <= reach and not block.fixed:
            for x, y in polygon.clip(outlines[upper], ground, 1e-9 * block.width):
                yield GROUND, upper, x, y, block.bottom
    bounds = (block.bounds for block in blocks)
    for pair in meeting_pairs([(*b[:4], b[4] - reach, b[5]) for b in bounds], 0.0):
        lower, upper = sorted(pair, key=lambda index: blocks[index].position[2])
        gap = blocks[upper].bottom - blocks[lower].top
        if abs(gap) <= reach and not (blocks[lower].fixed and blocks[upper].fixed):
            edges, noise = polygon.edges(outlines[lower]), 1e-9 * blocks[upper].width
            yield from (
                (lower, upper, *at, gap) for at in polygon.clip(outlines[upper], edges, noise)
            )
