"""Jenga positions reached by play."""

import random
from collections.abc import Iterator

from rules.jenga.game import Jenga, Position


def played_position(rng: random.Random, height: int, edge: bool = False) -> list[str]:
    """Return a position from a random game on `height` full layers. Half of them fall.

    The players avoid a fall while they can, and the game is stopped at a random move, which for
    those that fall is a careless one. With `edge` it is stopped late, when margins are least.
    """
    game = Jenga(height)

    def after(position: Position, fallen: bool) -> Iterator[Position]:
        moves = game.moves(position)
        rng.shuffle(moves)
        reached = (game.advance(position, move) for move in moves)
        return (each for each in reached if each.fallen == fallen)

    history = [game.start(0)]
    while safe := next(after(history[-1], fallen=False), None):
        history.append(safe)
    start = rng.randrange(len(history) * 3 // 4 if edge else 0, len(history))
    if rng.random() < 0.5:
        return history[start].layers
    falls = (each for position in history[start:] for each in after(position, fallen=True))
    return next(falls, history[-1]).layers
