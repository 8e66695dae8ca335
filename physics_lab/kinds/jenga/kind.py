"""The kind `jenga`: a tower of layers of three."""

import contextlib
import random
import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from physics_lab.core.kind import Answer
from physics_lab.kinds.boxes import rules as answers
from physics_lab.kinds.boxes.kind import COMMON_RULES, BoxKind
from physics_lab.kinds.jenga import shrink
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.pull import with_pull
from rules.jenga.tower import slots

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.core.result import Result

__all__ = ["KIND", "JengaCase"]

_HEIGHTS = {"short": (3, 8), "full": (18, 18)}  # Full layers at the start of the game.


def _exact(case: JengaCase) -> Answer:
    return with_pull(case, answers.from_equilibrium(case))


_RULES = COMMON_RULES | {"equilibrium": _exact}


def _with_level(rule: Callable[[JengaCase], Answer], case: JengaCase) -> Answer:
    """Add to an answer the lowest level with a block that gives way."""
    answer, places = rule(case), slots(case.layers)
    levels = (places[i][0] for i in answer.get("gives_way", ()))
    return answer | {"level": min(levels, default=None)}


class JengaKind(BoxKind[JengaCase]):
    name = "jenga"
    case_type = JengaCase
    rules = MappingProxyType({name: partial(_with_level, rule) for name, rule in _RULES.items()})
    families = tuple(_HEIGHTS)

    def shorthand(self, text: str) -> dict[str, Any] | None:
        if not re.fullmatch(r"[0-9][0-9/, ]*(full)?|\[[0-9, ]*\]", text):
            return None
        if text.startswith("["):
            return {"layers": text[1:-1].split(",")}
        return {"layers": int(text) if re.fullmatch("[1-9][0-9]{0,8}", text) else text}

    def screen(self, rule: str, case: JengaCase) -> Answer:
        answer = super().screen(rule, case)
        return with_pull(case, answer) if rule == self.exact_rule else answer

    def draw(self, case: JengaCase, result: "Result") -> "RenderableType":
        from physics_lab.show.jenga import draw

        return draw(case.layers, set(result.exact.get("gives_way", ())))

    def generate(self, rng: random.Random, family: str, edge: bool) -> JengaCase:
        from physics_lab.kinds.jenga.generate import played_position

        layers = played_position(rng, rng.randint(*_HEIGHTS[family]), edge)
        return JengaCase(kind="jenga", layers=layers)

    def size(self, case: JengaCase) -> int:
        return "".join(case.layers).count("1")

    def smaller(self, case: JengaCase) -> Iterator[JengaCase]:
        towers = (layers for layers in shrink.smaller(case.layers) if "1" in "".join(layers))
        for layers in towers:
            if case.pull is None:
                yield case.changed(layers=layers)
                continue
            # The layers that went may have been above the pulled block, or below it.
            level, index = case.pull
            for place in dict.fromkeys([level, level - len(case.layers) + len(layers)]):
                with contextlib.suppress(ValidationError):
                    yield case.changed(layers=layers, pull=(place, index))

    def fingerprint(self, case: JengaCase) -> Hashable:
        if case.leans or case.build or case.pull:  # A mirror image is then another case.
            return "/".join(case.layers), case.pull
        return "/".join(min(shrink.mirror_images(case.layers)))


KIND = JengaKind()
