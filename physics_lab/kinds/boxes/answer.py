"""What a rule or an engine says about a stack. Blocks are named by their index in the case."""

from typing import Annotated

from pydantic import AfterValidator

from physics_lab.core.answer import Answer, Value
from rules.stack.verdict import Fate, Stands

NO_TO_YES: tuple[Stands, ...] = (False, "marginal", True)
WORST_FIRST: tuple[Fate, ...] = ("falls", "marginal", "settles", "stands")


def rounded(value: float) -> float:
    """Drop the last digits, which are rounding error."""
    return float(f"{value:.10g}") + 0.0


Figure = Annotated[float, AfterValidator(rounded)]


class ContactForce(Value):
    lower: int | None  # None is the ground.
    upper: int
    point: tuple[Figure, Figure, Figure]
    magnitude: Figure  # Its upward part.
    vector: tuple[Figure, Figure, Figure] | None = None


class Movement(Value):
    """Blocks that start to move. Those that only ride on them are left out."""

    blocks: tuple[int, ...]
    names: tuple[str, ...]  # The user's own, where there are any.
    how: str  # "tips", "slides", "rolls" or "unsupported".


class Assumed(Value):
    """How far measured poses were moved to snap them, before rule and engine saw them."""

    blocks: tuple[int, ...]
    shift: Figure
    turn: Figure  # Degrees.


class Overload(Value):
    block: int
    name: str
    load: float
    limit: float
    step: int | None  # Of a build: the first at which it is over its limit.


class Direction(Value):
    """What becomes of a load in one of the directions of `acceleration: road`."""

    name: str  # In which it is thrown: "forward", "back", "left" or "right".
    fate: Fate
    settles_by: Figure | None = None
    movements: tuple[Movement, ...] = ()
    margin: Figure | None = None
    friction_needed: Figure | None = None


class Fall(Value):
    time: float
    block: int  # The lowest that moved.
    blocks: tuple[int, ...]
    came_to_rest: bool


class RunSettings(Value):
    time_step: float
    iterations: int
    duration: float
    warm_start: float | None
    friction: float
    block_width: float


class BoxAnswer(Answer):
    stands: Stands | None = None
    falls: Stands | None = None
    fate: Fate | None = None  # From those that tell a stack that settles from one that stands.
    settles_by: Figure | None = None
    settle_limit: Figure | None = None  # Of the pile that moves, if one does.
    shifts_by: Figure | None = None  # Where it falls only by passing that limit, and then rests.
    movements: tuple[Movement, ...] = ()
    assumed: Assumed | None = None
    doubt: str | None = None  # Why something is marginal, as a clause.
    friction_needed: Figure | None = None
    margin: Figure | None = None
    gives_way: tuple[int, ...] = ()
    height: Figure | None = None
    level: int | None = None  # In Jenga, the lowest that gives way.
    slides: bool = False
    failing_step: int | None = None
    governs: str | None = None  # On the road: the worst direction, which the evidence is about.
    directions: tuple[Direction, ...] = ()

    centre: tuple[Figure, Figure, Figure] | None = None
    polygon: tuple[tuple[Figure, Figure], ...] = ()
    supported: Figure | None = None
    probability: float | None = None

    forces: tuple[ContactForce, ...] = ()
    loads: tuple[float, ...] | None = None
    side_loads: tuple[float, ...] | None = None  # The greatest push on any side of each block.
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
    drags: Stands | None = None  # Whether a pulled block takes others along.

    # From an engine.
    drift: float | None = None  # In block widths.
    fall: Fall | None = None
    resolution: float = 0.0  # In block widths.
    settings: RunSettings | None = None
    moved: float | None = None  # By a pull, in the case's unit.
    held_by_friction: bool = False

    # Of a Jenga tower. Blocks are [level, index].
    loose: tuple[tuple[int, int], ...] | None = None
    too_close: tuple[int, ...] = ()  # Levels in which it cannot be told which blocks are loose.
    probe_force: float | None = None


def fate_of(answer: BoxAnswer) -> Fate:
    """Return the one word that people read."""
    if answer.fate is not None:
        return answer.fate
    if answer.falls is True or (answer.falls is None and answer.stands is False):
        return "falls"
    if "marginal" in (answer.falls, answer.stands):
        return "marginal"
    return "settles" if answer.stands is False else "stands"
