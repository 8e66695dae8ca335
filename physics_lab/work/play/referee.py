"""Have the engine judge every move of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.progress import Progress
from physics_lab.work.judge import Judge


@dataclass(frozen=True)
class Ruling:
    """How far physics bore out a rule. `parting` is the last move judged, if not."""

    rule: str
    judged: int
    parting: AnyJudgement | None
    not_checked: int = 0  # Of those judged, the moves that the engine declined or could not decide.

    @property
    def passed(self) -> bool:
        return self.parting is None and not 0 < self.judged == self.not_checked

    def to_json(self) -> dict[str, Any]:
        parted = self.parting is not None
        return {
            "rule": self.rule,
            "judged": self.judged,
            "not_checked": self.not_checked,
            "parts_at_move": self.judged if parted else None,
            "case": self.parting and self.parting.to_json(),
        }


def referee(judge: Judge, cases: Sequence[Case], rule: str, progress: Progress) -> Ruling:
    """Simulate the moves in order, as far as the first at which the rule and physics part."""
    unchecked = 0
    for number, judged in enumerate(judge.in_order(cases), start=1):
        progress("Refereeing", number, len(cases))
        if judged.status == "error" or not judged.agrees(rule):
            return Ruling(rule, number, judged, unchecked)
        unchecked += bool(judged.not_checked)
    return Ruling(rule, len(cases), None, unchecked)
