"""What each match-3 rule says about a case."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.grids import whole_number
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import Cascade, EndlessCascade, legal_swaps, original
from rules.match3.supply import stream
from rules.match3.swaps import follow

_NO_ANSWER = Match3Answer(score=None, depth=None, board=None)


def cascade_answer(cascade: Cascade) -> Match3Answer:
    return Match3Answer(
        score=cascade.score,
        depth=cascade.depth,
        board=cascade.board,
        dead=not legal_swaps(cascade.board),
        waves=tuple(Wave(cleared=w.cleared, score=w.score, board=w.board) for w in cascade.waves),
    )


def standard_cascade(case: Match3Case) -> Cascade:
    return follow(case.board, case.swap, case.supply(), case.specials)


def standard_answer(case: Match3Case) -> Match3Answer:
    return cascade_answer(standard_cascade(case))


def original_answer(case: Match3Case) -> Match3Answer:
    if case.has_special_gems:
        return _NO_ANSWER
    try:
        return cascade_answer(original.cascade(case.board, case.swap, case.supply()))
    except EndlessCascade:
        return _NO_ANSWER


def own_answer(function: Callable[..., object], case: Match3Case) -> Match3Answer:
    """Ask `function(board, swap, refill)` for the final board, as strings or rows of gems."""
    returned = function(list(case.board), case.swap, stream(case.supply()))
    try:
        rows = [row if isinstance(row, str) else _joined(row) for row in _in_order(returned)]
    except TypeError:
        rows = []
    if not rows:
        raise BadAnswer(
            f"returned {returned!r:.60} ({type(returned).__name__}), not a board. "
            "Return the rows as a list of strings, such as ['012', '120']."
        )
    return Match3Answer(board=tuple(map(str, rows)))


def _joined(row: object) -> str:
    return "".join(g if isinstance(g, str) else str(whole_number(g)) for g in _in_order(row))


def _in_order(items: Any) -> Iterable[Any]:
    if isinstance(items, str | bytes | Set | Mapping) or not hasattr(items, "__len__"):
        raise TypeError(items)
    return list(items)
