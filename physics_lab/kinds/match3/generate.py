"""Random match-3 swaps for sweeps."""

import random
import re
from collections.abc import Sequence

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import deal, has_match, legal_swaps, standard
from rules.match3.gems import (
    MAX_KINDS,
    MIN_KINDS,
    USUAL_SIDE,
    Rows,
    Swap,
    is_gem,
    to_array,
)
from rules.match3.position import numbered_swaps

FAMILIES = ("usual", "crowded", "any-swap")

_DEALS = 300  # One deal in twenty has a move even on a single row of four.
_HOLES, _BLOCKERS = 0.12, 0.1  # The largest share of a shaped board that each takes.


def generate(rng: random.Random, family: str, edge: bool, like: Json | None = None) -> Match3Case:
    """Make a swap on a board with no match. With `edge`, choose the one that clears most at once.

    usual: 8 × 8 with seven kinds. crowded: other sizes and fewer kinds, so longer runs and
    cascades. any-swap: any two neighbours, which mostly make no match. shaped: holes and blockers.
    `like` has a game's keys. Its size, shape and colours are kept.
    """
    game = Match3Case.model_validate(like or {})
    rows, columns, kinds = USUAL_SIDE, USUAL_SIDE, MAX_KINDS
    if family in ("crowded", "shaped"):
        rows, columns, kinds = rng.randint(4, 8), rng.randint(4, 8), rng.randint(4, 5)
    keys = _fixed_keys(game)
    rows, columns = keys.get("rows", rows), keys.get("columns", columns)
    kinds = min(kinds, keys.setdefault("gems", kinds))
    shape = [re.sub(r"\d[hvb]?|r", "?", row) for row in game.start] if game.board else []
    own_shape = set("".join(shape)) - {"?"}

    for _ in range(_DEALS):
        if not own_shape:
            shape = _shape(rng, rows, columns) if family == "shaped" else ["?" * columns] * rows
        board = deal(kinds=kinds, seed=rng.getrandbits(48), squares=game.squares, layout=shape)
        if swaps := legal_swaps(board, squares=game.squares):
            break
    else:
        raise InputError("no deal of this board has a legal swap. Give a larger one.")
    if edge:
        swap = max(swaps, key=lambda each: _first_wave(board, each, game.squares))
    else:
        swap = _any_swap(rng, board) if family == "any-swap" else rng.choice(swaps)
    if keys["gems"] == MAX_KINDS:
        del keys["gems"]
    position = {"board": game.spelt(board), "swap": swap, "seed": rng.randrange(1, 10**9)}
    return Match3Case.model_validate({"kind": "match3", **position, **keys})


def moves(case: Match3Case) -> Sequence[Json]:
    """List the swaps of a board, legal ones first. A shape without gems is dealt."""
    board = deal(kinds=case.gems, seed=case.seed, squares=case.squares, layout=case.start)
    swaps = legal_swaps(board, squares=case.squares)
    # Games differ on an idle swap beside a waiting match, so that is no fair question.
    if not has_match(board, squares=case.squares):
        swaps += sorted(set(_neighbours(board)) - set(swaps))
    keys = {"board": case.spelt(board), "rows": case.shape[0], "columns": case.shape[1]}
    return [keys | {"swap": swap} for swap in swaps]


def _fixed_keys(game: Match3Case) -> Json:
    """Find the size and colours of a game, from its keys or else from its board."""
    keys: Json = {}
    if game.board:
        keys["rows"], keys["columns"] = game.shape
        if digits := re.findall(r"\d", "".join(game.start) + game.refill):
            keys["gems"] = max(MIN_KINDS, int(max(digits)) + 1)
    stated = ("rows", "columns", "gems", "letters", "squares")
    return keys | {
        key: getattr(game, key) for key in stated if game.sets(key) and getattr(game, key)
    }


def _shape(rng: random.Random, rows: int, columns: int) -> list[str]:
    holes, blockers = rng.uniform(0, _HOLES), rng.uniform(0, _BLOCKERS)
    cells = rng.choices(".x?", (holes, blockers, 1 - holes - blockers), k=rows * columns)
    cells[rng.randrange(len(cells))] = rng.choice(".x")
    return ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]


def _first_wave(board: Rows, swap: Swap, squares: bool) -> int:
    return len(standard(board, swap, squares=squares).waves[0].cleared)


def _neighbours(board: Rows) -> list[Swap]:
    gems = to_array(board)
    return [(a, b) for a, b in numbered_swaps(*gems.shape) if is_gem(gems[a] | gems[b])]


def _any_swap(rng: random.Random, board: Rows) -> Swap:
    rows, columns = len(board), len(board[0])
    row, column = rng.randrange(max(1, rows - 1)), rng.randrange(max(1, columns - 1))
    swap = (row, column), rng.choice(((row, column + 1), (row + 1, column)))
    neighbours = _neighbours(board)
    return swap if swap in neighbours else rng.choice(neighbours)
