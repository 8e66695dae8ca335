"""The rows of a spreadsheet's table that are boxes, and the values in them."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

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
    Choice,
    axes_of,
    origin_named,
)
from physics_lab.scenario.importers.sheets.layout import Values
from physics_lab.scenario.importers.sheets.numbers import Mark, decimal_mark, numeral
from physics_lab.scenario.importers.sheets.table import Row, Table
from physics_lab.scenario.importers.sheets.units import MILLIMETRES, standard_unit

_TOTAL = re.compile(r"(sub|grand )?(totals?|sum):?")
_FLAGS = {"true": True, "yes": True, "y": True, "1": True, "x": True}
_FLAGS |= {"false": False, "no": False, "n": False, "0": False}
_STEP = math.pi / 12  # Most turns are multiples of this, typed to two decimals or more.


@dataclass(frozen=True)
class Options:
    """What is None has not been said."""

    origin: str | None = None
    up: str | None = None
    columns: Choice = field(default_factory=Choice)
    split: str | None = None  # The heading of a column that tells stacks apart.
    decimal: Mark | None = None
    hidden: str | None = None  # Whether to "include" hidden rows, or to "skip" them.
    keep_overlaps: bool = False
    encoding: str | None = None


class BoxRows:
    """Reads cells, knowing the file's decimal mark and holding it to one unit of each kind."""

    def __init__(self, table: Table, options: Options) -> None:
        self.sheet, self.line, self.headings = table.sheet, table.line, table.headings
        self.error, self.doubt = table.sheet.error, table.sheet.doubt
        self.options, self.notes = options, list[str]()
        # The key of each field's heading.
        self.columns = options.columns.columns(table.headings.keys(), options.up or "z")
        self.units = {name: table.headings[key].unit for name, key in self.columns.items()}
        self._first_units: dict[bool, str] = {}  # Of lengths (True) and of masses.
        self._numbers = [name for name in NUMBERS if name in self.columns]
        self._needed = [name for name in (*AXES, *SIZE, *FAR) if name in self.columns]
        self.rows: list[Row] = []
        self.remarks: list[Row] = []
        self._sort(self._counted(table.rows))
        cells = (self.cell(row, name) for row in self.rows for name in self._numbers)
        self._mark = options.decimal or decimal_mark(map(numeral, cells), table.sheet.delimiter)
        if self._ends_in_sums():
            self.remarks.append(self.rows.pop())

    @cached_property
    def values(self) -> dict[int, Values]:
        """Those of each box, by its line."""
        return {row.line: self._values(row) for row in self.rows}

    def stacks(self, split: str | None) -> dict[str, list[Row]]:
        """Return the boxes of each stack, by its label."""
        if split is None:
            return {"": self.rows}
        stacks: dict[str, list[Row]] = {}
        spellings: dict[str, str] = {}
        title = self.headings[split].text
        for row in self.rows:
            if split not in row.cells:
                raise self.error(row.line, f"{title} is empty. Say which stack the box is in.")
            if problem := formula_problem(row.cells[split]):
                raise self.error(row.line, f"{title}: {problem}")
            label = plain_name(f"{title} {from_text(row.cells[split])}")
            if (first := spellings.setdefault(label.casefold(), label)) != label:
                cause = f"{label!r} and {first!r} could be one stack or two."
                raise self.error(row.line, f"{cause} Spell them alike, or further apart.")
            stacks.setdefault(label, []).append(row)
        return stacks

    def size_columns(self, up: str) -> tuple[str, ...]:
        """Return those for the two level axes, and then for the one that is up."""
        columns = self.options.columns.columns(self.headings.keys(), up)
        fields = [f"{axis}2" for axis in axes_of(up)] if "x2" in columns else SIZE
        return tuple(columns.get(name, "") for name in fields)

    @property
    def origin_named(self) -> str | None:
        return origin_named({self.columns[axis] for axis in AXES})

    def _values(self, row: Row) -> Values:
        """Return the fields that a row fills, by name."""
        for name in (*self._numbers, *FLAGS):
            if problem := formula_problem(self.cell(row, name)):
                raise self.error(row.line, f"{name}: {problem}")
        for name in self._needed:
            if not self.cell(row, name):
                raise self.error(row.line, f"{name} is empty. Fill it in, or remove the row.")
        values: dict[str, Any] = {
            name: self._number(row, name) for name in self._numbers if self.cell(row, name)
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
            if (word := self.cell(row, name).lower() or "no") not in _FLAGS:
                raise self.error(row.line, f"{name}: expected yes or no, not {word[:40]!r}.")
            if _FLAGS[word]:
                values[name] = True
        for name, key in (("name", "name"), ("rigid_group", "group")):
            if cell := self.cell(row, name):
                values[key] = plain_name(from_text(cell))
        sizes = {key: values[name] for name, key in self.columns.items() if name in SIZE + FAR}
        return values | {"sizes": sizes}

    def check_radians(self) -> None:
        """Ask about a yaw without a unit whose values are all such as 1.571."""
        key = self.columns["yaw"]
        turns = {self.peek(row, key) or 0 for row in self.rows} - {0}
        steps = all(_is_step(turn) and 0.1 < abs(turn) < 7 for turn in turns)
        if turns and steps and not self.units["yaw"]:
            units = (("radians", "yaw_radians"), ("degrees", "yaw"))
            readings = (Reading(f"In {unit}", {"columns": [f"{to}={key}"]}) for unit, to in units)
            raise self.doubt(self.line, "yaw looks as if it is in radians.", readings)

    def peek(self, row: Row, key: str) -> float | None:
        """Return the number in any column, if it has one."""
        readings = numeral(row.cells.get(key, "")).readings
        return readings.get(self._mark or "point", next(iter(readings.values()), None))

    def cell(self, row: Row, name: str) -> str:
        return row.cells.get(self.columns.get(name, ""), "")

    def _counted(self, rows: list[Row]) -> list[Row]:
        """Return the rows, without the hidden ones if the user has said so."""
        sheet, choice = self.sheet, self.options.hidden
        include = Reading("Every row counts", {"hidden": "include"})
        if sheet.hidden is None and choice != "include":
            cause = "hidden rows, merged cells and errors cannot be seen in this format."
            raise Doubt(f"{cause} If it may have any, save it as .xlsx.", [include], sheet.path)
        unseen = [row for row in rows if row.line in (sheet.hidden or ())]
        unseen = [row for row in unseen if any(numeral(c).readings for c in row.cells.values())]
        if unseen and choice is None:
            skip = Reading("Only the rows that show count", {"hidden": "skip"})
            question = f"sheet {sheet.name!r} has hidden rows ({len(unseen):,}). Do they count?"
            raise Doubt(question, [include, skip], sheet.path, unseen[0].line)
        if unseen:
            self.notes.append(f"Hidden rows were {'skipped' if choice == 'skip' else 'included'}.")
        return [row for row in rows if choice != "skip" or row.line not in (sheet.hidden or ())]

    def _sort(self, found: list[Row]) -> None:
        """Part the boxes from remarks and totals. A row of units is added to the headings'."""
        for row in found:
            if row.spills:
                cause = "this row has more cells than the header."
                remedy = "Put quotes around a cell that has a comma, or separate cells with ';'."
                raise self.error(row.line, f"{cause} {remedy}")
            if all(numeral(self.cell(row, axis)).readings for axis in AXES):
                self.rows.append(row)
                continue
            cells = list(row.cells.values())
            worded = not any(numeral(cell).readings for cell in cells)
            worded &= not any(formula_problem(self.cell(row, axis)) for axis in AXES)
            units = {name: standard_unit(self.cell(row, name).strip("()[]-")) for name in NUMBERS}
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
            raise self.error(self.line, "has no boxes. Put one on each row below the header.")

    def _ends_in_sums(self) -> bool:
        """Tell a last row that adds up even the coordinates. No name alone makes a row a total."""
        *boxes, last = self.rows
        if len(boxes) < 2 or not _says_total(last):
            return False
        values = [self._values(row) for row in boxes]
        return all(
            math.isclose(self._number(last, name), sum(box[name] for box in values))
            for name in self._needed
            if self.cell(last, name)
        )

    def _number(self, row: Row, name: str) -> float:
        text = self.cell(row, name)
        readings, unit = numeral(text)
        if chosen := self.options.decimal:
            readings = {mark: value for mark, value in readings.items() if mark == chosen}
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
