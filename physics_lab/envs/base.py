"""Gymnasium's two interfaces over a batch of games. A single environment is a batch of one."""

import pkgutil
from collections.abc import Collection, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from physics_lab.core.errors import unknown
from physics_lab.envs.observer import Arrays, Observer
from rules.play.batch import Flags

Whole = int | np.integer[Any]

_RENDER_MODES = ["ansi", "rgb_array"]
_METADATA = {"render_modes": _RENDER_MODES, "render_fps": 4}


class _Games:
    """What the two interfaces share. `observer` names the game's Observer, as "module:Class"."""

    metadata: dict[str, Any]
    render_mode: str | None

    def __init__(
        self, observer: str, count: int, render_mode: str | None, settings: dict[str, Any]
    ) -> None:
        if count < 1:
            raise ValueError(f"num_envs must be 1 or more, not {count}.")
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise ValueError(unknown("render mode", render_mode, _RENDER_MODES))
        self.metadata = dict(self.metadata)  # Gymnasium's own vectors write to it.
        self.render_mode = render_mode
        self._observer: Observer = pkgutil.resolve_name(observer)(count, **settings)
        self._actions = spaces.Discrete(self._observer.batch.legal.shape[1])
        self._seeded_from: np.random.Generator | None = None

    def _begin(self, which: Flags, seeds: Sequence[int | None], rng: np.random.Generator) -> None:
        """Restart some games. One without a seed draws on, unless `rng` has been replaced."""
        for number in which.nonzero()[0].tolist():
            if (seed := seeds[number]) is not None or rng is not self._seeded_from:
                self._observer.batch.seed(
                    number, int(rng.integers(2**48)) if seed is None else seed
                )
        self._seeded_from = rng
        self._observer.restart(which)

    def _require_begun(self) -> None:
        if self._seeded_from is None:
            raise gymnasium.error.ResetNeeded("No game has begun. Call reset().")

    def _frame(self, number: int) -> Any:
        self._require_begun()
        if self.render_mode == "rgb_array":
            return np.array(self._observer.picture(number))
        return self._observer.text(number)


class GameEnv(_Games, gymnasium.Env[Arrays, Whole]):
    """One game. `info` has `action_mask` and `score`."""

    metadata = _METADATA

    def __init__(self, observer: str, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(observer, 1, render_mode, settings)
        self.observation_space, self.action_space = self._observer.space, self._actions
        self._ended = True

    def reset(
        self, *, seed: Whole | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        _require_known(options, ())
        super().reset(seed=(seed := _as_seed(seed)))
        self._begin(np.ones(1, np.bool_), [seed], self.np_random)
        self._ended = False
        return self._observation(), self._info()

    def step(self, action: Whole) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise gymnasium.error.ResetNeeded("The game is over, or has not begun. Call reset().")
        reward = self._observer.step(_whole_numbers(action).ravel()).item()
        self._ended = self._observer.batch.over.item()
        return self._observation(), reward, self._ended, False, self._info()

    def render(self) -> Any:
        return self.render_mode and self._frame(0)

    def action_masks(self) -> Flags:
        """Mark the legal actions, under the name that maskable learners look for."""
        return np.asarray(self._info()["action_mask"], np.bool_)

    def _observation(self) -> Arrays:
        return {key: rows[0] for key, rows in self._observer.observe().items()}

    def _info(self) -> dict[str, Any]:
        infos = self._observer.infos().items()
        return {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in infos}


class GameVectorEnv(_Games, VectorEnv[Arrays, NDArray[np.int64], NDArray[Any]]):
    """Many games. One that has ended is restarted by the next step, which ignores its action."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        observer: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: Whole | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(observer, num_envs, render_mode, settings)
        self.num_envs, self._most_steps = int(num_envs), _step_limit(max_episode_steps)
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)
        self.single_observation_space, self.single_action_space = (
            self._observer.space,
            self._actions,
        )
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: Whole | Sequence[Whole | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, dict[str, Any]]:
        """Restart all games, or those in `options["reset_mask"]`. Game n has `seed + n`."""
        _require_known(options, ("reset_mask",))
        listed = isinstance(seed, Collection) and np.ndim(np.array(seed, object)) == 1
        first = None if listed else _as_seed(seed)
        seeds = [None if first is None else first + n for n in range(self.num_envs)]
        if listed:
            seeds = list(map(_as_seed, np.array(seed, object)))
        which = np.array((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or which.shape != (self.num_envs,):
            raise ValueError(f"A list of seeds, or a reset mask, needs {self.num_envs} items.")
        super().reset(seed=first)
        which |= self._seeded_from is None
        self._begin(which, seeds, self.np_random)
        self._steps[which], self._ended[which] = 0, False
        return self._observer.observe(), self._infos()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        self._require_begun()
        batch, ended = self._observer.batch, self._ended
        batch.over |= ended  # A truncated game makes no further move.
        rewards = self._observer.step(_whole_numbers(actions))
        self._steps += 1
        if ended.any():
            self._observer.restart(ended)
            self._steps[ended] = 0
        terminated, truncated = batch.over & ~ended, self._steps >= self._most_steps
        self._ended = terminated | truncated
        return self._observer.observe(), rewards, terminated, truncated, self._infos()

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._frame, range(self.num_envs))) if self.render_mode else None

    def action_masks(self) -> Flags:
        return self._observer.infos()["action_mask"].astype(np.bool_)

    def _infos(self) -> dict[str, Any]:
        infos = self._observer.infos()
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}


def _step_limit(steps: Whole | None) -> int:
    if steps is None or steps == -1:  # As for `gymnasium.make`, -1 means no limit.
        return np.iinfo(np.int64).max
    if not isinstance(steps, int | np.integer) or steps < 1:
        raise ValueError(f"max_episode_steps must be a whole number from 1, not {steps!r}.")
    return int(steps)


def _require_known(options: dict[str, Any] | None, known: Sequence[str]) -> None:
    for name in options or ():
        if name not in known:
            raise ValueError(
                f"reset does not know the option {name!r}. It takes "
                f"{' or '.join(known) or 'none'}; give a game's settings, and its level, to `make`."
            )


def _as_seed(seed: object) -> int | None:
    if isinstance(seed, np.integer | np.ndarray):
        seed = seed.tolist()
    if seed is None or (isinstance(seed, int) and seed >= 0):
        return seed
    raise gymnasium.error.Error(f"A seed must be a whole number from 0, not {seed!r}.")


def _whole_numbers(actions: Any) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise ValueError(f"Actions must be integers, not {array.dtype}.")
    return array.astype(np.int64)
