"""Random match-3 swaps for sweeps."""

import random

from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import deal, legal_swaps, standard
from rules.match3.gems import Swap

FAMILIES = ("usual", "crowded", "any-swap")


def generate(rng: random.Random, family: str, edge: bool) -> Match3Case:
    """Make a swap on a board with no match. With `edge`, choose the one that clears most at once.

    usual: 8 × 8 with seven kinds. crowded: other sizes and fewer kinds, so longer runs and
    cascades. any-swap: any two neighbours, which mostly make no match.
    """
    rows, columns, kinds = 8, 8, 7
    if family == "crowded":
        rows, columns, kinds = rng.randint(4, 8), rng.randint(4, 8), rng.randint(4, 5)
    swaps: list[Swap] = []
    while not swaps:
        board = deal(rows, columns, kinds, rng.getrandbits(48))
        swaps = legal_swaps(board)
    if edge:
        swap = max(swaps, key=lambda each: len(standard(board, each).waves[0].cleared))
    elif family == "any-swap":
        row, column = rng.randrange(rows - 1), rng.randrange(columns - 1)
        swap = (row, column), rng.choice(((row, column + 1), (row + 1, column)))
    else:
        swap = rng.choice(swaps)
    keys = {"board": board, "swap": swap, "seed": rng.randrange(1, 10**9)}
    settings = {} if kinds == 7 else {"gems": kinds}
    return Match3Case.model_validate({"kind": "match3", **keys, **settings})
