"""Smaller and plainer match-3 cases."""

import itertools
from collections.abc import Hashable, Iterable, Iterator

from physics_lab.core.answer import Json
from physics_lab.kinds.grids import cuts, relabelled
from physics_lab.kinds.match3.boards import DIGITS, MARKS, POWERS
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.plainer import plainer
from physics_lab.kinds.match3.rules import standard_cascade
from rules.match3 import has_match, legal_swaps
from rules.match3.gems import MAX_KINDS, split_row
from rules.match3.supply import stream


def smaller(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case without some rows or columns. Boards with no match at the start come first.

    Where the case fixes a size, that is kept, and the board becomes plainer.
    """
    rows, columns = case.shape
    removals = [] if case.rows else [(cut, range(0)) for cut in cuts(rows)]
    removals += [] if case.columns else [(range(0), cut) for cut in cuts(columns)]
    removals.sort(key=lambda pair: -(len(pair[0]) * columns + len(pair[1]) * rows))
    cropped = [each for pair in dict.fromkeys(removals) if (each := _cropped(case, *pair))]
    matched = list(map(_has_match, cropped))
    yield from (each for each, has in zip(cropped, matched, strict=True) if not has and each.swap)
    yield from (each for each, has in zip(cropped, matched, strict=True) if has and _starts(each))
    if case.rows or case.columns:
        yield from _with_refills(case, _plain_refills(case))  # Fewer new gems then match.
        waiting = _has_match(case)
        for each in plainer(case):
            if (waiting and _starts(each)) if _has_match(each) else each.swap:
                yield each


def _has_match(case: Match3Case) -> bool:
    return has_match(case.start, squares=case.squares)


def _starts(case: Match3Case) -> bool:
    """Games differ on an idle swap beside a waiting match, so that is no fair counterexample."""
    legal = legal_swaps(case.start, squares=case.squares) if case.swap else []
    return case.swap is None or tuple(sorted(case.swap)) in legal


def rounder(case: Match3Case) -> Iterator[Match3Case]:
    """Yield the case with its new gems written out in place of a seed."""
    if case.sets("seed"):
        gems = ("".join(itertools.islice(stream(case.supply()), n)) for n in _lengths(case))
        yield from _with_refills(case, gems)


def _plain_refills(case: Match3Case) -> list[str]:
    """Take the colours in turn, unless the case does so already."""
    (refill,) = case.in_digits([case.refill])
    if refill and (DIGITS[: case.gems] * len(refill)).startswith(refill):
        return []
    return [(DIGITS[: case.gems] * n)[:n] for n in _lengths(case) if n]


def _lengths(case: Match3Case) -> tuple[int, int]:
    drawn = standard_cascade(case).drawn
    return drawn, 2 * drawn + MAX_KINDS  # A faulty rule may draw more.


def _with_refills(case: Match3Case, refills: Iterable[str]) -> Iterator[Match3Case]:
    keys = {key: value for key, value in case.as_data().items() if key != "seed"}
    return (Match3Case.model_validate(keys | {"refill": each}) for each in case.spelt(refills))


def size(case: Match3Case) -> int:
    """Count the cells, or on a board of fixed size those that matter."""
    return len(case.marked) or case.shape[0] * case.shape[1]


def fingerprint(case: Match3Case) -> Hashable:
    """Identify a case by the gems that its first wave clears, and by how its cascade goes on.

    The other gems are filler, so boards that differ only in them teach the same lesson.
    """
    cascade = standard_cascade(case)
    if not cascade.waves:
        return relabelled(case.start, keep=MARKS + POWERS), case.swap
    cleared = cascade.waves[0].cleared
    mirrored = ((row, case.shape[1] - 1 - column) for row, column in cleared)
    images = frozenset((frozenset(cleared), frozenset(mirrored)))
    return case.shape, images, cascade.depth, case.specials


def _cropped(case: Match3Case, rows: range, columns: range) -> Match3Case | None:
    board = [
        "".join(gem for column, gem in enumerate(split_row(text)) if column not in columns)
        for row, text in enumerate(case.start)
        if row not in rows
    ]
    if set("".join(board)) <= set(MARKS):
        return None
    keys: Json = {"board": case.spelt(board)} | ({"marked": ()} if case.marked else {})
    if case.goal is not None:
        keys["goal"] = None  # It may name a blocker that is cut away.
    if case.jelly:
        kept = (text for row, text in enumerate(case.jelly) if row not in rows)
        keys["jelly"] = [text[: columns.start] + text[columns.stop :] for text in kept]
    if case.swap is None:
        return case.changed(**keys)
    if any(row in rows or column in columns for row, column in case.swap):
        return None
    swap = [
        [row - len(rows) * (row >= rows.stop), column - len(columns) * (column >= columns.stop)]
        for row, column in case.swap
    ]
    return case.changed(**keys, swap=swap)
