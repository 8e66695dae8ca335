"""What a rule or an engine says about a swap."""

from physics_lab.core.answer import Answer, Value
from rules.match3.gems import Cell


class Wave(Value):
    cleared: tuple[Cell, ...]
    score: int
    board: tuple[str, ...]


class Match3Answer(Answer):
    score: int | None = None
    depth: int | None = None
    board: tuple[str, ...] | None = None  # None from a rule that has no answer.
    dead: bool = False
    waves: tuple[Wave, ...] = ()
