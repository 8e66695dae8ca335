"""The stacks in one table of a spreadsheet, with all that there is to say of how it was read."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.phrases import number
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.importers.imported import MAX_CASES
from physics_lab.scenario.importers.pallets import check_pallet, outline, overhang_notes
from physics_lab.scenario.importers.sheets.box_rows import BoxRows
from physics_lab.scenario.importers.sheets.columns import LENGTHS, axes_of
from physics_lab.scenario.importers.sheets.layout import ORIGINS, Keys, Layout
from physics_lab.scenario.importers.sheets.leftovers import Leftovers
from physics_lab.scenario.importers.sheets.readings import Rivals, sizes_in_words
from physics_lab.scenario.importers.sheets.rounding import rounded_case
from physics_lab.scenario.importers.sheets.table import Row, heading
from physics_lab.scenario.importers.sheets.units import MILLIMETRES
from physics_lab.scenario.importers.stacks import TOO_MANY_BOXES, Refuse, stack_case

_ORDERS = ("order", "sequence", "seq", "step", "loadingorder", "loadorder", "buildorder")
_MOST_REMARKS = 10


class Plan:
    """One table's boxes, and what was taken for what."""

    def __init__(self, boxes: BoxRows, keys: Mapping[str, Any]) -> None:
        self._boxes, self._keys, self._said = boxes, keys, boxes.notes
        options, headings = boxes.options, boxes.headings
        self._exported = "stack_keys" in boxes.columns
        split = heading(options.split).key if options.split is not None else None
        if self._exported and "stack" in headings:
            split = split or "stack"
        if absent := {*options.columns.ignored, split} - {None, *headings}:
            raise boxes.error(boxes.line, unknown("column", absent.pop(), headings))
        filled = {key for row in boxes.rows for key in row.cells}
        blank = {key for key in headings if key.startswith("column")} - filled
        self._left = [k for k in headings if k not in {*boxes.columns.values(), split, *blank}]
        self._unsettled = [key for key in self._left if key not in options.columns.ignored]
        up, opposite, named = options.up or "z", "x2" in boxes.columns, boxes.origin_named
        origin = "corner" if opposite else options.origin or named or "centre"
        if self._exported and named:  # Its headings are our own.
            origin = named
        self._layout = Layout(origin, up, boxes.size_columns(up), opposite, split)

    def cases(self, title: str) -> list[StackCase]:
        """Raises Doubt if the table could well be meant otherwise."""
        boxes, layout = self._boxes, self._layout
        stacks = boxes.stacks(layout.split)
        if len(stacks) > MAX_CASES:
            raise boxes.error(None, f"has over the limit of {MAX_CASES:,} stacks. Split it.")
        if max(map(len, stacks.values())) > MAX_BLOCKS and (layout.split or not self._unsettled):
            raise boxes.error(None, TOO_MANY_BOXES)
        leftovers = Leftovers(boxes, layout, self._unsettled)
        leftovers.check_shapes()
        if "yaw" in boxes.columns.keys() - boxes.options.columns.named and not self._exported:
            boxes.check_radians()
        self._check_corners()
        leftovers.check_numbers(self._keys)
        stacks = self._in_order(stacks)
        cases, refusal = [], None
        try:
            cases = [self._case(title, label, stack) for label, stack in stacks.items()]
        except InputError as error:
            refusal = error
        if not self._exported:
            self._said[:0] = Rivals(boxes, layout, self._unsettled, self._keys).check(refusal)
        if refusal and not boxes.options.keep_overlaps:
            raise refusal
        spoken = " ".join([title, *boxes.headings]).lower()
        if re.search("pall?ett?", spoken) and not self._keys.keys() & {"deck", "container"}:
            unit = next(filter(None, map(boxes.units.get, LENGTHS)), "mm")
            for case in () if self._exported else cases:
                check_pallet(case, MILLIMETRES.get(unit, 1.0), boxes.sheet.path)
        return cases or [self._case(title, *each, sound=False) for each in stacks.items()]

    def notes(self, cases: Sequence[StackCase]) -> Iterator[str]:
        headings, units, layout = self._boxes.headings, self._boxes.units, self._layout
        taken = (
            f"{name} = {headings[key].text}" + (f" ({units[name]})" if units[name] else "")
            for name, key in self._boxes.columns.items()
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

    def _check_corners(self) -> None:
        for line, values in self._boxes.values.items():
            if self._layout.origin == "corner" and (yaw := values.get("yaw", 0)) % 90:
                cause = f"a box with the orientation yaw = {number(yaw)} has no minimum corner."
                raise self._boxes.error(line, f"{cause} Give centres, and use --origin centre.")

    def _in_order(self, stacks: dict[str, list[Row]]) -> dict[str, list[Row]]:
        """Sort each stack by a column that numbers its boxes, if there is one."""
        for key in (key for key in _ORDERS if key in self._unsettled):
            place = partial(self._boxes.peek, key=key)
            if all(len({*map(place, rows)} - {None}) == len(rows) for rows in stacks.values()):
                self._left.remove(key)
                title = self._boxes.headings[key].text
                self._said.append(f"The boxes are in the order of {title!r}.")
                return {n: sorted(rows, key=lambda r: place(r) or 0) for n, rows in stacks.items()}
        return stacks

    def _case(self, title: str, label: str, stack: list[Row], sound: bool = True) -> StackCase:
        def refuse(message: str, index: int | None) -> InputError:
            return self._boxes.error(None if index is None else stack[index].line, message)

        if len(stack) > MAX_BLOCKS:
            raise refuse(TOO_MANY_BOXES, None)
        blocks = [self._layout.block(self._boxes.values[row.line]) for row in stack]
        name, keys = f"{title} {label}", {"blocks": blocks, **self._keys}
        if self._exported:
            return stack_case(name, self._own_keys(stack) | keys, refuse, sound)
        self._check_masses(blocks, refuse)
        if not sound:
            return stack_case(name, keys, refuse, sound)
        case, notes = rounded_case(name, keys, refuse)
        self._said += (f"{label}: {note}" if label else note for note in notes)
        return case

    def _own_keys(self, stack: list[Row]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        if not any(self._boxes.cell(row, "stack_keys") for row in stack):
            remedy = "Copy them from the first row of the stack, or write {} for none."
            raise self._boxes.error(stack[0].line, f"this stack has no stack_keys. {remedy}")
        for row in stack:
            try:
                keys |= dict(json.loads(self._boxes.cell(row, "stack_keys") or "{}").items())
            except (ValueError, AttributeError, RecursionError):
                cause = 'stack_keys: expected JSON, such as {"friction": 0.4}.'
                raise self._boxes.error(row.line, cause) from None
        return keys | {"kind": "stack"}

    def _check_masses(self, blocks: list[Keys], refuse: Refuse) -> None:
        weighed = any("mass" in block for block in blocks)
        for n, block in enumerate(blocks if "density" not in self._keys else ()):
            if weighed and "mass" not in block and "fixed" not in block:
                raise refuse("mass is empty. Give a mass for every box, or for none.", n)
            if not weighed and "max_load" in block:
                remedy = "Name the column of weights with --columns mass=HEADING."
                raise refuse(f"max_load needs the boxes' masses. {remedy}", n)
