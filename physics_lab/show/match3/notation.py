"""Match-3, as a person plays it."""

import math
from types import MappingProxyType

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.show.match3.terminal import draw_board, draw_jelly
from physics_lab.show.notation import Notation
from physics_lab.show.text import cell_text, counted, unmet_text
from rules.errors import IllegalMove
from rules.match3.gems import Swap
from rules.match3.position import Position
from rules.match3.swaps import require_gems, require_neighbours
from rules.play import Game


class Match3Notation(Notation[Position, Swap]):
    how_to_move = "Type the row and column of two neighbours: 3 4 3 5."
    meanings = MappingProxyType(
        {
            "": "sure score",
            "planner": "expected score of two moves",
            "mcts": "expected score of four moves",
        }
    )
    dead_end = "The board has no move, and no shuffle gives it one."

    def draw(self, state: Position) -> RenderableType:
        timed = math.isfinite(state.seconds_left)
        left = f"{state.seconds_left:.0f} s" if timed else counted(state.moves_left, "move")
        lines = [f"score {state.score}, {left} left"]
        unmet = unmet_text(state.unmet) if state.goal else None
        if unmet is not None:
            lines.append(f"goal: {unmet} to go" if unmet else "goal: met")
        if state.moves_left > 0 and not state.legal.any() and unmet != "":
            lines.append(self.dead_end)
        boards = [draw_board(state.board, state.letters)]
        boards += [draw_jelly(state.jelly)] if state.jelly else []
        return Group(Columns(boards, padding=(0, 3)), *map(Text, lines))

    def meaning(self, player: str, game: Game[Position, Swap]) -> str:
        if not game.can_be_won:
            return super().meaning(player, game)
        return "moves to spare" if player in self.meanings else "moves nearer to the goal"

    def describe(self, move: Swap) -> str:
        return f"{cell_text(move[0])} with {cell_text(move[1])}"

    def read(self, game: Game[Position, Swap], state: Position, text: str) -> Swap:
        r1, c1, r2, c2 = self.numbers_in(text, 4)
        first, second = sorted([(r1, c1), (r2, c2)])
        require_neighbours(state.gems.shape, (first, second))
        require_gems(state.board, (first, second))
        if (first, second) not in game.moves(state):
            raise IllegalMove("that swap makes no match. Choose another, or ask for a hint.")
        return first, second


class OriginalMatch3Notation(Match3Notation):
    meanings = MappingProxyType({"": "score"})
    dead_end = "The board has no move."
