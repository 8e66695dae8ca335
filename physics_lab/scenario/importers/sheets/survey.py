"""Look through a workbook's XML for what calamine does not tell.

It gives a failed formula as an empty cell or as 0, and says nothing of hidden rows. It also fills
in the whole rectangle that a sheet spans, so one stray cell can take gigabytes before anything
could be counted.
"""

import io
import posixpath
import re
import struct
from collections.abc import Iterator
from typing import IO, Literal, NamedTuple
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from physics_lab.scenario.importers.sheets.cells import Unsaved

_REFERENCE = re.compile(r"([A-Z]*)([0-9]*)")
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


class Area(NamedTuple):
    """Cells of which one thing is true. Rows and columns count from 0."""

    sheet: str
    rows: range
    columns: range
    what: Literal["filled", "merged", "hidden"]
    failed: str | None = None  # What they show, if they have a formula that gave no value.


def survey(archive: ZipFile) -> Iterator[Area] | None:
    """Return the cells of the sheets that calamine loads, or None if it is not .xlsx or .ods."""
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    if "xl/workbook.xml" in parts:
        return _xlsx(archive, parts)
    return _ods(archive.open("content.xml")) if "content.xml" in parts else None


def _xlsx(archive: ZipFile, parts: dict[str, str]) -> Iterator[Area]:
    def part(target: str) -> IO[bytes]:
        return archive.open(parts[posixpath.normpath(posixpath.join("/xl", target.lower()))[1:]])

    links = parse(part("_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    for sheet in parse(part("workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
            yield from _xlsx_sheet(sheet.attrib["name"], part(targets[link]))


def _xlsx_sheet(name: str, file: IO[bytes]) -> Iterator[Area]:
    """A row or a cell that does not give its place follows the one before it."""
    row = 0
    for _, element in iterparse(file):
        if element.tag.endswith("}mergeCell"):
            ends = [_REFERENCE.findall(end)[0] for end in element.attrib["ref"].upper().split(":")]
            (left, top), (right, bottom) = ends[0], ends[-1]
            columns = range(_column_number(left) - 1, _column_number(right))
            yield Area(name, range(int(top) - 1, int(bottom)), columns, "merged")
        if not element.tag.endswith("}row"):
            continue
        row, column = int(element.get("r", row + 1)), 0
        if element.get("hidden") in ("1", "true") or float(element.get("ht", 1)) == 0:
            yield Area(name, range(row - 1, row), range(0), "hidden")
        for cell in element:
            letters, digits = _REFERENCE.findall(cell.get("r", "").upper())[0]
            row, column = int(digits or row), _column_number(letters) or column + 1
            if len(cell):
                yield Area(
                    name, range(row - 1, row), range(column - 1, column), "filled", _xlsx_fail(cell)
                )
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


def _ods(file: IO[bytes]) -> Iterator[Area]:
    name, rows = "", range(0)
    for event, element in iterparse(file, ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            name, rows = element.get(f"{_TABLE}name", ""), range(0)
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            rows, columns = _after(rows, element, "rows"), range(0)
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                yield Area(name, rows, columns, "hidden")
            for cell in element:
                columns = _after(columns, cell, "columns")
                if (failed := _ods_fail(cell)) or _has_value(cell):
                    yield Area(name, rows, columns, "filled", failed)
                    down, across = (
                        int(cell.get(f"{_TABLE}number-{what}-spanned", 1))
                        for what in ("rows", "columns")
                    )
                    if down * across > 1:
                        top, left = rows.start, columns.start
                        yield Area(
                            name, range(top, top + down), range(left, left + across), "merged"
                        )
            element.clear()


def survey_xls(raw: bytes) -> Iterator[Area]:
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
            yield Area(sheet.name, range(top, bottom), range(left, right), "merged")
        for row in range(sheet.nrows):
            rows = range(row, row + 1)
            if getattr(sheet.rowinfo_map.get(row), "hidden", False):
                yield Area(sheet.name, rows, range(0), "hidden")
            for k, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    shown = xlrd.error_text_from_code[cell.value]
                    yield Area(sheet.name, rows, range(k, k + 1), "filled", shown)


def _after(last: range, element: Element, what: str) -> range:
    return range(last.stop, last.stop + int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _has_value(cell: Element) -> bool:
    return any(key.startswith(_OFFICE) for key in cell.attrib)


def _ods_fail(cell: Element) -> str | None:
    if cell.get(f"{_CALC}value-type") == "error":
        return "".join(cell.itertext()).strip() or "#N/A"
    formula = cell.get(f"{_TABLE}formula")
    if formula and not _has_value(cell) and not len(cell):
        return Unsaved(formula)
    return None
