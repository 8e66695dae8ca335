"""Jenga for `play` and `hint`."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, ClassVar

from rich.console import RenderableType

from physics_lab.core.case import Case
from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.show.jenga import draw
from rules.errors import IllegalMove
from rules.jenga import players
from rules.jenga.game import MAX_LAYERS, Jenga, Move, OriginalJenga, Position
from rules.play import Game

_TALLEST = 3 * MAX_LAYERS  # No standard game gets taller.


class JengaHost(Host[JengaCase, Position, Move]):
    kind = "jenga"
    rules = STANDARD
    players = players.STANDARD
    adviser = "minimax"
    deal_settings = ("layers",)
    how_to_move = "Type the level and index of a block, and if you like its slot on top: 0 1 2."
    meanings = MappingProxyType(
        {"": "margin", "montecarlo": "risk of collapse", "minimax": "outcome with best play"}
    )
    _game: ClassVar[type[Jenga | OriginalJenga]] = Jenga

    def game(self, settings: Settings) -> Game[Position, Move]:
        return self._game(**settings)

    def position(
        self, case: JengaCase, settings: Settings, seed: int
    ) -> tuple[Game[Position, Move], Position]:
        if len(case.layers) > _TALLEST:
            raise ValueError(f"the tower is past the players' limit of {_TALLEST} layers.")
        if self.rules == STANDARD and case.block[0] < 3 * case.block[1] * (1 - 1e-9):
            raise ValueError("the players need blocks at least three widths long. Change 'block'.")
        game = self._game()
        return game, game.position(case.layers)

    def case_keys(
        self, game: Game[Position, Move], before: Position, move: Move, after: Position
    ) -> dict[str, Any]:
        return {"layers": after.layers}

    def worth_replaying(self, cases: Sequence[Case]) -> Sequence[Case]:
        return cases[-1:]  # Until then the tower only stands.

    def draw(self, state: Position) -> RenderableType:
        return draw(state.layers)

    def describe(self, move: Move) -> str:
        slot = f" to slot {move[2]} on top" if len(move) > 2 else ""
        return f"block {move[1]} of level {move[0]}{slot}"

    def read(self, game: Game[Position, Move], state: Position, text: str) -> Move:
        typed = tuple(self.numbers_in(text, 2, 3))
        gains = game.gains(state)
        fitting = [move for move in gains if move[: len(typed)] == typed[: len(move)]]
        if fitting:
            return max(fitting, key=gains.__getitem__)
        if any(move[:2] == typed[:2] for move in gains):
            free = " or ".join(sorted({str(move[2]) for move in gains}))
            raise IllegalMove(f"slot {typed[2]} on top is not free. Choose {free}.")
        highest = max(move[0] for move in gains)
        raise IllegalMove(
            f"there is no block {typed[1]} of level {typed[0]} to take. "
            f"Choose one that is still in levels 0 to {highest}."
        )


class OriginalJengaHost(JengaHost):
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    how_to_move = "Type the level and index of a block: 0 1."
    meanings = MappingProxyType({"": "safety"})
    _game = OriginalJenga


HOSTS = (JengaHost(), OriginalJengaHost())
