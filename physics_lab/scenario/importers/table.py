"""Find the table in a text file that a spreadsheet saved."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from physics_lab.core.errors import InputError

MAX_TITLE_LINES = 100  # Above the header.

_DELIMITERS = "\t;,|"
_SNIFFER = csv.Sniffer()
_SNIFFER.preferred = list(_DELIMITERS)  # A heading may hold a comma where others part the cells.
_SNIFFED = 1000  # Characters. The sniffer's time grows with their square.
_WORD = re.compile("[a-zA-Z]+")
_INVISIBLE = str.maketrans("", "", "\u200b\ufeff")

# "Length (mm)", "length/mm", "LENGTH_MM", "length in mm"
_UNIT = re.compile(
    r"(.*?)(?:\s*[(\[]([^()\[\]]*)[)\]]|(?:\s+in\s+|[\s_/,-]+)(mm|cm|m|in|kg|g|lbs?|deg|degrees|rad))"
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # By column. Empty cells are left out.


@dataclass(frozen=True)
class Table:
    delimiter: str
    line: int  # Of the header.
    units: dict[str, str]  # Every column, with the unit that its heading gives, or "".
    rows: Iterator[Row]


def read_table(
    text: str, path: Path, required: Collection[str], aliases: Mapping[str, str]
) -> Table:
    """Return the table under the first line that names all the `required` columns."""
    try:
        delimiter = _SNIFFER.sniff(_likely_header(text, required), _DELIMITERS).delimiter
    except csv.Error:
        raise _no_header(path, 1, required, required) from None
    records = _records(text, delimiter, path)
    nearest = (1, list(required))
    for line, cells in itertools.islice(records, MAX_TITLE_LINES + 1):
        headings = [_heading(cell, aliases) for cell in cells[:1000]]
        names = [name for name, _ in headings]
        if not (missing := [column for column in required if column not in names]):
            rows = _rows(records, cells, names, path)
            return Table(delimiter, line, {n: unit for n, unit in headings if n}, rows)
        nearest = min(nearest, (line, missing), key=lambda each: len(each[1]))
    raise _no_header(path, *nearest, required)


def _likely_header(text: str, required: Collection[str]) -> str:
    """Return the line to sniff. Titles above it and decimal commas below it would mislead."""
    worded = (line[:_SNIFFED] for line in io.StringIO(text) if _WORD.search(line))
    lines = reversed(list(itertools.islice(worded, 2 * MAX_TITLE_LINES)))
    return max(
        lines, key=lambda line: len({*required} & {*_WORD.findall(line.lower())}), default=""
    )


def _no_header(path: Path, line: int, missing: Iterable[str], required: Iterable[str]) -> Exception:
    remedy = f"The header must name {', '.join(required)}, in any order."
    return InputError(f"has no column for {', '.join(missing)}. {remedy}", path, line)


def _records(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that are not empty, each with the line on which it starts."""
    # An open quote would otherwise swallow the rest of the file, and its boxes with it.
    lines = itertools.chain(io.StringIO(text.rstrip("\n") + "\n"), ["\0"])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if record == ["\0"]:
                return
            if record and record[-1].endswith("\0"):
                raise csv.Error
            if any(cells := [_content(cell) for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = "a quote is never closed, or a cell is absurdly long."
        raise InputError(f"{cause} Check the quotation marks.", path, line) from None


def _content(cell: str) -> str:
    """Remove what a spreadsheet puts around text to keep it text."""
    cell = cell.translate(_INVISIBLE).strip()
    return cell[2:-1].strip() if cell.startswith('="') and cell.endswith('"') else cell


def _heading(cell: str, aliases: Mapping[str, str]) -> tuple[str, str]:
    text = " ".join(cell[:200].lower().split()).strip("#'*: ")
    name, unit = (m[1], m[2] or m[3] or "") if (m := _UNIT.fullmatch(text)) else (text, "")
    name = re.sub("[ -]", "_", name.strip())
    return aliases.get(name, name), unit.strip()


def _rows(
    records: Iterator[tuple[int, list[str]]], header: list[str], names: list[str], path: Path
) -> Iterator[Row]:
    for line, cells in records:
        if cells == header:  # Two exports, one pasted below the other.
            continue
        if any(cells[len(names) :]) and any(cells[: len(names)]) and not cells[0].startswith("#"):
            cause = f"this row has more cells than the header's {len(names)}."
            remedy = "Put quotes around a cell that has a comma, or separate cells with ';'."
            raise InputError(f"{cause} {remedy}", path, line)
        row: dict[str, str] = {}
        for name, cell in zip(names, cells, strict=False):
            if name and cell and row.setdefault(name, cell) != cell:
                raise InputError(f"two columns give {name!r}, and differ. Keep one.", path, line)
        yield Row(line, row)
