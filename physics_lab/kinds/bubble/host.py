"""The bubble shooter for `play` and `hint`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from physics_lab.kinds.bubble.case import BubbleCase, on_the_launcher
from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from rules.bubble import Board, make_grid, players
from rules.bubble.board import COLOURS
from rules.bubble.game import Bubble, Offer, OriginalBubble, Placement, Position, Shot
from rules.bubble.grid import lowered
from rules.bubble.pressure import Clock
from rules.play import Game

_DEAL_SETTINGS = ("rows", "columns", "depth", "colours")


class BubbleHost(Host[BubbleCase, Position, Shot]):
    kind = "bubble"
    rules = STANDARD
    players = players.STANDARD
    adviser = "montecarlo"
    deal_settings = _DEAL_SETTINGS
    play_settings = ("moves", "ceiling", "new_row")

    def game(self, settings: Settings) -> Bubble:
        pace = {key: settings.get(key, 0) for key in ("ceiling", "new_row")}
        return Bubble(**_deal(settings), **pace, shots=settings.get("moves", Bubble.shots))

    def position(self, case: BubbleCase, settings: Settings, seed: int) -> tuple[Bubble, Position]:
        """Start with the case's colours, and go on with random ones if there are shots to spare."""
        done, shots = case.progress, case.moves
        ceiling, new_row = (settings.get(key, getattr(case, key)) for key in ("ceiling", "new_row"))
        since = (
            min(done.since_ceiling, max(ceiling - 1, 0)),
            min(done.since_new_row, max(new_row - 1, 0)),
        )
        game = Bubble(
            shots=settings.get(
                "moves", len(case.colours) or Bubble.shots if shots is None else shots
            ),
            ceiling=ceiling,
            new_row=new_row,
            misses_only=case.new_row_counts == "misses",
            clock=Clock(done.lowered + done.crushed, 0, *since),
            layout=Board.of(case.board, lowered(case.grid, -done.lowered)),
            loaded=case.colours or (case.shot.colour if case.shot else ""),
            palette=case.marks if case.palette else "",
        )
        state = game.start(seed)
        colours = np.pad(state.colours, (done.fired, 0))
        return game, replace(state, colours=colours, fired=done.fired, score=done.score)

    def hint_position(self, case: BubbleCase, seed: int) -> tuple[Bubble, Position]:
        _listed_colours(case)
        return self.position(case, {"moves": Bubble.shots} if case.moves is None else {}, seed)

    def case_keys(
        self, game: Game[Position, Shot], before: Position, move: Shot, after: Position
    ) -> dict[str, Any]:
        keys = {"colours": before.to_come[:2], "shot": {"angle": move[3], "colour": move[2]}}
        progress = {"progress": {"lowered": before.clock.lowered}} if before.clock.lowered else {}
        return _board_keys(before.board) | keys | progress

    def position_keys(self, game: Game[Position, Shot], state: Position) -> dict[str, Any]:
        """It has a shot straight up, unless a bubble covers the launcher."""
        palette, keys = cast(Bubble, game).palette, _board_keys(state.board)
        done = state.clock._asdict() | {"lowered": state.clock.lowered - state.crushed, "pushed": 0}
        done |= {"fired": state.fired, "score": state.score, "crushed": state.crushed}
        level = {
            "colours": state.to_come,
            "palette": len(palette),
            "ceiling": state.pace.ceiling,
            "new_row": state.pace.new_row,
            "new_row_counts": state.pace.misses_only and "misses",
            "progress": {key: value for key, value in done.items() if value},
        }
        if "launcher" not in keys or not on_the_launcher(state.board):
            marks = [*state.to_come, *state.board.bubbles.values(), *palette, COLOURS[0]]
            keys["shot"] = {"angle": 90, "colour": marks[0]}
        return keys | {"moves": len(state.to_come)} | {k: v for k, v in level.items() if v}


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
        "aim": (grid.min_angle, grid.max_angle),
    }
    usual = make_grid(**keys)
    if abs(usual.launcher_x - grid.launcher_x) + abs(usual.launcher_y - grid.launcher_y) > 1e-9:
        keys["launcher"] = grid.launcher_x, grid.launcher_y
    defaults = BubbleCase.model_fields
    return {"board": board.rows} | {k: v for k, v in keys.items() if v != defaults[k].default}


HOSTS: Sequence[Host[Any, Any, Any]] = (BubbleHost(), OriginalBubbleHost())
