"""Shrink a board whose size is fixed: put a plain pattern in the cells that do not matter."""

from collections.abc import Iterator

from physics_lab.kinds.grids import cuts
from physics_lab.kinds.match3.boards import DIGITS, MARKS
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import standard_cascade
from rules.match3.gems import Cell, split_row

Cells = dict[Cell, str]


def plainer(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case with more filler, most first, and the other gems `marked`."""
    gems = {(r, c): gem for r, row in enumerate(case.start) for c, gem in enumerate(split_row(row))}
    cascade = standard_cascade(case)
    cleared = cascade.waves[0].cleared if cascade.waves else ()
    swapped = set(case.swap or ())
    if not case.marked:
        yield _with(case, gems)

    versions = [gems]
    if colours := [gems[cell][0] for cell in cleared if cell not in swapped]:
        # Gem 0 is never filler, so the match stands out in it.
        table = str.maketrans(f"0{colours[0]}", f"{colours[0]}0")
        if colours[0] in DIGITS[1:]:
            versions.insert(0, {cell: gem.translate(table) for cell, gem in gems.items()})
    seen = len(_unusual(case, gems))
    for version in versions:
        unusual = _unusual(case, version)
        spare = [cell for cell in unusual if cell not in swapped and cell not in cleared]
        groups = [spare, *(unusual[cut.start : cut.stop] for cut in cuts(len(unusual))), []]
        for group in groups if version is gems else (spare, []):
            if (len(unusual) - len(group), version is gems) < (seen, True):
                yield _with(case, version | {cell: _filler(case, cell) for cell in group})


def _filler(case: Match3Case, cell: Cell) -> str:
    """Give neighbouring columns different pairs of colours, so that no fall lines them up."""
    row, column = cell
    if case.gems > 4:
        return str(case.gems - 4 + 2 * (column % 2) + row % 2)
    return str(1 + (row + column) % (case.gems - 1))


def _unusual(case: Match3Case, gems: Cells) -> list[Cell]:
    return [cell for cell, gem in gems.items() if gem not in (*MARKS, _filler(case, cell))]


def _with(case: Match3Case, gems: Cells) -> Match3Case:
    rows, columns = case.shape
    board = ["".join(gems[row, column] for column in range(columns)) for row in range(rows)]
    case = case.changed(board=case.spelt(board))
    waves = standard_cascade(case).waves
    marked = {*_unusual(case, gems), *(case.swap or ()), *(waves[0].cleared if waves else ())}
    return case.model_copy(update={"marked": tuple(sorted(marked))})
