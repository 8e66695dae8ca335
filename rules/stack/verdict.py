"""What a stability rule answers."""

from dataclasses import dataclass
from typing import Literal, cast

from rules.bodies.polygon import Point
from rules.stack.block import Vector

Stands = bool | Literal["marginal"]
Fate = Literal["stands", "settles", "falls", "marginal"]
How = Literal["tips", "slides", "rolls", "unsupported"]


class _MayStand(str):
    def __bool__(self) -> bool:
        return False


# Both equal "marginal", and each is the safe reading in an `if`: it does not stand, and it falls.
MAY_STAND = cast(Stands, _MayStand("marginal"))
MAY_FALL: Stands = "marginal"


class NotApplicable(ValueError):
    """A rule cannot judge these bodies. That says nothing about whether they stand."""


@dataclass(frozen=True)
class Verdict:
    """An answer with its evidence. Blocks are named by their index in the list that was judged."""

    stands: Stands
    margin: float | None = None  # Negative where it falls; None where there is nothing to measure.
    gives_way: tuple[int, ...] = ()  # Empty unless it falls or is marginal.
    centre: Vector | None = None  # Centre of mass of the load with the least margin.
    polygon: tuple[Point, ...] = ()  # What that centre has to be over.
    height: float | None = None  # Of that polygon.


@dataclass(frozen=True)
class Force:
    """The resultant with which `lower` (None for the ground or a container) pushes `upper`.

    It is given as the mass that it carries: multiply by g for newtons.
    """

    lower: int | None
    upper: int
    point: Vector
    magnitude: float  # Its upward part.
    across: Point = (0.0, 0.0)  # Its parts along x and y.

    @property
    def vector(self) -> Vector:
        return (*self.across, self.magnitude)


@dataclass(frozen=True)
class Movement:
    """Blocks with which a fall or a settling starts. Those that only ride on them are left out."""

    blocks: tuple[int, ...]
    how: How
    distance: float | None = None  # The farthest that they move, if they come to rest.
