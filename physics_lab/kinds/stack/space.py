"""How stacks are swept."""

import random
from types import MappingProxyType

from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.boxes.space import BoxSpace
from physics_lab.kinds.stack import hostile, mixed, shrink
from physics_lab.kinds.stack.case import StackCase, block_data
from physics_lab.kinds.stack.fingerprint import fingerprint
from physics_lab.kinds.stack.generate import FAMILIES, NEAR_EDGE, random_stack

_EDGE_DRAWS = 50  # A sound pallet is never near the edge, so the search for one must end.


class StackSpace(BoxSpace[StackCase]):
    kind = "stack"
    families = tuple(FAMILIES)
    optional_families = MappingProxyType(
        {"hostile": tuple(hostile.FAMILIES), "mixed": tuple(mixed.FAMILIES)}
    )
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(fingerprint)

    def generate(self, rng: random.Random, family: str, edge: bool) -> StackCase:
        if draw := (hostile.FAMILIES | mixed.FAMILIES).get(family):
            for _ in range(_EDGE_DRAWS):
                case = StackCase.model_validate(draw(rng))
                if not edge or near_edge(case, NEAR_EDGE):
                    break
            return case
        blocks = [block_data(block) for block in random_stack(rng, family, edge)]
        return StackCase.model_validate({"kind": self.kind, "blocks": blocks})

    def size(self, case: StackCase) -> int:
        return len(case.blocks)
