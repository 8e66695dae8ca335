"""Match-3: dealing, legal swaps, and the cascade that follows a swap."""

from rules.match3.position import Goal
from rules.match3.ruleset import Points
from rules.match3.swaps import Cascade, EndlessCascade, Wave, deal, has_match, legal_swaps, standard

__all__ = [
    "Cascade",
    "EndlessCascade",
    "Goal",
    "Points",
    "Wave",
    "deal",
    "has_match",
    "legal_swaps",
    "standard",
]
