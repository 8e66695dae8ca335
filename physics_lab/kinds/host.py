"""What `play` and `hint` need to know about a game. Each kind has its host in its `play.py`."""

import importlib
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.console import RenderableType

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.work.play import GAME_NAMES
from rules.errors import IllegalMove
from rules.play.game import Game, M, Player, S

C = TypeVar("C", bound=Case)

STANDARD, ORIGINAL = "standard", "original"
HUMAN = "human"

# The options of `play` that were given, by name, such as {"layers": 6}.
Settings = Mapping[str, Any]


class Host(ABC, Generic[C, S, M]):
    """One game under one set of rules, as files, options and people see it."""

    kind: ClassVar[str]
    rules: ClassVar[str]
    players: Mapping[str, Player]
    adviser: ClassVar[str]  # The player that gives hints by default.
    deal_settings: ClassVar[tuple[str, ...]]  # Those that a starting position makes pointless.
    play_settings: ClassVar[tuple[str, ...]] = ()
    can_be_won: ClassVar[bool] = True
    how_to_move: ClassVar[str]  # For a person, with an example.
    meanings: Mapping[str, str]  # Of a player's values, by player; "" for the others.

    @abstractmethod
    def game(self, settings: Settings) -> Game[S, M]:
        """Set up the game. Raise ValueError for an impossible setting."""

    @abstractmethod
    def position(self, case: C, settings: Settings, seed: int) -> tuple[Game[S, M], S]:
        """Set up the game that starts from a case. Raise ValueError if there can be none."""

    def hint_position(self, case: C, seed: int) -> tuple[Game[S, M], S]:
        return self.position(case, {}, seed)

    @abstractmethod
    def case_keys(self, game: Game[S, M], before: S, move: M, after: S) -> dict[str, Any]:
        """Return the scenario keys of the question that a move puts to physics."""

    @abstractmethod
    def draw(self, state: S) -> RenderableType: ...

    @abstractmethod
    def describe(self, move: M) -> str: ...

    @abstractmethod
    def read(self, game: Game[S, M], state: S, text: str) -> M:
        """Read a person's move, or raise IllegalMove with the reason."""

    def worth_replaying(self, cases: Sequence[Case]) -> Sequence[Case]:
        """Pick the moves of a game that the engine replays in a report. The rest are stills."""
        return cases

    def player(self, name: str) -> Player:
        if name not in self.players:
            raise InputError(
                f"{unknown('player', name, self.players)} "
                f"This is {self.kind} under the {self.rules} rules."
            )
        return self.players[name]

    def meaning(self, player: str) -> str:
        return self.meanings.get(player, self.meanings[""])

    def numbers_in(self, text: str, *counts: int) -> list[int]:
        """Read whole numbers, with any brackets or commas, and insist on one of these counts."""
        words = re.sub(r"[\[\](),]", " ", text).split()
        if len(words) not in counts or not all(re.fullmatch("-?[0-9]{1,9}", w) for w in words):
            raise IllegalMove(f"that is not a move. {self.how_to_move}")
        return [int(word) for word in words]


def host_named(game: str, rules: str = STANDARD) -> Host[Any, Any, Any]:
    folded = re.sub("[-_ ]", "", game.lower())
    if folded not in GAME_NAMES:
        raise InputError(unknown("game", game, GAME_NAMES))
    hosts = importlib.import_module(f"physics_lab.kinds.{folded}.host").HOSTS
    chosen: list[Host[Any, Any, Any]] = [host for host in hosts if host.rules == rules.lower()]
    if not chosen:
        raise InputError(unknown("rules", rules, [host.rules for host in hosts]))
    return chosen[0]


def player_name(typed: str) -> str:
    """Fold the ways in which people type one player's name."""
    name = typed.strip().lower().replace("_", "-").replace("center", "centre")
    return "montecarlo" if name == "monte-carlo" else name


def move_to_json(move: Any) -> Any:
    return [move_to_json(part) for part in move] if isinstance(move, tuple) else move
