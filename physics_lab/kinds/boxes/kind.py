"""How stacks and towers are judged."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from physics_lab.core.answer import AGREES, MARGINAL, NOT_CHECKED, WRONGLY_MARGINAL, Json
from physics_lab.core.judgement import Judgement
from physics_lab.core.kind import Kind
from physics_lab.kinds.boxes.answer import BoxAnswer, Overload, fate_of
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, B, BoxCase
from physics_lab.kinds.boxes.exact import critical, near_edge
from physics_lab.kinds.boxes.figures import differences
from physics_lab.kinds.boxes.own_rules import WRONG_FIGURE, BoxOwnRules
from physics_lab.kinds.boxes.steps import standing_part
from rules.stack.block import block_width

JudgedStack = Judgement[BoxCase, BoxAnswer]

SETTLES = "settles"  # A comparison: neither yes nor no is wrong about a stack that only settles.

# Block widths. This margin, either way, is outside the engine's resolution at any height.
CLEAR_MARGIN = 0.05

_SETTLING_MATCH = 0.1  # A share.
_MARGIN_MATCH = 1e-3  # Block widths, between `expect.margin` and an answer.
_ANGLE_MATCH = 0.1  # Degrees.
_FORCE_MATCH = 0.01  # A share.


class BoxKind(Kind[B, BoxAnswer]):
    answer_type = BoxAnswer
    exact_rule = "equilibrium"
    engine = "bullet"
    faults: ClassVar[tuple[str, ...]] = (
        "wrongly stands",
        "wrongly falls",
        WRONGLY_MARGINAL,
        WRONG_FIGURE,
    )
    rare_faults: ClassVar[tuple[str, ...]] = (WRONGLY_MARGINAL, WRONG_FIGURE)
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
        pinned = {"falls": False} if settles else super().pin(answer)
        return pinned | ({"overloaded": list(answer.overloaded)} if answer.overloaded else {})

    def too_close(
        self, case: B, exact: BoxAnswer, simulation: BoxAnswer, resolution: float
    ) -> bool:
        return near_edge(case, resolution)

    def clear_cut(self, case: B) -> bool:
        return not near_edge(case, CLEAR_MARGIN)

    def breaches(self, case: B, exact: BoxAnswer, simulation: BoxAnswer | None) -> Iterator[str]:
        """Where weight can be shared in several ways, the engine's way counts as well."""
        expect, seen = case.expect, simulation or BoxAnswer()
        claims = [expect, expect.simulation, expect.rules.get(self.exact_rule)] if expect else []
        listed = {block for claim in claims if claim for block in claim.overloaded}
        if unlisted := [each for each in exact.overloads if each.block not in listed]:
            yield _overload(unlisted, "", "expect.overloaded")
        elif unlisted := [each for each in seen.overloads if each.block not in listed]:
            yield _overload(unlisted, " in the engine", "expect.simulation.overloaded")
        if exact.loads is None and exact.falls is not True and case.load_limits():
            yield "No loads were found, so max_load cannot be checked."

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


def _overload(over: list[Overload], where: str, key: str) -> str:
    others = f" and {len(over) - 1:,} more are" if len(over) > 1 else " is"
    remedy = f"If that is meant, list {'them' if len(over) > 1 else over[0].block} under {key}."
    return f"Expected no overload, but {over[0].name}{others} over max_load{where}. {remedy}"
