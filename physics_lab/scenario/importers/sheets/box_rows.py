"""The rows of a spreadsheet's table that are boxes, and the values in them."""

import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.core.phrases import number
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.imported import plain_name
from physics_lab.scenario.importers.sheets.cells import formula_problem, from_text
from physics_lab.scenario.importers.sheets.columns import (
    AXES,
    FAR,
    FLAGS,
    LENGTHS,
    MASSES,
    NUMBERS,
    SIZE,
)
from physics_lab.scenario.importers.sheets.numbers import Mark, decimal_mark, numeral
from physics_lab.scenario.importers.sheets.table import Row, Table
from physics_lab.scenario.importers.sheets.units import MILLIMETRES, standard_unit

_TOTAL = re.compile(r"(sub|grand )?(totals?|sum):?")
_FLAGS = {"true": True, "yes": True, "y": True, "1": True, "x": True}
_FLAGS |= {"false": False, "no": False, "n": False, "0": False}
_STEP = math.pi / 12  # Most turns are multiples of this, typed to two decimals or more.


class BoxRows:
    """Reads cells, knowing the file's decimal mark and holding it to one unit of each kind."""

    def __init__(
        self, path: Path, table: Table, columns: Mapping[str, str], decimal: Mark | None
    ) -> None:
        """`columns` has the key of each field's heading."""
        self._path, self._table, self._columns, self._chosen = path, table, columns, decimal
        self.units = {name: table.headings[key].unit for name, key in columns.items()}
        self._first_units: dict[bool, str] = {}  # Of lengths (True) and of masses.
        self._numbers = [name for name in NUMBERS if name in columns]
        self._needed = [name for name in (*AXES, *SIZE, *FAR) if name in columns]
        self.rows: list[Row] = []
        self.remarks: list[Row] = []
        self._sort(table.rows)
        cells = (self._cell(row, name) for row in self.rows for name in self._numbers)
        self._mark = decimal or decimal_mark(map(numeral, cells), table.sheet.delimiter)
        if self._ends_in_sums():
            self.remarks.append(self.rows.pop())

    def error(self, line: int | None, message: str) -> InputError:
        sheet = self._table.sheet.name
        return InputError(f"sheet {sheet!r}: {message}" if sheet else message, self._path, line)

    def doubt(self, line: int | None, question: str, readings: Iterable[Reading]) -> Doubt:
        sheet = self._table.sheet.name
        question = f"sheet {sheet!r}: {question}" if sheet else question
        return Doubt(plain_name(question), list(readings), self._path, line)

    def values(self, row: Row) -> dict[str, Any]:
        """Return the fields that a row fills, by name."""
        for name in (*self._numbers, *FLAGS):
            if problem := formula_problem(self._cell(row, name)):
                raise self.error(row.line, f"{name}: {problem}")
        for name in self._needed:
            if not self._cell(row, name):
                raise self.error(row.line, f"{name} is empty. Fill it in, or remove the row.")
        values: dict[str, Any] = {
            name: self._number(row, name) for name in self._numbers if self._cell(row, name)
        }
        for name in (*SIZE, "mass"):
            if values.get(name, 1) <= 0:
                raise self.error(
                    row.line, f"{name} must be above 0, not {number(values[name], 4)}."
                )
        if values.get("rotation_code", 0) not in range(6):
            raise self.error(row.line, "rotation_code: expected a whole number from 0 to 5.")
        if "yaw_radians" in values:
            turn = values.pop("yaw_radians")
            values["yaw"] = 15.0 * round(turn / _STEP) if _is_step(turn) else math.degrees(turn)
        for name in FLAGS:
            if (word := self._cell(row, name).lower() or "no") not in _FLAGS:
                raise self.error(row.line, f"{name}: expected yes or no, not {word[:40]!r}.")
            if _FLAGS[word]:
                values[name] = True
        for name, key in (("name", "name"), ("rigid_group", "group")):
            if cell := self._cell(row, name):
                values[key] = plain_name(from_text(cell))
        return values

    def check_radians(self) -> None:
        """Ask about a yaw without a unit whose values are all such as 1.571."""
        key = self._columns["yaw"]
        turns = {self.peek(row, key) or 0 for row in self.rows} - {0}
        steps = all(_is_step(turn) and 0.1 < abs(turn) < 7 for turn in turns)
        if turns and steps and not self.units["yaw"]:
            units = (("radians", "yaw_radians"), ("degrees", "yaw"))
            readings = (Reading(f"In {unit}", {"columns": [f"{to}={key}"]}) for unit, to in units)
            raise self.doubt(self._table.line, "yaw looks as if it is in radians.", readings)

    def peek(self, row: Row, key: str) -> float | None:
        """Return the number in any column, if it has one."""
        readings = numeral(row.cells.get(key, "")).readings
        return readings.get(self._mark or "point", next(iter(readings.values()), None))

    def _cell(self, row: Row, name: str) -> str:
        return row.cells.get(self._columns.get(name, ""), "")

    def _sort(self, found: Iterable[Row]) -> None:
        """Part the boxes from remarks and totals. A row of units is added to the headings'."""
        for row in list(found):  # Too many are refused before any is looked into.
            if row.spills:
                cause = "this row has more cells than the header."
                remedy = "Put quotes around a cell that has a comma, or separate cells with ';'."
                raise self.error(row.line, f"{cause} {remedy}")
            if all(numeral(self._cell(row, axis)).readings for axis in AXES):
                self.rows.append(row)
                continue
            cells = list(row.cells.values())
            worded = not any(numeral(cell).readings for cell in cells)
            worded &= not any(formula_problem(self._cell(row, axis)) for axis in AXES)
            units = {name: standard_unit(self._cell(row, name).strip("()[]-")) for name in NUMBERS}
            leading = worded and not self.rows
            leading &= all(units[name] in ("", *MILLIMETRES) for name in LENGTHS)
            remark = worded and (len(cells) < 3 or cells[0].startswith("#"))
            if leading and any(units.values()):
                self.units.update({name: unit for name, unit in units.items() if unit})
            elif leading or remark or _says_total(row):
                self.remarks.append(row)
            else:
                self.rows.append(row)
        if not self.rows:
            raise self.error(
                self._table.line, "has no boxes. Put one on each row below the header."
            )

    def _ends_in_sums(self) -> bool:
        """Tell a last row that adds up even the coordinates. No name alone makes a row a total."""
        *boxes, last = self.rows
        if len(boxes) < 2 or not _says_total(last):
            return False
        values = [self.values(row) for row in boxes]
        return all(
            math.isclose(self._number(last, name), sum(box[name] for box in values))
            for name in self._needed
            if self._cell(last, name)
        )

    def _number(self, row: Row, name: str) -> float:
        text = self._cell(row, name)
        readings, unit = numeral(text)
        if self._chosen:
            readings = {mark: value for mark, value in readings.items() if mark == self._chosen}
        if not readings or not all(abs(value) < 1e100 for value in readings.values()):
            example = "12,5" if self._mark == "comma" else "12.5"
            cause = f"{name}: expected a number such as {example}, not {text[:40]!r}."
            raise self.error(row.line, cause)
        for each in filter(None, (self.units[name], standard_unit(unit))):
            self._check_unit(row, name, each)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values())) + 0.0
        if self._mark is None:
            small, large = sorted(readings.values(), key=abs)
            cause = f"{name}: {text!r} could be {small:.15g} or {large:.15g}."
            marks = (Reading(f"{readings[mark]:.15g}", {"decimal": mark}) for mark in readings)
            raise self.doubt(row.line, cause, marks)
        return readings[self._mark]

    def _check_unit(self, row: Row, name: str, unit: str) -> None:
        if name == "yaw" and unit != "degrees":
            remedy = "Give it in degrees, or add --columns yaw_radians=HEADING."
            raise self.error(row.line, f"yaw is in {unit[:20]!r}. {remedy}")
        if name == "friction" and unit == "%":
            raise self.error(row.line, "friction is in %. Give the coefficient, such as 0.4.")
        if name in (*LENGTHS, *MASSES):
            if (first := self._first_units.setdefault(name in LENGTHS, unit)) != unit:
                cause = f"{name} is in {unit[:20]!r}, and an earlier value in {first[:20]!r}."
                raise self.error(row.line, f"{cause} Use one unit for lengths, and one for masses.")
            self.units[name] = unit


def _is_step(radians: float) -> bool:
    return abs(math.remainder(radians, _STEP)) < 0.005


def _says_total(row: Row) -> bool:
    return any(_TOTAL.fullmatch(cell.lower()) for cell in row.cells.values())
