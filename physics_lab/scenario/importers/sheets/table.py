"""Find the table in a sheet, below whatever titles it has."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.imported import plain_name
from physics_lab.scenario.importers.sheets.units import UNIT_WORDS, standard_unit

MAX_TITLE_LINES = 100  # Above the header.
MAX_COLUMNS = 1000
MAX_ROWS = 100_000

Record = tuple[int, list[str]]  # A line's number, and its cells.

# "Length (mm)", "length/mm", "LENGTH_MM", "length in mm"
_UNIT = re.compile(rf"(.*?)(?:\s*[(\[]([^()\[\]]*)[)\]]|(?:\s+in\s+|[\s_/,-]+)({UNIT_WORDS}))")
_PRIMES = str.maketrans("\u2032\u2019\u2018\u02b9`", "'''''")


@dataclass(frozen=True)
class Sheet:
    path: Path
    name: str  # A text file's has none.
    records: Iterator[Record]  # Without the empty ones.
    delimiter: str = ""
    hidden: Container[int] | None = ()  # The lines that are. None if the format does not tell.

    def error(self, line: int | None, message: str) -> InputError:
        named = f"sheet {self.name!r}: {message}" if self.name else message
        return InputError(named, self.path, line)

    def doubt(self, line: int | None, question: str, readings: Iterable[Reading]) -> Doubt:
        return Doubt(plain_name(self.error(line, question).cause), list(readings), self.path, line)


@dataclass(frozen=True)
class Heading:
    text: str  # As it was typed, without its unit.
    key: str  # In lower case, without spaces or punctuation.
    unit: str


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # By the key of the heading. Empty cells are left out.
    spills: bool  # It has cells beyond the last heading.


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    line: int  # Of the header.
    headings: dict[str, Heading]  # By key.
    rows: list[Row]


@dataclass(frozen=True)
class NoTable:
    """The line that came nearest to being the header."""

    line: int
    missing: Sequence[str]
    headings: Sequence[Heading]


def find_table(sheet: Sheet, lacking: Callable[[set[str]], Sequence[str]]) -> Table | NoTable:
    """Return the table under the first line that lacks none of the headings that are needed."""
    nearest, above = NoTable(1, lacking(set()), ()), list[str]()
    for line, cells in itertools.islice(sheet.records, MAX_TITLE_LINES + 1):
        named = [heading(cell) for cell in cells[:MAX_COLUMNS]]
        if (missing := lacking({each.key for each in named})) and above:
            joined = _with_row_above(named, above)
            if not lacking({each.key for each in joined}):
                named, missing = joined, []
        above = cells
        if not missing:
            headings = [h if h.key else heading(f"column {n}") for n, h in enumerate(named, 1)]
            rows = list(_rows(sheet, cells, headings))
            return Table(sheet, line, {each.key: each for each in headings}, rows)
        if len(missing) < len(nearest.missing):
            nearest = NoTable(line, missing, named)
    return nearest


def _with_row_above(named: list[Heading], above: list[str]) -> list[Heading]:
    """Read a header of two rows, in which "Position" and "Size" each span an x, a y and a z."""
    counts, joined, span = Counter(each.key for each in named), [], heading("")
    for each, cell in zip(named, itertools.chain(above, itertools.repeat("")), strict=False):
        span = heading(cell) if cell else span
        if each.key and counts[each.key] > 1:
            each = Heading(f"{span.text} {each.text}", span.key + each.key, each.unit or span.unit)
        joined.append(each if each.key else heading(cell))
    return joined


def heading(cell: str) -> Heading:
    plain = unicodedata.normalize("NFKC", cell[:200])  # East Asian keyboards type wide brackets.
    text, unit = " ".join(plain.translate(_PRIMES).split()).strip("#*: "), ""
    text = text.strip("' ") if text.startswith("'") else text
    if parts := _UNIT.fullmatch(text.lower()):
        text, unit = text[: len(parts[1])].strip(), standard_unit(parts[2] or parts[3] or "")
    return Heading(text, re.sub(r"[\W_]", "", text.lower()) + "'" * text.endswith("'"), unit)


def _rows(sheet: Sheet, header: list[str], headings: list[Heading]) -> Iterator[Row]:
    count = len(headings)
    for number, (line, cells) in enumerate(sheet.records):
        if number == MAX_ROWS:
            raise sheet.error(None, f"has over the limit of {MAX_ROWS:,} rows. Split it.")
        if cells == header:  # Two exports, one pasted below the other.
            continue
        row: dict[str, str] = {}
        for each, cell in zip(headings, cells, strict=False):
            if cell and row.setdefault(each.key, cell) != cell:
                raise sheet.error(line, f"two columns give {each.text!r}, and differ. Keep one.")
        yield Row(line, row, bool(row) and any(cells[count:]) and not cells[0].startswith("#"))
