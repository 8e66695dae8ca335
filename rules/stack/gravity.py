"""Which way is down, for a stack on a slope or on a deck that accelerates."""

import math
from collections.abc import Sequence

from rules.bodies.polygon import Point

LEVEL: Point = (0.0, 0.0)


def lean_of(tilt: float = 0.0, acceleration: Sequence[float] = LEVEL) -> Point:
    """Return gravity's parts along x and y over its part along −z, in the deck's frame.

    A positive `tilt`, in degrees, puts +x downhill. `acceleration` is the deck's, in g, and the
    load is thrown against it.
    """
    ax, ay = acceleration
    if not (abs(tilt) < 90 and math.isfinite(ax + ay)):
        raise ValueError("The tilt must be between -90 and 90, and the acceleration finite.")
    angle = math.radians(tilt)
    return (math.sin(angle) - ax) / math.cos(angle), 0.0 - ay / math.cos(angle)
