"""What a contact between two bodies is."""

import math
from typing import NamedTuple

from rules.bodies import polygon
from rules.bodies.vectors import Vector, add, dot, mean, sub, tangents, unit

# Share of a contact's length. Points this near to one line are a line, not a face.
_IN_LINE = 1e-5


class Surface(NamedTuple):
    """How a body curves away from a contact: its radii along a tangent, and across that.

    A radius is infinite where it is straight, and 0 where it is sharp. So a face has (inf, inf),
    an edge (inf, 0), a corner (0, 0), a ball (r, r) and a cylinder's side (inf, r).
    """

    along: Vector
    radii: tuple[float, float]

    @property
    def flat(self) -> bool:
        return self.radii[1] == math.inf

    @property
    def straight(self) -> bool:
        return self.radii[0] == math.inf

    @property
    def sharp(self) -> bool:
        return self.radii[1] == 0


class Contact(NamedTuple):
    """`first`, a body's index or GROUND or a wall, can push `second` along `normal`.

    `points` lie midway between the two. Each has its gap along the normal, negative for an overlap.
    """

    first: int
    second: int
    normal: Vector
    points: tuple[Vector, ...]
    gaps: tuple[float, ...]
    surfaces: tuple[Surface, Surface]

    def touching(self, tolerance: float) -> "Contact | None":
        """Return the part whose gaps are within a tolerance, if there is any."""
        if max(self.gaps) <= tolerance:
            return self
        kept = [k for k, gap in enumerate(self.gaps) if gap <= tolerance]
        points, gaps = tuple(self.points[k] for k in kept), tuple(self.gaps[k] for k in kept)
        return self._replace(points=points, gaps=gaps) if kept else None

    def inset(self, distance: float) -> tuple[Vector, ...]:
        """Return the corners once the edges move inward, or outward for a negative distance.

        A line changes only in length, and a point not at all. Empty if nothing is left.
        """
        points = self.points
        if len(points) == 1 or not distance:
            return points
        middle = mean(points)
        start = max(points, key=lambda at: math.dist(at, middle))
        end = max(points, key=lambda at: math.dist(at, start))
        span = math.dist(start, end)
        u, v = tangents(self.normal)
        spokes = (sub(at, middle) for at in points)
        outline = polygon.hull(((dot(at, u), dot(at, v)) for at in spokes), _IN_LINE * span)
        if len(outline) > 2 and polygon.area(outline) > _IN_LINE * span * span:
            corners = polygon.inset(outline, distance, _IN_LINE * span)
            return tuple(add(add(middle, u, x), v, y) for x, y in corners)
        along = unit(sub(end, start))
        ends = add(start, along, distance), add(end, along, -distance)
        return ends if span > 2 * distance else ()
