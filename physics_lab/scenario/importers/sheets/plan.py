"""The stacks in one table of a spreadsheet, with all that there is to say of how it was read."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.phrases import number
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.imported import MAX_CASES, plain_name
from physics_lab.scenario.importers.pallets import check_pallet, outline, overhang_notes
from physics_lab.scenario.importers.sheets.box_rows import BoxRows
from physics_lab.scenario.importers.sheets.cells import formula_problem, from_text
from physics_lab.scenario.importers.sheets.columns import (
    AXES,
    FAR,
    LENGTHS,
    SIZE,
    Choice,
    axes_of,
    origin_named,
    side_named,
)
from physics_lab.scenario.importers.sheets.layout import ORIGINS, Keys, Layout, Values
from physics_lab.scenario.importers.sheets.leftovers import Box, Leftovers
from physics_lab.scenario.importers.sheets.numbers import Mark, numeral
from physics_lab.scenario.importers.sheets.readings import Open, Rivals, Way, sizes_in_words
from physics_lab.scenario.importers.sheets.rounding import rounded_case
from physics_lab.scenario.importers.sheets.table import Row, Table, heading
from physics_lab.scenario.importers.sheets.units import MILLIMETRES
from physics_lab.scenario.importers.stacks import TOO_MANY_BOXES, Refuse, stack_case

_ORDERS = ("order", "sequence", "seq", "step", "loadingorder", "loadorder", "buildorder")
_MOST_REMARKS = 10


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


class Plan:
    """One table's boxes, and what was taken for what."""

    def __init__(self, path: Path, table: Table, options: Options, keys: Mapping[str, Any]) -> None:
        self._options, self._keys, self._headings = options, keys, table.headings
        self._path, self._said = path, list[str]()
        self._columns = options.columns.columns(table.headings.keys(), options.up or "z")
        table = replace(table, rows=iter(self._counted_rows(table, path)))
        self._boxes = boxes = BoxRows(path, table, self._columns, options.decimal)
        self._exported = "stack_keys" in self._columns
        self._split = heading(options.split).key if options.split is not None else None
        if self._exported and "stack" in table.headings:
            self._split = self._split or "stack"
        if absent := {*options.columns.ignored, self._split} - {None, *table.headings}:
            raise boxes.error(table.line, unknown("column", absent.pop(), table.headings))
        filled = {key for row in boxes.rows for key in row.cells}
        used = {*self._columns.values(), self._split}
        blank = {key for key in table.headings if key.startswith("column")} - filled
        self._left = [key for key in table.headings if key not in used | blank]
        self._unsettled = [key for key in self._left if key not in options.columns.ignored]
        self._layout = self._usual_layout()

    def cases(self, title: str) -> list[StackCase]:
        """Raises Doubt if the table could well be meant otherwise."""
        rows = self._stacks(self._split, [(row, {}) for row in self._boxes.rows])
        if len(rows) > MAX_CASES:
            raise self._boxes.error(None, f"has over the limit of {MAX_CASES:,} stacks. Split it.")
        if max(map(len, rows.values())) > MAX_BLOCKS and (self._split or not self._unsettled):
            raise self._boxes.error(None, TOO_MANY_BOXES)
        leftovers = Leftovers(self._boxes, self._headings, self._columns, self._layout)
        leftovers.check_shapes(self._unsettled)
        if "yaw" in self._columns.keys() - self._options.columns.named and not self._exported:
            self._boxes.check_radians()
        boxes = [(row, self._values(row)) for row in self._boxes.rows]
        leftovers.check_numbers(self._unsettled, boxes, self._keys)
        stacks = self._in_order(self._stacks(self._split, boxes))
        cases, refusal = [], None
        try:
            cases = [self._case(title, label, stack) for label, stack in stacks.items()]
        except InputError as error:
            refusal = error
        if not self._exported:
            self._compare(boxes, refusal)
        if refusal and not self._options.keep_overlaps:
            raise refusal
        spoken = " ".join([title, *self._headings]).lower()
        if re.search("pall?ett?", spoken) and not self._keys.keys() & {"deck", "container"}:
            unit = next(filter(None, map(self._boxes.units.get, LENGTHS)), "mm")
            for case in () if self._exported else cases:
                check_pallet(case, MILLIMETRES.get(unit, 1.0), self._path)
        return cases or [self._case(title, *each, sound=False) for each in stacks.items()]

    def notes(self, cases: Sequence[StackCase]) -> Iterator[str]:
        headings, units, layout = self._headings, self._boxes.units, self._layout
        taken = (
            f"{name} = {headings[key].text}" + (f" ({units[name]})" if units[name] else "")
            for name, key in self._columns.items()
        )
        yield f"Columns: {', '.join(taken)}."
        yield f"x, y and z are each box's {ORIGINS[layout.origin]}, and {layout.up} is up."
        yield f"Sizes: {sizes_in_words(layout, headings)}."
        yield outline(cases, axes_of(layout.up))
        yield from self._said[:_MOST_REMARKS]
        if self._left:
            left = ", ".join(headings[key].text for key in self._left)
            yield f"Columns that were not used: {left[:1000]}."
        if "density" not in self._keys and not any(b.mass for c in cases for b in c.blocks):
            yield "No masses are given, so each box weighs as much as its volume."
        for row in self._boxes.remarks[:_MOST_REMARKS]:
            first = next(iter(row.cells.values()), "")
            yield f"Line {row.line} was not taken for a box: {first[:40]!r}."
        if (more := len(self._boxes.remarks) - _MOST_REMARKS) > 0:
            yield f"Nor were {more:,} more."
        blocks = max(cases, key=lambda case: len(case.blocks)).written_blocks()
        bottom, thinnest = min(b.bottom for b in blocks), min(b.top - b.bottom for b in blocks)
        if bottom > thinnest / 10 and not any(block.fixed for block in blocks):
            yield f"The lowest box is {number(bottom, 4)} above the ground. Check {layout.up}."
        yield from overhang_notes(cases)

    def _counted_rows(self, table: Table, path: Path) -> list[Row]:
        """Return the rows, without the hidden ones if the user has said so."""
        rows, hidden, choice = list(table.rows), table.sheet.hidden, self._options.hidden
        include = Reading("Every row counts", {"hidden": "include"})
        if hidden is None and choice != "include":
            cause = "hidden rows, merged cells and errors cannot be seen in this format."
            raise Doubt(f"{cause} If it may have any, save it as .xlsx.", [include], path)
        unseen = [row for row in rows if row.line in (hidden or ())]
        unseen = [row for row in unseen if any(numeral(c).readings for c in row.cells.values())]
        if unseen and choice is None:
            skip = Reading("Only the rows that show count", {"hidden": "skip"})
            question = (
                f"sheet {table.sheet.name!r} has hidden rows ({len(unseen):,}). Do they count?"
            )
            raise Doubt(question, [include, skip], path, unseen[0].line)
        if unseen:
            self._said.append(f"Hidden rows were {'skipped' if choice == 'skip' else 'included'}.")
        return [row for row in rows if choice != "skip" or row.line not in (hidden or ())]

    def _usual_layout(self) -> Layout:
        up, opposite = self._options.up or "z", "x2" in self._columns
        named = origin_named(self._headings[self._columns[axis]] for axis in AXES)
        origin = "corner" if opposite else self._options.origin or named or "centre"
        if self._exported and named:  # Its headings are our own.
            origin = named
        return Layout(origin, up, self._sizes(up), opposite)

    def _sizes(self, up: str) -> tuple[str, ...]:
        columns = self._options.columns.columns(self._headings.keys(), up)
        fields = [f"{axis}2" for axis in axes_of(up)] if "x2" in columns else SIZE
        return tuple(columns.get(name, "") for name in fields)

    def _values(self, row: Row) -> Values:
        values = self._boxes.values(row)
        if self._layout.origin == "corner" and values.get("yaw", 0) % 90:
            yaw = number(values["yaw"])
            cause = f"a box with the orientation yaw = {yaw} has no minimum corner."
            raise self._boxes.error(row.line, f"{cause} Give centres, and use --origin centre.")
        sizes = {key: values[name] for name, key in self._columns.items() if name in SIZE + FAR}
        return values | {"sizes": sizes}

    def _stacks(self, split: str | None, boxes: list[Box]) -> dict[str, list[Box]]:
        """Return the boxes of each stack, by its label."""
        if split is None:
            return {"": boxes}
        stacks: dict[str, list[Box]] = {}
        spellings: dict[str, str] = {}
        title = self._headings[split].text
        for row, values in boxes:
            if split not in row.cells:
                raise self._boxes.error(
                    row.line, f"{title} is empty. Say which stack the box is in."
                )
            if problem := formula_problem(row.cells[split]):
                raise self._boxes.error(row.line, f"{title}: {problem}")
            label = plain_name(f"{title} {from_text(row.cells[split])}")
            if (first := spellings.setdefault(label.casefold(), label)) != label:
                cause = f"{label!r} and {first!r} could be one stack or two."
                raise self._boxes.error(row.line, f"{cause} Spell them alike, or further apart.")
            stacks.setdefault(label, []).append((row, values))
        return stacks

    def _in_order(self, stacks: dict[str, list[Box]]) -> dict[str, list[Box]]:
        """Sort each stack by a column that numbers its boxes, if there is one."""
        for key in (key for key in _ORDERS if key in self._unsettled):
            place = {row.line: self._boxes.peek(row, key) for row in self._boxes.rows}
            numbers = [{place[row.line] for row, _ in stack} - {None} for stack in stacks.values()]
            if [*map(len, numbers)] == [*map(len, stacks.values())]:
                self._left.remove(key)
                self._said.append(f"The boxes are in the order of {self._headings[key].text!r}.")
                return {
                    label: sorted(stack, key=lambda box: place[box[0].line] or 0)
                    for label, stack in stacks.items()
                }
        return stacks

    def _case(self, title: str, label: str, stack: list[Box], sound: bool = True) -> StackCase:
        def refuse(message: str, index: int | None) -> InputError:
            return self._boxes.error(None if index is None else stack[index][0].line, message)

        if len(stack) > MAX_BLOCKS:
            raise refuse(TOO_MANY_BOXES, None)
        blocks = [self._layout.block(values) for _, values in stack]
        data = {"name": plain_name(f"{title} {label}") or "stack", "blocks": blocks}
        if self._exported:
            return stack_case(data | self._own_keys(stack), self._keys, refuse, sound)
        self._check_masses(blocks, refuse)
        if not sound:
            return stack_case(data, self._keys, refuse, sound)
        case, notes = rounded_case(data, self._keys, refuse)
        self._said += (f"{label}: {note}" if label else note for note in notes)
        return case

    def _own_keys(self, stack: list[Box]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        if not any(self._columns["stack_keys"] in row.cells for row, _ in stack):
            remedy = "Copy them from the first row of the stack, or write {} for none."
            raise self._boxes.error(stack[0][0].line, f"this stack has no stack_keys. {remedy}")
        for row, _ in stack:
            try:
                keys |= dict(json.loads(row.cells.get(self._columns["stack_keys"], "{}")).items())
            except (ValueError, AttributeError, RecursionError):
                cause = 'stack_keys: expected JSON, such as {"friction": 0.4}.'
                raise self._boxes.error(row.line, cause) from None
        return {key: value for key, value in keys.items() if key not in ("kind", "blocks")}

    def _check_masses(self, blocks: list[Keys], refuse: Refuse) -> None:
        weighed = any("mass" in block for block in blocks)
        for n, block in enumerate(blocks if "density" not in self._keys else ()):
            if weighed and "mass" not in block and "fixed" not in block:
                raise refuse("mass is empty. Give a mass for every box, or for none.", n)
            if not weighed and "max_load" in block:
                remedy = "Name the column of weights with --columns mass=HEADING."
                raise refuse(f"max_load needs the boxes' masses. {remedy}", n)

    def _compare(self, boxes: list[Box], refusal: InputError | None) -> None:
        """Raise Doubt if another reading fits better. Else note one that fits as well."""

        def stacks(split: str | None) -> list[list[Values]]:
            try:
                found = self._stacks(split, boxes)
            except InputError:
                found = {"": boxes}
            return [[values for _, values in stack] for stack in found.values()]

        def case(blocks: list[Keys]) -> StackCase:
            return rounded_case({"blocks": blocks}, self._keys, _unplaced)[0]

        taken = Way(self._layout, self._split)
        rivals = Rivals(taken, self._open(), stacks, case, self._keys)
        if refusal and not rivals.fit(taken).overlapping and "overlaps" not in str(refusal):
            return
        if better := rivals.better(refused=refusal is not None):
            ways = better if refusal and not self._options.keep_overlaps else [*better, taken]
            readings = rivals.readings(ways, self._headings)
            if refusal:
                cause = str(refusal).partition(" Move it")[0]
                raise Doubt(
                    f"{cause} The boxes fit if the sheet is read otherwise.", readings, None
                )
            question = "the boxes fit together as well or better if the sheet is read otherwise."
            raise self._boxes.doubt(None, f"{question} Which is meant?", readings)
        if way := rivals.exchanged():
            (reading,) = rivals.readings([way], self._headings)
            self._said.insert(0, f"If it is {reading.words}, add {reading.flags}.")

    def _open(self) -> Open:
        options, layout = self._options, self._layout
        named = origin_named(self._headings[self._columns[axis]] for axis in AXES)
        settled = options.origin or named or (layout.opposite and "corner")
        sizes = {up: self._sizes(up) for up in ([options.up] if options.up else "zyx")}
        free = [key for key in layout.sizes if key not in options.columns.named.values()]
        either = len(free) == 3 and all(key[1:] in ("'", "1", "2") for key in free)
        cells = ({row.cells.get(key) for row in self._boxes.rows} for key in self._unsettled)
        varied = (
            k for k, c in zip(self._unsettled, cells, strict=True) if len(c) > 1 and None not in c
        )
        return Open(
            origins=[settled] if settled else list(ORIGINS),
            sizes={up: each for up, each in sizes.items() if {*each} == {*layout.sizes}},
            movable=[key for key in free if side_named(key)],
            either=either and options.origin in (None, "corner"),
            splits=[] if self._split else list(varied),
        )


def _unplaced(message: str, _: int | None) -> InputError:
    return InputError(message)
