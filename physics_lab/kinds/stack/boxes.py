"""What the kinds `stack` and `jenga` have in common."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from physics_lab.kinds.base import AGREES, MARGINAL, Answer, Kind, Simulated
from physics_lab.kinds.stack import answers, wording
from physics_lab.kinds.stack.schema import BoxCase
from rules.stack import equilibrium, original, support
from rules.stack.block import block_width

if TYPE_CHECKING:
    from physics_lab.results import Result

B = TypeVar("B", bound=BoxCase)

COMMON_RULES: dict[str, Callable[[BoxCase], Answer]] = {
    "original": partial(answers.from_verdict, original),
    "support": partial(answers.from_verdict, support),
}

# Block widths. A saved counterexample is outside the engine's resolution at any height.
CLEAR_MARGIN = 0.05

_MARGIN_MATCH = 1e-3  # Block widths, between `expect.margin` and an answer.


class BoxKind(Kind[B]):
    exact_rule = "equilibrium"
    rule_parameters = ("blocks",)
    faults = ("wrongly stands", "wrongly falls")
    unit = "blocks"

    def screen(self, rule: str, case: B) -> Answer:
        if rule == self.exact_rule:
            return {"stands": equilibrium(case.to_blocks(), case.tolerance).stands}
        return self.rules[rule](case)

    def ask(self, function: Callable[..., object], case: B) -> Answer:
        return answers.from_function(function, case)

    def simulate(self, case: B, record: bool = False) -> Simulated:
        return answers.from_engine(case, record)

    def compare(self, answer: Answer, truth: Answer) -> str:
        if MARGINAL in (answer["stands"], truth["stands"]):
            return MARGINAL
        if answer["stands"] == truth["stands"]:
            return AGREES
        return "wrongly stands" if answer["stands"] else "wrongly falls"

    def too_close(self, case: B, exact: Answer, simulation: Answer) -> bool:
        return answers.near_edge(case, simulation["resolution"])

    def diagnose(self, case: B, simulation: Answer) -> Answer:
        if simulation["stands"] is not True or not case.friction:
            return {}
        slippery = answers.from_engine(case, friction=0.0).answer
        return {"held_by_friction": slippery["stands"] is False}

    def meets(self, case: B, field: str, expected: Any, answer: Answer) -> bool:
        found = answer.get(field)
        if field == "margin" and found is not None and expected is not None:
            return bool(abs(found - expected) <= _MARGIN_MATCH * block_width(case.to_blocks()))
        return bool(found == expected)

    def verdict(self, answer: Answer) -> str:
        return wording.verdict(answer)

    def tally(self, exact: Answer) -> str:
        return wording.verdict(exact)

    def evidence(self, answer: Answer) -> str:
        return wording.evidence(answer)

    def explain(self, case: B, rule: str, result: "Result") -> str:
        return wording.explain(case, rule, result)

    def clear_cut(self, case: B) -> bool:
        return not answers.near_edge(case, CLEAR_MARGIN)

    def pin(self, exact: Answer) -> Answer:
        return {"stands": exact["stands"]}
