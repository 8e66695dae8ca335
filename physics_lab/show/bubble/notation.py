"""The bubble shooter, as a person plays it."""

from types import MappingProxyType
from typing import cast

from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.show.bubble.terminal import bubble_text, draw_board
from physics_lab.show.notation import Notation
from physics_lab.show.text import cell_text, counted
from rules.bubble.game import Bubble, Offer, Placement, Position, Shot
from rules.bubble.shots import require_vacant
from rules.errors import IllegalMove
from rules.play import Game


class BubbleNotation(Notation[Position, Shot]):
    how_to_move = "Type an angle (90 is up, less is to the right), or a row and column marked +."
    meanings = MappingProxyType(
        {"": "score", "planner": "shots to clear", "montecarlo": "shots to clear"}
    )

    def draw(self, state: Position) -> RenderableType:
        rows, columns = state.aims[0].nonzero()
        reachable = dict.fromkeys(zip(rows.tolist(), columns.tolist(), strict=True), Text(" + "))
        status = Text(f"score {state.score}, {counted(len(state.to_come), 'shot')} left")
        if reachable:
            for label, colour in zip(("now", "next"), state.to_come, strict=False):
                status.append(f", {label} ").append(bubble_text(colour))
            if due := state.ceiling_due:
                status.append(f", the ceiling drops after {counted(due, 'shot')}")
            if due := state.new_row_due:
                missed = " with no pop" * state.pace.misses_only
                status.append(f", a new row comes after {counted(due, 'shot')}{missed}")
        return Group(draw_board(state.board, reachable), status)

    def ending(self, game: Game[Position, Shot], state: Position) -> str:
        if not state.cells.any():
            return "The board is clear."
        if state.crushed:
            cause = (
                "The ceiling"
                if state.pace.ceiling and not state.clock.since_ceiling
                else "A new row"
            )
            return f"{cause} has pushed the bubbles over the line."
        if not state.to_come:
            return "No shots are left."
        return "" if state.aims.any() else "No shot can reach an empty cell."

    def describe(self, move: Shot) -> str:
        return f"{move[2]} at {move[3]:g}° to {cell_text(move[:2])}"

    def read(self, game: Game[Position, Shot], state: Position, text: str) -> Shot:
        try:
            angle = float(text.removesuffix("°"))
        except ValueError:
            row, column = self.numbers_in(text, 2)
        else:
            return cast(Bubble, game).shot_at(state, angle)
        require_vacant(state.board, (row, column))
        for move in game.moves(state):
            if move[:2] == (row, column):
                return move
        raise IllegalMove(f"no shot reaches {(row, column)}. Choose a cell marked +.")


class OriginalBubbleNotation(Notation[Offer, Placement]):
    how_to_move = "Type a row, a column and a colour that scores there: 5 3 R."
    meanings = MappingProxyType({"": "score"})

    def draw(self, state: Offer) -> RenderableType:
        offered = map(bubble_text, dict.fromkeys(state.colours))
        status = Text.assemble(f"score {state.score}, on offer ", *offered)
        return Group(draw_board(state.board), status)

    def describe(self, move: Placement) -> str:
        return f"{move[2]} at {cell_text(move[:2])}"

    def read(self, game: Game[Offer, Placement], state: Offer, text: str) -> Placement:
        row, column = self.numbers_in(text[:-1], 2)
        require_vacant(state.board, (row, column))
        if (move := (row, column, text[-1].upper())) not in game.moves(state):
            raise IllegalMove(f"that scores nothing, or is not on offer. {self.how_to_move}")
        return move
