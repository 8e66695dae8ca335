"""The original match-3, faults included."""

from collections.abc import Sequence

import numpy as np

from rules.match3.dealing import deal_cell
from rules.match3.gems import Cell, Gems, Rows, Swap, to_rows
from rules.match3.legality import Swapped
from rules.match3.matching import HIT, MATCHED, run_points
from rules.match3.ruleset import Switches
from rules.match3.supply import Supply
from rules.match3.swaps import Cascade, follow


def deal(rows: int, columns: int, supply: Supply) -> Rows:
    """Deal over a board of gem 0, which therefore hardly ever survives."""
    board = np.zeros((rows, columns), np.int16)
    for row, column in np.ndindex(rows, columns):
        deal_cell(board, supply, False, row, column)
    return to_rows(board)


def scan(board: Gems) -> list[list[Cell]]:
    """Find groups in reading order. Skipping marked cells loses an arm of a T or an L."""
    rows, columns = board.shape
    groups: list[list[Cell]] = []
    marked: set[Cell] = set()
    for row, column in np.ndindex(rows, columns):
        if (row, column) in marked:
            continue
        gem = board[row, column]
        end = column
        while end < columns and board[row, end] == gem:
            end += 1
        run = [(row, c) for c in range(column, end)]
        if len(run) < 3:
            end = row
            while end < rows and board[end, column] == gem and (end, column) not in marked:
                end += 1
            run = [(r, column) for r in range(row, end)]
        if len(run) >= 3:
            groups.append(run)
            marked.update(run)
    return groups


def require_rectangle(board: Sequence[str]) -> None:
    if any(mark in row for row in board for mark in ".x_?$+"):
        raise ValueError(
            "the original rules know only full rectangles of gems. Use the standard rules."
        )


def cascade(board: Sequence[str], swap: Swap | None, supply: Supply) -> Cascade:
    """Make a swap and follow its cascade with the original scan. There are no special gems."""
    require_rectangle(board)
    return follow(board, swap, supply, mark=_mark_groups)


def _mark_groups(board: Gems, work: Gems, switches: Switches, swapped: Swapped) -> int:
    groups = scan(board)
    for group in groups:
        for row, column in group:
            work[HIT, row, column] = MATCHED
    return sum(run_points(int(board[group[0]]), len(group)) for group in groups) or -1
