"""How far a stack can be tilted, in the direction in which it is weakest.

The leans that a stack withstands form a convex region around zero. The search grows a polygon
inside that region, always at the edge nearest to zero, until that edge is the region's own.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rules.stack import polygon
from rules.stack.block import Block
from rules.stack.contacts import Contacts
from rules.stack.equilibrium import Equilibrium

if TYPE_CHECKING:
    from rules.stack.friction import FrictionProgram

_PRECISION = 1e-5  # Of a lean: under a thousandth of a degree.
_MOST_STEPS = 200


@dataclass(frozen=True)
class CriticalAngle:
    angle: float  # Degrees. Its tangent is the acceleration, in g, that does the same.
    direction: float  # Downhill, in degrees anticlockwise from +x.
    mode: Literal["slides", "tips"]


def critical_angle(
    blocks: Sequence[Block], tolerance: float | None = None, *, friction: float = 0.5
) -> CriticalAngle | None:
    """Return the least tilt at which a stack gives way.

    None unless it stands when level, and has a block that is free.
    """
    from rules.stack.friction import FrictionProgram, cone  # NumPy is slow to import.

    contacts = Contacts(blocks, tolerance)
    if not contacts.top_down or Equilibrium(contacts).stands is not True:
        return None
    program = FrictionProgram(contacts)
    heading = _weakest_heading(program, max(friction, 10 * _PRECISION))
    downhill = (math.cos(heading), math.sin(heading))
    (lean,), tips = program.reach(cone(friction, heading), [downhill]).farthest(1.0)
    if lean >= friction - _PRECISION and not program.braced:
        lean, tips = friction, False
    direction = round(math.degrees(heading), 3) % 360
    return CriticalAngle(math.degrees(math.atan(lean)), direction, "tips" if tips else "slides")


def _weakest_heading(program: "FrictionProgram", friction: float) -> float:
    from rules.stack.friction import SIDES, cone

    # A pyramid around the cone, or the search would find the flat sides of one inside it.
    half = math.pi / SIDES
    axes = [(1.0, 0.0), (0.0, 1.0)]
    reach = program.reach(cone(friction / math.cos(half), half), axes)

    bound, heading = (math.inf if program.braced else friction), 0.0  # The weakest so far.

    def beyond(x: float, y: float, known: float) -> polygon.Point:
        """Return a lean that it withstands, along (x, y) past `known` if there is any."""
        nonlocal bound, heading
        if known < (enough := min(bound, friction)):
            lean = (x * enough / math.cos(half), y * enough / math.cos(half))
            if program.against_gravity(lean).holds:
                return lean
        (px, py), _ = reach.farthest(x, y)
        if px * x + py * y < bound - _PRECISION / 2:
            bound, heading = px * x + py * y, math.atan2(y, x)
        return px, py

    found = [beyond(sign * x, sign * y, 0.0) for sign in (1, -1) for x, y in axes]
    for _ in range(_MOST_STEPS):
        edges = polygon.edges(polygon.hull(found, _PRECISION / 10))
        nx, ny, c = max(edges, key=lambda edge: edge[2], default=(0.0, 0.0, -math.inf))
        if -c >= bound - _PRECISION:
            break
        found.append(beyond(-nx, -ny, -c))
    return heading
