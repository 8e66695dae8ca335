"""The kind `stack`: any stack of upright boxes."""

import random
from collections.abc import Hashable, Iterator
from types import MappingProxyType
from typing import TYPE_CHECKING

from physics_lab.kinds.boxes import rules as answers
from physics_lab.kinds.boxes.kind import COMMON_RULES, BoxKind
from physics_lab.kinds.stack import shrink
from physics_lab.kinds.stack.case import StackCase, block_data
from physics_lab.kinds.stack.generate import FAMILIES, random_stack

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.core.result import Result

__all__ = ["KIND", "StackCase"]


class StackKind(BoxKind[StackCase]):
    name = "stack"
    case_type = StackCase
    rules = MappingProxyType(
        COMMON_RULES | {"area": answers.from_area, "equilibrium": answers.from_equilibrium}
    )
    families = tuple(FAMILIES)

    def draw(self, case: StackCase, result: "Result") -> "RenderableType":
        from physics_lab.show.boxes.terminal import draw

        return draw(case.to_blocks(), set(result.exact.get("gives_way", ())))

    def generate(self, rng: random.Random, family: str, edge: bool) -> StackCase:
        blocks = [block_data(block) for block in random_stack(rng, family, edge)]
        return StackCase.model_validate({"kind": self.name, "blocks": blocks})

    def size(self, case: StackCase) -> int:
        return len(case.blocks)

    def smaller(self, case: StackCase) -> Iterator[StackCase]:
        return shrink.smaller(case)

    def rounder(self, case: StackCase) -> Iterator[StackCase]:
        return shrink.rounder(case)

    def fingerprint(self, case: StackCase) -> Hashable:
        return shrink.fingerprint(case)


KIND = StackKind()
