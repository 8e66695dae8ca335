"""A batch of games as an agent sees it."""

import io
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image
from rich.console import Console

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.games import host_named
from physics_lab.scenario.loader import locate
from physics_lab.show.games import notation_of
from rules.play import Game
from rules.play.batch import Batch, Flags, Numbers

Arrays = dict[str, NDArray[Any]]
Rewards = NDArray[np.float64]
Level = str | os.PathLike[str] | Case  # Of a file, the first case.

BACKGROUND = "#1b1e24"


class Observer(ABC):
    """It is built from a count and the game's settings."""

    kind: ClassVar[str]
    batch: Batch[Any]
    space: spaces.Space[Any]  # Of one game's observations.

    def __init__(self, count: int) -> None:
        if count < 1:
            raise ValueError(f"num_envs must be 1 or more, not {count}.")

    @abstractmethod
    def observe(self) -> Arrays:
        """Return fresh arrays with a row for each game, and nothing that a player may not see."""

    @abstractmethod
    def picture(self, number: int) -> Image.Image:
        """Draw one game, at a size that depends only on the settings."""

    def restart(self, which: Flags) -> None:
        self.batch.restart(which)

    def step(self, actions: Numbers) -> Rewards:
        return self.batch.step(actions).astype(np.float64)

    def infos(self) -> Arrays:
        """Return fresh arrays. The masks are of the type that `Discrete.sample` takes."""
        masks = (self.batch.legal > self.batch.over[:, None]).view(np.int8)
        return {"action_mask": masks, "score": self.batch.scores.copy()}

    def render(self, mode: str, number: int) -> str | NDArray[np.uint8]:
        if mode == "rgb_array":
            return np.array(self.picture(number))
        text = io.StringIO()
        console = Console(file=text, width=300, force_terminal=True, color_system="256")
        console.print(notation_of(host_named(self.kind)).draw(self.batch.state(number)))
        return text.getvalue()

    def level_game(self, level: Level, **settings: Any) -> Game[Any, Any]:
        """Set up the game of a level. Settings that are not None take the place of its keys."""
        host = host_named(self.kind)
        case = level if isinstance(level, Case) else locate([Path(level)], question=False)[0].case
        if case.kind != self.kind:
            raise InputError(f"the level is a {case.kind} case. Give a {self.kind} one.")
        if clash := [key for key in host.deal_settings if settings.get(key) is not None]:
            raise InputError(f"{clash[0]} does not apply with a level. Leave it out.")
        game, start = host.position(case, given(**settings), 0)
        if not game.moves(start):
            raise InputError("the level has no move to make. Change its board.")
        return game


class GoalRewards:
    """Pays for the share of a goal that a move meets.

    A win pays 1 more, and the share of moves left. So the return is under 1 for any loss, and from
    2 to 3 for any win.
    """

    def __init__(self, batch: Batch[Any], moves: int) -> None:
        self._batch, self._moves = batch, moves
        self._paid = np.zeros(len(batch.over))

    def restart(self, which: Flags) -> None:
        self._paid[which] = 0

    def pay(self, met: Rewards, won: Flags) -> Rewards:
        """Return what is due since the last call, now that this share of each goal is met."""
        earned = met + won * (2 - self._batch.played / self._moves)
        due, self._paid = earned - self._paid, earned
        return due


def given(**settings: Any) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def count_space(most: int) -> spaces.Box:
    """Return the space of one number from 0 to `most`."""
    return spaces.Box(0, most, (1,), np.int64)
