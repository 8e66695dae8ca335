"""Smaller and plainer match-3 cases."""

import itertools
from collections.abc import Hashable, Iterator

from physics_lab.kinds.grids import cuts, relabelled
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import standard_cascade
from rules.match3 import has_match, legal_swaps
from rules.match3.gems import MAX_KINDS, split_row
from rules.match3.supply import stream


def smaller(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case without some rows or columns. Boards with no match at the start come first."""
    rows, columns = case.shape
    removals = [(cut, range(0)) for cut in cuts(rows)] + [(range(0), c) for c in cuts(columns)]
    removals.sort(key=lambda pair: -(len(pair[0]) * columns + len(pair[1]) * rows))
    cropped = [each for pair in dict.fromkeys(removals) if (each := _cropped(case, *pair))]
    matched = [has_match(each.board) for each in cropped]
    for each, has in zip(cropped, matched, strict=True):
        if not has and each.swap is not None:
            yield each
    for each, has in zip(cropped, matched, strict=True):
        # Games differ on an idle swap beside a waiting match, so that is no fair counterexample.
        if has and (each.swap is None or tuple(sorted(each.swap)) in legal_swaps(each.board)):
            yield each


def rounder(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case with its new gems written out in place of a seed."""
    if not case.model_fields_set & {"seed", "gems"}:
        return
    keys = {key: value for key, value in case.as_data().items() if key not in ("seed", "gems")}
    drawn = standard_cascade(case).drawn
    for length in (drawn, 2 * drawn + MAX_KINDS):  # A faulty rule may draw more.
        refill = "".join(itertools.islice(stream(case.supply()), length))
        yield Match3Case.model_validate(keys | {"refill": refill})


def fingerprint(case: Match3Case) -> Hashable:
    """Identify a case by the gems that its first wave clears, and by how its cascade goes on.

    The other gems are filler, so boards that differ only in them teach the same lesson.
    """
    cascade = standard_cascade(case)
    if not cascade.waves:
        return relabelled(case.board, keep="hvbr"), case.swap
    cleared = cascade.waves[0].cleared
    mirrored = ((row, case.shape[1] - 1 - column) for row, column in cleared)
    images = frozenset((frozenset(cleared), frozenset(mirrored)))
    return case.shape, images, cascade.depth, case.specials


def _cropped(case: Match3Case, rows: range, columns: range) -> Match3Case | None:
    board = [
        "".join(gem for column, gem in enumerate(split_row(text)) if column not in columns)
        for row, text in enumerate(case.board)
        if row not in rows
    ]
    if not any(board):
        return None
    if case.swap is None:
        return case.changed(board=board)
    if any(row in rows or column in columns for row, column in case.swap):
        return None
    swap = [
        [row - len(rows) * (row >= rows.stop), column - len(columns) * (column >= columns.stop)]
        for row, column in case.swap
    ]
    return case.changed(board=board, swap=swap)
