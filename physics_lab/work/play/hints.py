"""A player's best move for a position in a file."""

import random
from dataclasses import dataclass
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.kinds.games import host_named
from physics_lab.kinds.host import HUMAN, STANDARD, Host
from physics_lab.scenario.loader import Located
from physics_lab.work.play.match import player_of
from physics_lab.work.play.own_players import Entrant
from rules.play import Choice, Game


@dataclass(frozen=True)
class Question:
    """A position that is known to suit its player."""

    name: str
    host: Host[Any, Any, Any]
    player: Entrant
    game: Game[Any, Any]
    state: Any
    seed: int

    def answer(self) -> "Hint":
        if not self.game.moves(self.state):
            return Hint(self, None)
        rng = random.Random(f"hint {self.seed}")
        seen = self.game.imagine(self.state, rng)
        return Hint(self, player_of(self.host, self.player)(self.game, seen, rng))


@dataclass(frozen=True)
class Hint:
    question: Question
    choice: Choice[Any] | None  # None if there is no move.


def question(found: Located, rules: str, player: Entrant | None, seed: int) -> Question:
    """Prepare a case for a player, by default its game's strongest, or say why it cannot be."""
    try:
        real = rules == STANDARD and getattr(found.case, "uneven", False)
        host = host_named(found.case.kind, "real" if real else rules)
        name = host.adviser if player is None else player
        if name == HUMAN:
            raise InputError("a hint needs a computer player. To play, use 'play --from FILE'.")
        player_of(host, name)
        return Question(found.case.name, host, name, *host.hint_position(found.case, seed), seed)
    except ValueError as error:
        raise InputError(str(error), found.place()) from None
