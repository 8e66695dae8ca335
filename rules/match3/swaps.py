"""One swap at a time, with a record of every wave: the standard rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from rules.errors import IllegalMove
from rules.match3 import dealing, matching, waves
from rules.match3.gems import HOLE, MAX_KINDS, MIN_KINDS, Cell, Gems, Swap, to_array, to_rows
from rules.match3.specials import NO_SWAP, Swapped
from rules.match3.supply import DRAWN, Supply, make_supply

Rows = tuple[str, ...]


class EndlessCascade(ValueError):
    """The board was still making lines at the limit on waves."""


@dataclass(frozen=True)
class Wave:
    """One round of clearing, falling and refilling."""

    cleared: tuple[Cell, ...]  # In reading order, with the cells in which a special gem is made.
    score: int  # The multiplier included.
    holed: Rows  # After clearing, with "." for a hole.
    board: Rows  # After the fall and the refill.


@dataclass(frozen=True)
class Cascade:
    """All that follows from a swap."""

    waves: tuple[Wave, ...]
    board: Rows
    drawn: int  # The number of new gems.

    @property
    def score(self) -> int:
        return sum(wave.score for wave in self.waves)

    @property
    def depth(self) -> int:
        return len(self.waves)


def require_neighbours(shape: tuple[int, ...], swap: Swap) -> None:
    """Refuse a swap that is off the board or not between two cells that share a side."""
    for row, column in swap:
        if not (0 <= row < shape[0] and 0 <= column < shape[1]):
            raise IllegalMove(
                f"cell {(row, column)} is off the board. Rows run from 0 to {shape[0] - 1}, "
                f"and columns from 0 to {shape[1] - 1}."
            )
    (r1, c1), (r2, c2) = swap
    if abs(r1 - r2) + abs(c1 - c2) != 1:
        raise IllegalMove(
            f"cannot swap {(r1, c1)} with {(r2, c2)}: they are not neighbours. "
            "Choose two cells that share a side."
        )


def require_kinds(kinds: int) -> None:
    if not MIN_KINDS <= kinds <= MAX_KINDS:
        raise ValueError(f"cannot play with {kinds} kinds of gem. Use {MIN_KINDS} to {MAX_KINDS}.")


def flatten(swap: Swap) -> Swapped:
    """Put a swap in the form that the kernels take."""
    first, second = sorted(swap)
    return first[0], first[1], second[0], second[1]


def deal(rows: int = 8, columns: int = 8, kinds: int = 7, seed: int = 0) -> Rows:
    """Deal a board with no line, on which every kind of gem is equally likely."""
    require_kinds(kinds)
    board = np.empty((rows, columns), np.int8)
    dealing.deal_over(board, make_supply(seed, kinds), HOLE)
    return to_rows(board)


def has_match(board: Sequence[str]) -> bool:
    return dealing.has_line(to_array(board))


def legal_swaps(board: Sequence[str]) -> list[Swap]:
    """List the legal swaps by their first cell, right before down. A dead board has none."""
    gems = to_array(board)
    rows, columns = gems.shape
    every = [matching.swap_cells(rows, columns, n) for n in range(matching.swap_count(*gems.shape))]
    legal = np.zeros(len(every), np.bool_)
    if dealing.has_line(gems):
        legal[:] = [waves.try_swap(gems.copy(), swapped) for swapped in every]
    else:
        matching.mark_swaps(gems, matching.scratch(rows, columns), legal)
    return sorted((cells[:2], cells[2:]) for cells, ok in zip(every, legal, strict=True) if ok)


def standard(
    board: Sequence[str],
    swap: Swap | None,
    refill: str = "",
    *,
    seed: int = 0,
    kinds: int = 7,
    specials: bool = False,
) -> Cascade:
    """Make a swap and follow its cascade. A swap that makes no match is undone.

    New gems are those of `refill`, then random ones from `seed`. With no swap, the lines that
    are already on the board start the cascade.
    """
    require_kinds(kinds)
    return follow(board, swap, make_supply(seed, kinds, refill), specials)


def follow(
    rows: Sequence[str],
    swap: Swap | None,
    supply: Supply,
    specials: bool = False,
    *,
    mark: Callable[[Gems, Gems, bool, Swapped], int] = waves.mark_wave,
    fall: Callable[[Gems], None] = waves.fall,
) -> Cascade:
    """Record a cascade, drawing from `supply`. Another scan or another gravity may stand in."""
    board = to_array(rows)
    swapped = NO_SWAP
    if swap is not None:
        require_neighbours(board.shape, swap)
        swapped = flatten(swap)
        if not waves.try_swap(board, swapped):
            return Cascade((), to_rows(board), 0)

    work = matching.scratch(*board.shape)
    drawn_before = int(supply[DRAWN])
    record: list[Wave] = []
    while (points := mark(board, work, specials, swapped)) >= 0:
        if len(record) == waves.MAX_WAVES:
            raise EndlessCascade(
                f"the cascade is still going at the limit of {waves.MAX_WAVES:,} waves. "
                "Use more kinds of gem, a smaller board or another refill."
            )
        cleared = tuple((row, column) for row, column in np.argwhere(work[matching.HIT]).tolist())
        waves.clear(board, work)
        holed = to_rows(board)
        fall(board)
        waves.refill(board, supply)
        record.append(Wave(cleared, (len(record) + 1) * points, holed, to_rows(board)))
        swapped = NO_SWAP
    return Cascade(tuple(record), to_rows(board), int(supply[DRAWN]) - drawn_before)
