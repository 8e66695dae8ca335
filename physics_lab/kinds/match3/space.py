"""How match-3 swaps are swept."""

from types import MappingProxyType

from physics_lab.core.answer import Json
from physics_lab.core.space import Space
from physics_lab.kinds.match3 import generate, shrink
from physics_lab.kinds.match3.case import Match3Case


class Match3Space(Space[Match3Case]):
    kind = "match3"
    families = generate.FAMILIES
    optional_families = MappingProxyType({"shaped": ("shaped",), "levels": ("levels",)})
    unit = "gems"
    like_keys = ("rows", "columns", "gems", "letters", "squares", "specials")
    position_keys = (
        "board",
        "swap",
        "refill",
        "seed",
        "marked",
        "moves",
        "goal",
        "jelly",
        "stars",
        "score",
        "collected",
        "grade",
        "win_rate",
    )
    moves = staticmethod(generate.moves)
    generate_like = staticmethod(generate.generate)
    generate = staticmethod(generate.generate)
    size = staticmethod(shrink.size)
    smaller = staticmethod(shrink.smaller)
    rounder = staticmethod(shrink.rounder)
    fingerprint = staticmethod(shrink.fingerprint)

    def blank(self, keys: Json) -> Json:
        return {}  # A case with no board is a level whose gems are all to be dealt.
