"""`physics_lab/Match3-v0`: meet a goal, or score as much as possible, in a number of swaps."""

from typing import Any

import numpy as np
from gymnasium import spaces
from PIL import Image

from physics_lab.envs.observer import (
    Arrays,
    Level,
    Observer,
    Rewards,
    count_space,
    for_a_goal,
    given,
)
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.show.match3.picture import paint_position
from physics_lab.show.match3.view import Match3View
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
)
from rules.match3.ruleset import CHOICES

_CELL = 36  # Pixels.
_POWER_SHIFT, _NO_GEM_SHIFT = 3, 6  # Bits.
_LEVEL_KEYS = (
    *("board", "goal", "jelly", "ingredients_at_once", "stars", "spare_move"),
    *("squares", "diagonal", "points", *CHOICES),
)


class Match3Observer(Observer):
    kind = "match3"
    batch: Match3Batch

    def __init__(self, count: int, level: Level | None = None, **settings: Any) -> None:
        keys = {key: settings.pop(key) for key in _LEVEL_KEYS if key in settings}
        if keys and level is not None:
            raise ValueError(f"{next(iter(keys))} does not apply with a level. Put it in the file.")
        if keys:
            sizes = {key: settings.pop(key, None) for key in ("rows", "columns")}
            sizes |= {"gems": settings.pop("colours", None), "specials": settings.get("specials")}
            level = Match3Case.model_validate(keys | given(sizes))
        game: Match3 = self.game_of(level, settings)
        self._game, batch = game, Match3Batch(game, count)
        undealt, targets, shape = game.undealt, batch.targets, (game.rows, game.columns)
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
        if game.goal is not None:
            boxes["goal"] = spaces.Box(0, np.maximum(targets[self._parts], 1), dtype=np.int64)
        self._seen = set(boxes)
        super().__init__(batch, boxes)

    def earned(self) -> Rewards | None:
        if self._game.goal is None:
            return None
        batch, asked = self.batch, self._parts[self.batch.targets[self._parts] > 0]
        met = 1 - (batch.unmet[:, asked] / batch.targets[asked]).mean(axis=1)
        return for_a_goal(met, batch.won, batch.played / self._game.move_limit)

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
        return seen | {"goal": batch.unmet[:, self._parts]} if "goal" in self._seen else seen

    def infos(self) -> Arrays:
        infos = super().infos() | ({"is_success": self.batch.won.copy()} if self._game.goal else {})
        return infos | {"stars": self.batch.stars} if self._game.star_scores else infos

    def picture(self, number: int) -> Image.Image:
        drawing = Match3View().position(self._game, self.batch.state(number))
        return paint_position(drawing, _CELL * (max(self._game.rows, self._game.columns) + 1))
