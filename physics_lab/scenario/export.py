"""Stacks of upright boxes as a sheet, which `import csv` reads back as the same stacks."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.sheets.cells import as_text
from rules.stack.block import Block

_ALWAYS = ("stack", "order", "name", "min_x", "min_y", "min_z", "length", "width", "height", "mass")


def csv_text(cases: Sequence[Case]) -> str:
    """Return a row for each box, in the order of building, with its minimum corner."""
    rows: list[dict[str, Any]] = []
    seen: Counter[str] = Counter()
    for case in cases:
        if not isinstance(case, StackCase):
            cause = f"{case.name!r} is a {case.kind} case, and only stacks can be exported."
            raise InputError(f"{cause} Choose the stacks with -k.")
        label = case.name or "stack"
        seen[label.casefold()] += 1
        if (count := seen[label.casefold()]) > 1:
            label += f" [{count}]"
        rows += ({"stack": as_text(label)} | row for row in _rows(case))
    if not any(row.get("yaw", 0) % 90 for row in rows):  # Else the corners do not place the boxes.
        rows = [{k: v for k, v in row.items() if not k.startswith("centre_")} for row in rows]
    others = sorted({key for row in rows for key in row} - {*_ALWAYS})
    writer = csv.DictWriter(text := io.StringIO(), [*_ALWAYS, *others], lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    mark = "" if text.getvalue().isascii() else "\ufeff"  # Or Excel takes UTF-8 for a code page.
    return mark + text.getvalue()


def _rows(case: StackCase) -> Iterator[dict[str, Any]]:
    keys = {key: value for key, value in case.as_data().items() if key not in ("kind", "blocks")}
    for n, (spec, block) in enumerate(zip(case.blocks, case.written_blocks(), strict=True)):
        if not isinstance(block, Block):
            cause = f"{case.name}: {case.block_name(n)} is not an upright box."
            raise InputError(f"{cause} A sheet can hold no other shape or pose.")
        row = {"order": n + 1, "name": as_text(block.name)}
        row |= dict(zip(("length", "width", "height"), block.size, strict=True))
        extents = [block.size[1], block.size[0], block.size[2]] if block.yaw % 180 else block.size
        for k, axis in enumerate("xyz"):
            corner = Decimal(repr(block.position[k])) - Decimal(repr(extents[k])) / 2
            row[f"min_{axis}"] = block.bounds[2 * k] if block.yaw % 90 else float(corner)
            row[f"centre_{axis}"] = block.position[k]
            if any(block.com):
                row[f"com_offset_{axis}"] = block.com[k]
        optional = {
            "mass": block.mass if "density" in keys and not block.group else spec.mass,
            "yaw": block.yaw or None,
            "max_load": spec.max_load,
            "friction": block.friction,
            "fixed": "yes" if block.fixed else None,
            "rigid_group": as_text(block.group) or None,
            "stack_keys": None if n else json.dumps(keys, ensure_ascii=False),
        }
        yield row | {key: value for key, value in optional.items() if value is not None}


def _cell(value: object) -> str:
    return repr(value + 0.0).removesuffix(".0") if isinstance(value, float) else str(value)
