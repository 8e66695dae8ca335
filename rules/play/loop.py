"""Play one game from start to end."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.play.game import Game, M, Player, S


class Undo(Exception):
    """Raised by a player to take back its last move, and any made since."""


class Quit(Exception):
    """Raised by a player to end the game where it stands."""


@dataclass(frozen=True)
class Played(Generic[S, M]):
    """A game as it went: `moves[n]` leads from `states[n]` to `states[n + 1]`."""

    states: tuple[S, ...]
    moves: tuple[M, ...]
    score: int
    winner: int | None
    finished: bool  # False if a player quit.


def warm_up(game: Game[S, M], state: S) -> None:
    """Try out a move, so that whatever has to be compiled for one is not on the clock."""
    for first in list(game.gains(state))[:1]:
        game.advance(state, first)


def play(
    game: Game[S, M],
    players: Sequence[Player],
    seed: int = 0,
    start: S | None = None,
    clock: Callable[[], float] = time.monotonic,
    watch: Callable[[S, S], None] | None = None,
) -> Played[S, M]:
    """Seat the players in order (one alone takes every seat), and play until no move is left.

    A player is handed an imagined state, never the real one, so it cannot know what is hidden.
    In a timed game, `clock` gives the seconds, and a move that comes too late does not count.
    `watch` is shown the real states before and after each move.
    """
    rng = random.Random(f"players {seed}")
    states = [game.start(seed) if start is None else start]
    moves: list[M] = []
    warm_up(game, states[0])
    began = clock()
    finished = True
    while game.moves(states[-1]):
        seat = game.seat(states[-1]) % len(players)
        try:
            move = players[seat](game, game.imagine(states[-1], rng), rng).move
        except Undo:
            own = [
                n for n, state in enumerate(states[:-1]) if game.seat(state) % len(players) == seat
            ]
            if own:
                del states[own[-1] + 1 :], moves[own[-1] :]
            states[-1] = game.timed(states[-1], clock() - began)
            continue
        except Quit:
            finished = False
            break
        states[-1] = now = game.timed(states[-1], clock() - began)
        if game.moves(now):
            states.append(game.step(now, move))
            moves.append(move)
            if watch:
                watch(now, states[-1])
    end = states[-1]
    return Played(tuple(states), tuple(moves), game.score(end), game.winner(end), finished)
