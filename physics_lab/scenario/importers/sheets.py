"""The sheets of a file: one for text, and any number for a workbook."""

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Iterator, Set
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.scenario.files.text import decode, read_bytes
from physics_lab.scenario.importers.numbers import Exact
from physics_lab.scenario.importers.table import MAX_TITLE_LINES, Record, Sheet

MAX_BYTES = 8 * 2**20
MAX_CELLS = 2_000_000  # In the rectangle around all that a workbook's sheet holds.

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DELIMITERS = "\t;,|"
_SNIFFER = csv.Sniffer()
_SNIFFER.preferred = list(_DELIMITERS)  # A heading may hold a comma where others part the cells.
_SNIFFED = 1000  # Characters. The sniffer's time grows with their square.
_WORD = re.compile(r"[^\W\d_]+")
_INVISIBLE = str.maketrans("", "", "\u200b\ufeff")


def read_sheets(path: Path, words: Set[str], encoding: str | None) -> tuple[list[Sheet], list[str]]:
    """Return the sheets, and notes. `words` are those by which the header can be told."""
    if path.suffix.lower() == ".numbers":
        raise InputError("is Numbers' own format. Export it as .xlsx or CSV.", path)
    if path.suffix.lower() in _WORKBOOKS:
        if encoding is not None:
            raise InputError("is a workbook, which has no encoding. Leave --encoding out.", path)
        return _workbook(path)
    text, notes = decode(path, MAX_BYTES, encoding)
    try:
        delimiter = _SNIFFER.sniff(_likely_header(text, words), _DELIMITERS).delimiter
    except csv.Error:  # No line has two cells, so none is the header.
        return [Sheet("", iter(()))], notes
    return [Sheet("", _records(text, delimiter, path), delimiter)], notes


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
            if any(cells := [_content(cell) for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = "a quote is never closed, or a cell is absurdly long."
        raise InputError(f"{cause} Check the quotation marks.", path, line) from None


def _workbook(path: Path) -> tuple[list[Sheet], list[str]]:
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    file = io.BytesIO(read_bytes(path, MAX_BYTES))
    sheets, hidden = [], []
    try:
        _require_small_when_unpacked(file, path)
        book = load_workbook(io.BytesIO(file.getvalue()))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(repr(about.name))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                    cause = f"the sheet {about.name!r} spans over {MAX_CELLS:,} cells."
                    raise InputError(f"{cause} Delete stray cells far from the table.", path)
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                records = ((line, [_content(cell) for cell in row]) for line, row in rows)
                sheets.append(Sheet(about.name, (each for each in records if any(each[1]))))
    except (CalamineError, zipfile.BadZipFile) as error:
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise InputError(f"cannot be read as a workbook ({error}). {remedy}", path) from None
    return sheets, [f"Hidden sheets were not read: {', '.join(hidden)}."] if hidden else []


def _require_small_when_unpacked(file: io.BytesIO, path: Path) -> None:
    if zipfile.is_zipfile(file):
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if unpacked > limits.FILE_BYTES:
            cause = f"is over the limit of {limits.FILE_BYTES >> 20} MB when unpacked."
            raise InputError(f"{cause} Save the sheet with the boxes by itself.", path)


def _content(cell: object) -> str:
    """Return a cell as text, without what a spreadsheet puts around text to keep it text."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Exact(f"{cell:.15g}")  # The digits that a spreadsheet shows.
    text = str(cell).translate(_INVISIBLE).strip()
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text
