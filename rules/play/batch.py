"""Many games of one kind, stepped together by the kernels that the players use."""

from abc import ABC, abstractmethod
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from rules.chance import first_state, scrambled
from rules.play.game import S

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]


class Batch(ABC, Generic[S]):
    """Games in arrays, one row each. A move is a number, and `legal` has a column for each."""

    def __init__(self, count: int, actions: int) -> None:
        self.legal = np.zeros((count, actions), np.bool_)
        self.over = np.ones(count, np.bool_)
        self.scores = np.zeros(count, np.int64)
        self.played = np.zeros(count, np.int64)
        self.chances = np.zeros((count, 1), np.int64)

    def seed(self, number: int, seed: int) -> None:
        """Seed one row. Its later games go on drawing from the same generator."""
        self.chances[number, 0] = first_state(scrambled(seed))

    def restart(self, which: Flags) -> None:
        """Begin a new game in the chosen rows."""
        self._deal(which)
        self.scores[which] = self.played[which] = 0
        self.over[which] = False

    def step(self, actions: Numbers) -> Numbers:
        """Make one move in each game that is not over, and return what each scored."""
        if actions.shape != self.over.shape:
            raise ValueError(f"Expected {len(self.over)} actions, not an array {actions.shape}.")
        if np.count_nonzero(actions.astype(np.uint64) >= self.legal.shape[1]):  # Negatives wrap.
            raise ValueError(f"Every action must be from 0 to {self.legal.shape[1] - 1}.")
        gained = np.zeros(len(actions), np.int64)
        self._move(actions, gained)
        self.scores += gained
        return gained

    @abstractmethod
    def state(self, number: int) -> S:
        """Return one row as a state of the game."""

    @abstractmethod
    def _deal(self, which: Flags) -> None: ...

    @abstractmethod
    def _move(self, actions: Numbers, gained: Numbers) -> None: ...
