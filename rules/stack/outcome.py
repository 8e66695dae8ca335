"""What becomes of a scene with its real gaps."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.stack.verdict import Movement, Stands


class Outcome(NamedTuple):
    """The evidence is behind functions, since most callers want only the verdict."""

    falls: Stands
    distance: float | None = 0.0  # The farthest that a point moves. None if it falls.
    doubt: str | None = None
    movements: Callable[[], Iterable[Movement]] = tuple
    moving: Callable[[], Iterable[int]] = tuple  # Riders included.
    loads: Callable[[], tuple[float, ...] | None] = lambda: None  # Once it has settled.
    lands: Callable[[], bool] = bool  # Whether a gap that is wider than the tolerance closes.
