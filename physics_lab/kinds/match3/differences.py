"""The names for the ways in which a game's answer may differ from the standard rule's."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.match3.gems import Rows

# Faults that break what every match-3 game promises.
WRONG_BOARD, WRONG_SCORE, WRONG_WAVES = "wrong board", "wrong score", "wrong waves"
WRONG_DEPTH, WRONG_DEAD, WRONG_JELLY = "wrong depth", "wrong about a dead board", "wrong jelly"
STANDING, UNFILLED = "match left standing", "cell left empty"
FLOATS, VANISHES, PASSES = "gem floats", "gem vanishes", "gem passes another"
KEPT, UNDONE = "idle swap kept", "legal swap undone"


class Choice(NamedTuple):
    """Something in which games differ. It is a convention, or a fault if the case sets a key."""

    name: str
    keys: tuple[str, ...] = ()
    fault: str = ""
    remark: str = ""

    @property
    def advice(self) -> str:
        keys = " or ".join(f"`{key}`" for key in self.keys)
        return f"{self.remark} To have it checked, set {keys}.".lstrip() if keys else self.remark


_SPECIAL = "wrong special gem"
_SPARES = "A wave leaves a match for later, or one arm of an L or a T for good."
CHOICES = CLEARING, MADE, PLACE, DIRECTION, BLAST, SLIDES, EXITS, LATE, SHUFFLE, ORDER, POINTS = (
    Choice("order of clearing", ("clearing",), "wrong order of clearing", _SPARES),
    Choice("no special gem for four in a line", ("specials",), _SPECIAL),
    Choice("place or kind of special gems", ("special_place",), _SPECIAL),
    Choice("direction of lightning", ("lightning_direction",), _SPECIAL),
    Choice("blast of special gems", ("lightning_blast", "bomb_blast"), "wrong blast"),
    Choice("order of slides", remark="Games differ in which gem slides. None was lost."),
    Choice("time at which ingredients leave", remark="They leave in the wave in which they land."),
    Choice("choice of new gems", remark="A wave's board has cells that are filled only later."),
    Choice("reshuffle", ("reshuffle",), "wrong reshuffle", "The game reshuffles a dead board."),
    Choice("order of refills", ("refill_order",), "wrong order of refills"),
    Choice("points for a match", ("points",), WRONG_SCORE),
)
CONVENTIONS = {choice.name: choice.advice for choice in CHOICES if choice is not MADE}
_OF_KEYS = dict.fromkeys(each.fault for each in CHOICES if each.fault not in ("", WRONG_SCORE))
FINER_FAULTS = (STANDING, FLOATS, VANISHES, PASSES, UNFILLED, KEPT, UNDONE, *_OF_KEYS)


@dataclass
class Difference(Exception):
    """A fault is raised where it is found. Any other difference is returned."""

    name: str
    why: str = ""  # A sentence, in which the rule is "it".
    wave: int | None = None  # The first that differs, from 0, where the answer has waves.
    right: Rows = ()  # The board that should be there, with the game's own new gems.
    score: int | None = None  # What the game's own waves are worth, where that is known.
