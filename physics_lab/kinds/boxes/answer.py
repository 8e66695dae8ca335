"""What a rule or an engine says about a stack. Blocks are named by their index in the case."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from physics_lab.core.answer import Value
from physics_lab.kinds.boxes.observed import Observed


def rounded(value: float) -> float:
    """Drop the last digits, which are rounding error."""
    return float(f"{value:.10g}") + 0.0


Figure = Annotated[float, AfterValidator(rounded)]


class ContactForce(Value):
    lower: int | None  # None is the ground.
    upper: int
    point: tuple[Figure, Figure, Figure]
    magnitude: Figure


class Movement(Value):
    """Blocks that start to move. Those that only ride on them are left out."""

    blocks: tuple[int, ...]
    names: tuple[str, ...]  # The user's own, where there are any.
    how: str  # "tips", "slides", "rolls" or "unsupported".


class Overload(Value):
    block: int
    name: str
    load: float
    limit: float
    step: int | None  # Of a build: the first at which it is over its limit.


class BoxAnswer(Observed):
    stands: bool | Literal["marginal"] | None = None
    falls: bool | Literal["marginal"] | None = None
    settles_by: Figure | None = None
    movements: tuple[Movement, ...] = ()
    doubt: str | None = None  # Why something is marginal, as a clause.
    friction_needed: Figure | None = None
    margin: Figure | None = None
    gives_way: tuple[int, ...] = ()
    height: Figure | None = None
    level: int | None = None  # In Jenga, the lowest that gives way.
    slides: bool = False
    failing_step: int | None = None

    centre: tuple[Figure, Figure, Figure] | None = None
    polygon: tuple[tuple[Figure, Figure], ...] = ()
    supported: Figure | None = None
    probability: float | None = None

    forces: tuple[ContactForce, ...] = ()
    loads: tuple[float, ...] | None = None
    overloaded: tuple[int, ...] = ()  # At any step.
    overloads: tuple[Overload, ...] = ()

    collapse_probability: float = 0.0
    collapse_interval: tuple[float, float] = (0.0, 1.0)
    samples: int = 0
    unclear_samples: int = 0  # Of the engine's, which are not counted as collapses.
    paired_collapses: int | None = None  # By the rule, among the builds that the engine tries.

    critical_angle: float | None = None
    critical_direction: Figure | None = None
    critical_mode: str | None = None

    pull_force: float | None = None
    dragged: bool = False
