"""What a rule or an engine says about a shot."""

from physics_lab.core.answer import Answer
from rules.bubble.grid import Cell, Point


class BubbleAnswer(Answer):
    cell: Cell | None = None
    bounces: int | None = None
    popped: tuple[Cell, ...] = ()
    dropped: tuple[Cell, ...] = ()
    score: int | None = None
    board: tuple[str, ...] = ()
    full: bool = False
    contact_point: Point | None = None
    path: tuple[Point, ...] = ()
    stepped: bool = False  # Whether the engine flew it in fixed steps.
    tunnelled: bool = False


class BareCell(BubbleAnswer):
    """From a function that returns only (row, column). Such a rule is meant to be exact."""
