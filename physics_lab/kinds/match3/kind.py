"""How a match-3 swap is judged."""

from collections.abc import Callable

from physics_lab.core.answer import AGREES
from physics_lab.core.kind import Kind
from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import original_answer, own_answer, standard_answer

_FAULTS = {"board": "wrong board", "score": "wrong score", "waves": "wrong waves"}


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
    rule_parameters = ("board", "swap", "refill")

    def ask(self, function: Callable[..., object], case: Match3Case) -> Match3Answer:
        return own_answer(function, case)

    def compare(self, answer: Match3Answer, truth: Match3Answer) -> str:
        for field, fault in _FAULTS.items():
            if answer.gives(field) and getattr(answer, field) != getattr(truth, field):
                return fault
        return AGREES
