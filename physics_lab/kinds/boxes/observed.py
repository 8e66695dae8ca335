"""The fields of an answer that only an engine gives."""

from physics_lab.core.answer import Answer, Value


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


class Observed(Answer):
    drift: float | None = None  # In block widths.
    fall: Fall | None = None
    resolution: float = 0.0  # In block widths.
    settings: RunSettings | None = None
    moved: float | None = None  # By a pull, in the case's unit.
    held_by_friction: bool = False
