"""Look through a workbook's XML for what calamine does not tell.

It gives a failed formula as an empty cell or as 0, and says nothing of hidden rows. It also fills
in the whole rectangle that a sheet spans, so one stray cell can take gigabytes before anything
could be counted.
"""

import io
import posixpath
import re
import struct
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile, is_zipfile

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.sheets.cells import Unsaved

MAX_CELLS = 2_000_000  # From A1 to the last row and column in use, over all the sheets.

_REFERENCE = re.compile(r"([A-Z]*)([0-9]*)")
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Marks:
    """What was found in one sheet. Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    failures: dict[int, dict[int, str]] = field(default_factory=dict)  # By row and column.
    merged: list[tuple[range, range]] = field(default_factory=list)  # Rows and columns.
    hidden: list[range] = field(default_factory=list)


class Survey:
    def __init__(self, path: Path) -> None:
        self.sheets: defaultdict[str, Marks] = defaultdict(Marks)
        self._path, self._cells = path, 0

    def fill(self, name: str, rows: range, columns: range, failed: str | None = None) -> None:
        """Count cells in use. `failed` is what they show, if their formula gave no value."""
        marks = self.sheets[name]
        self._cells -= marks.height * marks.width
        marks.height, marks.width = max(marks.height, rows.stop), max(marks.width, columns.stop)
        self._cells += marks.height * marks.width
        if self._cells > MAX_CELLS:
            cause = f"the sheet {name!r} takes the workbook over the limit of {MAX_CELLS:,} cells."
            remedy = "Delete stray cells far from the table."
            raise InputError(f"{cause} {remedy}", self._path, marks.height)
        if failed:
            for row in rows:
                marks.failures.setdefault(row, {}).update(dict.fromkeys(columns, failed))

    def look_through(self, raw: bytes) -> bool:
        """Return False unless the file is .xlsx, .ods or .xls."""
        if not is_zipfile(io.BytesIO(raw)):
            _xls(raw, self)
            return True
        archive = ZipFile(io.BytesIO(raw))
        if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
            cause = f"is over the limit of {limits.FILE_BYTES >> 20} MB when unpacked."
            raise InputError(f"{cause} Save the sheet with the boxes by itself.", self._path)
        parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        if "xl/workbook.xml" in parts:
            _xlsx(archive, parts, self)
        elif "content.xml" in parts:
            _ods(archive.open("content.xml"), self)
        return "xl/workbook.xml" in parts or "content.xml" in parts


def _xlsx(archive: ZipFile, parts: dict[str, str], found: Survey) -> None:
    def part(target: str) -> IO[bytes]:
        return archive.open(parts[posixpath.normpath(posixpath.join("/xl", target.lower()))[1:]])

    links = parse(part("_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    for sheet in parse(part("workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":  # calamine loads no others.
            (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
            _xlsx_sheet(sheet.attrib["name"], part(targets[link]), found)


def _xlsx_sheet(name: str, file: IO[bytes], found: Survey) -> None:
    """A row or a cell that does not give its place follows the one before it."""
    row = 0
    for _, element in iterparse(file):
        if element.tag.endswith("}mergeCell"):
            ends = [_REFERENCE.findall(end)[0] for end in element.attrib["ref"].upper().split(":")]
            (left, top), (right, bottom) = ends[0], ends[-1]
            columns = range(_column_number(left) - 1, _column_number(right))
            found.sheets[name].merged.append((range(int(top) - 1, int(bottom)), columns))
        if not element.tag.endswith("}row"):
            continue
        row, column = int(element.get("r", row + 1)), 0
        if element.get("hidden") in ("1", "true") or float(element.get("ht", 1)) == 0:
            found.sheets[name].hidden.append(range(row - 1, row))
        for cell in element:
            letters, digits = _REFERENCE.findall(cell.get("r", "").upper())[0]
            row, column = int(digits or row), _column_number(letters) or column + 1
            if len(cell):
                found.fill(name, range(row - 1, row), range(column - 1, column), _xlsx_fail(cell))
        element.clear()


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in enumerate(letters[:-9:-1]))


def _xlsx_fail(cell: Element) -> str | None:
    inside = {child.tag.rpartition("}")[2]: child.text for child in cell}
    if cell.get("t") == "e":
        return inside.get("v") or "#N/A"
    if "f" in inside and not inside.get("v") and cell.get("t") not in ("str", "inlineStr"):
        return Unsaved(f"={inside['f'] or ''}")
    return None


def _ods(file: IO[bytes], found: Survey) -> None:
    name, rows = "", range(0)
    for event, element in iterparse(file, ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            name, rows = element.get(f"{_TABLE}name", ""), range(0)
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            rows, columns = _after(rows, element, "rows"), range(0)
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                found.sheets[name].hidden.append(rows)
            for cell in element:
                columns = _after(columns, cell, "columns")
                if (failed := _ods_fail(cell)) or _has_value(cell):
                    found.fill(name, rows, columns, failed)
                    down, across = _spanned(rows, cell, "rows"), _spanned(columns, cell, "columns")
                    if down[1:] or across[1:]:
                        found.sheets[name].merged.append((down, across))
            element.clear()


def _xls(raw: bytes, found: Survey) -> None:
    """The same for Excel's old format, which is not XML."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=raw, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError) as error:
        raise ValueError(error) from None
    for sheet in book.sheets():
        for top, bottom, left, right in sheet.merged_cells:
            found.sheets[sheet.name].merged.append((range(top, bottom), range(left, right)))
        for row in range(sheet.nrows):
            rows = range(row, row + 1)
            if getattr(sheet.rowinfo_map.get(row), "hidden", False):
                found.sheets[sheet.name].hidden.append(rows)
            for k, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    shown = xlrd.error_text_from_code[cell.value]
                    found.fill(sheet.name, rows, range(k, k + 1), shown)


def _after(last: range, element: Element, what: str) -> range:
    return range(last.stop, last.stop + int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _spanned(own: range, cell: Element, what: str) -> range:
    return range(own.start, own.start + int(cell.get(f"{_TABLE}number-{what}-spanned", 1)))


def _has_value(cell: Element) -> bool:
    return any(key.startswith(_OFFICE) for key in cell.attrib)


def _ods_fail(cell: Element) -> str | None:
    if cell.get(f"{_CALC}value-type") == "error":
        return "".join(cell.itertext()).strip() or "#N/A"
    formula = cell.get(f"{_TABLE}formula")
    if formula and not _has_value(cell) and not len(cell):
        return Unsaved(formula)
    return None
