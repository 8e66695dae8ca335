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
from rules.match3 import parts
from rules.match3.batch import Match3Batch
from rules.match3.game import Match3
from rules.match3.gems import (
    BLOCKER,
    CARGO,
    COLOUR,
    HITS,
    MAX_HITS,
    NO_COLOUR,
    NO_GEM,
    ONE_HIT,
    POWER,
    RAINBOW,
    split_row,
    to_rows,
)
from rules.match3.ruleset import CHOICES
from rules.play.batch import Flags, Numbers

_CELL = 36  # Pixels.
_POWER_SHIFT, _NO_GEM_SHIFT = 3, 6  # Bits.
_NOT_GEMS = {".": BACKGROUND, "_": "#2c313a", "x": "#6b7280", "$": "#92400e"}
_JELLY = "#d946ef"
_LEVEL_KEYS = (
    *("board", "goal", "jelly", "ingredients_at_once", "stars", "spare_move"),
    *("squares", "diagonal", "points", *CHOICES),
)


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
        undealt, targets, shape = game.undealt, self.batch.targets, (game.rows, game.columns)
        boxes = {
            "board": spaces.Box(0, NO_COLOUR, shape, np.int8),
            "powers": spaces.Box(0, RAINBOW >> _POWER_SHIFT, shape, np.int8),
            "moves_left": count_space(game.move_limit),
        }
        has_cargo = bool((undealt & CARGO).any() or targets[parts.INGREDIENTS])
        if has_cargo or (undealt & NO_GEM).any():
            boxes["cells"] = spaces.Box(0, 3 + has_cargo, shape, np.int8)
        if ((undealt & HITS != 0) & (undealt != BLOCKER)).any():
            boxes["hits"] = spaces.Box(0, MAX_HITS, shape, np.int8)
        if game.jelly:
            boxes["jelly"] = spaces.Box(0, 9, shape, np.int8)
        others = range(parts.JELLY, parts.LAYERS) if targets[parts.JELLY :].any() else ()
        self._parts = np.array([parts.POINTS, parts.BLOCKERS, *range(game.kinds), *others])
        self._goal = targets[self._parts]
        if game.goal is not None:
            boxes["goal"] = spaces.Box(0, np.maximum(self._goal, 1), dtype=np.int64)
        self._rewards, self._seen = GoalRewards(self.batch, game.move_limit), set(boxes)
        self.space = spaces.Dict(dict(boxes))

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
        batch = self.batch
        low = batch.boards.astype(np.int8)  # The colour, the power, and what is no gem.
        seen: Arrays = {
            "board": low & COLOUR,
            "powers": (low & POWER if "cells" in self._seen else low) >> _POWER_SHIFT,
            "moves_left": self._game.move_limit - batch.played[:, None],
        }
        if "cells" in self._seen:
            seen["cells"] = np.where(batch.boards & CARGO, np.int8(4), low >> _NO_GEM_SHIFT & 3)
        if "hits" in self._seen:
            seen["hits"] = ((batch.boards & HITS) // ONE_HIT).astype(np.int8)
        if "jelly" in self._seen:
            seen["jelly"] = batch.collected[:, parts.LAYERS :].astype(np.int8).reshape(low.shape)
        return seen if self._game.goal is None else seen | {"goal": self._unmet()}

    def infos(self) -> Arrays:
        infos = super().infos() | ({"is_success": self.batch.won.copy()} if self._game.goal else {})
        return infos | {"stars": self.batch.stars} if self._game.star_scores else infos

    def _unmet(self) -> Numbers:
        done = self.batch.collected[:, self._parts]
        done[:, 0] = self.batch.scores
        unmet: Numbers = np.clip(self._goal - done, 0, self._goal)
        return unmet

    def picture(self, number: int) -> Image.Image:
        board = self.batch.boards[number]
        image = Image.new("RGB", (board.shape[1] * _CELL, board.shape[0] * _CELL), BACKGROUND)
        pen, jelly = ImageDraw.Draw(image), self.batch.state(number).jelly
        for row, text in enumerate(to_rows(board)):
            for column, gem in enumerate(split_row(text)):
                x, y, half = (column + 0.5) * _CELL, (row + 0.5) * _CELL, _CELL / 2 - 2
                box, edge = (x - half, y - half, x + half, y + half), 0 if gem.isdigit() else 3
                if jelly and jelly[row][column] != ".":
                    pen.rectangle((x - half - 2, y - half - 2, x + half + 1, y + half + 1), _JELLY)
                    box = tuple(
                        np.add(box, np.array((1, 1, -1, -1)) * min(int(jelly[row][column]), 4))
                    )
                if gem[0] in _NOT_GEMS:
                    pen.rectangle(box, _NOT_GEMS[gem[0]])
                else:
                    pen.rounded_rectangle(box, 8, colour_of(gem), "white", edge)
                if gem not in (".", "_", "x"):
                    pen.text((x, y), gem, "black", anchor="mm", font_size=16)
        return image


class Match3Env(GameEnv):
    observer_type = Match3Observer


class Match3VectorEnv(GameVectorEnv):
    observer_type = Match3Observer
