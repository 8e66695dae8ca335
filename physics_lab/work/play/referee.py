"""Have the engine judge every move of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.result import Result
from physics_lab.work.checker import Judge
from physics_lab.work.runner import as_result
from physics_lab.work.workers import Workers


@dataclass(frozen=True)
class Ruling:
    """How far physics bore out a rule. `parting` is the result of the last move judged, if not."""

    rule: str
    judged: int
    parting: Result | None

    def to_json(self) -> dict[str, Any]:
        parted = self.parting is not None
        return {
            "rule": self.rule,
            "judged": self.judged,
            "parts_at_move": self.judged if parted else None,
            "case": self.parting and self.parting.to_json(),
        }


def referee(
    cases: Sequence[Case], rule: str, workers: Workers, progress: Callable[[str, int, int], None]
) -> Ruling:
    """Simulate the moves in order, as far as the first at which the rule and physics part."""
    outcomes = workers.map(Judge(), cases)
    for number, (case, outcome) in enumerate(zip(cases, outcomes, strict=True), start=1):
        progress("Refereeing", number, len(cases))
        result = as_result(case, outcome)
        if result.status == "error" or not result.rules[rule]["agrees"]:
            return Ruling(rule, number, result)
    return Ruling(rule, len(cases), None)
