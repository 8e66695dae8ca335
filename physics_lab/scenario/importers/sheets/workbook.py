"""The sheets of a workbook, read by calamine."""

import io
import itertools
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from physics_lab.core.errors import InputError
from physics_lab.scenario.importers.sheets.cells import Exact, content
from physics_lab.scenario.importers.sheets.survey import Marks, Survey
from physics_lab.scenario.importers.sheets.table import Record, Sheet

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


def read_workbook(raw: bytes, path: Path) -> tuple[list[Sheet], list[str]]:
    """Return the visible sheets of the file whose bytes are `raw`, and notes."""
    sheets, hidden, found = [], [], Survey(path)
    try:
        surveyed = found.look_through(raw)
        book = load_workbook(io.BytesIO(raw))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(repr(about.name))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                found.fill(about.name, range(sheet.total_height + 1), range(sheet.total_width + 1))
                rows, marks = sheet.to_python(skip_empty_area=False), found.sheets[about.name]
                runs = (range(run.start, min(run.stop, len(rows))) for run in marks.hidden)
                unseen = {n + 1 for run in runs for n in run} if surveyed else None
                sheets.append(Sheet(path, about.name, _records(rows, marks), hidden=unseen))
    except InputError:
        raise
    except _DAMAGED as error:
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise InputError(f"cannot be read as a workbook ({error}). {remedy}", path) from None
    return sheets, [f"Hidden sheets were not read: {', '.join(hidden)}."] if hidden else []


def _records(rows: Sequence[Sequence[object]], marks: Marks) -> Iterator[Record]:
    """calamine leaves out the last rows and columns if they have only failed formulas."""
    failures, table = marks.failures, {}
    widths = itertools.chain(map(len, rows), (max(row) + 1 for row in failures.values()))
    width = max(widths, default=0)
    for number in sorted({*range(len(rows)), *failures}):
        row = dict(enumerate(rows[number] if number < len(rows) else ())) | failures.get(number, {})
        if any(cells := [content(row.get(column, "")) for column in range(width)]):
            table[number] = cells
    for area in marks.merged:
        _spread(table, *area, width, len(rows))
    yield from ((number + 1, cells) for number, cells in table.items())


def _spread(
    table: dict[int, list[str]], rows: range, columns: range, width: int, height: int
) -> None:
    """Give a merged cell's value to each row that it spans, and a number to each column too.

    A row with nothing of its own stays empty: it only makes the one above it taller.
    """
    top, left = rows.start, columns.start
    if top in table and left < width and (value := table[top][left]):
        right = min(columns.stop, width) if isinstance(value, Exact) else left + 1
        for number in range(top, min(rows.stop, height)):
            if number in table:
                table[number][left:right] = [value] * (right - left)
