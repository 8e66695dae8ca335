"""A table whose columns are parted by spaces, as programs print them."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.sheets.cells import content
from physics_lab.scenario.importers.sheets.table import MAX_ROWS, Record

_NUMBER = re.compile(r"(?<!\S)[-+\u2212]?[.,]?[0-9]\S*")
_RULE = re.compile(r"[-=+_\s]*")
_LEAST_NUMBERS = 3  # In a row of the table. A line with fewer is a remark, and is kept whole.
_WIDEST = 2000  # Characters of a row.


def aligned_records(text: str, header: str, path: Path) -> Iterator[Record]:
    """Yield the header and the lines below it. A blank cell is known by its place in the line."""
    numbered = itertools.dropwhile(
        lambda each: each[1] != header.rstrip("\n"), enumerate(text.split("\n"), 1)
    )
    unruled = ((n, line) for n, line in numbered if not _RULE.fullmatch(line))
    if not (lines := dict(itertools.islice(unruled, MAX_ROWS + 2))):
        return
    header = next(iter(lines.values()))
    table = {
        n: line.replace("#", " ", line == header and line.startswith("#"))
        for n, line in lines.items()
        if line == header or (len(_NUMBER.findall(line)) >= _LEAST_NUMBERS and line[0] != "#")
    }
    if long := [n for n, line in table.items() if len(line) > _WIDEST]:
        raise InputError(f"this row is over the limit of {_WIDEST:,} characters.", path, long[0])
    counts = [len(line.split()) for line in table.values()]
    uneven = [n for n, count in zip(table, counts, strict=True) if count != counts[0]]
    if uneven and not any("  " in line.strip() for line in table.values()):
        cause = "this row has another number of words than the header."
        raise InputError(f"{cause} Part the cells by commas, or line them up.", path, uneven[0])
    starts = _column_starts(list(table.values())) if uneven else []
    for n, line in lines.items():
        if n not in table:
            cells = [line]
        elif starts:
            cells = [table[n][a:b] for a, b in itertools.pairwise([*starts, None])]
        else:
            cells = table[n].split()
        yield n, [content(cell) for cell in cells]


def _column_starts(table: list[str]) -> list[int]:
    """A column starts after a place that is blank in every line.

    If it has no heading or no values, and is one space from its neighbour, the two are one: a
    heading or a name of two words.
    """
    header, *rows = table
    used = {i for row in rows for i, letter in enumerate(row) if not letter.isspace()}
    header = header.ljust(max(used, default=0) + 1)
    marks = "".join("x" if i in used or not c.isspace() else " " for i, c in enumerate(header))
    starts, end, was_whole = [], -2, True
    for run in re.finditer("x+", marks):
        whole = bool(header[slice(*run.span())].strip()) and not used.isdisjoint(range(*run.span()))
        if run.start() > end + 1 or (whole and was_whole):
            starts.append(run.start())
            was_whole = whole
        end, was_whole = run.end(), was_whole or whole
    return starts
