"""The sheets of a file: one for text, and any number for a workbook."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Set
from pathlib import Path

from physics_lab.core.errors import InputError
from physics_lab.scenario.files.text import read_bytes, read_text
from physics_lab.scenario.importers.sheets.aligned import aligned_records
from physics_lab.scenario.importers.sheets.cells import content
from physics_lab.scenario.importers.sheets.table import MAX_TITLE_LINES, Record, Sheet

MAX_BYTES = 8 * 2**20

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DELIMITERS = "\t;,|"
_SNIFFER = csv.Sniffer()
_SNIFFER.preferred = list(_DELIMITERS)  # A heading may hold a comma where others part the cells.
_SNIFFED = 1000  # Characters. The sniffer's time grows with their square.
_WORD = re.compile(r"[^\W\d_]+")


def read_sheets(path: Path, words: Set[str], encoding: str | None) -> tuple[list[Sheet], list[str]]:
    """Return the sheets, and notes. `words` are those by which the header can be told."""
    if path.suffix.lower() == ".numbers":
        raise InputError("is Numbers' own format. Export it as .xlsx or CSV.", path)
    if path.suffix.lower() in _WORKBOOKS:
        if encoding is not None:
            raise InputError("is a workbook, which has no encoding. Leave --encoding out.", path)
        from physics_lab.scenario.importers.sheets.workbook import read_workbook

        return read_workbook(read_bytes(path, MAX_BYTES), path)
    text = read_text(path, MAX_BYTES, encoding)
    header = _likely_header(text, words)
    try:
        delimiter = _SNIFFER.sniff(header, _DELIMITERS).delimiter
    except csv.Error:
        return [Sheet(path, "", aligned_records(text, header, path), " ")], []
    return [Sheet(path, "", _records(text, delimiter, path), delimiter)], []


def _likely_header(text: str, words: Set[str]) -> str:
    """Return the line to sniff. Titles above it and decimal commas below it would mislead."""
    worded = (line[:_SNIFFED] for line in io.StringIO(text) if _WORD.search(line))
    lines = reversed(list(itertools.islice(worded, 2 * MAX_TITLE_LINES)))
    return max(lines, key=lambda line: len(words & {*_WORD.findall(line.lower())}), default="")


def _records(text: str, delimiter: str, path: Path) -> Iterator[Record]:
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
            if any(cells := [content(cell) for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = "a quote is never closed, or a cell is absurdly long."
        raise InputError(f"{cause} Check the quotation marks.", path, line) from None
