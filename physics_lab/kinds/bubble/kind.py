"""How a bubble shot is judged."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from physics_lab.core.answer import AGREES
from physics_lab.core.kind import Kind
from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.rules import exact_answer, original_answer, own_answer
from physics_lab.kinds.bubble.shrink import flights_within

# Diameters. Contact points further apart differ, and a saved case is this far from any change.
CONTACT_TOLERANCE = 1e-3

_FAULTS = {
    "cell": "wrong cell",
    "bounces": "wrong bounces",
    "popped": "wrong pop",
    "dropped": "wrong drop",
}


class BubbleKind(Kind[BubbleCase, BubbleAnswer]):
    name = "bubble"
    case_type = BubbleCase
    answer_type = BubbleAnswer
    rules = (BuiltIn("original", (name,), original_answer), BuiltIn("exact", (name,), exact_answer))
    exact_rule = "exact"
    engine = "pymunk"
    checks = _FAULTS | {"contact_point": "wrong contact point"}
    faults = tuple(checks.values())
    pinned = (*_FAULTS, "score")
    rule_parameters = ("board", "angle")

    def ask(self, function: Callable[..., object], case: BubbleCase) -> BubbleAnswer:
        return own_answer(function, case)

    def compare(self, answer: BubbleAnswer, truth: BubbleAnswer) -> str:
        for field, fault in _FAULTS.items():
            if answer.gives(field) and getattr(answer, field) != getattr(truth, field):
                return fault
        # A fixed step stops up to a whole step late. Only its cell matters to a game.
        if not truth.stepped and _apart(answer.contact_point, truth.contact_point):
            return "wrong contact point"
        return AGREES

    def too_close(
        self, case: BubbleCase, exact: BubbleAnswer, simulation: BubbleAnswer, resolution: float
    ) -> bool:
        seen = simulation.cell, simulation.bounces
        alike = [f for f in flights_within(case, resolution) if (f.cell, f.bounces) == seen]
        if (exact.cell, exact.bounces) != seen:
            return bool(alike)
        # Grazing a bubble, or just missing it, can change the contact point and not the cell.
        grazes = any(_apart(flight.contact_point, exact.contact_point) for flight in alike)
        return grazes and exact.dropped == simulation.dropped

    def meets(self, case: BubbleCase, field: str, expected: Any, answer: BubbleAnswer) -> bool:
        found: Any = answer.tunnelled if field == "tunnelled" else answer.json_of(field)
        if found is None or expected is None:
            return found is expected
        if field == "board":
            return _trimmed(found) == _trimmed(expected)
        if field in ("popped", "dropped"):
            return sorted(found) == sorted(expected)
        if field == "contact_point":
            return not _apart(found, expected)
        return bool(found == expected)


def _apart(first: Sequence[float] | None, second: Sequence[float] | None) -> bool:
    return first is not None and second is not None and math.dist(first, second) > CONTACT_TOLERANCE


def _trimmed(rows: list[str]) -> str:
    return "/".join(row.rstrip(".") for row in rows).rstrip("/")
