"""How stacks and towers are judged."""

import math
from functools import partial
from typing import Any, TypeVar

from physics_lab.core.answer import AGREES, MARGINAL, NOT_CHECKED, Json
from physics_lab.core.judgement import Judgement
from physics_lab.core.kind import Kind
from physics_lab.kinds.boxes.answer import BoxAnswer, fate_of
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, BoxCase
from physics_lab.kinds.boxes.exact import critical, near_edge
from physics_lab.kinds.boxes.figures import differences
from physics_lab.kinds.boxes.own_rules import WRONG_FIGURE, BoxOwnRules
from physics_lab.kinds.boxes.steps import standing_part
from rules.stack.block import block_width

B = TypeVar("B", bound=BoxCase)
JudgedStack = Judgement[BoxCase, BoxAnswer]

SETTLES = "settles"  # A comparison: neither yes nor no is wrong about a stack that only settles.

_SETTLING_MATCH = 0.1  # A share.
_MARGIN_MATCH = 1e-3  # Block widths, between `expect.margin` and an answer.
_ANGLE_MATCH = 0.1  # Degrees.
_FORCE_MATCH = 0.01  # A share.


class BoxKind(Kind[B, BoxAnswer]):
    answer_type = BoxAnswer
    exact_rule = "equilibrium"
    engine = "bullet"
    faults = ("wrongly stands", "wrongly falls", WRONG_FIGURE)
    rare_faults = (WRONG_FIGURE,)
    pinned = ("stands",)

    @property
    def own_rules(self) -> BoxOwnRules:
        return BoxOwnRules(self)

    def compare(self, answer: BoxAnswer, truth: BoxAnswer) -> str:
        if answer.stands is answer.falls is None:
            return NOT_CHECKED
        said, seen = fate_of(answer), fate_of(truth)
        if isinstance(answer.falls, bool) and isinstance(truth.falls, bool):
            if answer.falls != truth.falls:
                return "wrongly falls" if answer.falls else "wrongly stands"
            if answer.stands is None:
                return AGREES
        if MARGINAL in (said, seen):
            return MARGINAL
        if said == seen or answer.stands is truth.stands is True:
            return AGREES
        if SETTLES in (said, seen):
            return SETTLES
        return "wrongly falls" if said == "falls" else "wrongly stands"

    def differences(self, case: B, exact: BoxAnswer, simulation: BoxAnswer) -> dict[str, bool]:
        return differences(case, exact, simulation)

    def pin(self, answer: BoxAnswer) -> Json:
        """`stands` alone would not tell a stack that settles from one that falls."""
        settles = answer.stands is False and answer.falls is False
        return {"falls": False} if settles else super().pin(answer)

    def too_close(
        self, case: B, exact: BoxAnswer, simulation: BoxAnswer, resolution: float
    ) -> bool:
        return near_edge(case, resolution)

    def study(self, case: B, exact: BoxAnswer) -> BoxAnswer:
        if exact.gives("critical_angle"):
            return exact
        if len(part := standing_part(case, exact)) > MAX_STUDIED_BLOCKS:
            return exact | BoxAnswer(critical_angle=None)
        return exact | critical(case, part)

    def meets(self, case: B, field: str, expected: Any, answer: BoxAnswer) -> bool:
        found = answer.json_of(field)
        if found is None or expected is None:
            return found is expected
        match field:
            case "margin":
                return bool(abs(found - expected) <= _MARGIN_MATCH * block_width(case.to_blocks()))
            case "settles_by":
                touch = case.touch(case.to_blocks())
                return math.isclose(found, expected, rel_tol=_SETTLING_MATCH, abs_tol=touch)
            case "friction_needed":
                return math.isclose(found, expected, rel_tol=_FORCE_MATCH, abs_tol=1e-3)
            case "critical_angle":
                return bool(abs(found - expected) <= _ANGLE_MATCH)
            case "collapse_probability":
                low, high = answer.collapse_interval
                return bool(low <= expected <= high)
            case "pull_force":
                return math.isclose(found, expected, rel_tol=_FORCE_MATCH)
            case "loads" | "side_loads":
                close = partial(
                    math.isclose, rel_tol=_FORCE_MATCH, abs_tol=1e-6 * max(found, default=0)
                )
                return len(found) == len(expected) and all(map(close, found, expected))
            case "overloaded":
                return sorted(found) == sorted(expected)
        return bool(found == expected)
