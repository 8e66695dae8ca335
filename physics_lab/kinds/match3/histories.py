"""The cascades that a sound game may have had, where it shows only how they end.

Games put the gems of `refill` in other cells than the standard rule does, and the cascades then
part for good. So a last board is a fault only if no order of refill leads to it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from physics_lab.core.answer import AGREES
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import NEW_GEMS, ORDER
from rules.match3 import Cascade, EndlessCascade, falling, matching
from rules.match3.gems import NEW, Cell, Gems, Rows, cells_where, to_array
from rules.match3.ruleset import REFILL_ORDERS
from rules.match3.supply import Supply, draw, make_supply, stream
from rules.match3.swaps import Fill, copying, follow


@dataclass(frozen=True)
class History:
    cascade: Cascade
    convention: str = AGREES
    order: str = ""  # If it is one of REFILL_ORDERS.


def cascade_of(case: Match3Case, fill: Fill = falling.refill, order: str = "") -> Cascade:
    ruleset = replace(case.ruleset, refill_order=order or case.refill_order)
    return follow(case.start, case.swap, case.supply(), ruleset, fill=fill)


def named(case: Match3Case) -> Iterator[History]:
    """Yield the cascade in each order that has a name."""
    for order in REFILL_ORDERS:
        with suppress(EndlessCascade):
            yield History(cascade_of(case, order=order), ORDER, order)


def without_luck(case: Match3Case, end: Rows) -> Iterator[History]:
    """Yield the cascade in which no new gem matches, with the new gems that `end` has."""
    with suppress(EndlessCascade):
        cascade = cascade_of(case, _when_still(copying([end]), case.squares))
        gems, last = to_array(cascade.board), cascade.waves[-1].new
        expected = sorted(itertools.islice(stream(case.supply()), len(last)))
        yield History(
            cascade, ORDER if sorted(str(gems[c]) for c in last) == expected else NEW_GEMS
        )


def habits(case: Match3Case, plain: Sequence[History]) -> Iterator[History]:
    """Yield the cascades of games that refill late, or draw again for a repeat or a match.

    `plain` has those of the named orders. A habit is tried only where it could change one.
    """

    def repeats(board: Gems, cell: Cell, last: int) -> bool:
        return bool(board[cell] == last)

    def matches(board: Gems, cell: Cell, last: int) -> bool:
        return matching.in_match(board, *cell, case.squares)

    for history in plain:
        drawn = itertools.islice(stream(case.supply()), history.cascade.drawn)
        fills = [_drawing_again(repeats)] * any(a == b for a, b in itertools.pairwise(drawn))
        if history.cascade.depth > 1:
            fills += _when_still(falling.refill, case.squares), _drawing_again(matches)
        for fill in fills:
            with suppress(EndlessCascade):
                yield History(cascade_of(case, fill, history.order), NEW_GEMS)


def _when_still(fill: Fill, squares: bool) -> Fill:
    def late(board: Gems, work: Gems, supply: Supply, order: int) -> None:
        if not matching.any_match(board, squares):
            fill(board, work, supply, order)

    return late


def _drawing_again(rejects: Callable[[Gems, Cell, int], bool]) -> Fill:
    def fill(board: Gems, work: Gems, supply: Supply, order: int) -> None:
        # Refill a copy with rising numbers, to learn the order of the cells.
        cells, turns = cells_where(board == NEW), board.astype(np.int64)
        counting = np.append(make_supply(), np.arange(len(cells)) + NEW + 1)
        falling.refill(cast(Gems, turns), work, counting, order)
        last = NEW
        for cell in sorted(cells, key=turns.__getitem__):
            for _ in range(100):  # The gems round a cell may bar every colour.
                board[cell] = draw(supply)
                if not rejects(board, cell, last):
                    break
            last = board[cell]

    return fill
