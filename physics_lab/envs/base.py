"""Gymnasium's two interfaces over a batch of games. A single environment is a batch of one."""

import io
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from PIL import Image
from rich.console import Console

from physics_lab.core.errors import unknown
from physics_lab.kinds.games import host_named
from physics_lab.show.games import notation_of
from rules.play.batch import Batch

Arrays = dict[str, NDArray[Any]]

BACKGROUND = "#1b1e24"
_RENDER_MODES = ["ansi", "rgb_array"]
_METADATA = {"render_modes": _RENDER_MODES, "render_fps": 4}


class Observer(ABC):
    """A batch of games as an agent sees it. It is built from a count and the game's settings."""

    game: ClassVar[str]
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

    def masks(self) -> NDArray[np.int8]:
        """Mark the legal actions, in the type that `Discrete.sample` takes."""
        masks = self.batch.legal.astype(np.int8)
        masks[self.batch.over] = 0
        return masks

    def render(self, mode: str, number: int) -> str | NDArray[np.uint8]:
        if mode == "rgb_array":
            return np.array(self.picture(number))
        text = io.StringIO()
        console = Console(file=text, width=300, force_terminal=True, color_system="256")
        console.print(notation_of(host_named(self.game)).draw(self.batch.state(number)))
        return text.getvalue()


class GameEnv(gymnasium.Env[Arrays, int | np.integer[Any]]):
    """One game. `info` has `action_mask` and `score`, and the reward is what a move scores."""

    metadata = _METADATA
    observer_type: ClassVar[type[Observer]]

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = _checked(render_mode)
        self._observer = self.observer_type(1, **settings)
        self._seeded = False
        self.observation_space = self._observer.space
        self.action_space = spaces.Discrete(self._observer.batch.legal.shape[1])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._seeded:
            self._observer.batch.seed(0, _any_seed(self.np_random) if seed is None else seed)
            self._seeded = True
        self._observer.batch.restart(np.ones(1, np.bool_))
        return self._observation(), self._info()

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        batch = self._observer.batch
        if batch.over[0]:
            raise gymnasium.error.ResetNeeded("The game is over, or has not begun. Call reset().")
        reward = float(batch.step(_whole_numbers(np.reshape(action, -1)))[0])
        return self._observation(), reward, bool(batch.over[0]), False, self._info()

    def render(self) -> Any:
        return None if self.render_mode is None else self._observer.render(self.render_mode, 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Mark the legal actions, under the name that maskable learners look for."""
        return np.asarray(self._observer.masks()[0], np.bool_)

    def _observation(self) -> Arrays:
        return {key: rows[0] for key, rows in self._observer.observe().items()}

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self._observer.masks()[0],
            "score": int(self._observer.batch.scores[0]),
        }


class GameVectorEnv(VectorEnv[Arrays, NDArray[np.int64], NDArray[Any]]):
    """Many games. One that has ended is restarted by the next step, which ignores its action."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    observer_type: ClassVar[type[Observer]]

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        self.num_envs = num_envs
        self.render_mode = _checked(render_mode)
        self._observer = self.observer_type(num_envs, **settings)
        self._seeded = False
        self.single_observation_space = self._observer.space
        self.single_action_space = spaces.Discrete(self._observer.batch.legal.shape[1])
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, dict[str, Any]]:
        """Restart all games, or those in `options["reset_mask"]`. Game n has `seed + n`."""
        seeds: Sequence[int | None]
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + n for n in range(self.num_envs)]
        else:
            seeds = seed
        which = np.array((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or which.shape != (self.num_envs,):
            raise ValueError(f"A list of seeds, or a reset mask, needs {self.num_envs} items.")
        if not self._seeded:
            which[:] = True
        for number in which.nonzero()[0].tolist():
            if (own := seeds[number]) is not None or not self._seeded:
                self._observer.batch.seed(number, _any_seed(self.np_random) if own is None else own)
        self._seeded = True
        self._observer.batch.restart(which)
        return self._observer.observe(), self._infos()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._seeded:
            raise gymnasium.error.ResetNeeded("The games have not begun. Call reset().")
        batch = self._observer.batch
        ended = batch.over.copy()
        rewards = batch.step(_whole_numbers(actions)).astype(np.float64)
        if ended.any():
            batch.restart(ended)
        return (
            self._observer.observe(),
            rewards,
            batch.over.copy(),
            np.zeros_like(ended),
            self._infos(),
        )

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._observer.render(self.render_mode, n) for n in range(self.num_envs))

    def _infos(self) -> dict[str, Any]:
        infos = {"action_mask": self._observer.masks(), "score": self._observer.batch.scores.copy()}
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}


def count_space(most: int) -> spaces.Box:
    """Return the space of one number from 0 to `most`."""
    return spaces.Box(0, most, (1,), np.int64)


def _checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in _RENDER_MODES:
        raise ValueError(unknown("render mode", render_mode, _RENDER_MODES))
    return render_mode


def _any_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**48))


def _whole_numbers(actions: Any) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise ValueError(f"Actions must be integers, not {array.dtype}.")
    return np.array(array, np.int64)
