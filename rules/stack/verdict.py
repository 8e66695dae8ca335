"""What a stability rule answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from rules.bodies.polygon import Point
from rules.bodies.vectors import Vector

Stands = bool | Literal["marginal"]
End = Literal["falls", "settles", "stands"]
Fate = End | Literal["marginal"]
How = Literal["tips", "slides", "rolls", "unsupported"]


class _MayStand(str):
    def __bool__(self) -> bool:
        return False


# Both equal "marginal", and each is the safe reading in an `if`: it does not stand, and it falls.
MAY_STAND = cast(Stands, _MayStand("marginal"))
MAY_FALL: Stands = "marginal"


class NotApplicable(ValueError):
    """A rule cannot judge these bodies. That says nothing about whether they stand."""


class SolverError(RuntimeError):
    """The solver gave no answer. That says nothing about whether the stack stands."""


ENDS: tuple[End, ...] = ("falls", "settles", "stands")


@dataclass(frozen=True)
class Verdict:
    """What becomes of a stack at worst and at best. Where the two differ, its fate is marginal.

    Blocks are named by their index in the list that was judged.
    """

    worst: End
    best: End
    margin: float | None = None  # Negative where it falls; None where there is nothing to measure.
    gives_way: tuple[int, ...] = ()  # Empty unless it falls or is marginal.
    centre: Vector | None = None  # Centre of mass of the load with the least margin.
    polygon: tuple[Point, ...] = ()  # What that centre has to be over.
    height: float | None = None  # Of that polygon.
    settles_by: float | None = None  # The farthest that a point moves, unless it falls.
    doubt: str | None = None  # Why it is marginal.

    @property
    def fate(self) -> Fate:
        return self.worst if self.worst == self.best else "marginal"

    @property
    def stands(self) -> Stands:
        return self.worst == "stands" or (self.best == "stands" and MAY_STAND)

    @property
    def falls(self) -> Stands:
        return self.best == "falls" or (self.worst == "falls" and MAY_FALL)


def worst_of(verdicts: Sequence[Verdict]) -> Verdict:
    """Return the verdict on several piles, or several steps, that must all hold."""
    worst = ENDS[min((ENDS.index(each.worst) for each in verdicts), default=-1)]
    best = ENDS[min((ENDS.index(each.best) for each in verdicts), default=-1)]
    moved = max((each.settles_by or 0.0 for each in verdicts), default=0.0)
    doubt = next((each.doubt for each in verdicts if each.worst == worst != best), None)
    return Verdict(worst, best, settles_by=None if best == "falls" else moved, doubt=doubt)


def largest(figures: Iterable[float | None]) -> float | None:
    """Return the largest figure of several piles or steps. None as soon as one has none."""
    known = []
    for figure in figures:
        if figure is None:
            return None
        known.append(figure)
    return max(known, default=None)


def end_of(stands: bool) -> End:
    """Return the end that a rule means if it knows nothing of settling."""
    return "stands" if stands else "falls"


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
