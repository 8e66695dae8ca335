"""Match-3 for `play` and `hint`."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, ClassVar, cast

from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.match3.boards import in_letters, require_letters
from physics_lab.kinds.match3.case import Match3Case
from rules.chance import scrambled
from rules.match3 import players
from rules.match3.game import Match3, OriginalMatch3
from rules.match3.gems import MAX_KINDS, MAX_MOVES, Swap
from rules.match3.position import Position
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
    _game: ClassVar[type[Match3 | OriginalMatch3]] = Match3

    def game(self, settings: Settings) -> Match3 | OriginalMatch3:
        unlimited: dict[str, Any] = {"move_limit": MAX_MOVES} if "seconds" in settings else {}
        return self._game(**unlimited | {_FIELDS.get(k, k): v for k, v in settings.items()})

    def level(self, case: Match3Case, settings: Settings) -> Match3 | OriginalMatch3:
        """Set up the game that a case describes. `settings` come before its keys."""
        keys = asdict(case.ruleset) | {"points": case.ruleset.points, "goal": case.game_goal}
        keys |= {"layout": case.start, "colours": case.gems, "letters": case.letters}
        if self.rules == ORIGINAL:
            keys["specials"] = case.has_special_gems
        if case.moves is not None:
            keys["moves"] = case.moves
        if case.letters and settings.get("specials"):
            require_letters(case.letters, True, "letters")
        return self.game({**keys, **settings})

    def position(
        self, case: Match3Case, settings: Settings, seed: int
    ) -> tuple[Game[Position, Swap], Position]:
        """Give each seed its own new gems, after any `refill`. Seed 0 has those of `run`."""
        game, supply = self.level(case, settings), case.seed ^ scrambled(seed) ^ scrambled(0)
        return game, game.position(case.start, case.supply(supply))

    def hint_position(self, case: Match3Case, seed: int) -> tuple[Game[Position, Swap], Position]:
        if "?" in "".join(case.start):
            raise ValueError(
                "a hint needs a board with all its gems. Write them out, or type hint in "
                "'physics-lab play match3 --from FILE --player human'."
            )
        game = self.level(case, {})
        return game, game.as_it_stands(case.start, case.supply())

    def case_keys(
        self, game: Game[Position, Swap], before: Position, move: Swap, after: Position
    ) -> dict[str, Any]:
        drawn = int(after.supply[DRAWN] - before.supply[DRAWN])
        refill = "".join(itertools.islice(stream(before.supply), drawn + _SPARE_GEMS))
        refill, *board = in_letters([refill, *before.board], before.letters)
        keys: dict[str, Any] = {"board": board, "swap": move, "refill": refill}
        keys |= {"gems": before.kinds, "letters": before.letters}
        keys |= asdict(cast(Match3, game).ruleset)
        usual = {"gems": MAX_KINDS, "refill_order": "rows"}
        return {key: value for key, value in keys.items() if value and value != usual.get(key)}


class OriginalMatch3Host(Match3Host):
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    _game = OriginalMatch3


HOSTS: Sequence[Host[Any, Any, Any]] = (Match3Host(), OriginalMatch3Host())
