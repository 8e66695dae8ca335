"""How bubble shots are swept."""

from collections.abc import Sequence

from physics_lab.core.answer import Json
from physics_lab.core.space import Space
from physics_lab.kinds.bubble import generate, shrink
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.comparing import CONTACT_TOLERANCE
from rules.bubble import floating


class BubbleSpace(Space[BubbleCase]):
    kind = "bubble"
    families = generate.FAMILIES
    unit = "bubbles"
    like_keys = ("columns", "row_height", "palette", "aim", "new_row")
    position_keys = ("board", "shot", "colours", "progress", "grade", "win_rate")
    generate_like = staticmethod(generate.generate_like)
    generate = staticmethod(generate.generate)
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(shrink.fingerprint)

    def blank(self, keys: Json) -> Json:
        return {"board": []}

    def moves(self, case: BubbleCase) -> Sequence[Json]:
        return generate.shots(case)

    def size(self, case: BubbleCase) -> int:
        return len(case.position.bubbles)

    def in_mid_air(self, case: BubbleCase) -> bool:
        return bool(floating(case.position))

    def clear_cut(self, case: BubbleCase) -> bool:
        near = shrink.flights_within(case, CONTACT_TOLERANCE)
        return len({(flight.cell, flight.bounces) for flight in near}) <= 1
