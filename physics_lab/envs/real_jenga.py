"""`physics_lab/RealJenga-v0`: tap for loose blocks, and build as high as possible, alone."""

import math
import random

import numpy as np
from gymnasium import spaces
from PIL import Image

from physics_lab.envs.jenga import picture_of
from physics_lab.envs.observer import Arrays, Observer, Rewards
from physics_lab.kinds.jenga.real_host import HOST
from rules.jenga.actions import HAND
from rules.jenga.real import Move, RealJenga, State
from rules.jenga.uneven import REAL_SPREAD
from rules.play.batch import Batch, Flags, Numbers

TAP = 3  # In place of a slot on top.

_FARTHEST = 10.0  # Block widths, and radians, at which an offset is cut off.


class _OneGame(Batch[State]):
    """An action is 12 × level + 4 × index + the slot on top, or + 3 to tap the block."""

    def __init__(self, game: RealJenga) -> None:
        self.game, self.shape = game, (3 * game.layers + 1, 3)  # A block to a layer at most.
        super().__init__(1, 4 * math.prod(self.shape))

    def seed(self, number: int, seed: int) -> None:
        """The first game is that of `play --seed`."""
        self._seed, self._rng = seed, np.random.default_rng(seed)

    def state(self, number: int) -> State:
        return self._state

    def _deal(self, which: Flags) -> None:
        self._arrive(self.game.start(self._seed))
        self._seed, self.result = int(self._rng.integers(2**48)), ""

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        (level, index), slot = divmod(int(actions[0]) // 4, 3), int(actions[0]) % 4
        move: Move = (level, index) if slot == TAP else (level, index, slot)
        if legal := self.legal[0, actions[0]]:
            self._arrive(self.game.advance(self._state, move))
        self.result = self._state.last.result if legal and self._state.last else "illegal"
        gained[0] = self.game.score(self._state) - self.scores[0]
        self.over[0] = not (legal and self.legal.any())

    def _arrive(self, state: State) -> None:
        self._state, self.legal[:] = state, False
        for move in self.game.moves(state):
            self.legal.reshape(*self.shape, 4)[(*move, TAP)[:3]] = True


class RealJengaObserver(Observer):
    """It has one game, since an engine gains nothing from a batch."""

    kind, rules = HOST.kind, HOST.rules
    batch: _OneGame

    def __init__(
        self,
        count: int,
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
        engine, self._tap_cost = "rule" if quick else engine or "bullet", tap_cost
        batch = _OneGame(HOST.game({"layers": layers, "spread": spread, "engine": engine}))
        parts = {
            "tower": spaces.MultiBinary(batch.shape),
            "offsets": spaces.Box(-_FARTHEST, _FARTHEST, (*batch.shape, 3)),
            "felt": spaces.Box(0, HAND, batch.shape),
            "fresh": spaces.MultiBinary(batch.shape),
        }
        super().__init__(batch, parts)

    def step(self, actions: Numbers) -> Rewards:
        return super().step(actions) - self._tap_cost * (int(actions[0]) % 4 == TAP)

    def observe(self) -> Arrays:
        state, shape = self.batch.state(0), self.batch.shape
        seen, width = self.batch.game.imagine(state, random.Random(0)).tower, state.tower.block[1]
        tower, fresh = np.zeros(shape, np.int8), np.zeros(shape, np.int8)
        felt, offsets = np.zeros(shape, np.float32), np.zeros((*shape, 3), np.float32)
        for place, (x, y, yaw) in zip(seen.places, seen.offsets, strict=True):
            tower[place], offsets[place] = 1, (x / width, y / width, math.radians(yaw))
        for place, feel in state.felt.items():
            felt[place], fresh[place] = max(feel.force, 1e-3), feel.played == state.played
        offsets, felt = offsets.clip(-_FARTHEST, _FARTHEST), felt.clip(0, HAND)
        parts: Arrays = {"tower": tower, "offsets": offsets, "felt": felt, "fresh": fresh}
        return {key: part[None] for key, part in parts.items()}

    def infos(self) -> Arrays:
        infos = super().infos() | {"layers": np.array([len(self.batch.state(0).layers)])}
        return infos | {"result": np.array([self.batch.result])} if self.batch.result else infos

    def picture(self, number: int) -> Image.Image:
        felt = self.batch.state(0).felt
        colours = {at: "#6dbf73" if feel.gives else "#c9604f" for at, feel in felt.items()}
        return picture_of(self.observe()["tower"][0], colours)
