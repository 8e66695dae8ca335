"""How far a stack can be tilted, in the direction in which it is weakest.

The leans at which forces within the friction cones exist form a convex region around zero. The
search grows a polygon inside that region, always at the edge nearest to zero, until that edge is
the region's own. Some of those forces may be a preload, so `equilibrium` has the last word.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.bodies import polygon
from rules.bodies.polygon import Point
from rules.bodies.setting import Container, Deck, SteadyForce
from rules.stack.block import Solid
from rules.stack.judging import Judging
from rules.stack.scene import Conditions, Scene, weighed
from rules.stack.statics import load_path
from rules.stack.statics.balance import Balance
from rules.stack.statics.bracket import Bracket
from rules.stack.statics.rest import Statics

_PRECISION = 1e-5  # Of a lean: under a thousandth of a degree.
_MOST_STEPS = 48  # They leave a region that is round uncertain by 0.2%.
_CHECKED = 0.01  # Degrees below the region's edge at which a preload is looked for.
_HEADINGS = 12  # In which it is looked for.
_STEEPEST = 89.0


@dataclass(frozen=True)
class CriticalAngle:
    angle: float  # Degrees. Its tangent is the acceleration, in g, that does the same.
    direction: float  # Downhill, in degrees anticlockwise from +x.
    mode: Literal["slides", "tips", "rolls"]


def critical_angle(
    blocks: Sequence[Solid],
    tolerance: float | None = None,
    *,
    friction: float = 0.5,
    forces: Sequence[SteadyForce] = (),
    deck: Deck | None = None,
    container: Container | None = None,
) -> CriticalAngle | None:
    """Return the least tilt at which a stack gives way.

    None unless it stands when level, and has a block that is free.
    """
    scene = Scene(weighed(blocks), tolerance, friction, forces, deck, container)
    return weakest_pile(scene)


def weakest_pile(scene: Scene, present: Collection[int] | None = None) -> CriticalAngle | None:
    piles = [Judging(pile, Conditions()) for _, pile in scene.split(present)]
    if not piles or not all(pile.verdict.stands for pile in piles):
        return None
    return min((_of_pile(pile.closed) for pile in piles), key=lambda found: found.angle)


def _of_pile(statics: Statics) -> CriticalAngle:
    lean, first = _nearest_edge(statics)
    angle, heading = min(math.degrees(math.atan(lean)), _STEEPEST), first

    def balance(toward: float, degrees: float) -> Balance:
        return statics.balance(_tilted(degrees, toward))._replace(beyond=None)

    if statics.scene.forces:  # They do not weaken as the deck tilts, as the weight on it does.
        angle = _STEEPEST
    for toward in (first + 2 * math.pi * n / _HEADINGS for n in range(_HEADINGS)):
        if angle > _CHECKED and not balance(toward, angle - _CHECKED).holds:
            bracket = Bracket(partial(balance, toward), 0.0, angle)
            bracket.close(_CHECKED / 2)
            angle, heading = (bracket.low + bracket.high) / 2, toward
    direction = round(math.degrees(heading), 3) % 360
    return CriticalAngle(angle, direction, _mode(statics, angle, heading))


def _tilted(degrees: float, heading: float) -> Conditions:
    tilt = math.radians(min(degrees, _STEEPEST + 0.5))
    lean = math.tan(tilt)
    return Conditions((lean * math.cos(heading), lean * math.sin(heading)), math.cos(tilt))


def _mode(statics: Statics, angle: float, heading: float) -> Literal["slides", "tips", "rolls"]:
    """It slides if rougher surfaces would hold it just past the angle, and wider ones would not."""
    past, scene = _tilted(angle + 2 * _CHECKED, heading), statics.scene
    if statics.holds(past._replace(inset=-5 * scene.tolerances.band)):
        return "tips"
    if statics.holds(past._replace(degrees=5.0)):
        return "slides"
    if statics.overhangs:
        return "slides" if statics.overhangs.slides_off(past) else "tips"
    movements = statics.friction.first_motion(past, statics.compile)[1]
    return "rolls" if any(movement.how == "rolls" for movement in movements) else "tips"


def _nearest_edge(statics: Statics) -> tuple[float, float]:
    """Return the least lean at the region's edge, and its heading in radians."""
    scene = statics.scene
    unbraced = statics.overhangs and not statics.overhangs.braced
    bound, heading = (scene.frictions[1] if unbraced else math.inf), 0.0  # The weakest so far.
    # Rougher by so much, the round edge at which all slides lies outside a polygon of 12 sides.
    spare = 1 / math.cos(math.pi / _HEADINGS)
    even = unbraced and scene.frictions[0] == scene.frictions[1]
    conditions = Conditions(uniform=bound * spare if even else None)

    def beyond(x: float, y: float, known: float) -> Point:
        """Return a lean that it withstands, along (x, y) past `known` if there is any."""
        nonlocal bound, heading
        if statics.patches and known < (enough := min(bound, scene.frictions[0])):
            lean = (x * enough * spare, y * enough * spare)
            if even and load_path.balance(statics.patches.sheared(lean), 0.0).holds:
                return lean
        from rules.stack.statics.cones import farthest_lean  # NumPy and SciPy are slow to import.

        px, py = farthest_lean(statics.mechanics, statics.friction.inset(0.0), conditions, (x, y))
        if px * x + py * y < bound - _PRECISION / 2:
            bound, heading = px * x + py * y, math.atan2(y, x)
        return px, py

    found = [beyond(x, y, 0.0) for x, y in ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))]
    for _ in range(_MOST_STEPS):
        edges = polygon.edges(polygon.hull(found, _PRECISION / 10))
        nx, ny, c = max(edges, key=lambda edge: edge[2], default=(0.0, 0.0, -math.inf))
        if -c >= bound - _PRECISION or bound < _PRECISION:
            break
        found.append(beyond(-nx, -ny, -c))
    return max(bound, 0.0), heading
