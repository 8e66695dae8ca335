"""What the kinds `stack` and `jenga` have in common."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from physics_lab.core.kind import AGREES, MARGINAL, Answer, Kind, Simulated
from physics_lab.kinds.boxes import rules as answers
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, BoxCase
from physics_lab.show.boxes import notes, wording
from rules.stack import original, support
from rules.stack.block import block_width
from rules.stack.contacts import Contacts

if TYPE_CHECKING:
    from physics_lab.core.result import Result

B = TypeVar("B", bound=BoxCase)

COMMON_RULES: dict[str, Callable[[BoxCase], Answer]] = {
    "original": partial(answers.from_verdict, original),
    "support": partial(answers.from_verdict, support),
    "learned": answers.from_learned,
}

# Block widths. A saved counterexample is outside the engine's resolution at any height.
CLEAR_MARGIN = 0.05

# Blocks. The engine takes ten seconds to find the critical angle of a whole Jenga tower, so it is
# asked about a larger stack than this only if the case has a tilt or an acceleration.
_QUICKLY_TILTED = 24

_MARGIN_MATCH = 1e-3  # Block widths, between `expect.margin` and an answer.
_ANGLE_MATCH = 0.1  # Degrees.
_FORCE_MATCH = 0.01  # A share.


class BoxKind(Kind[B]):
    exact_rule = "equilibrium"
    on_request = ("learned",)
    rule_parameters = ("blocks",)
    faults = ("wrongly stands", "wrongly falls")
    unit = "blocks"

    def rule_version(self, rule: str) -> str:
        if rule != "learned":
            return super().rule_version(rule)
        from physics_lab.kinds.boxes import weights

        return weights.digest(weights.chosen_network())

    def screen(self, rule: str, case: B) -> Answer:
        if rule == self.exact_rule:
            return answers.screened(case)
        return self.rules[rule](case)

    def ask(self, function: Callable[..., object], case: B) -> Answer:
        return answers.from_function(function, case)

    def simulate(self, case: B, record: bool = False) -> Simulated:
        from physics_lab.kinds.boxes.witness import simulate

        return simulate(case, record)

    def compare(self, answer: Answer, truth: Answer) -> str:
        if MARGINAL in (answer["stands"], truth["stands"]):
            return MARGINAL
        if answer["stands"] == truth["stands"]:
            return AGREES
        return "wrongly stands" if answer["stands"] else "wrongly falls"

    def too_close(self, case: B, exact: Answer, simulation: Answer) -> bool:
        return answers.near_edge(case, simulation["resolution"])

    def diagnose(self, case: B, simulation: Answer) -> Answer:
        from physics_lab.kinds.boxes.witness import held_by_friction

        if simulation["stands"] is not True or not case.friction or case.leans:
            return {}
        return {"held_by_friction": held_by_friction(case)}

    def study(self, case: B, exact: Answer, simulation: Answer | None) -> tuple[Answer, Answer]:
        part = answers.standing_part(case, exact)
        if "critical_angle" in exact:
            found = {key: value for key, value in exact.items() if key.startswith("critical_")}
        elif len(part) > MAX_STUDIED_BLOCKS:
            return {"critical_angle": None}, {}
        else:
            found = answers.critical(case, exact)
        quick = case.leans or len(part) <= _QUICKLY_TILTED
        if simulation is None or not quick or (angle := found["critical_angle"]) is None:
            return found, {}
        from physics_lab.kinds.boxes.witness import critical_angle

        return found, critical_angle(case, part, found["critical_direction"], angle)

    def meets(self, case: B, field: str, expected: Any, answer: Answer) -> bool:
        found = answer.get(field)
        if found is None or expected is None:
            return found is expected
        match field:
            case "margin":
                return bool(abs(found - expected) <= _MARGIN_MATCH * block_width(case.to_blocks()))
            case "critical_angle":
                return bool(abs(found - expected) <= _ANGLE_MATCH)
            case "collapse_probability":
                low, high = answer["collapse_interval"]
                return bool(low <= expected <= high)
            case "pull_force":
                return math.isclose(found, expected, rel_tol=_FORCE_MATCH)
            case "loads":
                close = partial(math.isclose, rel_tol=_FORCE_MATCH, abs_tol=1e-6 * max(found))
                return len(found) == len(expected) and all(map(close, found, expected))
            case "overloaded":
                return sorted(found) == sorted(expected)
        return bool(found == expected)

    def verdict(self, answer: Answer) -> str:
        return wording.verdict(answer)

    def tally(self, exact: Answer) -> str:
        return wording.verdict(exact)

    def evidence(self, answer: Answer) -> str:
        return wording.evidence(answer)

    def notes(self, case: B, result: "Result") -> list[str]:
        return notes.notes(case, result)

    def explain(self, case: B, rule: str, result: "Result") -> str:
        return wording.explain(case, rule, result)

    def in_mid_air(self, case: B) -> bool:
        contacts = Contacts(case.to_blocks(), case.tolerance)
        return not all(contacts.under[i] for i in contacts.top_down)

    def clear_cut(self, case: B) -> bool:
        return not answers.near_edge(case, CLEAR_MARGIN)

    def pin(self, exact: Answer) -> Answer:
        return {"stands": exact["stands"]}
