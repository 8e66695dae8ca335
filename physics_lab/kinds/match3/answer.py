"""What a rule or an engine says about a swap. Boards are written as the case's is."""

from collections.abc import Mapping
from typing import Any, Self

from physics_lab.core.answer import Answer
from rules.match3.gems import Cell


class Wave(Answer):
    cleared: tuple[Cell, ...] = ()
    score: int = 0
    board: tuple[str, ...] = ()
    broken: tuple[Cell, ...] = ()  # Blockers.
    slides: int = 0
    worn: tuple[Cell, ...] = ()  # Locks that are hit, and blockers that outlast a hit.
    delivered: tuple[Cell, ...] = ()  # Ingredients.
    jelly: tuple[str, ...] = ()

    @classmethod
    def claimed(cls, fields: Mapping[str, Any]) -> Self:
        """Read a wave as a file or a game gives it: any of its fields, cells in any order."""
        given = {field: value for field, value in fields.items() if value is not None}
        if "cleared" in given:
            given["cleared"] = sorted(set(map(tuple, given["cleared"])))
        return cls(**given)


class Match3Answer(Answer):
    score: int | None = None
    depth: int | None = None
    board: tuple[str, ...] | None = None  # None from a rule that has no answer.
    dead: bool = False
    waves: tuple[Wave, ...] = ()
    jelly: tuple[str, ...] | None = None  # What is left of it.
    drawn: int | None = None  # From a function that gives no waves: the new gems that it took.
    not_simulated: tuple[str, ...] = ()  # From an engine: movements that it took from the rules.
