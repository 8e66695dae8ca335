"""Random match-3 swaps for sweeps."""

import random
import re
from collections.abc import Sequence

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.kinds.match3 import patterns
from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import deal, has_match, legal_swaps, standard
from rules.match3.gems import (
    MAX_KINDS,
    MIN_KINDS,
    USUAL_SIDE,
    Rows,
    Swap,
    is_loose,
    split_row,
    to_array,
)
from rules.match3.position import numbered_swaps

FAMILIES = ("usual", "crowded", "any-swap", "last-move", "long-runs")

_DEALS = 300  # One deal in twenty has a move even on a single row of four.
_HOLES, _BLOCKERS = 0.12, 0.1  # The largest share of a shaped board that each takes.
_PIECES = ("x+", "x++", "?+", "?++", "$")  # Each takes 2% of a level's board.
_SPECIAL = 0.06  # The share of the gems, on a board that has special ones.


def generate(rng: random.Random, family: str, edge: bool, like: Json | None = None) -> Match3Case:
    """Make a swap on a board with no match. With `edge`, choose the one that clears most at once.

    usual: 8 × 8 with seven kinds. crowded: other sizes and fewer kinds, so longer runs and
    cascades. any-swap: any two neighbours, which mostly make no match. last-move: a board with one
    move or none. long-runs: fours, fives, Ls and Ts. shaped: holes and blockers. levels: with
    locks, ingredients and jelly too. `like` has a game's keys. Its size, shape and colours stay.
    """
    game = Match3Case.model_validate(like or {})
    rows, columns, kinds = USUAL_SIDE, USUAL_SIDE, MAX_KINDS
    if family in ("crowded", "shaped", "levels"):
        rows, columns, kinds = rng.randint(4, 8), rng.randint(4, 8), rng.randint(4, 5)
    keys = _fixed_keys(game)
    rows, columns = keys.get("rows", rows), keys.get("columns", columns)
    kinds = min(kinds, keys.setdefault("gems", kinds))
    shape = [re.sub(r"\d[hvb]?|r", "?", row) for row in game.start] if game.board else []
    own_shape = set("".join(shape)) - {"?"}

    for _ in range(_DEALS):
        if not own_shape:
            shaped = family in ("shaped", "levels")
            shape = _shape(rng, rows, columns, family) if shaped else ["?" * columns] * rows
        board, swap = _deal(rng, family, tuple(shape), kinds, game.squares)
        board = _with_specials(rng, board, game)
        swaps = legal_swaps(board, squares=game.squares)
        if (
            (swaps or family == "last-move")
            and not has_match(board, squares=game.squares)
            and _neighbours(board)
        ):
            break
    else:
        raise InputError("no deal of this board has a legal swap. Give a larger one.")
    if swaps and edge:
        swap = max(swaps, key=lambda each: _first_wave(board, each, game.squares))
    elif family == "any-swap" or not swaps or (family == "last-move" and rng.random() < 0.6):
        swap = _any_swap(rng, board)  # An idle one leaves a last move as the last.
    elif swap not in swaps:
        swap = rng.choice(swaps)
    if game.jelly:
        keys["jelly"] = game.jelly
    elif family == "levels":
        cells = map(split_row, board)
        keys["jelly"] = [
            "".join("." if gem == "." else rng.choice("..12") for gem in row) for row in cells
        ]
    if keys["gems"] == MAX_KINDS:
        del keys["gems"]
    position = {"board": game.spelt(board), "swap": swap, "seed": rng.randrange(1, 10**9)}
    return Match3Case.model_validate({"kind": "match3", **position, **keys})


def _deal(
    rng: random.Random, family: str, shape: Rows, kinds: int, squares: bool
) -> tuple[Rows, Swap | None]:
    if family == "last-move" and "?" in "".join(shape):
        return patterns.nearly_dead(rng, shape, kinds, squares, int(rng.random() < 0.75)), None
    planted = patterns.with_long_runs(rng, shape, kinds, squares) if family == "long-runs" else None
    layout, swap = planted or (shape, None)
    return deal(kinds=kinds, seed=rng.getrandbits(48), squares=squares, layout=layout), swap


def _with_specials(rng: random.Random, board: Rows, game: Match3Case) -> Rows:
    """Strew the special gems that the game is known to have: on its board, or with a blast."""
    known = (
        "".join(game.start) + "hv" * game.sets("lightning_blast") + "b" * game.sets("bomb_blast")
    )
    powers = [power for power in "hvbr" if power in known and game.specials]

    def special(gem: re.Match[str]) -> str:
        power = rng.choice(powers) if rng.random() < _SPECIAL else ""
        return power if power == "r" else gem[0] + power

    return tuple(re.sub(r"\d", special, row) for row in board) if powers else board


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
    elif game.jelly:
        keys["rows"], keys["columns"] = game.shape
    stated = ("rows", "columns", "gems", "letters", "squares", "specials")
    return keys | {
        key: getattr(game, key) for key in stated if game.sets(key) and getattr(game, key)
    }


def _shape(rng: random.Random, rows: int, columns: int, family: str) -> list[str]:
    holes, blockers = rng.uniform(0, _HOLES), rng.uniform(0, _BLOCKERS)
    cells = rng.choices(".x?", (holes, blockers, 1 - holes - blockers), k=rows * columns)
    cells[rng.randrange(len(cells))] = rng.choice(".x")
    if family == "levels":  # An ingredient in the lowest row would leave whatever the swap.
        for cell in range(len(cells) - 2 * columns):
            cells[cell] = rng.choice(_PIECES) if rng.random() < 0.1 else cells[cell]
    return ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]


def _first_wave(board: Rows, swap: Swap, squares: bool) -> int:
    return len(standard(board, swap, squares=squares).waves[0].cleared)


def _neighbours(board: Rows) -> list[Swap]:
    gems = to_array(board)
    return [(a, b) for a, b in numbered_swaps(*gems.shape) if is_loose(gems[a] | gems[b])]


def _any_swap(rng: random.Random, board: Rows) -> Swap:
    rows, columns = len(board), len(split_row(board[0]))
    row, column = rng.randrange(max(1, rows - 1)), rng.randrange(max(1, columns - 1))
    swap = (row, column), rng.choice(((row, column + 1), (row + 1, column)))
    neighbours = _neighbours(board)
    return swap if swap in neighbours else rng.choice(neighbours)
