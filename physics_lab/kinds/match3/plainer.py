"""Shrink a board whose size is fixed: put a plain pattern in the cells that do not matter."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from physics_lab.kinds.grids import cuts
from physics_lab.kinds.match3.boards import DIGITS, MARKS
from physics_lab.kinds.match3.case import Match3Case
from rules.match3.gems import Cell, split_row, to_array
from rules.match3.matching import in_match
from rules.match3.swaps import after_swap

Cells = dict[Cell, str]

_AROUND = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))


def plainer(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case with more filler, most first, or with more of the other gems as 0s.

    Gem 0 is never filler, so a match stands out in it. What is not filler is `marked`.
    """
    gems = {(r, c): gem for r, row in enumerate(case.start) for c, gem in enumerate(split_row(row))}
    unusual, needed = _unusual(case, gems), _in_play(case)
    spare = _filled(case, [cell for cell in unusual if cell not in needed])
    versions = [gems | spare | _as_zeros(gems, needed, each) for each in _colours(gems, needed)]
    versions.append(gems | spare)
    versions += [gems | _filled(case, unusual[cut.start : cut.stop]) for cut in cuts(len(unusual))]
    near = [(r + dr, c + dc) for r, c in {*unusual, *needed} for dr, dc in _AROUND]
    versions += [gems | _as_zeros(gems, near, colour) for colour in _colours(gems, unusual)]

    def rank(version: Cells) -> tuple[int, int]:
        cells = _unusual(case, version)
        return sum(version[cell][0] != "0" for cell in cells), len(cells)

    now, seen = rank(gems), []
    for version in versions:
        if version not in seen and rank(version) < now:
            seen.append(version)
            yield _with(case, version)
    if not case.marked:
        yield _with(case, gems)


def _in_play(case: Match3Case) -> set[Cell]:
    """Return the cells that are swapped, and those that then match."""
    board = to_array(after_swap(case.start, case.swap))
    matched = {(r, c) for r, c in np.ndindex(board.shape) if in_match(board, r, c, case.squares)}
    return matched.union(case.swap or ())


def _colours(gems: Cells, cells: Iterable[Cell]) -> list[str]:
    counts = Counter(gems[cell][0] for cell in sorted(cells))
    return [colour for colour, _ in counts.most_common() if colour in DIGITS[1:]]


def _as_zeros(gems: Cells, cells: Iterable[Cell], colour: str) -> Cells:
    return {cell: f"0{gems[cell][1:]}" for cell in cells if gems.get(cell, " ")[0] == colour}


def _filled(case: Match3Case, cells: Iterable[Cell]) -> Cells:
    return {cell: _filler(case, cell) for cell in cells}


def _filler(case: Match3Case, cell: Cell) -> str:
    """Give neighbouring columns different pairs of colours, so that no fall lines them up."""
    row, column = cell
    if case.gems > 4:
        return str(case.gems - 4 + 2 * (column % 2) + row % 2)
    return str(1 + (row + column) % (case.gems - 1))


def _unusual(case: Match3Case, gems: Cells) -> list[Cell]:
    plain = (cell for cell, gem in gems.items() if gem[0] not in MARKS and "+" not in gem)
    return [cell for cell in plain if gems[cell] != _filler(case, cell)]


def _with(case: Match3Case, gems: Cells) -> Match3Case:
    rows, columns = case.shape
    board = ["".join(gems[row, column] for column in range(columns)) for row in range(rows)]
    case = case.changed(board=case.spelt(board))
    marked = _in_play(case).union(_unusual(case, gems))
    return case.model_copy(update={"marked": tuple(sorted(marked))})
