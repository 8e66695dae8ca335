"""The stacks in one table of a spreadsheet, with all that there is to say of how it was read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.importers.box_rows import BoxRows
from physics_lab.scenario.importers.cells import formula_problem
from physics_lab.scenario.importers.columns import AXES, LENGTHS, SIZE, Choice, origin_named
from physics_lab.scenario.importers.imported import MAX_CASES, plain_name
from physics_lab.scenario.importers.layout import Layout, Origin, better_layout
from physics_lab.scenario.importers.numbers import Mark
from physics_lab.scenario.importers.rounding import rounded_case
from physics_lab.scenario.importers.stacks import TOO_MANY_BOXES, shape_problem
from physics_lab.scenario.importers.table import Row, Table, heading
from physics_lab.scenario.importers.units import MILLIMETRES

_STACKS = re.compile("(bin|pallet|order)(id)?|palletno|container|load")  # Keys of headings.
_MOST_REMARKS = 10


@dataclass(frozen=True)
class Options:
    origin: Origin | None = None  # By default what the headings say, or else the centre.
    up: str = "z"
    columns: Choice = field(default_factory=Choice)
    split: str | None = None  # The heading of a column that tells stacks apart.
    decimal: Mark | None = None
    encoding: str | None = None


class Plan:
    """One table's boxes, and what was taken for what."""

    def __init__(self, path: Path, table: Table, options: Options) -> None:
        self._table, self._options, self._said = table, options, list[str]()
        self._columns = options.columns.columns(table.headings.keys(), options.up)
        self._boxes = boxes = BoxRows(path, table, self._columns, options.decimal)
        self._split = None if options.split is None else heading(options.split).key
        if absent := {*options.columns.ignored, self._split} - {None, *table.headings}:
            raise boxes.error(table.line, unknown("column", absent.pop(), table.headings))
        filled = {key for row in boxes.rows for key in row.cells}
        used = {*self._columns.values(), self._split}
        blank = {key for key in table.headings if key.startswith("column")} - filled
        self._left = [key for key in table.headings if key not in used | blank]
        named = origin_named(table.headings[self._columns[axis]] for axis in AXES)
        self._layout = Layout(
            options.origin or ("corner" if named == "corner" else "centre"), options.up
        )

    @property
    def millimetres(self) -> float:
        units = filter(None, (self._boxes.units[name] for name in LENGTHS))
        return MILLIMETRES.get(next(units, "mm"), 1.0)

    def cases(self, title: str, keys: Mapping[str, Any]) -> Iterator[StackCase]:
        groups = self._stacks()
        largest = max(groups.values(), key=len)
        blocks = {label: self._blocks(rows) for label, rows in groups.items()}
        self._said += self._doubts(largest)
        doubts = list(self._said)
        for label, rows in groups.items():

            def refuse(message: str, index: int | None, rows: list[Row] = rows) -> InputError:
                hints = doubts if "overlaps" in message else []
                line = None if index is None else rows[index].line
                return self._boxes.error(line, " ".join([message, *hints]))

            data = {"name": plain_name(f"{title} {label}") or "stack", "blocks": blocks[label]}
            case, notes = rounded_case(data, keys, refuse)
            self._said += (f"{label}: {note}" if label else note for note in notes)
            yield case

    def notes(self) -> Iterator[str]:
        headings, units, layout = self._table.headings, self._boxes.units, self._layout
        taken = (
            f"{name} = {headings[key].text}" + (f" ({units[name]})" if units[name] else "")
            for name, key in self._columns.items()
        )
        yield f"Columns: {', '.join(taken)}."
        yield f"x, y and z are each box's {layout.origin}, and {layout.up} is up."
        if self._left:
            left = ", ".join(headings[key].text for key in self._left)
            yield f"Columns that were not used: {left[:1000]}."
        if not any(self._columns.get("mass") in row.cells for row in self._boxes.rows):
            yield "No masses are given, so each box weighs as much as its volume."
        for row in self._boxes.remarks[:_MOST_REMARKS]:
            first = next(iter(row.cells.values()), "")
            yield f"Line {row.line} was not taken for a box: {first[:40]!r}."
        if (more := len(self._boxes.remarks) - _MOST_REMARKS) > 0:
            yield f"Nor were {more:,} more."
        yield from self._said[:_MOST_REMARKS]

    def _stacks(self) -> dict[str, list[Row]]:
        """Return the rows of each stack, by its label."""
        groups: dict[str, list[Row]] = {}
        spellings: dict[str, str] = {}
        for row in self._boxes.rows:
            label = self._stack_of(row)
            if (first := spellings.setdefault(label.casefold(), label)) != label:
                cause = f"{label!r} and {first!r} could be one stack or two."
                raise self._boxes.error(row.line, f"{cause} Spell them alike, or further apart.")
            groups.setdefault(label, []).append(row)
        if len(groups) > MAX_CASES:
            raise self._boxes.error(None, f"has over the limit of {MAX_CASES:,} stacks. Split it.")
        if max(map(len, groups.values())) > MAX_BLOCKS:
            raise self._boxes.error(None, TOO_MANY_BOXES)
        return groups

    def _stack_of(self, row: Row) -> str:
        if self._split is None:
            return ""
        title = self._table.headings[self._split].text
        if self._split not in row.cells:
            raise self._boxes.error(row.line, f"{title} is empty. Say which stack the box is in.")
        if problem := formula_problem(row.cells[self._split]):
            raise self._boxes.error(row.line, f"{title}: {problem}")
        return plain_name(f"{title} {row.cells[self._split]}")

    def _blocks(self, rows: list[Row]) -> list[dict[str, Any]]:
        blocks = [self._block(row) for row in rows]
        weighed = any("mass" in block for block in blocks)
        for row, block in zip(rows, blocks, strict=True):
            if weighed and "mass" not in block and "fixed" not in block:
                remedy = "Give a mass for every box, or for none."
                raise self._boxes.error(row.line, f"mass is empty. {remedy}")
            if not weighed and "max_load" in block:
                remedy = "Name the column of weights with --columns mass=HEADING."
                raise self._boxes.error(row.line, f"max_load needs the boxes' masses. {remedy}")
        return blocks

    def _block(self, row: Row) -> dict[str, Any]:
        for key in self._left:
            if key not in self._options.columns.ignored and (
                problem := shape_problem(self._table.headings[key].text, row.cells.get(key))
            ):
                name = plain_name(row.cells.get(self._columns.get("name", ""), ""))
                remedy = (
                    f"If the sizes are those of the box as it lies, add --columns ignore={key}."
                )
                raise self._boxes.error(row.line, f"{name}: {problem} {remedy}".lstrip(": "))
        values = self._boxes.values(row)
        if self._layout.origin == "corner" and values.get("yaw", 0) % 90:
            cause = f"a box with the orientation yaw = {values['yaw']:g} has no minimum corner."
            raise self._boxes.error(row.line, f"{cause} Give centres, and use --origin centre.")
        return self._layout.block(values)

    def _doubts(self, rows: Sequence[Row]) -> Iterator[str]:
        """Say what about the boxes of one stack suggests other options."""
        for key in (key for key in self._left if _STACKS.fullmatch(key) and self._split is None):
            if len({row.cells.get(key) for row in rows}) > 1:
                yield f"If {self._table.headings[key].text} tells stacks apart, add --split {key}."
        fields = {key: name for name, key in self._columns.items()}

        def read(up: str, count: int) -> list[Mapping[str, Any]]:
            columns = self._options.columns.columns(self._table.headings.keys(), up)
            sizes = {name: fields.get(columns.get(name, "")) for name in SIZE}
            boxes = map(self._boxes.values, rows[:count]) if all(sizes.values()) else ()
            return [box | {name: box[was or name] for name, was in sizes.items()} for box in boxes]

        length, width = (self._columns[name] for name in SIZE[:2])
        blocks = [self._layout.block(self._boxes.values(row)) for row in rows]
        bottom = min(block["position"][2] - block["size"][2] / 2 for block in blocks)
        if hint := better_layout(self._layout, read, f"--columns length={width},width={length}"):
            yield hint
        elif bottom < 0 and self._layout.origin == "centre":
            yield "If x, y and z are a corner, add --origin corner."
        thinnest = min(block["size"][2] for block in blocks)
        if bottom > thinnest / 10 and not any("fixed" in block for block in blocks):
            yield f"The lowest box is {bottom:g} above the ground. Check z and --origin."
