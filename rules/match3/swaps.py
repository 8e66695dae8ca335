"""One swap at a time, with a record of every wave: the standard rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rules.errors import IllegalMove
from rules.match3 import dealing, falling, legality, matching, waves
from rules.match3.gems import (
    COLOUR,
    EMPTY,
    HITS,
    HOLE,
    INGREDIENT,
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
from rules.match3.parts import Tally, jelly_left, new_tally
from rules.match3.position import numbered_swaps
from rules.match3.ruleset import COLUMNS_SWAPPED, STANDARD, Ruleset, Switches
from rules.match3.supply import DRAWN, Supply, make_supply

LAYER_MARKS = ".0123456789"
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
    slides: int = 0  # The diagonal steps that gems take.
    worn: tuple[Cell, ...] = ()  # The locks that it hits, and the blockers that outlast a hit.
    delivered: tuple[Cell, ...] = ()  # The ingredients that leave.
    jelly: Rows = ()  # What is left of it.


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
    def jelly(self) -> Rows:
        return jelly_left(self.collected, len(split_row(self.board[0])))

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
    """Refuse a swap of a cell that holds nothing loose."""
    for row, column in swap:
        name = split_row(board[row])[column]
        if what := _NO_GEMS.get(name[0], "locked" * name.endswith("+")):
            raise IllegalMove(f"cell {(row, column)} is {what}. Choose two gems that can move.")


def require_kinds(kinds: int) -> None:
    if not MIN_KINDS <= kinds <= MAX_KINDS:
        raise ValueError(f"cannot play with {kinds} kinds of gem. Use {MIN_KINDS} to {MAX_KINDS}.")


def require_jelly(jelly: Sequence[str], board: Gems) -> None:
    if not jelly:
        return
    if (len(jelly), *set(map(len, jelly))) != board.shape or set("".join(jelly)) - set(LAYER_MARKS):
        raise ValueError(
            f"the jelly needs {board.shape[0]} rows of {board.shape[1]}, as the board has. "
            "Write a digit for the layers in each cell, or . for none."
        )
    for row, column in cells_where(board == HOLE):
        if jelly[row][column] not in ".0":
            raise ValueError(f"there is jelly in the hole {(row, column)}. Write . there.")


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
    undealt = np.full((rows, columns), NEW, np.int16) if layout is None else to_array(layout)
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
    jelly: Sequence[str] = (),
    shown: Sequence[Sequence[str]] = (),
    **keys: Any,
) -> Cascade:
    """Make a swap and follow its cascade. A swap that makes no match is undone.

    New gems are those of `refill`, then random ones from `seed`. Where `shown` has a board for
    a wave, they take the colours that it has in their cells. With no swap, the matches that are
    already on the board start the cascade. `keys` are those of a Ruleset.
    """
    require_kinds(kinds)
    require_jelly(jelly, to_array(board))
    supply = make_supply(seed, kinds, refill)
    return follow(board, swap, supply, Ruleset(**keys), new_tally(jelly), shown=shown)


def follow(
    rows: Sequence[str],
    swap: Swap | None,
    supply: Supply,
    ruleset: Ruleset = STANDARD,
    tally: Tally | None = None,
    *,
    mark: Callable[[Gems, Gems, Switches, Swapped], int] = waves.mark_wave,
    fall: Callable[[Gems], None] = falling.fall,
    shown: Sequence[Sequence[str] | None] = (),
) -> Cascade:
    """Record a cascade, which changes `supply` and `tally`. Other kernels may stand in."""
    board = to_array(rows)
    swapped, tally = NO_SWAP, new_tally() if tally is None else tally
    if swap is not None:
        require_neighbours(board.shape, swap)
        swapped = flatten(swap)
        if not legality.is_legal(board, swapped, ruleset.squares):
            return Cascade((), to_rows(board), 0, tally)
        legality.exchange(board, swapped)

    work, switches = matching.scratch(*board.shape), ruleset.switches
    drawn_before = int(supply[DRAWN])
    record: list[Wave] = []
    while (points := mark(board, work, switches, swapped)) >= 0:
        if len(record) == waves.MAX_WAVES:
            raise EndlessCascade(
                f"the cascade is still going at the limit of {waves.MAX_WAVES:,} waves. "
                "Use more kinds of gem, a smaller board or another refill."
            )
        cleared, broken, worn, delivered = _clear(board, work, tally)
        holed = tuple(row.replace("_", ".") for row in to_rows(board))
        if switches.refill_order == COLUMNS_SWAPPED:
            falling.note_turns(board, work)
        fall(board)
        slides = falling.slide(board) if ruleset.diagonal else 0
        if len(record) < len(shown) and (colours := shown[len(record)]) is not None:
            _copy_new_gems(to_array(colours), board)
        falling.refill(board, work, supply, switches.refill_order)
        score = waves.multiplier(switches, len(record) + 1) * points
        pieces = slides, worn, delivered, jelly_left(tally, board.shape[1])
        record.append(Wave(cleared, score, holed, to_rows(board), broken, *pieces))
        swapped = NO_SWAP
    return Cascade(tuple(record), to_rows(board), int(supply[DRAWN]) - drawn_before, tally)


def _copy_new_gems(shown: Gems, board: Gems) -> None:
    if shown.shape != board.shape:
        raise ValueError(f"A board that is shown is {shown.shape}, not {board.shape}.")
    np.copyto(board, shown & COLOUR, where=board == NEW)


def _clear(board: Gems, work: Gems, tally: Tally) -> list[tuple[Cell, ...]]:
    """Clear what is marked. Return the cells that are cleared, broken, worn and delivered."""
    before = board.copy()
    hit = work[matching.HIT, : board.shape[0], : board.shape[1]] != 0
    waves.clear(board, work, tally)
    held, cargo = before & HITS != 0, before == INGREDIENT
    struck, gone = held & (board != before), board == EMPTY
    return list(
        map(cells_where, (hit & ~held & ~cargo, struck & gone, struck & ~gone, hit & cargo))
    )
