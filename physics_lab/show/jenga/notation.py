"""Jenga, as a person plays it."""

from types import MappingProxyType

from rich.console import RenderableType

from physics_lab.show.jenga.terminal import draw
from physics_lab.show.notation import Notation
from rules.errors import IllegalMove
from rules.jenga.game import Move, Position
from rules.play import Game


class JengaNotation(Notation[Position, Move]):
    how_to_move = "Type the level and index of a block, and if you like its slot on top: 0 1 2."
    meanings = MappingProxyType(
        {"": "margin", "montecarlo": "risk of collapse", "minimax": "outcome with best play"}
    )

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


class OriginalJengaNotation(JengaNotation):
    how_to_move = "Type the level and index of a block: 0 1."
    meanings = MappingProxyType({"": "safety"})
