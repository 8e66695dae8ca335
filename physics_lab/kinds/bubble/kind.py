"""How a bubble shot is judged."""

from typing import Any

from physics_lab.core.answer import AGREES
from physics_lab.core.kind import Kind
from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.comparing import (
    GEOMETRY,
    POINTS,
    apart,
    flight_fault,
    landing_fault,
    trimmed,
)
from physics_lab.kinds.bubble.own_rules import BubbleOwnRules
from physics_lab.kinds.bubble.rules import exact_answer, original_answer
from physics_lab.kinds.bubble.shrink import flights_within
from rules.bubble.flight import holds

_FAULTS = {
    "cell": "wrong cell",
    "bounces": "wrong bounces",
    "popped": "wrong pop",
    "dropped": "wrong drop",
    "contact_point": "wrong contact point",
    "board": "wrong board",
}


class BubbleKind(Kind[BubbleCase, BubbleAnswer]):
    name = "bubble"
    case_type = BubbleCase
    answer_type = BubbleAnswer
    rules = (BuiltIn("original", (name,), original_answer), BuiltIn("exact", (name,), exact_answer))
    exact_rule = "exact"
    engine = "pymunk"
    checks = _FAULTS | {"score": POINTS}
    faults = (*_FAULTS.values(), GEOMETRY)
    rare_faults = (GEOMETRY,)
    pinned = ("cell", "bounces", "popped", "dropped", "score")
    own_rules = BubbleOwnRules(BubbleAnswer)

    def compare(self, answer: BubbleAnswer, truth: BubbleAnswer) -> str:
        fault = flight_fault(answer, truth)
        return landing_fault(answer, truth) if fault == AGREES else fault

    def objection(self, case: BubbleCase) -> str:
        cell = case.required_shot().cell
        if cell is None or holds(case.position.cells(), case.grid, *cell):
            return ""
        cause = f"No shot can stay in cell {cell}: it touches nothing."
        return f"{cause} Choose a cell in row 0 or beside a bubble."

    def too_close(
        self, case: BubbleCase, exact: BubbleAnswer, simulation: BubbleAnswer, resolution: float
    ) -> bool:
        seen = simulation.cell, simulation.bounces
        alike = [f for f in flights_within(case, resolution) if (f.cell, f.bounces) == seen]
        if (exact.cell, exact.bounces) != seen:
            return bool(alike)
        # Grazing a bubble, or just missing it, can change the contact point and not the cell.
        grazes = any(apart(flight.contact_point, exact.contact_point) for flight in alike)
        return grazes and exact.dropped == simulation.dropped

    def meets(self, case: BubbleCase, field: str, expected: Any, answer: BubbleAnswer) -> bool:
        found: Any = answer.tunnelled if field == "tunnelled" else answer.json_of(field)
        if found is None or expected is None:
            return found is expected
        if field == "board":
            return trimmed(found) == trimmed(expected)
        if field in ("popped", "dropped"):
            return sorted(found) == sorted(expected)
        if field == "contact_point":
            return not apart(found, expected)
        return bool(found == expected)
