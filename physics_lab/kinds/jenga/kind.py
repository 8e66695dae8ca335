"""How a Jenga tower is judged."""

import re
from functools import partial
from typing import Any

from physics_lab.core.rule import BuiltIn, Rule
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.exact import from_equilibrium, screened
from physics_lab.kinds.boxes.kind import BoxKind
from physics_lab.kinds.boxes.rules import COMMON_RULES
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.pull import with_pull
from rules.jenga.tower import slots

_EXACT = partial(with_pull, from_equilibrium), partial(with_pull, screened)
_RULES = (*COMMON_RULES, BuiltIn("equilibrium", ("jenga",), *_EXACT))


class _ForTowers(Rule[JengaCase, BoxAnswer]):
    """A rule for stacks, whose answer gains the lowest level with a block that gives way."""

    kinds = ("jenga",)

    def __init__(self, rule: Rule[JengaCase, BoxAnswer]) -> None:
        self._rule, self.name, self.by_default = rule, rule.name, rule.by_default

    def answer(self, case: JengaCase) -> BoxAnswer:
        answer, places = self._rule.answer(case), slots(case.layers)
        return answer | BoxAnswer(level=min((places[i][0] for i in answer.gives_way), default=None))

    def screen(self, case: JengaCase) -> BoxAnswer:
        return self._rule.screen(case)

    def version(self) -> str:
        return self._rule.version()


class JengaKind(BoxKind[JengaCase]):
    name = "jenga"
    case_type = JengaCase
    rules = tuple(map(_ForTowers, _RULES))

    def shorthand(self, text: str) -> dict[str, Any] | None:
        if not re.fullmatch(r"[0-9][0-9/, ]*(full)?|\[[0-9, ]*\]", text):
            return None
        if text.startswith("["):
            return {"layers": text[1:-1].split(",")}
        return {"layers": int(text) if re.fullmatch("[1-9][0-9]{0,8}", text) else text}
