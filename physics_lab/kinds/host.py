"""What `play` and `hint` need to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.core.rule import C
from rules.play.game import Game, M, Player, S

STANDARD, ORIGINAL = "standard", "original"
HUMAN = "human"

# The options of `play` that were given, by name, such as {"layers": 6}.
Settings = Mapping[str, Any]


class Host(ABC, Generic[C, S, M]):
    """One game under one set of rules, as files and options see it."""

    kind: ClassVar[str]
    rules: ClassVar[str]
    players: Mapping[str, Player]
    adviser: ClassVar[str]  # The player that gives hints by default.
    deal_settings: ClassVar[tuple[str, ...]]  # Those that a starting position makes pointless.
    play_settings: ClassVar[tuple[str, ...]] = ()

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

    def position_keys(self, game: Game[S, M], state: S) -> dict[str, Any]:
        """Return the keys of a case from which `position`, with seed 0, gives this very state."""
        raise InputError(f"a game of {self.kind} under the {self.rules} rules cannot be saved.")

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


def player_name(typed: str) -> str:
    """Fold the ways in which people type one player's name."""
    name = typed.strip().lower().replace("_", "-").replace("center", "centre")
    return "montecarlo" if name == "monte-carlo" else name


def move_to_json(move: Any) -> Any:
    return [move_to_json(part) for part in move] if isinstance(move, tuple) else move
