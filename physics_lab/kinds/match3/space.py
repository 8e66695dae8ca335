"""How match-3 swaps are swept."""

from physics_lab.core.space import Space
from physics_lab.kinds.match3 import generate, shrink
from physics_lab.kinds.match3.case import Match3Case


class Match3Space(Space[Match3Case]):
    kind = "match3"
    families = generate.PLAIN_FAMILIES
    unit = "gems"
    generate = staticmethod(generate.generate)
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(shrink.fingerprint)
    size = staticmethod(shrink.size)
