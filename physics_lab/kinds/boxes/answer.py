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


class BoxAnswer(Observed):
    stands: bool | Literal["marginal"] | None = None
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
    overloaded: tuple[int, ...] = ()

    collapse_probability: float = 0.0
    collapse_interval: tuple[float, float] = (0.0, 1.0)
    samples: int = 0

    critical_angle: float | None = None
    critical_direction: Figure | None = None
    critical_mode: str | None = None

    pull_force: float | None = None
    dragged: bool = False
