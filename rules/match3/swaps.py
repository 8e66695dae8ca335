"""One swap at a time, with a record of every wave: the standard rule."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from rules.errors import IllegalMove
from rules.match3 import dealing, falling, legality, matching, waves
from rules.match3.gems import (
    BLOCKER,
    COLOUR,
    MAX_KINDS,
    MIN_KINDS,
    NEW,
    Cell,
    Gems,
    Rows,
    Swap,
    cells_where,
    split_row,
    to_array,
    to_rows,
)
from rules.match3.legality import NO_SWAP, Mask, Swapped
from rules.match3.position import numbered_swaps
from rules.match3.ruleset import COLUMNS_SWAPPED, ORDER, STANDARD, Points, Ruleset, Switches
from rules.match3.supply import DRAWN, Supply, make_supply
from rules.match3.waves import Tally, new_tally

# Colours the NEW gems of a board, as `falling.refill` does.
Fill = Callable[[Gems, Gems, Supply, int], None]

_NO_GEMS = {".": "a hole", "x": "a blocker", "_": "empty"}


class EndlessCascade(ValueError):
    """The board was still making lines at the limit on waves."""


@dataclass(frozen=True)
class Wave:
    """One round of clearing, falling and refilling."""

    cleared: tuple[Cell, ...]  # In reading order, with the cells in which a special gem is made.
    score: int  # The multiplier included.
    holed: Rows  # After clearing, with "." wherever there is neither a gem nor a blocker.
    board: Rows  # After the fall and the refill.
    broken: tuple[Cell, ...] = ()  # The blockers that it breaks.
    new: tuple[Cell, ...] = field(default=(), compare=False)  # Where new gems come to rest.
    slides: int = 0  # The diagonal steps that gems take.


@dataclass(frozen=True)
class Cascade:
    """All that follows from a swap."""

    waves: tuple[Wave, ...]
    board: Rows
    drawn: int  # The number of new gems.
    collected: Tally = field(default_factory=new_tally, compare=False, repr=False)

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


def require_gems(board: Sequence[str], swap: Swap) -> None:
    """Refuse a swap of a cell that holds no gem."""
    for row, column in swap:
        if (mark := split_row(board[row])[column]) in _NO_GEMS:
            raise IllegalMove(f"cell {(row, column)} is {_NO_GEMS[mark]}. Choose two gems.")


def require_kinds(kinds: int) -> None:
    if not MIN_KINDS <= kinds <= MAX_KINDS:
        raise ValueError(f"cannot play with {kinds} kinds of gem. Use {MIN_KINDS} to {MAX_KINDS}.")


def flatten(swap: Swap) -> Swapped:
    """Put a swap in the form that the kernels take."""
    first, second = sorted(swap)
    return first[0], first[1], second[0], second[1]


def after_swap(rows: Sequence[str], swap: Swap | None) -> Rows:
    """Exchange two gems, whether or not that is legal."""
    board = to_array(rows)
    if swap is not None:
        legality.exchange(board, flatten(swap))
    return to_rows(board)


def deal(
    rows: int = 8,
    columns: int = 8,
    kinds: int = 7,
    seed: int = 0,
    *,
    squares: bool = False,
    layout: Sequence[str] | None = None,
) -> Rows:
    """Deal a board with no match, on which every kind of gem is equally likely.

    A `layout` takes the place of the size: each ? in it is dealt, and the rest is kept.
    """
    require_kinds(kinds)
    undealt = np.full((rows, columns), NEW, np.int8) if layout is None else to_array(layout)
    board = np.empty_like(undealt)
    dealing.deal_over(board, undealt, make_supply(seed, kinds), squares)
    return to_rows(board)


def has_match(board: Sequence[str], *, squares: bool = False) -> bool:
    return matching.any_match(to_array(board), squares)


def legal_mask(board: Gems, squares: bool = False) -> Mask:
    legal = np.zeros(legality.swap_count(*board.shape), np.bool_)
    if matching.any_match(board, squares):
        legality.try_swaps(board, squares, legal)
    else:
        legality.mark_swaps(board, matching.scratch(*board.shape), squares, legal)
    return legal


def legal_swaps(board: Sequence[str], *, squares: bool = False) -> list[Swap]:
    """List the legal swaps by their first cell, right before down. A dead board has none."""
    gems = to_array(board)
    every = zip(numbered_swaps(*gems.shape), legal_mask(gems, squares), strict=True)
    return sorted(swap for swap, legal in every if legal)


def standard(
    board: Sequence[str],
    swap: Swap | None,
    refill: str = "",
    *,
    seed: int = 0,
    kinds: int = 7,
    specials: bool | Collection[str] = False,
    squares: bool = False,
    diagonal: bool = False,
    refill_order: str = "rows",
    points: Points | None = None,
    shown: Sequence[Sequence[str]] = (),
) -> Cascade:
    """Make a swap and follow its cascade. A swap that makes no match is undone.

    New gems are those of `refill`, then random ones from `seed`. Where `shown` has a board for
    a wave, they take the colours that it has in their cells. With no swap, the matches that are
    already on the board start the cascade.
    """
    require_kinds(kinds)
    ruleset = Ruleset(specials, squares, diagonal, refill_order, points)
    return follow(board, swap, make_supply(seed, kinds, refill), ruleset, fill=copying(shown))


def copying(shown: Sequence[Sequence[str] | None]) -> Fill:
    """Fill each wave of one cascade with the colours of its board, where there is one."""
    boards = iter(shown)

    def fill(board: Gems, work: Gems, supply: Supply, order: int) -> None:
        if (rows := next(boards, None)) is not None:
            gems = to_array(rows)
            if gems.shape != board.shape:
                raise ValueError(f"A board that is shown is {gems.shape}, not {board.shape}.")
            np.copyto(board, gems & COLOUR, where=board == NEW)
        falling.refill(board, work, supply, order)

    return fill


def follow(
    rows: Sequence[str],
    swap: Swap | None,
    supply: Supply,
    ruleset: Ruleset = STANDARD,
    *,
    mark: Callable[[Gems, Gems, Switches, Swapped], int] = waves.mark_wave,
    fall: Callable[[Gems], None] = falling.fall,
    fill: Fill = falling.refill,
) -> Cascade:
    """Record a cascade, drawing from `supply`. Another scan, gravity or refill may stand in."""
    board = to_array(rows)
    swapped = NO_SWAP
    if swap is not None:
        require_neighbours(board.shape, swap)
        swapped = flatten(swap)
        if not legality.is_legal(board, swapped, ruleset.squares):
            return Cascade((), to_rows(board), 0)
        legality.exchange(board, swapped)

    work, switches = matching.scratch(*board.shape), ruleset.switches
    drawn_before, tally = int(supply[DRAWN]), new_tally()
    record: list[Wave] = []
    while (points := mark(board, work, switches, swapped)) >= 0:
        if len(record) == waves.MAX_WAVES:
            raise EndlessCascade(
                f"the cascade is still going at the limit of {waves.MAX_WAVES:,} waves. "
                "Use more kinds of gem, a smaller board or another refill."
            )
        cleared, broken = _clear(board, work, tally)
        holed = tuple(row.replace("_", ".") for row in to_rows(board))
        if switches[ORDER] == COLUMNS_SWAPPED:
            falling.note_turns(board, work)
        fall(board)
        slides = falling.slide(board) if ruleset.diagonal else 0
        new = cells_where(board == NEW)
        fill(board, work, supply, switches[ORDER])
        score = waves.multiplier(switches, len(record) + 1) * points
        record.append(Wave(cleared, score, holed, to_rows(board), broken, new, slides))
        swapped = NO_SWAP
    return Cascade(tuple(record), to_rows(board), int(supply[DRAWN]) - drawn_before, tally)


def _clear(board: Gems, work: Gems, tally: Tally) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """Clear what is marked. Return the cells of those gems, and of the blockers that break."""
    blockers = board == BLOCKER
    hit = work[matching.HIT, : board.shape[0], : board.shape[1]] != 0
    waves.clear(board, work, tally)
    return cells_where(hit & ~blockers), cells_where(blockers & (board != BLOCKER))
