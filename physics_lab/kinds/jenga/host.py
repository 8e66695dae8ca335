"""Jenga for `play` and `hint`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from physics_lab.core.case import Case
from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.jenga.case import JengaCase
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
        if case.uneven:
            raise ValueError("this tower has real blocks. Add --real.")
        game = self._game()
        state = game.position(case.layers)
        return game, replace(state, played=case.played, fallen=state.fallen or case.fallen)

    def position_keys(self, game: Game[Position, Move], state: Position) -> dict[str, Any]:
        return {"layers": state.layers, "played": state.played, "fallen": state.fallen}

    def case_keys(
        self, game: Game[Position, Move], before: Position, move: Move, after: Position
    ) -> dict[str, Any]:
        return {"layers": after.layers}

    def worth_replaying(self, cases: Sequence[Case]) -> Sequence[Case]:
        return cases[-1:]  # Until then the tower only stands.


class OriginalJengaHost(JengaHost):
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    _game = OriginalJenga


HOSTS: Sequence[Host[Any, Any, Any]] = (JengaHost(), OriginalJengaHost())
