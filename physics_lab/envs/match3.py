"""`physics_lab/Match3-v0`: meet a goal, or score as much as possible, in a number of swaps."""

from collections.abc import Collection
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from PIL import Image, ImageDraw

from physics_lab.envs.base import GameEnv, GameVectorEnv
from physics_lab.envs.observer import (
    BACKGROUND,
    Arrays,
    GoalRewards,
    Level,
    Observer,
    Rewards,
    count_space,
    given,
)
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.show.match3.colours import colour_of
from rules.match3 import Goal
from rules.match3.batch import Match3Batch
from rules.match3.game import Match3
from rules.match3.gems import BLOCKER, COLOUR, NO_COLOUR, NO_GEM, POWER, RAINBOW, split_row, to_rows
from rules.play.batch import Flags, Numbers

_CELL = 36  # Pixels.
_POWER_SHIFT, _NO_GEM_SHIFT = 3, 6  # Bits.
_NOT_GEMS = {".": BACKGROUND, "_": "#2c313a", "x": "#6b7280"}
_LEVEL_KEYS = ("board", "goal", "squares", "diagonal", "refill_order", "points")


class Match3Observer(Observer):
    kind = "match3"
    batch: Match3Batch

    def __init__(
        self,
        count: int,
        rows: int | None = None,
        columns: int | None = None,
        colours: int | None = None,
        specials: bool | Collection[str] | None = None,
        moves: int | None = None,
        level: Level | None = None,
        **keys: Any,
    ) -> None:
        super().__init__(count)
        for key in keys.keys() - _LEVEL_KEYS:
            raise TypeError(f"Match3-v0 has no setting {key!r}.")
        if keys and level is not None:
            raise ValueError(f"{next(iter(keys))} does not apply with a level. Put it in the file.")
        if keys:
            sizes = given(rows=rows, columns=columns, gems=colours, specials=specials)
            level = Match3Case.model_validate(keys | sizes)
            rows = columns = colours = None  # They are now the level's.
        settings = given(rows=rows, columns=columns, specials=specials)
        if level is None:
            game = Match3(**settings, **given(kinds=colours, move_limit=moves))
        else:
            game = cast(Match3, self.level_game(level, **settings, colours=colours, moves=moves))
        self._game, self.batch = game, Match3Batch(game, count)
        self._is_shaped = bool((game.undealt & NO_GEM).any())
        shape = game.rows, game.columns
        parts = {
            "board": spaces.Box(0, NO_COLOUR, shape, np.int8),
            "powers": spaces.Box(0, RAINBOW >> _POWER_SHIFT, shape, np.int8),
            "moves_left": count_space(game.move_limit),
        }
        if self._is_shaped:
            parts["cells"] = spaces.Box(0, 3, shape, np.int8)
        self._goal = _goal_counts(game)
        if self._goal.any():
            parts["goal"] = spaces.Box(0, np.maximum(self._goal, 1), dtype=np.int64)
        self._rewards = GoalRewards(self.batch, game.move_limit)
        self.space = spaces.Dict(dict(parts))

    def restart(self, which: Flags) -> None:
        super().restart(which)
        self._rewards.restart(which)

    def step(self, actions: Numbers) -> Rewards:
        scores = super().step(actions)
        if self._game.goal is None:
            return scores
        asked = self._goal > 0
        met = 1 - (self._unmet()[:, asked] / self._goal[asked]).mean(axis=1)
        return self._rewards.pay(met, self.batch.won)

    def observe(self) -> Arrays:
        boards = self.batch.boards
        seen: Arrays = {
            "board": boards & COLOUR,
            "powers": (boards & POWER if self._is_shaped else boards) >> _POWER_SHIFT,
            "moves_left": self._game.move_limit - self.batch.played[:, None],
        }
        if self._is_shaped:
            seen["cells"] = boards >> _NO_GEM_SHIFT & 3
        return seen if self._game.goal is None else seen | {"goal": self._unmet()}

    def infos(self) -> Arrays:
        return super().infos() | ({"is_success": self.batch.won} if self._game.goal else {})

    def _unmet(self) -> Numbers:
        batch = self.batch
        broken = self._goal[1] - (batch.boards == BLOCKER).sum(axis=(1, 2))
        done = np.column_stack([batch.scores, broken, batch.collected[:, : self._game.kinds]])
        unmet: Numbers = np.clip(self._goal - done, 0, self._goal)
        return unmet

    def picture(self, number: int) -> Image.Image:
        board = self.batch.boards[number]
        image = Image.new("RGB", (board.shape[1] * _CELL, board.shape[0] * _CELL), BACKGROUND)
        pen = ImageDraw.Draw(image)
        for row, text in enumerate(to_rows(board)):
            for column, gem in enumerate(split_row(text)):
                x, y, half = (column + 0.5) * _CELL, (row + 0.5) * _CELL, _CELL / 2 - 2
                box, edge = (x - half, y - half, x + half, y + half), 0 if gem.isdigit() else 3
                if gem in _NOT_GEMS:
                    pen.rectangle(box, _NOT_GEMS[gem])
                    continue
                pen.rounded_rectangle(box, 8, colour_of(gem), "white", edge)
                pen.text((x, y), gem, "black", anchor="mm", font_size=16)
        return image


def _goal_counts(game: Match3) -> Numbers:
    """Return the points, the blockers and the gems of each colour that the goal asks for."""
    goal = game.goal or Goal()
    blockers = (game.undealt == BLOCKER).sum() if goal.blockers else 0
    return np.array([goal.score, blockers, *(goal.collect.get(n, 0) for n in range(game.kinds))])


class Match3Env(GameEnv):
    observer_type = Match3Observer


class Match3VectorEnv(GameVectorEnv):
    observer_type = Match3Observer
