"""A game as a person reads and types it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic

from rich.console import RenderableType

from physics_lab.core.phrases import number
from rules.errors import IllegalMove
from rules.play import Choice
from rules.play.game import Game, M, S


class Notation(ABC, Generic[S, M]):
    how_to_move: ClassVar[str]  # With an example.
    meanings: Mapping[str, str]  # Of a player's values, by player; "" for the others.

    @abstractmethod
    def draw(self, state: S) -> RenderableType: ...

    @abstractmethod
    def describe(self, move: M) -> str: ...

    @abstractmethod
    def read(self, game: Game[S, M], state: S, text: str) -> M:
        """Read a person's move, or raise IllegalMove with the reason."""

    def outcome(self, before: S, after: S) -> str:
        """Say what came of a move, where the picture does not show that."""
        return ""

    def meaning(self, player: str, game: Game[S, M]) -> str:
        return self.meanings.get(player, self.meanings[""])

    def advice(self, player: str, game: Game[S, M], choice: Choice[M]) -> str:
        value = f"{self.meaning(player, game)} {number(choice.value or 0, 4)}"
        return f"{player} would play {self.describe(choice.move)} ({value})."

    def numbers_in(self, text: str, *counts: int) -> list[int]:
        """Read whole numbers, with any brackets or commas, and insist on one of these counts."""
        words = re.sub(r"[\[\](),]", " ", text).split()
        if len(words) not in counts or not all(re.fullmatch("-?[0-9]{1,9}", w) for w in words):
            raise IllegalMove(f"that is not a move. {self.how_to_move}")
        return [int(word) for word in words]
