"""How a match-3 swap is judged."""

from typing import Any

from physics_lab.core.answer import AGREES
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import Function, OwnRules
from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import original_answer, own_answer, standard_answer

_FAULTS = {"board": "wrong board", "score": "wrong score", "waves": "wrong waves"}


class Match3OwnRules(OwnRules[Match3Case, Match3Answer]):
    parameters = ("board", "swap", "refill")

    def ask(self, function: Function, case: Match3Case) -> Match3Answer:
        return own_answer(function, case)


class Match3Kind(Kind[Match3Case, Match3Answer]):
    name = "match3"
    case_type = Match3Case
    answer_type = Match3Answer
    rules = (
        BuiltIn("original", (name,), original_answer),
        BuiltIn("standard", (name,), standard_answer),
    )
    exact_rule = "standard"
    engine = "pymunk"
    checks = _FAULTS
    faults = tuple(_FAULTS.values())
    pinned = ("score", "depth", "board")
    own_rules = Match3OwnRules(Match3Answer)

    def meets(self, case: Match3Case, field: str, expected: Any, answer: Match3Answer) -> bool:
        """A wave, too, is held only to the fields that are given, and its cells to no order."""
        if field != "waves" or expected is None:
            return super().meets(case, field, expected, answer)
        return len(expected) == len(answer.waves) and all(
            (sorted(value) if key == "cleared" else value) == wave.json_of(key)
            for claim, wave in zip(expected, answer.waves, strict=True)
            for key, value in claim.items()
            if value is not None and wave.gives(key)
        )

    def compare(self, answer: Match3Answer, truth: Match3Answer) -> str:
        for field, fault in _FAULTS.items():
            if answer.gives(field) and getattr(answer, field) != getattr(truth, field):
                return fault
        return AGREES
