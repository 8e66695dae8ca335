"""`physics_lab/RealJenga-v0`: tap for loose blocks, and build as high as possible, alone."""

import io
import math
import random
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from rich.console import Console

from physics_lab.envs.base import METADATA, Whole, as_seed, checked_mode, require_known
from physics_lab.envs.jenga import picture_of
from physics_lab.envs.observer import Arrays
from physics_lab.kinds.jenga.real_host import HOST
from physics_lab.show.jenga.notation import RealJengaNotation
from rules.jenga.actions import HAND
from rules.jenga.real import Move, State
from rules.jenga.uneven import REAL_SPREAD

TAP = 3  # In place of a slot on top.

_FARTHEST = 10.0  # Block widths, and radians, at which an offset is cut off.


class RealJengaEnv(gymnasium.Env[Arrays, Whole]):
    """An action is 12 × level + 4 × index + the slot on top, or + 3 to tap the block."""

    metadata = METADATA

    def __init__(
        self,
        render_mode: str | None = None,
        layers: int = 18,
        spread: float = REAL_SPREAD,
        engine: str | None = None,
        quick: bool = False,
        tap_cost: float = 0.0,
    ) -> None:
        if quick and engine not in (None, "rule"):
            raise ValueError("quick=True runs on the rule alone. Leave out engine, or quick.")
        if not 0 <= tap_cost < math.inf:
            raise ValueError(f"tap_cost must be a number from 0, not {tap_cost!r}.")
        self.metadata, self.render_mode = dict(self.metadata), checked_mode(render_mode)
        engine = "rule" if quick else engine or "bullet"
        self._game = HOST.game({"layers": layers, "spread": spread, "engine": engine})
        self._tap_cost, self._shape = tap_cost, (3 * layers + 1, 3)  # A block to a layer at most.
        self._state: State | None = None
        self._ended = True
        self.action_space = spaces.Discrete(4 * math.prod(self._shape))
        space: spaces.Space[Any] = spaces.Dict(
            {
                "tower": spaces.MultiBinary(self._shape),
                "offsets": spaces.Box(-_FARTHEST, _FARTHEST, (*self._shape, 3)),
                "felt": spaces.Box(0, HAND, self._shape),
                "fresh": spaces.MultiBinary(self._shape),
            }
        )
        self.observation_space = space

    def reset(
        self, *, seed: Whole | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        require_known(options, ())
        super().reset(seed=(seed := as_seed(seed)))
        self._state = self._game.start(
            int(self.np_random.integers(2**48)) if seed is None else seed
        )
        self._ended = False
        return self._observe(self._state), self._info(self._state)

    def step(self, action: Whole) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if self._ended or (before := self._state) is None:
            raise gymnasium.error.ResetNeeded("The game is over, or has not begun. Call reset().")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action. Choose one of {self.action_space}.")
        level, rest = divmod(int(action), 12)
        index, slot = divmod(rest, 4)
        move: Move = (level, index) if slot == TAP else (level, index, slot)
        legal = move in self._game.moves(before)
        self._state = after = self._game.advance(before, move) if legal else before
        self._ended = not legal or not self._game.moves(after)
        reward = self._game.score(after) - self._game.score(before) - self._tap_cost * (slot == TAP)
        result = after.last.result if legal and after.last else "illegal"
        info = self._info(after) | {"result": result}
        return self._observe(after), float(reward), self._ended, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self._state is None:
            raise gymnasium.error.ResetNeeded("No game has begun. Call reset().")
        if self.render_mode == "rgb_array":
            colours = {
                at: "#6dbf73" if f.gives else "#c9604f" for at, f in self._state.felt.items()
            }
            return np.array(picture_of(self._observe(self._state)["tower"], colours))
        text = io.StringIO()
        console = Console(file=text, width=300, force_terminal=True, color_system="256")
        console.print(RealJengaNotation().draw(self._state))
        return text.getvalue()

    def action_masks(self) -> NDArray[np.bool_]:
        """Mark the legal actions, under the name that maskable learners look for."""
        mask = np.zeros((*self._shape, 4), np.bool_)
        for move in [] if self._ended or not self._state else self._game.moves(self._state):
            mask[(*move, TAP)[:3]] = True
        return mask.ravel()

    def _observe(self, state: State) -> Arrays:
        seen, width = self._game.imagine(state, random.Random(0)).tower, state.tower.block[1]
        tower, fresh = np.zeros(self._shape, np.int8), np.zeros(self._shape, np.int8)
        felt, offsets = np.zeros(self._shape, np.float32), np.zeros((*self._shape, 3), np.float32)
        for place, (x, y, yaw) in zip(seen.places, seen.offsets, strict=True):
            tower[place], offsets[place] = 1, (x / width, y / width, math.radians(yaw))
        for place, feel in state.felt.items():
            felt[place], fresh[place] = max(feel.force, 1e-3), feel.played == state.played
        offsets, felt = offsets.clip(-_FARTHEST, _FARTHEST), felt.clip(0, HAND)
        return {"tower": tower, "offsets": offsets, "felt": felt, "fresh": fresh}

    def _info(self, state: State) -> dict[str, Any]:
        mask = self.action_masks().view(np.int8)
        return {"action_mask": mask, "score": self._game.score(state), "layers": len(state.layers)}
