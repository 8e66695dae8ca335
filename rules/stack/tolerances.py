"""The lengths and angles that a verdict goes by, each with its reason.

A solver's own precision stands beside that solver. No verdict hangs on it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rules.bodies import Box
from rules.stack.block import Block, Solid, default_settle_limit, default_tolerance, smallest_side

# Shares of a pile's smallest side.
NOISE = 1e-8  # Rounding error: blocks that meet along an edge gain no patch when they are moved.
SLOP = 1e-5  # A gap this small comes from a figure that was cut to six or seven digits.
MARGINAL = 0.01  # A margin within this is too near to call: boxes are not placed more exactly.
MARGINAL_FOR_BODIES = 0.002  # With 1%, an arch would be marginal over 4% of its thickness.

# Degrees of the angle of friction. Wider contacts do not stop a slide, so a stack this near to
# sliding is marginal.
ABOUT_TO_SLIDE = 0.02

# Share of the smallest side. What hangs between walls must be gripped even with this clearance.
CLEARANCE = 1e-3

# Share of a wedge's normal force that is counted on, with care, if it holds only once that force
# has shifted along its faces. Engines let go of such a wedge a few degrees before it must.
SHIFTED = 0.92

NEAR_LIMIT = 0.05  # Share of the settle limit within which a movement is too near to call.

# Tolerances by which a block may move on its support, and still stand as it is written. A beam
# that rocks about its middle to close a gap moves its other end as far again.
CLOSING = 2.0

# Share of the median block's smallest side. An overlap beyond this and the tolerance is a mistake.
DEEP = 0.1

SIDE = 0.2  # The most that the normal of a contact points up or down, if it is on a body's side.

# A lean in no special direction, which upsets what is balanced on a point or an edge.
NUDGE = (0.0016, 0.0009)

# Free blocks. Up to so many, Python follows a pile in less time than a compiler takes, and a part
# of it is no quicker to solve than the whole.
FEW = 24

_UPRIGHT = math.cos(math.radians(1))  # A box that leans by less counts as a box, not as a body.


class Pace(NamedTuple):
    """How finely a path is followed. Each impact loses momentum to the length of its step."""

    strides: int  # To the settle limit, or to a tenth of a block width if that is less.
    grown: int  # Once something has gone so many, they grow in step with its way.


ROUGH, HOPEFUL, CAREFUL, FINE = Pace(3, 3), Pace(8, 8), Pace(16, 8), Pace(64, 32)

# Share of the settle limit. What swings so far past its rest has kept its momentum through an
# impact, and may keep more of it at a finer pace.
SWING = 0.1

SHORTFALL = 0.8  # A careful path goes at least this share of an engine's distance, 19 times in 20.


class Tolerances(NamedTuple):
    """The lengths of one pile, in its own unit."""

    touch: float  # The gap or overlap within which faces touch: the user's `tolerance`.
    settle_limit: float
    band: float  # Of margins that are marginal.
    slop: float
    noise: float
    clearance: float

    @classmethod
    def of(
        cls, blocks: Sequence[Solid], touch: float | None = None, settle_limit: float | None = None
    ) -> "Tolerances":
        side = smallest_side(blocks)
        share = MARGINAL if all(map(_stands_upright, blocks)) else MARGINAL_FOR_BODIES
        return cls(
            touching(blocks, touch, side),
            default_settle_limit(blocks) if settle_limit is None else settle_limit,
            share * side,
            SLOP * side,
            NOISE * side,
            CLEARANCE * side,
        )

    def rounded(self, distance: float) -> float:
        """Return how far something moves, to the digits that a path resolves."""
        return float(f"{distance:.3g}") if distance > self.band / 50 else 0.0


def touching(blocks: Sequence[Solid], tolerance: float | None, side: float) -> float:
    """Return the tolerance as given or by default, with room for rounding error."""
    if tolerance is not None and not tolerance >= 0:
        raise ValueError(f"The tolerance must be 0 or more, not {tolerance}.")
    return (default_tolerance(blocks) if tolerance is None else tolerance) + NOISE * side


def _stands_upright(solid: Solid) -> bool:
    if isinstance(solid, Block):
        return True
    return isinstance(solid.shape, Box) and max(map(abs, solid.matrix[2])) > _UPRIGHT
