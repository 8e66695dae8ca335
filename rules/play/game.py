"""What a game is, and what a player is."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.errors import IllegalMove

S = TypeVar("S")
M = TypeVar("M", bound=Hashable)


class Game(ABC, Generic[S, M]):
    """Rules over frozen states. Whatever is random is part of the state, so every game replays."""

    seats = 1

    @property
    def can_be_won(self) -> bool:
        """False where there is only a score to play for."""
        return True

    @abstractmethod
    def start(self, seed: int) -> S: ...

    @abstractmethod
    def moves(self, state: S) -> Sequence[M]:
        """List the legal moves. The game is over when there are none."""

    @abstractmethod
    def advance(self, state: S, move: M) -> S:
        """Return the state after a move that is known to be legal."""

    @abstractmethod
    def score(self, state: S) -> int: ...

    @abstractmethod
    def gains(self, state: S) -> Mapping[M, float]:
        """Rate each legal move, in order, by what it achieves at once. More is better."""

    def step(self, state: S, move: M) -> S:
        """Return the state after a move, or raise IllegalMove."""
        if move not in self.moves(state):
            raise IllegalMove(f"{move} is not a legal move here. Choose one of moves(state).")
        return self.advance(state, move)

    def seat(self, state: S) -> int:
        """Return the seat, from 0, whose turn it is."""
        return 0

    def winner(self, state: S) -> int | None:
        """Return the seat that has won, if one has."""
        return None

    def moves_left(self, state: S) -> int | None:
        """Count the moves that are still allowed, if they are limited."""
        return None

    def unmet(self, state: S) -> dict[str, int]:
        """Return what the goal still asks for, such as {"blockers": 2}."""
        return {}

    def stars(self, state: S) -> int | None:
        """Count the stars that the game has earned, if it gives any."""
        return None

    def extended(self, state: S, moves: int, rng: random.Random) -> S:
        """Return the state with more moves allowed, if they are limited."""
        return state

    def is_stuck(self, state: S) -> bool:
        """Tell whether the game has ended early and unwon, because there is no move to make."""
        return False

    def timed(self, state: S, elapsed: float) -> S:
        """Return the state as it is `elapsed` seconds after the game began."""
        return state

    def imagine(self, state: S, rng: random.Random) -> S:
        """Return a state that looks the same to a player, with all that is hidden drawn afresh."""
        return state

    def playout(self, state: S, seat: int, horizon: int, luck: int) -> float:
        """Play on quickly for up to `horizon` moves, and rate the result for `seat`.

        Only searching players need this. `luck` seeds any choices.
        """
        raise TypeError(f"{type(self).__name__} has no playouts. Use a player that needs none.")

    def add_playouts(
        self, state: S, totals: dict[M, float], count: int, horizon: int, rng: random.Random
    ) -> None:
        """Play each move of `totals` out in the same `count` imagined futures, and add them up."""
        seat = self.seat(state)
        for _ in range(count):
            world, luck = self.imagine(state, rng), rng.getrandbits(48)
            for move in totals:
                totals[move] += self.playout(self.advance(world, move), seat, horizon - 1, luck)


@dataclass(frozen=True)
class Choice(Generic[M]):
    """A player's move, with the player's own rating of it and of any others that it weighed."""

    move: M
    value: float | None = None
    values: Mapping[M, float] = field(default_factory=dict, repr=False)


# Called with a game, a state that has a legal move, and the source of all its own randomness.
Player = Callable[[Game[Any, Any], Any, random.Random], Choice[Any]]
