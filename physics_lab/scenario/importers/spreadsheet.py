"""A stack from a spreadsheet: one box to a row."""

import itertools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import MAX_BLOCKS
from physics_lab.scenario.files.text import decode
from physics_lab.scenario.importers.imported import Imported, plain_name
from physics_lab.scenario.importers.numbers import Mark, decimal_mark, numeral
from physics_lab.scenario.importers.stacks import centre_from_corner, shape_problem, stack_case
from physics_lab.scenario.importers.table import Row, Table, read_table
from rules.stack.block import Block
from rules.stack.contacts import overlaps

Origin = Literal["centre", "corner"]

MAX_BYTES = 8 * 2**20

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_POSITION, _SIZE = ("x", "y", "z"), ("length", "width", "height")
_LENGTHS = (*_POSITION, *_SIZE)
_MASSES = ("mass", "max_load")
_NUMBERS = (*_LENGTHS, *_MASSES, "yaw")
_COLUMNS = (*_NUMBERS, "name", "fixed")
_ALIASES = {"weight": "mass", "maxload": "max_load"}

_TOTAL = re.compile(r"(sub|grand )?(totals?|sum):?")
_LENGTH_UNITS = ("", "mm", "cm", "m", "in")
_DEGREES = ("", "°", "deg", "degree", "degrees")
_FLAGS = {"true": True, "yes": True, "y": True, "1": True, "x": True}
_FLAGS |= {"false": False, "no": False, "n": False, "0": False}

# A plan whose numbers are whole, and whose typical box has no side under this, was rounded to
# whole millimetres: each of two faces may be off by half of one.
_ROUNDED_FROM = 10
_MOST_NOTES = 10


def read_csv(
    path: Path,
    keys: Mapping[str, Any],
    origin: Origin = "centre",
    decimal: Mark | None = None,
    encoding: str | None = None,
) -> Imported:
    """Return one stack. With `origin` "corner", x, y and z are each box's minimum corner."""
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError("is a workbook. Save the sheet as CSV, and import that.", path)
    text, notes = decode(path, MAX_BYTES, encoding)
    table = read_table(text, path, _LENGTHS, _ALIASES)
    rows, remarks = _box_rows(table, path)
    notes += remarks
    sheet = _Sheet(path, table, rows, decimal)
    blocks = [sheet.block(row, origin) for row in rows]
    if any("mass" in block for block in blocks):
        for row, block in zip(rows, blocks, strict=True):
            if "mass" not in block and not block.get("fixed"):
                raise sheet.error(row, "mass is empty. Give a mass for every box, or for none.")
    bottom = min(block["position"][2] - block["size"][2] / 2 for block in blocks)

    def refuse(message: str, index: int | None) -> InputError:
        if origin == "centre" and "overlaps" in message and bottom < 0:
            message += " If x, y and z are a corner, add --origin corner."
        return InputError(message, path, None if index is None else rows[index].line)

    data = {"name": plain_name(path.stem) or "stack", "blocks": blocks}
    rounding = {} if "tolerance" in keys else _rounding(blocks)
    case = stack_case(data | rounding, keys, refuse)
    if rounding:
        # A tolerance also hides gaps, so it is kept no wider than the overlaps need.
        deepest = _deepest_overlap(blocks)
        case = stack_case(data | ({"tolerance": deepest} if deepest else {}), keys, refuse)
        if deepest:
            notes.append(f"Boxes overlap by up to {deepest:g}, which was taken for rounding.")
    if unread := [name for name in table.units if name not in _COLUMNS]:
        notes.append(f"Columns that were not used: {plain_name(', '.join(unread))[:300]}.")
    thinnest = min(block["size"][2] for block in blocks)
    if bottom > thinnest / 10 and not any(block.get("fixed") for block in blocks):
        notes.append(f"The lowest box is {bottom:g} above the ground. Check z and --origin.")
    return Imported([case], notes)


def _box_rows(table: Table, path: Path) -> tuple[list[Row], list[str]]:
    """Part the boxes from remarks and totals. A row of units is added to the table's own."""
    rows: list[Row] = []
    remarks = []
    found = list(itertools.islice(table.rows, 2 * MAX_BLOCKS))
    for row in found:
        words = {column: cell.lower() for column, cell in row.cells.items()}
        first = next(iter(words.values()), "")
        worded = not any(numeral(word).readings for word in words.values())
        placed = any(numeral(words.get(axis, "")).readings for axis in _POSITION)
        total = any(map(_TOTAL.fullmatch, words.values())) and (row is found[-1] or not placed)
        units = {column: words.get(column, "").strip("()[]-") for column in _NUMBERS}
        if worded and not rows and all(units[column] in _LENGTH_UNITS for column in _LENGTHS):
            table.units.update({column: unit for column, unit in units.items() if unit})
        elif total or (worded and (len(words) < 3 or first.startswith("#"))):
            remarks.append(f"Line {row.line} was not taken for a box: {plain_name(first)[:40]!r}.")
        else:
            rows.append(row)
    if not rows:
        raise InputError("has no boxes. Put one on each row below the header.", path, table.line)
    if len(rows) > MAX_BLOCKS or next(table.rows, None):
        raise InputError(f"has over the limit of {MAX_BLOCKS:,} boxes. Split it.", path)
    if len(remarks) > _MOST_NOTES:
        remarks[_MOST_NOTES:] = [f"Nor were {len(remarks) - _MOST_NOTES} more."]
    return rows, remarks


def _rounding(blocks: list[dict[str, Any]]) -> dict[str, float]:
    """Return the tolerance that lets through the overlaps of a plan in whole units."""
    sides = sorted(min(block["size"]) for block in blocks)
    typical, thinnest = sides[(len(sides) - 1) // 2], min(block["size"][2] for block in blocks)
    whole = all(side % 1 == 0 for block in blocks for side in block["size"])
    whole &= all(at % 0.5 == 0 for block in blocks for at in block["position"])
    # From a side of 100 up, the default is a whole unit already.
    return {"tolerance": min(1, 0.4 * thinnest)} if whole and _ROUNDED_FROM <= typical < 100 else {}


def _deepest_overlap(blocks: list[dict[str, Any]]) -> float:
    """Return 0 if none is beyond the default tolerance."""
    boxes = [Block(b["size"], b["position"], b.get("yaw", 0), fixed="fixed" in b) for b in blocks]
    return max((round(depth, 9) for *_, depth in overlaps(boxes, None)), default=0.0)


class _Sheet:
    """Reads cells, knowing the file's decimal mark and holding it to one unit of each kind."""

    def __init__(self, path: Path, table: Table, rows: list[Row], decimal: Mark | None) -> None:
        self._path, self._table, self._chosen = path, table, decimal
        cells = (row.cells[name] for row in rows for name in _NUMBERS if name in row.cells)
        self._mark = decimal or decimal_mark(map(numeral, cells), table.delimiter)
        self._units: dict[bool, str] = {}  # Of lengths (True) and of masses.

    def error(self, row: Row, message: str) -> InputError:
        return InputError(message, self._path, row.line)

    def block(self, row: Row, origin: Origin) -> dict[str, Any]:
        name = plain_name(row.cells.get("name", ""))
        for column, cell in row.cells.items():
            if problem := shape_problem(column, cell):
                raise self.error(row, f"{name}: {problem}" if name else problem)
        for column in _LENGTHS:
            if column not in row.cells:
                raise self.error(row, f"{column} is empty. Fill it in, or remove the row.")
        values = {column: self._number(row, column) for column in _NUMBERS if column in row.cells}
        for column in (*_SIZE, "mass"):
            if values.get(column, 1) <= 0:
                raise self.error(row, f"{column} must be above 0, not {values[column]:g}.")
        size, position = ([values.pop(column) for column in each] for each in (_SIZE, _POSITION))
        yaw = values.pop("yaw", 0.0)
        if origin == "corner":
            if yaw % 90:
                cause = f"a box with the orientation yaw = {yaw:g} has no minimum corner."
                raise self.error(row, f"{cause} Give centres, and use --origin centre.")
            position = centre_from_corner(position, [*size[1::-1], size[2]] if yaw % 180 else size)
        extras = {"yaw": yaw, "fixed": self._flag(row), "name": name}
        return (
            {"size": size, "position": position} | values | {k: v for k, v in extras.items() if v}
        )

    def _number(self, row: Row, column: str) -> float:
        text = row.cells[column]
        readings, unit = numeral(text)
        if self._chosen:
            readings = {mark: value for mark, value in readings.items() if mark == self._chosen}
        if not readings or not all(abs(value) < 1e100 for value in readings.values()):
            example = "12,5" if self._mark == "comma" else "12.5"
            raise self.error(
                row, f"{column}: expected a number such as {example}, not {text[:40]!r}."
            )
        for each in (self._table.units[column], unit):
            self._check_unit(row, column, each)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values())) + 0.0
        if self._mark is None:
            small, large = sorted(readings.values(), key=abs)
            cause = f"{column}: {text!r} could be {small:g} or {large:g}."
            raise self.error(row, f"{cause} Add --decimal point or --decimal comma.")
        return readings[self._mark]

    def _check_unit(self, row: Row, column: str, unit: str) -> None:
        if column == "yaw":
            if unit not in _DEGREES:
                raise self.error(row, f"yaw is in {unit[:20]!r}. Give it in degrees.")
        elif unit and (first := self._units.setdefault(column in _LENGTHS, unit)) != unit:
            cause = f"{column} is in {unit[:20]!r}, and an earlier value in {first[:20]!r}."
            raise self.error(row, f"{cause} Use one unit for lengths, and one for masses.")

    def _flag(self, row: Row) -> bool:
        word = row.cells.get("fixed", "no").lower()
        if word not in _FLAGS:
            raise self.error(row, f"fixed: expected yes or no, not {word[:40]!r}.")
        return _FLAGS[word]
