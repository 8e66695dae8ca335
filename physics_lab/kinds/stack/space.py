"""How stacks are swept."""

import random

from physics_lab.kinds.boxes.space import BoxSpace
from physics_lab.kinds.stack import shrink
from physics_lab.kinds.stack.case import StackCase, block_data
from physics_lab.kinds.stack.generate import FAMILIES, random_stack


class StackSpace(BoxSpace[StackCase]):
    kind = "stack"
    families = tuple(FAMILIES)
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(shrink.fingerprint)

    def generate(self, rng: random.Random, family: str, edge: bool) -> StackCase:
        blocks = [block_data(block) for block in random_stack(rng, family, edge)]
        return StackCase.model_validate({"kind": self.kind, "blocks": blocks})

    def size(self, case: StackCase) -> int:
        return len(case.blocks)
