"""Match-3 for `play` and `hint`."""

import itertools
from collections.abc import Sequence
from typing import Any, ClassVar, cast

from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import players
from rules.match3.game import MAX_MOVES, Match3, OriginalMatch3, Position
from rules.match3.gems import MAX_KINDS, Swap
from rules.match3.supply import DRAWN, stream
from rules.play import Game

_FIELDS = {"colours": "kinds", "moves": "move_limit"}  # The game's names for settings.

# Gems recorded beyond those that a move drew, for a rule under test that clears more.
_SPARE_GEMS = 8


class Match3Host(Host[Match3Case, Position, Swap]):
    kind = "match3"
    rules = STANDARD
    players = players.STANDARD
    adviser = "mcts"
    deal_settings = ("rows", "columns", "colours")
    play_settings = ("moves", "seconds", "specials")
    can_be_won = False
    _game: ClassVar[type[Match3 | OriginalMatch3]] = Match3

    def game(self, settings: Settings) -> Match3 | OriginalMatch3:
        unlimited: dict[str, Any] = {"move_limit": MAX_MOVES} if "seconds" in settings else {}
        return self._game(**unlimited | {_FIELDS.get(k, k): v for k, v in settings.items()})

    def position(
        self, case: Match3Case, settings: Settings, seed: int
    ) -> tuple[Game[Position, Swap], Position]:
        specials = case.specials if self.rules == STANDARD else case.has_special_gems
        game = self.game({"specials": specials, **settings})
        return game, game.position(case.board, case.supply())

    def case_keys(
        self, game: Game[Position, Swap], before: Position, move: Swap, after: Position
    ) -> dict[str, Any]:
        drawn = int(after.supply[DRAWN] - before.supply[DRAWN])
        refill = "".join(itertools.islice(stream(before.supply), drawn + _SPARE_GEMS))
        keys: dict[str, Any] = {"board": before.board, "swap": move, "refill": refill}
        if before.kinds != MAX_KINDS:
            keys["gems"] = before.kinds
        return keys | ({"specials": True} if cast(Match3, game).specials else {})


class OriginalMatch3Host(Match3Host):
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    _game = OriginalMatch3


HOSTS: Sequence[Host[Any, Any, Any]] = (Match3Host(), OriginalMatch3Host())
