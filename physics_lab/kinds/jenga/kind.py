"""How a Jenga tower is judged."""

import math
import re
from typing import Any

from physics_lab.core.answer import AGREES, NOT_CHECKED, Json
from physics_lab.core.rule import BuiltIn, Rule
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.exact import Exact
from physics_lab.kinds.boxes.kind import BoxKind
from physics_lab.kinds.boxes.rules import COMMON_RULES
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.own_rules import WRONG_LOOSE, JengaOwnRules, disputed, loose_in
from physics_lab.kinds.jenga.rules import from_layers, with_hand
from rules.jenga.tower import slots

_RULES: tuple[Rule[JengaCase, BoxAnswer], ...] = (
    *COMMON_RULES,
    BuiltIn("layer", ("jenga",), from_layers, by_default=False),
    Exact(("jenga",), with_hand),
)

_PROBE_MATCH = 0.01  # A share, between `expect.probe_force` and an answer.
_PROBE_APART = 0.3  # A share, from which the rule and the engine really differ on it.

# The blocks, as a number and as a share of the tower, on which the exact rule and the engine may
# differ before the case fails. As a tall tower sways, its load passes from one block to another.
_FEW, _FEW_SHARE = 2, 0.15


class _ForTowers(Rule[JengaCase, BoxAnswer]):
    """A rule for stacks, whose answer gains the lowest level with a block that gives way."""

    kinds = ("jenga",)

    def __init__(self, rule: Rule[JengaCase, BoxAnswer]) -> None:
        self._rule, self.name, self.by_default = rule, rule.name, rule.by_default

    def answer(self, case: JengaCase) -> BoxAnswer:
        answer, places = self._rule.answer(case), slots(case.layers)
        return answer | BoxAnswer(level=min((places[i][0] for i in answer.gives_way), default=None))

    def screen(self, case: JengaCase, explained: bool = False) -> BoxAnswer:
        return self._rule.screen(case, explained)

    def version(self) -> str:
        return self._rule.version()


class JengaKind(BoxKind[JengaCase]):
    name = "jenga"
    case_type = JengaCase
    rules = tuple(map(_ForTowers, _RULES))

    faults = (*BoxKind.faults, WRONG_LOOSE)
    rare_faults = (*BoxKind.rare_faults, WRONG_LOOSE)

    @property
    def own_rules(self) -> JengaOwnRules:
        return JengaOwnRules(self)

    def compare(self, answer: BoxAnswer, truth: BoxAnswer) -> str:
        """The exact rule and an engine know where they are unsure, and meet in `differences`."""
        found = super().compare(answer, truth)
        unasked = answer.loose is None or loose_in(truth) is None or answer.gives("too_close")
        if found in self.faults or unasked:
            return found
        if disputed(answer, truth):
            return WRONG_LOOSE
        return AGREES if found == NOT_CHECKED else found

    def differences(
        self, case: JengaCase, exact: BoxAnswer, simulation: BoxAnswer
    ) -> dict[str, bool]:
        found = super().differences(case, exact, simulation)
        if case.by_feel and not found.get("loads"):  # How the rest is shared changes as it sways.
            found.pop("loads", None)
        if blocks := disputed(exact, simulation):
            found["loose"] = len(blocks) > max(_FEW, _FEW_SHARE * len(slots(case.layers)))
        said, seen = exact.probe_force, simulation.probe_force
        if said and seen and not math.isclose(said, seen, rel_tol=_PROBE_APART):
            found["probe_force"] = False
        return found

    def study(self, case: JengaCase, exact: BoxAnswer) -> BoxAnswer:
        """Uneven blocks rock long before the angle at which level ones tip, so none is offered."""
        return exact if case.uneven else super().study(case, exact)

    def meets(self, case: JengaCase, field: str, expected: Any, answer: BoxAnswer) -> bool:
        if field == "loose" and expected is not None and answer.loose is not None:
            return set(map(tuple, expected)) == set(answer.loose)
        if field == "probe_force" and expected is not None and answer.probe_force is not None:
            return math.isclose(answer.probe_force, expected, rel_tol=_PROBE_MATCH)
        return super().meets(case, field, expected, answer)

    def pin(self, answer: BoxAnswer) -> Json:
        loose = {} if answer.loose is None else {"loose": answer.json_of("loose")}
        return super().pin(answer) | loose

    def shorthand(self, text: str) -> dict[str, Any] | None:
        if not re.fullmatch(r"[0-9][0-9/, ]*(full)?|\[[0-9, ]*\]", text):
            return None
        if text.startswith("["):
            return {"layers": text[1:-1].split(",")}
        return {"layers": int(text) if re.fullmatch("[1-9][0-9]{0,8}", text) else text}
