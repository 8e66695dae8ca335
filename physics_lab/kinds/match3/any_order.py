"""Search every order of refill, named or not, for a cascade that ends on a given board."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import ORDER
from physics_lab.kinds.match3.histories import History, cascade_of
from rules.compiling import compiled
from rules.match3 import matching, waves
from rules.match3.gems import NEW, NO_GEM, Gems, Rows, is_gem, to_array, to_rows
from rules.match3.legality import NO_SWAP, mark_swaps, swap_count
from rules.match3.supply import Supply, draw
from rules.match3.swaps import after_swap, copying, flatten

# The search gives up after about 0.1 s. Its effort is counted in orders tried: following a wave
# costs as much as ten of them, and recording a whole cascade as much as 500.
_EFFORT, _WAVE, _CASCADE = 25_000, 10, 500
_MOST_NEW_GEMS = 7  # In a wave whose orders are tried.
# A branch is dropped once its chance to end on the board that is given is below this.
_UNLIKELY = 1e-7


class TooManyOrders(Exception):
    """The search was given up, so it proves nothing."""


def any_order(case: Match3Case, end: Rows | None, depth: int | None) -> Iterator[History]:
    """Yield the cascades that may end so, with the new gems of each wave in any order at all.

    Raises TooManyOrders, after all that it could yield, if some were left untried.
    """
    root, next_wave = to_array(after_swap(case.start, case.swap)), compiled(waves.next_wave)
    arrays = matching.scratch(*root.shape), case.ruleset.switches, waves.new_tally()
    next_wave(root, *arrays, flatten(case.swap) if case.swap else NO_SWAP)
    target = None if end is None else to_array(end)
    kept = [] if target is None else list(map(_common_start, _piles(root), _piles(target)))
    any_end = target is None or far_apart(root, target)
    wanted = b"" if target is None else target.tobytes()

    queue: list[tuple[Gems, tuple[Gems, ...], Supply, float]] = [(root, (), case.supply(), 1.0)]
    effort, complete = 0, True
    for board, shown, supply, chance in queue:
        cells, supply = np.nonzero(board == NEW), supply.copy()
        if len(cells[0]) > _MOST_NEW_GEMS:
            complete = False
            continue
        orders = sorted(set(itertools.permutations(draw(supply) for _ in cells[0])))
        for order in orders:
            if (effort := effort + 1) > _EFFORT:
                raise TooManyOrders
            board[cells] = order
            child = board.copy()
            if not next_wave(child, *arrays, NO_SWAP):
                if board.tobytes() == wanted or (any_end and _may_end(case, board, target)):
                    effort += _CASCADE
                    boards = [to_rows(each) for each in (*shown, board)]
                    yield History(cascade_of(case, copying(boards)), ORDER)
            elif len(shown) + 1 != depth:
                effort += _WAVE
                lost = sum(map(_lost, kept, _piles(child)))
                if chance / len(orders) / case.gems**lost > _UNLIKELY:
                    queue.append((child, (*shown, board.copy()), supply, chance / len(orders)))
    if not complete:
        raise TooManyOrders


def _may_end(case: Match3Case, board: Gems, target: Gems | None) -> bool:
    """Tell whether a still board may be the last: there is none to reach, or this one is dead."""
    legal = np.empty(swap_count(*board.shape), np.bool_)
    work = matching.scratch(*board.shape)
    return target is None or not compiled(mark_swaps)(board, work, case.squares, legal)


def far_apart(board: Gems, other: Gems) -> bool:
    """Tell whether two boards differ as after a shuffle: in more than half of their gems."""
    gems = (board & NO_GEM == 0) & (board != NEW)
    return bool(2 * (gems & (board != other)).sum() > gems.sum())


def _piles(board: Gems) -> list[list[int]]:
    """List the gems of each column from the bottom up."""
    return [list(filter(is_gem, column)) for column in board[::-1].T.tolist()]


def _common_start(pile: Sequence[int], other: Sequence[int]) -> list[int]:
    same = itertools.takewhile(lambda pair: pair[0] == pair[1], zip(pile, other, strict=False))
    return [gem for gem, _ in same]


def _lost(kept: Sequence[int], pile: Sequence[int]) -> int:
    """Count the gems of `kept` that the pile no longer has. New gems would have to repeat them."""
    remaining = iter(pile)
    return sum(gem not in remaining for gem in kept)
