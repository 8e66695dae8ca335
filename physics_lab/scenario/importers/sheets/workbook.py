"""The sheets of a workbook, read by calamine."""

import io
import itertools
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.sheets.cells import Exact, content
from physics_lab.scenario.importers.sheets.survey import Area, survey, survey_xls
from physics_lab.scenario.importers.sheets.table import Record, Sheet

MAX_CELLS = 2_000_000  # From A1 to the last row and column in use, over all the sheets.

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


@dataclass
class _Marks:
    """What calamine does not tell of one sheet."""

    failures: dict[int, dict[int, str]] = field(default_factory=dict)  # By row and column.
    merged: list[Area] = field(default_factory=list)
    hidden: list[range] = field(default_factory=list)


def read_workbook(raw: bytes, path: Path) -> tuple[list[Sheet], list[str]]:
    """Return the visible sheets of the file whose bytes are `raw`, and notes."""
    sheets, hidden = [], []
    try:
        cells = (
            survey(_archive(raw, path)) if zipfile.is_zipfile(io.BytesIO(raw)) else survey_xls(raw)
        )
        marks = _marks(cells or (), path)
        book = load_workbook(io.BytesIO(raw))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(repr(about.name))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                    raise _too_many_cells(about.name, path)
                rows = sheet.to_python(skip_empty_area=False)
                own = marks[about.name]
                unseen = {
                    n + 1 for run in own.hidden for n in range(run.start, min(run.stop, len(rows)))
                }
                sheets.append(
                    Sheet(path, about.name, _records(rows, own), hidden=unseen if cells else None)
                )
    except InputError:
        raise
    except _DAMAGED as error:
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise InputError(f"cannot be read as a workbook ({error}). {remedy}", path) from None
    return sheets, [f"Hidden sheets were not read: {', '.join(hidden)}."] if hidden else []


def _archive(raw: bytes, path: Path) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        cause = f"is over the limit of {limits.FILE_BYTES >> 20} MB when unpacked."
        raise InputError(f"{cause} Save the sheet with the boxes by itself.", path)
    return archive


def _marks(areas: Iterable[Area], path: Path) -> defaultdict[str, _Marks]:
    """Gather those of each sheet, as long as the sheets are within the limit."""
    marks: defaultdict[str, _Marks] = defaultdict(_Marks)
    room = MAX_CELLS
    for name, own in itertools.groupby(areas, key=lambda each: each.sheet):
        height = width = 0
        for area in own:
            if area.what == "hidden":
                marks[name].hidden.append(area.rows)
            elif area.what == "merged":
                marks[name].merged.append(area)
            else:
                height, width = max(height, area.rows.stop), max(width, area.columns.stop)
                if height * width > room:
                    raise _too_many_cells(name, path, height)
                for row in area.rows if area.failed else ():
                    failed = dict.fromkeys(area.columns, area.failed or "")
                    marks[name].failures.setdefault(row, {}).update(failed)
        room -= height * width
    return marks


def _too_many_cells(sheet: str, path: Path, line: int | None = None) -> InputError:
    cause = f"the sheet {sheet!r} takes the workbook over the limit of {MAX_CELLS:,} cells."
    return InputError(f"{cause} Delete stray cells far from the table.", path, line)


def _records(rows: Sequence[Sequence[object]], marks: _Marks) -> Iterator[Record]:
    """calamine leaves out the last rows and columns if they have only failed formulas."""
    failures, table = marks.failures, {}
    widths = itertools.chain(map(len, rows), (max(row) + 1 for row in failures.values()))
    width = max(widths, default=0)
    for number in sorted({*range(len(rows)), *failures}):
        row = dict(enumerate(rows[number] if number < len(rows) else ())) | failures.get(number, {})
        if any(cells := [content(row.get(column, "")) for column in range(width)]):
            table[number] = cells
    for area in marks.merged:
        _spread(table, area, width, len(rows))
    yield from ((number + 1, cells) for number, cells in table.items())


def _spread(table: dict[int, list[str]], area: Area, width: int, height: int) -> None:
    """Give a merged cell's value to each row that it spans, and a number to each column too.

    A row with nothing of its own stays empty: it only makes the one above it taller.
    """
    top, left = area.rows.start, area.columns.start
    if top in table and left < width and (value := table[top][left]):
        right = min(area.columns.stop, width) if isinstance(value, Exact) else left + 1
        for number in range(top, min(area.rows.stop, height)):
            if number in table:
                table[number][left:right] = [value] * (right - left)
