"""How stacks are swept."""

import random
from collections.abc import Callable, Iterator
from types import MappingProxyType

from pydantic import ValidationError

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.boxes.space import BoxSpace
from physics_lab.kinds.stack import hostile, likeness, mixed, shrink
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.fingerprint import fingerprint
from physics_lab.kinds.stack.generate import FAMILIES, NEAR_EDGE, random_stack

_EDGE_DRAWS = 50  # A sound pallet is never near the edge, so the search for one must end.


class StackSpace(BoxSpace[StackCase]):
    kind = "stack"
    families = tuple(FAMILIES)
    optional_families = MappingProxyType(
        {"hostile": tuple(hostile.FAMILIES), "mixed": tuple(mixed.FAMILIES)}
    )
    position_keys = ("blocks", "forces", "pose_error")
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(fingerprint)

    def generate(self, rng: random.Random, family: str, edge: bool) -> StackCase:
        if draw := (hostile.FAMILIES | mixed.FAMILIES).get(family):
            return _drawn(lambda: draw(rng), edge)
        blocks = [block_data(block) for block in random_stack(rng, family, edge)]
        return StackCase.model_validate({"kind": self.kind, "blocks": blocks})

    def generate_like(self, rng: random.Random, family: str, edge: bool, like: Json) -> StackCase:
        if "blocks" not in like:
            return self.generate(rng, family, edge)
        if family not in FAMILIES:
            remedy = f"Leave the blocks out of the file, or choose from: {', '.join(FAMILIES)}."
            raise InputError(f"the family {family!r} has blocks of its own. {remedy}")
        setting = {key: value for key, value in like.items() if key not in self.position_keys}
        try:
            return _drawn(lambda: setting | likeness.stack_like(rng, family, like), edge)
        except ValidationError:
            raise InputError("no stack could be built from the blocks of --like.") from None

    def keeps_to(self, case: StackCase, origin: StackCase, game: Json) -> bool:
        return "blocks" not in game or likeness.keeps_to(case, origin)

    def nearby(self, case: StackCase) -> Iterator[StackCase]:
        yield from shrink.shifted(case)
        yield from super().nearby(case)

    def size(self, case: StackCase) -> int:
        return len(case.blocks)


def _drawn(draw: Callable[[], Json], edge: bool) -> StackCase:
    for _ in range(_EDGE_DRAWS):
        case = StackCase.model_validate(draw())
        if not edge or near_edge(case, NEAR_EDGE):
            break
    return case
