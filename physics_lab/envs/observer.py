"""A batch of games as an agent sees it."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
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
from physics_lab.kinds.host import STANDARD
from physics_lab.scenario.loader import locate
from physics_lab.show.games import notation_of
from rules.play.batch import Batch, Flags, Numbers

Arrays = dict[str, NDArray[Any]]
Rewards = NDArray[np.float64]
Level = str | os.PathLike[str] | Case  # Of a file, the first case.


class Observer(ABC):
    """A subclass is built from a count of games and their settings."""

    kind: ClassVar[str]
    rules: ClassVar[str] = STANDARD

    def __init__(self, batch: Batch[Any], parts: Mapping[str, spaces.Space[Any]]) -> None:
        self.batch = batch
        self.space: spaces.Space[Any] = spaces.Dict(dict(parts))  # Of one game's observations.
        self._paid = np.zeros(len(batch.over))

    @abstractmethod
    def observe(self) -> Arrays:
        """Return fresh arrays with a row for each game, and nothing that a player may not see."""

    @abstractmethod
    def picture(self, number: int) -> Image.Image:
        """Draw one game, at a size that depends only on the settings."""

    def earned(self) -> Rewards | None:
        """Return what each game's rewards must add up to by now, unless moves earn their score."""
        return None

    def restart(self, which: Flags) -> None:
        self.batch.restart(which)
        self._paid[which] = 0

    def step(self, actions: Numbers) -> Rewards:
        scores = self.batch.step(actions)
        if (earned := self.earned()) is None:
            return scores.astype(np.float64)
        due, self._paid = earned - self._paid, earned
        return due

    def infos(self) -> Arrays:
        """Return fresh arrays. The masks are of the type that `Discrete.sample` takes."""
        masks = (self.batch.legal > self.batch.over[:, None]).view(np.int8)
        return {"action_mask": masks, "score": self.batch.scores.copy()}

    def text(self, number: int) -> str:
        text = io.StringIO()
        console = Console(file=text, width=300, force_terminal=True, color_system="256")
        console.print(notation_of(host_named(self.kind, self.rules)).draw(self.batch.state(number)))
        return text.getvalue()

    def game_of(self, level: Level | None, settings: Mapping[str, Any]) -> Any:
        """Set a game up as `play` does. Settings take the place of a level's keys."""
        host = host_named(self.kind)
        for key in settings.keys() - ({*host.deal_settings, *host.play_settings} - {"seconds"}):
            raise TypeError(f"a {self.kind} environment has no setting {key!r}.")
        if level is None:
            return host.game(given(settings))
        case = level if isinstance(level, Case) else locate([Path(level)], question=False)[0].case
        if case.kind != self.kind:
            raise InputError(f"the level is a {case.kind} case. Give a {self.kind} one.")
        if clash := [key for key in host.deal_settings if settings.get(key) is not None]:
            raise InputError(f"{clash[0]} does not apply with a level. Leave it out.")
        game, start = host.position(case, given(settings), 0)
        if not game.moves(start):
            raise InputError("the level has no move to make. Change its board.")
        return game


def for_a_goal(met: Rewards, won: Flags, spent: Rewards) -> Rewards:
    """Pay for the share of a goal that is `met`, after a share of the moves is `spent`.

    A win pays 1 more, and the share of moves left. So the return is under 1 for any loss, and from
    2 to 3 for any win.
    """
    return met + won * (2 - spent)


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def count_space(most: int) -> spaces.Box:
    """Return the space of one number from 0 to `most`."""
    return spaces.Box(0, most, (1,), np.int64)
