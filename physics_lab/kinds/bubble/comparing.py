"""Hold one answer about a shot against another, in the fields that it gives."""

import math
from collections.abc import Sequence

from physics_lab.core.answer import AGREES
from physics_lab.kinds.bubble.answer import BubbleAnswer

# Diameters. Contact points further apart differ, and a saved case is this far from any change.
CONTACT_TOLERANCE = 1e-3

GEOMETRY = "wrong geometry"  # Shown only by many landings together.
POINTS = "points"  # A convention, and never a fault.


def flight_fault(answer: BubbleAnswer, truth: BubbleAnswer) -> str:
    if _differs("cell", answer, truth) or _differs("full", answer, truth):
        return "wrong cell"
    if _differs("bounces", answer, truth):
        return "wrong bounces"
    # A fixed step stops up to a whole step late. Only its cell matters to a game.
    if not truth.stepped and apart(answer.contact_point, truth.contact_point):
        return "wrong contact point"
    return AGREES


def landing_fault(answer: BubbleAnswer, truth: BubbleAnswer) -> str:
    if _differs("popped", answer, truth):
        return "wrong pop"
    if _differs("dropped", answer, truth):
        return "wrong drop"
    if answer.gives("board") and trimmed(answer.board) != trimmed(truth.board):
        return "wrong board"
    return POINTS if _differs("score", answer, truth) else AGREES


def apart(first: Sequence[float] | None, second: Sequence[float] | None) -> bool:
    return first is not None and second is not None and math.dist(first, second) > CONTACT_TOLERANCE


def trimmed(rows: Sequence[str]) -> str:
    """Write a board without the empty cells that may be left out."""
    return "/".join(row.rstrip(".") for row in rows).rstrip("/")


def _differs(field: str, answer: BubbleAnswer, truth: BubbleAnswer) -> bool:
    return answer.gives(field) and getattr(answer, field) != getattr(truth, field)
