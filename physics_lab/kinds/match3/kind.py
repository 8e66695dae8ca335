"""How a match-3 swap is judged."""

from collections.abc import Sequence
from typing import Any

from physics_lab.core.answer import AGREES, Json
from physics_lab.core.kind import Kind
from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.own_rules import Match3OwnRules
from physics_lab.kinds.match3.rules import original_answer, standard_answer

_CHECKS = {
    "board": names.WRONG_BOARD,
    "score": names.WRONG_SCORE,
    "waves": names.WRONG_WAVES,
    "depth": names.WRONG_DEPTH,
    "dead": names.WRONG_DEAD,
    "jelly": names.WRONG_JELLY,
}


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
    checks = _CHECKS
    rare_faults = (names.WRONG_DEPTH, names.WRONG_DEAD, names.WRONG_JELLY, *names.FINER_FAULTS)
    faults = (*_CHECKS.values(), *names.FINER_FAULTS)
    pinned = ("score", "depth", "board")
    own_rules = Match3OwnRules(Match3Answer)

    def unsimulated(self, simulation: Match3Answer) -> str:
        left_out = " or ".join(simulation.not_simulated)
        return left_out and f"It makes only straight falls, and no {left_out}."

    def pin(self, answer: Match3Answer) -> Json:
        return super().pin(answer) | ({"jelly": list(answer.jelly)} if answer.jelly else {})

    def meets(self, case: Match3Case, field: str, expected: Any, answer: Match3Answer) -> bool:
        if field != "waves" or expected is None:
            return super().meets(case, field, expected, answer)
        return _same_waves(list(map(Wave.claimed, expected)), answer.waves)

    def compare(self, answer: Match3Answer, truth: Match3Answer) -> str:
        for field, fault in _CHECKS.items():
            said, real = getattr(answer, field), getattr(truth, field)
            if answer.gives(field) and not (
                _same_waves(said, real) if field == "waves" else said == real
            ):
                return fault
        return AGREES


def _same_waves(waves: Sequence[Wave], others: Sequence[Wave]) -> bool:
    """Compare the fields that both give."""
    return len(waves) == len(others) and all(
        getattr(wave, field) == getattr(other, field)
        for wave, other in zip(waves, others, strict=True)
        for field in wave.model_fields_set & other.model_fields_set
    )
