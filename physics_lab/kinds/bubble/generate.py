"""Random bubble shots for sweeps."""

import random

from physics_lab.kinds.bubble.case import BubbleCase
from rules.bubble import Board, exact, make_grid
from rules.bubble.dealing import random_board

FAMILIES = ("dense", "ragged", "bank")

_EDGE_DEGREES = 0.1  # How near `edge` comes to an angle at which the cell changes.


def generate(rng: random.Random, family: str, edge: bool) -> BubbleCase:
    """Make a shot at a board that hangs from the ceiling. Half the angles are whole degrees.

    dense: full rows with a few gaps. ragged: branches and pockets. bank: low shots off the walls.
    """
    colours = "RGBYP"[: rng.randint(2, 5)]
    fill = rng.uniform(0.9, 1.0) if family == "dense" else rng.uniform(0.45, 0.85)
    board = random_board(rng, make_grid(), rng.randint(1, 14), colours, fill)
    rise = rng.uniform(3, 50) if family == "bank" else rng.uniform(10, 90)
    angle = round(rng.choice((rise, 180 - rise)), rng.choice((0, 3)))
    if edge:
        angle = _near_a_change(board, angle, rng)
    shot = {"angle": angle, "colour": rng.choice(colours)}
    return BubbleCase.model_validate({"kind": "bubble", "board": board.rows, "shot": shot})


def _near_a_change(board: Board, angle: float, rng: random.Random) -> float:
    cell = exact(board, angle).cell
    other = angle + (10 if angle < 90 else -10)
    while abs(other - angle) > _EDGE_DEGREES / 10:
        middle = (angle + other) / 2
        angle, other = (middle, other) if exact(board, middle).cell == cell else (angle, middle)
    return round(angle + rng.uniform(-_EDGE_DEGREES, _EDGE_DEGREES), 3)
