"""The bubble shooter for `play` and `hint`."""

from collections.abc import Sequence
from typing import Any

from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from rules.bubble import Board, make_grid, players
from rules.bubble.game import Bubble, Offer, OriginalBubble, Placement, Position, Shot
from rules.play import Game

_DEAL_SETTINGS = ("rows", "columns", "depth", "colours")


class BubbleHost(Host[BubbleCase, Position, Shot]):
    kind = "bubble"
    rules = STANDARD
    players = players.STANDARD
    adviser = "montecarlo"
    deal_settings = _DEAL_SETTINGS
    play_settings = ("moves", "ceiling")

    def game(self, settings: Settings) -> Bubble:
        play = {"shots": settings.get("moves", Bubble.shots), "ceiling": settings.get("ceiling", 0)}
        return Bubble(**_deal(settings), **play)

    def position(self, case: BubbleCase, settings: Settings, seed: int) -> tuple[Bubble, Position]:
        """Start with the case's colours, and go on with random ones if there are shots to spare."""
        game = Bubble(
            shots=settings.get("moves", case.moves or len(case.colours) or Bubble.shots),
            ceiling=settings.get("ceiling", case.ceiling),
            layout=case.position,
            loaded=case.colours or (case.shot.colour if case.shot else ""),
            palette=case.marks if case.palette else "",
        )
        return game, game.start(seed)

    def hint_position(self, case: BubbleCase, seed: int) -> tuple[Bubble, Position]:
        _listed_colours(case)
        return self.position(case, {"moves": case.moves or Bubble.shots}, seed)

    def case_keys(
        self, game: Game[Position, Shot], before: Position, move: Shot, after: Position
    ) -> dict[str, Any]:
        shot = {"angle": move[3], "colour": move[2]}
        return _board_keys(before.board) | {"colours": before.to_come[:2], "shot": shot}


class OriginalBubbleHost(Host[BubbleCase, Offer, Placement]):
    kind = "bubble"
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    deal_settings = _DEAL_SETTINGS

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
        "row_height": grid.row_height,
    }
    usual = make_grid(**keys)
    if abs(usual.launcher_x - grid.launcher_x) + abs(usual.launcher_y - grid.launcher_y) > 1e-9:
        keys["launcher"] = grid.launcher_x, grid.launcher_y
    defaults = BubbleCase.model_fields
    return {"board": board.rows} | {k: v for k, v in keys.items() if v != defaults[k].default}


HOSTS: Sequence[Host[Any, Any, Any]] = (BubbleHost(), OriginalBubbleHost())
