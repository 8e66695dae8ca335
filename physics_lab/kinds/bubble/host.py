"""The bubble shooter for `play` and `hint`."""

import random
from types import MappingProxyType
from typing import Any, cast

from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.grids import cell_text, counted
from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.show.bubble.terminal import bubble_text, draw_board
from rules.bubble import Board, make_grid, players
from rules.bubble.game import COLOURS, Bubble, Offer, OriginalBubble, Placement, Position, Shot
from rules.bubble.shots import require_vacant
from rules.errors import IllegalMove
from rules.play import Game

_DEAL_SETTINGS = ("rows", "columns", "depth", "colours")


class BubbleHost(Host[BubbleCase, Position, Shot]):
    kind = "bubble"
    rules = STANDARD
    players = players.STANDARD
    adviser = "montecarlo"
    deal_settings = _DEAL_SETTINGS
    play_settings = ("moves", "ceiling")
    how_to_move = "Type an angle (90 is up, less is to the right), or a row and column marked +."
    meanings = MappingProxyType({"": "score", "montecarlo": "shots to clear"})

    def game(self, settings: Settings) -> Bubble:
        play = {"shots": settings.get("moves", Bubble.shots), "ceiling": settings.get("ceiling", 0)}
        return Bubble(**_deal(settings), **play)

    def position(self, case: BubbleCase, settings: Settings, seed: int) -> tuple[Bubble, Position]:
        """Start with the case's colours, and go on with random ones if there are shots to spare."""
        game = self.game({"moves": len(case.colours) or Bubble.shots, **settings})
        given = case.colours or (case.shot.colour if case.shot else "")
        present = sorted(set(case.position.bubbles.values())) or [COLOURS[0]]
        spare = random.Random(f"bubble {seed}").choices(present, k=game.shots)
        return game, game.position(case.position, (given + "".join(spare))[: game.shots])

    def hint_position(self, case: BubbleCase, seed: int) -> tuple[Bubble, Position]:
        _listed_colours(case)
        return self.position(case, {"moves": Bubble.shots}, seed)

    def case_keys(
        self, game: Game[Position, Shot], before: Position, move: Shot, after: Position
    ) -> dict[str, Any]:
        shot = {"angle": move[3], "colour": move[2]}
        return _board_keys(before.board) | {"colours": before.to_come[:2], "shot": shot}

    def draw(self, state: Position) -> RenderableType:
        rows, columns = state.aims[0].nonzero()
        reachable = dict.fromkeys(zip(rows.tolist(), columns.tolist(), strict=True), Text(" + "))
        status = Text(f"score {state.score}, {counted(len(state.to_come), 'shot')} left")
        if reachable:
            for label, colour in zip(("now", "next"), state.to_come, strict=False):
                status.append(f", {label} ").append(bubble_text(colour))
            if state.ceiling:
                due = counted(state.ceiling - state.fired % state.ceiling, "shot")
                status.append(f", the ceiling drops after {due}")
        return Group(draw_board(state.board, reachable), status)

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


class OriginalBubbleHost(Host[BubbleCase, Offer, Placement]):
    kind = "bubble"
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    deal_settings = _DEAL_SETTINGS
    how_to_move = "Type a row, a column and a colour that scores there: 5 3 R."
    meanings = MappingProxyType({"": "score"})

    def game(self, settings: Settings) -> OriginalBubble:
        return OriginalBubble(**_deal(settings))

    def position(
        self, case: BubbleCase, settings: Settings, seed: int
    ) -> tuple[OriginalBubble, Offer]:
        return OriginalBubble(), Offer(case.position, _listed_colours(case))

    def case_keys(
        self, game: Game[Offer, Placement], before: Offer, move: Placement, after: Offer
    ) -> dict[str, Any]:
        shot = {"cell": move[:2], "colour": move[2]}
        return _board_keys(before.board) | {"colours": before.colours, "shot": shot}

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


def _deal(settings: Settings) -> dict[str, Any]:
    grid = make_grid(**{key: settings[key] for key in ("rows", "columns") if key in settings})
    depth = settings.get("depth", min(Bubble.depth, (grid.rows + 1) // 2))
    return {"grid": grid, "depth": depth, "colours": settings.get("colours", Bubble.colours)}


def _listed_colours(case: BubbleCase) -> str:
    if not case.colours and case.shot is None:
        raise ValueError("there is no colour to shoot. List some, such as 'colours: RG'.")
    return case.colours or case.required_shot().colour


def _board_keys(board: Board) -> dict[str, Any]:
    """Return the keys that describe a board, without those that have their default."""
    grid = board.grid
    keys: dict[str, Any] = {
        "rows": grid.rows,
        "columns": grid.columns,
        "first_row": "short" if grid.first_indented else "long",
        "odd_rows": "full" if grid.indented_full else "short",
        "contact": grid.contact,
    }
    usual = make_grid(**keys)
    if abs(usual.launcher_x - grid.launcher_x) + abs(usual.launcher_y - grid.launcher_y) > 1e-9:
        keys["launcher"] = grid.launcher_x, grid.launcher_y
    defaults = BubbleCase.model_fields
    return {"board": board.rows} | {k: v for k, v in keys.items() if v != defaults[k].default}


HOSTS = (BubbleHost(), OriginalBubbleHost())
