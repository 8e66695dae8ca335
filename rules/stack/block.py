"""An upright box, and the lengths by which a stack of them is measured."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Vector = tuple[float, float, float]

_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


@dataclass(frozen=True, init=False)
class Block:
    """A rigid box, in any one unit of length.

    `size` has its full extents and `position` its centre. `yaw` is in degrees, anticlockwise from
    above. `mass` defaults to the volume. `com` offsets the centre of mass, in the block's frame.
    A `fixed` block never moves.
    """

    size: Vector
    position: Vector
    yaw: float
    mass: float
    com: Vector
    fixed: bool
    name: str

    def __init__(
        self,
        size: Sequence[float],
        position: Sequence[float],
        yaw: float = 0.0,
        mass: float | None = None,
        com: Sequence[float] = (0.0, 0.0, 0.0),
        fixed: bool = False,
        name: str = "",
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

    @property
    def bottom(self) -> float:
        return self.position[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.size[2] / 2

    @property
    def centre_of_mass(self) -> Vector:
        """In the world's frame."""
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


def heading(yaw: float) -> tuple[float, float]:
    """Return the cosine and sine of a yaw, exactly for quarter turns."""
    if yaw % 90 == 0:
        return _QUARTER_TURNS[int(yaw // 90) % 4]
    angle = math.radians(yaw % 360)
    return math.cos(angle), math.sin(angle)


def centre_of_mass(blocks: Sequence[Block]) -> Vector:
    """Return the common centre of mass of one block or more."""
    total = math.fsum(block.mass for block in blocks)
    moments = ([block.mass * at for at in block.centre_of_mass] for block in blocks)
    x, y, z = (math.fsum(axis) / total for axis in zip(*moments, strict=True))
    return x, y, z


def block_width(blocks: Sequence[Block]) -> float:
    """Return the "block width": the shorter horizontal side of the median free block."""
    return _median([min(block.size[:2]) for block in _free_or_all(blocks)])


def smallest_side(blocks: Sequence[Block]) -> float:
    return min((min(block.size) for block in blocks), default=1.0)


def default_tolerance(blocks: Sequence[Block]) -> float:
    """Return the gap or overlap within which faces touch, where a stack gives none.

    1% of the median block's smallest side is a millimetre for a 100 mm carton, which absorbs a
    plan rounded to whole millimetres. The cap keeps the two faces of a thin sheet apart.
    """
    typical = _median([min(block.size) for block in _free_or_all(blocks)])
    thinnest = min((block.size[2] for block in blocks), default=1.0)
    return min(0.01 * typical, 0.4 * thinnest)


def _free_or_all(blocks: Sequence[Block]) -> Sequence[Block]:
    return [block for block in blocks if not block.fixed] or blocks


def _median(lengths: list[float]) -> float:
    return sorted(lengths)[(len(lengths) - 1) // 2] if lengths else 1.0
