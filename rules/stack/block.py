"""An upright box, and the lengths by which a stack of them is measured."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.bodies.body import Body, Bounds, require_friction
from rules.bodies.rotations import from_rotation
from rules.bodies.shapes import Box, Hull
from rules.bodies.vectors import ZERO, Vector, dot, sub

_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))

# Share of a box's size within which its corners count as upright: rounding error, and no more.
_UPRIGHT = 1e-9

TYPICAL_SHARE, THINNEST_SHARE = 0.01, 0.4  # See `default_tolerance`.


@dataclass(frozen=True, init=False)
class Block:
    """A rigid box, in any one unit of length.

    `size` has its full extents and `position` its centre. `yaw` is in degrees, anticlockwise from
    above. `mass` defaults to the volume. `com` offsets the centre of mass, in the block's frame.
    A `fixed` block never moves. `friction` is its own coefficient, if it has one. Blocks of one
    `group` are one rigid body.
    """

    size: Vector
    position: Vector
    yaw: float
    mass: float
    com: Vector
    fixed: bool
    name: str
    friction: float | None = None
    group: str = ""

    def __init__(
        self,
        size: Sequence[float],
        position: Sequence[float],
        yaw: float = 0.0,
        mass: float | None = None,
        com: Sequence[float] = (0.0, 0.0, 0.0),
        fixed: bool = False,
        name: str = "",
        friction: float | None = None,
        group: str = "",
    ) -> None:
        length, width, height = map(float, size)
        x, y, z = map(float, position)
        u, v, w = map(float, com)
        mass = length * width * height if mass is None else float(mass)
        if not math.isfinite(length + width + height + x + y + z + u + v + w + yaw + mass):
            raise ValueError("A block's size, position, yaw, mass and com must be finite.")
        if min(length, width, height, mass) <= 0:
            raise ValueError(f"A block's size and mass must be above 0, not {size} and {mass}.")
        vars(self).update(
            size=(length, width, height),
            position=(x, y, z),
            yaw=float(yaw),
            mass=mass,
            com=(u, v, w),
            fixed=fixed,
            name=name,
        )
        if friction is not None or group:  # Most blocks have neither, and are made in bulk.
            require_friction(friction)
            vars(self).update(friction=friction, group=group)

    @property
    def bottom(self) -> float:
        return self.position[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.size[2] / 2

    @property
    def centre(self) -> Vector:
        return self.position

    @property
    def width(self) -> float:
        return min(self.size[:2])

    @property
    def bounds(self) -> Bounds:
        (x, y, z), (length, width, height) = self.position, self.size
        if self.yaw:
            cos, sin = map(abs, heading(self.yaw))
            length, width = cos * length + sin * width, sin * length + cos * width
        a, b, c = length / 2, width / 2, height / 2
        return x - a, x + a, y - b, y + b, z - c, z + c

    @property
    def centre_of_mass(self) -> Vector:
        """In the world's frame."""
        if self.com == ZERO:
            return self.position
        x, y, z = self.position
        u, v, w = self.com
        cos, sin = heading(self.yaw)
        return x + cos * u - sin * v, y + sin * u + cos * v, z + w

    @property
    def footprint(self) -> list[tuple[float, float]]:
        """The four corners seen from above, anticlockwise."""
        x, y, _ = self.position
        cos, sin = heading(self.yaw)
        a, b = self.size[0] / 2, self.size[1] / 2
        ax, ay, bx, by = cos * a, sin * a, -sin * b, cos * b
        return [
            (x - ax - bx, y - ay - by),
            (x + ax - bx, y + ay - by),
            (x + ax + bx, y + ay + by),
            (x - ax + bx, y - ay + by),
        ]


Solid = Block | Body


def as_body(solid: Solid) -> Body:
    if isinstance(solid, Body):
        return solid
    s, turn = solid, from_rotation((0, 0, solid.yaw))
    return Body(Box(s.size), s.position, turn, s.mass, s.com, s.fixed, s.name, s.friction, s.group)


def simplest(solid: Solid) -> Solid:
    """Return an upright box as a Block, however it is written, and anything else as it is."""
    if isinstance(solid, Block) or not isinstance(solid.shape, Box | Hull):
        return solid
    b, corners = solid, solid.mesh.vertices
    if len(corners) != 8:
        return b
    normals = b.axes if isinstance(b.shape, Box) else b.mesh.normals
    x, y, _ = next((normal for normal in normals if abs(normal[2]) < 0.5), normals[0])
    yaw = round(math.degrees(math.atan2(y, x)), 10) + 0.0
    if isinstance(b.shape, Hull):
        yaw %= 90
    cos, sin = heading(yaw)
    axes = ((cos, sin, 0.0), (-sin, cos, 0.0), (0.0, 0.0, 1.0))
    reaches = [[abs(dot(axis, sub(at, b.centre))) for at in corners] for axis in axes]
    if any(max(reach) - min(reach) > _UPRIGHT * max(reach) for reach in reaches):
        return b
    size = [float(f"{2 * max(reach):.14g}") for reach in reaches]
    offset = sub(b.centre_of_mass, b.centre)
    com = [dot(axis, offset) for axis in axes]
    return Block(size, b.centre, yaw, b.mass, com, b.fixed, b.name, b.friction, b.group)


def heading(yaw: float) -> tuple[float, float]:
    """Return the cosine and sine of a yaw, exactly for quarter turns."""
    if yaw % 90 == 0:
        return _QUARTER_TURNS[int(yaw // 90) % 4]
    angle = math.radians(yaw % 360)
    return math.cos(angle), math.sin(angle)


def centre_of_mass(blocks: Sequence[Solid]) -> Vector:
    """Return the common centre of mass of one block or more."""
    total = math.fsum(block.mass for block in blocks)
    moments = ([block.mass * at for at in block.centre_of_mass] for block in blocks)
    x, y, z = (math.fsum(axis) / total for axis in zip(*moments, strict=True))
    return x, y, z


def block_width(blocks: Sequence[Solid]) -> float:
    """Return the "block width": how narrow the median free block is, seen from above."""
    return _median([block.width for block in _free_or_all(blocks)])


def smallest_side(blocks: Sequence[Solid]) -> float:
    return min(_smallest_sides(blocks), default=1.0)


def median_side(blocks: Sequence[Solid]) -> float:
    """Return the smallest side of the median free block."""
    return _median(_smallest_sides(_free_or_all(blocks)))


def longest_side(blocks: Sequence[Solid]) -> float:
    return max((max(b.size) if isinstance(b, Block) else b.shape.length for b in blocks), default=1)


def default_tolerance(blocks: Sequence[Solid]) -> float:
    """Return the gap or overlap within which faces touch, where a stack gives none.

    1% of the median block's smallest side is a millimetre for a 100 mm carton, which absorbs a
    plan rounded to whole millimetres. The cap keeps the two faces of a thin sheet apart.
    """
    thinnest = min(heights(blocks), default=1.0)
    return min(TYPICAL_SHARE * median_side(blocks), THINNEST_SHARE * thinnest)


def default_settle_limit(blocks: Sequence[Solid]) -> float:
    """Return how far a point may move before a pile has fallen, where it gives no limit.

    A tall pile gets more, since a slight lean at its foot moves its top a long way.
    """
    free = _free_or_all(blocks)
    height = max([b.top for b in free], default=0.0) - min([b.bottom for b in free], default=0.0)
    return max(block_width(free) / 10, height / 20)


def heights(blocks: Sequence[Solid]) -> list[float]:
    return [b.size[2] if isinstance(b, Block) else b.top - b.bottom for b in blocks]


def friction_between(a: Solid | None, b: Solid | None, default: float) -> float:
    """Return the smaller friction of those that two blocks name. None is the ground or a wall."""
    named = (s.friction for s in (a, b) if s is not None and s.friction is not None)
    return min(named, default=default)


def rigid_parts(blocks: Sequence[Solid]) -> list[tuple[int, ...]]:
    """Return the indices of the blocks that move as one: each group, and each block in none."""
    parts: dict[str | int, list[int]] = {}
    for i, block in enumerate(blocks):
        parts.setdefault(block.group or i, []).append(i)
    return [tuple(part) for part in parts.values()]


def free_parts(blocks: Sequence[Solid]) -> list[tuple[int, ...]]:
    """Return the parts that can move. A group with a fixed block in it cannot."""
    return [part for part in rigid_parts(blocks) if not any(blocks[i].fixed for i in part)]


def _smallest_sides(blocks: Sequence[Solid]) -> list[float]:
    return [min(b.size) if isinstance(b, Block) else b.shape.thickness for b in blocks]


def _free_or_all(blocks: Sequence[Solid]) -> Sequence[Solid]:
    return [block for block in blocks if not block.fixed] or blocks


def _median(lengths: list[float]) -> float:
    return sorted(lengths)[(len(lengths) - 1) // 2] if lengths else 1.0
