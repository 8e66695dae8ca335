"""Boards that a random deal hardly ever gives: with one move or none, or with long runs to make."""

import functools
import random

import numpy as np

from rules.match3.gems import (
    COLOUR,
    HITS,
    NEW,
    Cell,
    Gems,
    Rows,
    Swap,
    cells_where,
    is_loose,
    to_array,
    to_rows,
)
from rules.match3.matching import any_match
from rules.match3.position import numbered_swaps
from rules.match3.swaps import legal_mask

_TRIES = 30
_LINES = [[(0, n - first) for n in range(3)] for first in range(3)]
_LINES += [[(c, r) for r, c in line] for line in _LINES]
_SQUARES = [[(0, 0), (r, 0), (0, c), (r, c)] for r in (-1, 1) for c in (-1, 1)]


def nearly_dead(rng: random.Random, shape: Rows, kinds: int, squares: bool, moves: int) -> Rows:
    """Deal a shape with no legal swap, and then try to give it one if `moves` is 1."""
    board = to_array(shape)
    dealt, threats = cells_where(board & ~HITS == NEW), _threats(shape, squares)
    colours = {(r, c): (r + c) % kinds for r, c in dealt}  # Diagonal stripes have no move.
    for cell in rng.sample(dealt * 2, 2 * len(dealt)):
        alike = ({colours[other] for other in others} for others in threats[cell])
        barred = {each.pop() for each in alike if len(each) == 1}
        colours[cell] = rng.choice([n for n in range(kinds) if n not in barred] or [colours[cell]])
    for cell, colour in colours.items():
        board[cell] = board[cell] & HITS | colour
    for _ in range(_TRIES * moves):
        trial, cell = board.copy(), rng.choice(dealt)
        for other in rng.choice(threats[cell] or [()]):
            trial[other] = trial[other] & HITS | trial[cell] & COLOUR
        if not any_match(trial, squares) and legal_mask(trial, squares).sum() == 1:
            return to_rows(trial)
    return to_rows(board)


@functools.lru_cache(maxsize=64)
def _threats(shape: Rows, squares: bool) -> dict[Cell, list[tuple[Cell, ...]]]:
    """For each cell, list the sets of others that make a match or a move if they are like it."""
    board = to_array(shape)
    found: dict[Cell, list[tuple[Cell, ...]]] = {c: [] for c in cells_where(board & ~HITS == NEW)}
    sets = set()
    for pair in numbered_swaps(*board.shape):
        for source, (r, c) in (pair, pair[::-1]):
            for figure in _LINES + _SQUARES * squares:
                cells = {(r + down, c + across) for down, across in figure}
                sets.add(tuple(sorted(cells)))
                if source not in cells and is_loose(board[source] | board[r, c]):
                    sets.add(tuple(sorted(cells - {(r, c)} | {source})))
    for each in sorted(sets):
        for cell in each if found.keys() >= set(each) else ():
            found[cell].append(tuple(other for other in each if other != cell))
    return found


def with_long_runs(
    rng: random.Random, shape: Rows, kinds: int, squares: bool
) -> tuple[Rows, Swap] | None:
    """Fill in some gems of a shape, which a swap turns into long or crossing runs."""
    undealt = to_array(shape)
    swaps = [(a, b) for a, b in numbered_swaps(*undealt.shape) if undealt[a] == undealt[b] == NEW]
    for _ in range(_TRIES if swaps else 0):
        board, swap = undealt.copy(), rng.choice(swaps)
        colours, sides = rng.sample(range(kinds), 2), rng.sample([swap, swap[::-1]], 2)
        for (source, target), colour in zip(sides, colours, strict=True):
            board[source] = colour
            if source == sides[0][0] or rng.random() < 0.6:
                _add_arms(rng, board, source, target)
        if not any_match(board, squares) and np.count_nonzero(board != undealt) > 4:
            return to_rows(board), swap
    return None


def _add_arms(rng: random.Random, board: Gems, source: Cell, target: Cell) -> None:
    for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        for step in range(1, rng.choice((0, 1, 2, 2)) + 1):
            r, c = target[0] + step * down, target[1] + step * across
            if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r, c] & ~HITS != NEW:
                break
            board[r, c] = board[r, c] & HITS | board[source]
