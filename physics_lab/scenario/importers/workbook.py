"""The sheets of a workbook, read by calamine."""

import io
import itertools
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.cells import content
from physics_lab.scenario.importers.survey import Filled, survey
from physics_lab.scenario.importers.table import Record, Sheet

MAX_CELLS = 2_000_000  # From A1 to the last row and column in use, over all the sheets.

Failures = dict[int, dict[int, str]]  # What the failed formulas show, by row and column.

_DAMAGED = (
    CalamineError,
    ParseError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
)
_UNSURVEYED = "In this format a cell that shows an error counts as empty. Save as .xlsx to check."


def read_workbook(raw: bytes, path: Path) -> tuple[list[Sheet], list[str]]:
    """Return the visible sheets of the file whose bytes are `raw`, and notes."""
    sheets, hidden = [], []
    try:
        cells = survey(_archive(raw, path)) if zipfile.is_zipfile(io.BytesIO(raw)) else None
        failures = _failures(cells or (), path)
        book = load_workbook(io.BytesIO(raw))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(repr(about.name))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                    raise _too_many_cells(about.name, path)
                rows = sheet.to_python(skip_empty_area=False)
                sheets.append(Sheet(about.name, _records(rows, failures[about.name])))
    except InputError:
        raise
    except _DAMAGED as error:
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise InputError(f"cannot be read as a workbook ({error}). {remedy}", path) from None
    notes = [f"Hidden sheets were not read: {', '.join(hidden)}."] if hidden else []
    return sheets, notes if cells is not None else [*notes, _UNSURVEYED]


def _archive(raw: bytes, path: Path) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        cause = f"is over the limit of {limits.FILE_BYTES >> 20} MB when unpacked."
        raise InputError(f"{cause} Save the sheet with the boxes by itself.", path)
    return archive


def _failures(cells: Iterable[Filled], path: Path) -> defaultdict[str, Failures]:
    """Gather the failed formulas of each sheet, as long as the sheets are within the limit."""
    failures: defaultdict[str, Failures] = defaultdict(dict)
    room = MAX_CELLS
    for name, filled in itertools.groupby(cells, key=lambda each: each.sheet):
        height = width = 0
        for _, rows, columns, failed in filled:
            height, width = max(height, rows.stop), max(width, columns.stop)
            if height * width > room:
                raise _too_many_cells(name, path, height)
            if failed:
                for row in rows:
                    failures[name].setdefault(row, {}).update(dict.fromkeys(columns, failed))
        room -= height * width
    return failures


def _too_many_cells(sheet: str, path: Path, line: int | None = None) -> InputError:
    cause = f"the sheet {sheet!r} takes the workbook over the limit of {MAX_CELLS:,} cells."
    return InputError(f"{cause} Delete stray cells far from the table.", path, line)


def _records(rows: Sequence[Sequence[object]], failures: Failures) -> Iterator[Record]:
    """calamine leaves out the last rows and columns if they have only failed formulas."""
    widths = itertools.chain(map(len, rows), (max(row) + 1 for row in failures.values()))
    columns = range(max(widths, default=0))
    for number in sorted({*range(len(rows)), *failures}):
        row = dict(enumerate(rows[number] if number < len(rows) else ())) | failures.get(number, {})
        if any(cells := [content(row.get(column, "")) for column in columns]):
            yield number + 1, cells
