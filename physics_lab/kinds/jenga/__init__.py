"""The kind `jenga`: a tower of layers of three."""

import random
import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from physics_lab.kinds.base import Answer
from physics_lab.kinds.jenga import shrink
from physics_lab.kinds.jenga.schema import JengaCase
from physics_lab.kinds.stack import answers
from physics_lab.kinds.stack.boxes import COMMON_RULES, BoxKind
from rules.jenga.tower import slots

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.results import Result

__all__ = ["KIND", "JengaCase"]

_HEIGHTS = {"short": (3, 8), "full": (18, 18)}  # Full layers at the start of the game.

_RULES = COMMON_RULES | {"equilibrium": answers.from_equilibrium}


def _with_level(rule: Callable[[JengaCase], Answer], case: JengaCase) -> Answer:
    """Add to an answer the lowest level with a block that gives way."""
    answer, places = rule(case), slots(case.layers)
    return answer | {"level": min((places[i][0] for i in answer["gives_way"]), default=None)}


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

    def draw(self, case: JengaCase, result: "Result") -> "RenderableType":
        from physics_lab.kinds.jenga.draw import draw

        return draw(case.layers, set(result.exact.get("gives_way", ())))

    def generate(self, rng: random.Random, family: str, edge: bool) -> JengaCase:
        from physics_lab.kinds.jenga.generate import played_position

        layers = played_position(rng, rng.randint(*_HEIGHTS[family]), edge)
        return JengaCase(kind="jenga", layers=layers)

    def size(self, case: JengaCase) -> int:
        return "".join(case.layers).count("1")

    def smaller(self, case: JengaCase) -> Iterator[JengaCase]:
        towers = (layers for layers in shrink.smaller(case.layers) if "1" in "".join(layers))
        return (case.changed(layers=layers) for layers in towers)

    def fingerprint(self, case: JengaCase) -> Hashable:
        return "/".join(min(shrink.mirror_images(case.layers)))


KIND = JengaKind()
