"""Jenga positions reached by play."""

import random
from collections.abc import Iterator

import numpy as np

from rules.jenga.kernels import tower_margin
from rules.jenga.original import without
from rules.jenga.tower import slots


def played_position(rng: random.Random, height: int, edge: bool = False) -> list[str]:
    """Return a position from a random game on `height` full layers. Half of them fall.

    The players avoid a fall while they can, and the game is stopped at a random move, which for
    those that fall is a careless one. With `edge` it is stopped late, when margins are least.
    """
    history = [["111"] * height]
    while True:
        options = (after for after in _next_positions(rng, history[-1]) if _stands(after))
        if (chosen := next(options, None)) is None:
            break
        history.append(chosen)
    start = rng.randrange(len(history) * 3 // 4 if edge else 0, len(history))
    if rng.random() < 0.5:
        return history[start]
    afters = (after for before in history[start:] for after in _next_positions(rng, before))
    return next((after for after in afters if not _stands(after)), history[-1])


def _next_positions(rng: random.Random, layers: list[str]) -> Iterator[list[str]]:
    """Take each block below the highest complete layer, in random order, and put it on top."""
    top = layers if layers[-1] != "111" else [*layers, "000"]
    gaps = [index for index in range(3) if top[-1][index] == "0"]
    index = rng.choice(gaps)
    placed = [*top[:-1], top[-1][:index] + "1" + top[-1][index + 1 :]]
    moves = slots(top[:-2])
    rng.shuffle(moves)
    return (without(placed, *move) for move in moves)


def _stands(layers: list[str]) -> bool:
    cells = np.frombuffer("".join(layers).encode(), np.uint8) - np.uint8(ord("0"))
    return tower_margin(cells.reshape(-1, 3)) > 0
