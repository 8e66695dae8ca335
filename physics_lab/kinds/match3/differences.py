"""The names for the ways in which a game's answer may differ from the standard rule's."""

from dataclasses import dataclass

from rules.match3.gems import Rows
from rules.match3.ruleset import REFILL_ORDERS

# Faults. Each breaks what every match-3 game promises, or what the case's keys say of this one.
WRONG_BOARD, WRONG_SCORE, WRONG_WAVES = "wrong board", "wrong score", "wrong waves"
WRONG_DEPTH, WRONG_DEAD = "wrong depth", "wrong about a dead board"
STANDING = "match left standing"
FLOATS, VANISHES, PASSES = "gem floats", "gem vanishes", "gem passes another"
UNFILLED = "cell left empty"
KEPT, UNDONE = "idle swap kept", "legal swap undone"
WRONG_REFILL = "wrong order of refills"
FINER_FAULTS = (STANDING, FLOATS, VANISHES, PASSES, UNFILLED, KEPT, UNDONE, WRONG_REFILL)

ORDER, NEW_GEMS, POINTS = "order of refills", "choice of new gems", "points for a match"
SHUFFLE, SLIDES, UNTRACED = "reshuffle", "order of slides", "cascade not followed"
CONVENTIONS = {
    ORDER: f"To have it checked, set `refill_order` to one of: {', '.join(REFILL_ORDERS)}.",
    NEW_GEMS: "The game skips or delays gems of `refill`, or has its own. Give `waves`, each with "
    "its full board, or a long cascade may be taken for a fault.",
    POINTS: "To have the score checked, set `points`.",
    SHUFFLE: "The game reshuffles a dead board. Give the board before that, to have it checked.",
    SLIDES: "Games differ in which gem slides, so the rest of such a cascade is not checked.",
    UNTRACED: "Not checked: there are too many orders of refill to try. Give `waves`, or set "
    "`refill_order`.",
}


@dataclass(frozen=True)
class Difference:
    name: str
    why: str = ""  # A sentence, in which the rule is "it".
    wave: int | None = None  # The first that differs, from 0, where the answer has waves.
    right: Rows = ()  # The board that should be there, with the game's own new gems.
