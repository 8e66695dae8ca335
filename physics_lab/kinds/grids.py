"""What the two grid games share: cells and boards, as people type and read them."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from physics_lab.core.case import Integer, pair
from physics_lab.core.errors import FieldError
from physics_lab.core.numerals import as_typed
from physics_lab.core.phrases import listed

ROWS_JSON_SCHEMA = str | int | list[str | float | list[str | int]]


CellField = Annotated[
    tuple[Integer, Integer],
    pair("expected a cell, not {value!r}. Write it as [row, column], from 0."),
]


def typed_rows(value: object) -> list[str]:
    """Read a board as its rows, stripped. It may be a list, lines of text or rows joined by /."""
    value = as_typed(value)
    if isinstance(value, str):
        return [line.strip() for line in value.strip().replace("/", "\n").splitlines()]
    if not isinstance(value, list | tuple):
        raise ValueError("expected a board: a list of rows, or one string with a row on each line.")
    rows = []
    for number, row in enumerate(value):
        parts = [as_typed(part) for part in (row if isinstance(row, list | tuple) else [row])]
        if not all(isinstance(part, str) for part in parts):
            raise FieldError(f"row {number} is not text. Put it in quotes.", number)
        rows.append(" ".join(map(str, parts)).strip())
    return rows


def typed_sequence(value: object) -> str:
    """Read a run of gems or colours, typed as one word, with separators or as a list."""
    parts = [as_typed(part) for part in (value if isinstance(value, list | tuple) else [value])]
    if not all(isinstance(part, str) for part in parts):
        raise ValueError("expected text or a list. Put it in quotes.")
    return "".join("".join(map(str, parts)).replace(",", " ").split())


def cells_text(cells: Iterable[tuple[int, int]]) -> str:
    return listed((f"({row}, {column})" for row, column in sorted(cells)), 6)


def as_lists(points: Iterable[Sequence[Any]]) -> list[list[Any]]:
    return [list(point) for point in points]


def whole_number(value: Any) -> int:
    """Accept any integer type that a user's rule may return. Raise TypeError for the rest."""
    if isinstance(value, bool):
        raise TypeError(value)
    return operator.index(value)


def relabelled(rows: Iterable[str], keep: str) -> tuple[str, ...]:
    """Rename colours by first appearance, so that boards which differ only in them are equal."""
    names: dict[str, str] = {mark: mark for mark in keep}
    return tuple("".join(names.setdefault(c, chr(256 + len(names))) for c in row) for row in rows)


def cuts(count: int) -> Iterator[range]:
    """Yield ranges of items to remove from a list: halves, then quarters, down to each one."""
    size = max(count // 2, 1)
    while size:
        yield from (range(start, min(start + size, count)) for start in range(0, count, size))
        size //= 2
