"""Jenga positions reached by play."""

import random
from collections.abc import Iterator

from rules.jenga.game import Jenga, Position
from rules.jenga.layer import loose_by_layers
from rules.jenga.turns import LEAST_MARGIN
from rules.jenga.uneven import Tower

_CARELESS = 0.2  # Share of the moves on a real tower that take no heed of what is loose.
_FALLING = 0.1  # Share of real towers. It is low, since one that falls has no loose blocks.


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


def tapped_position(rng: random.Random, height: int, seed: int) -> list[str]:
    """Return a position from a game that mostly takes blocks which are loose under this seed.

    The thickness of a block goes with its place. Some end with a move that the tower cannot stand.
    """
    game = Jenga(height)
    position = game.start(0)
    for _ in range(rng.randrange(2 * height)):
        moves = [move for move, margin in game.gains(position).items() if margin >= LEAST_MARGIN]
        if rng.random() >= _CARELESS:
            loose = loose_by_layers(Tower.drawn(position.layers, 0.01, seed))
            moves = [move for move in moves if move[:2] in loose]
        if not moves:
            break
        position = game.advance(position, rng.choice(moves))
    fatal = [move for move, margin in game.gains(position).items() if margin < 0]
    if fatal and rng.random() < _FALLING:
        position = game.advance(position, rng.choice(fatal))
    return position.layers
