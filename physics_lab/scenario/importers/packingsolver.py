"""PackingSolver's solutions for boxes and box stacks: a row for each bin, then for its items."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.imported import MAX_CASES, Imported, plain_name
from physics_lab.scenario.importers.sheets import read_sheets
from physics_lab.scenario.importers.stacks import centre_from_corner, stack_case
from physics_lab.scenario.importers.table import NoTable, Row, Table, find_table

_CORNER, _SIZE = ("x", "y", "z"), ("lx", "ly", "lz")
_NEEDED = ("type", "id", "copies", "bin", *_CORNER, *_SIZE)
_TYPES = ("bin", "item", "stack", "defect")
_UNLIMITED = 1e30  # The solver writes "inf", or the largest number that it has.

SIGNATURE = frozenset(_NEEDED)


@dataclass
class _Bin:
    row: Row
    items: list[Row] = field(default_factory=list)


def read_packingsolver(
    path: Path, keys: Mapping[str, Any], encoding: str | None = None, items: Path | None = None
) -> Imported:
    """Return a stack for each bin, with the bin as its container. `items` has the weights."""
    table, notes = _table(path, _NEEDED, encoding, "a solution of `box` or `boxstacks`")
    bins: dict[str, _Bin] = {}
    counts: Counter[str] = Counter()
    for row in table.rows:
        kind, number = row.cells.get("type", "").lower(), row.cells.get("bin", "")
        if kind not in _TYPES:
            raise InputError(unknown("TYPE", kind[:40], _TYPES), path, row.line)
        if (kind == "bin") == (number in bins):
            cause = "has a second BIN row" if kind == "bin" else "has no BIN row above its items"
            raise InputError(f"bin {number[:20]!r} {cause}. Give it one.", path, row.line)
        if row.spills and kind != "defect":  # The solver gives a defect one cell too many.
            raise InputError("this row has more cells than the header. Mend it.", path, row.line)
        counts[kind] += 1
        bins.setdefault(number, _Bin(row)).items.extend([row] * (kind == "item"))
    if not counts["item"]:
        raise InputError("has no ITEM rows, so the solver packed nothing.", path)
    if len(bins) > MAX_CASES:
        raise InputError(f"has over the limit of {MAX_CASES:,} bins. Split it.", path)
    weights = None if items is None else dict(_weights(items, encoding))
    cases = [_case(path, each, weights, keys) for each in bins.values() if each.items]
    notes.append("X, Y and Z are each item's corner, and LX, LY and LZ its size as it lies.")
    if left := [each.text for key, each in table.headings.items() if key not in _NEEDED]:
        notes.append(f"Columns that were not used: {', '.join(left)[:1000]}.")
    if weights is None:
        notes.append("A solution has no weights, so each item weighs as much as its volume.")
        notes.append("To use the solver's own, add --items with its items.csv.")
    if any(_number(path, each.row, "copies") > 1 for each in bins.values()):
        notes.append("The copies of a bin are packed alike, so they share one case.")
    if empty := [number for number, each in bins.items() if not each.items]:
        notes.append(f"Bins without items have no case: {', '.join(empty)[:200]}.")
    if counts["stack"] or counts["defect"]:
        outlines = (f"{counts[kind]:,} {kind.upper()}" for kind in _TYPES[2:] if counts[kind])
        notes.append(f"Rows that only outline a space were not read: {', '.join(outlines)}.")
    return Imported([*cases], [plain_name(note) for note in notes])


def _table(
    path: Path, needed: Sequence[str], encoding: str | None, expected: str
) -> tuple[Table, list[str]]:
    sheets, notes = read_sheets(path, {*needed}, encoding)
    if len(sheets) != 1:
        raise InputError(f"has {len(sheets)} sheets. Give the solver's own file.", path)
    table = find_table(sheets[0], lambda keys: [key for key in needed if key not in keys], path)
    if isinstance(table, NoTable):
        cause = f"has no column {', '.join(table.missing).upper()}."
        raise InputError(f"{cause} Give {expected}.", path, table.line)
    return table, notes


def _case(
    path: Path, bin_: _Bin, weights: Mapping[str, dict[str, float]] | None, keys: Mapping[str, Any]
) -> StackCase:
    container = [_number(path, bin_.row, key) for key in _SIZE]
    blocks = []
    for row in bin_.items:
        corner, size = ([_number(path, row, key) for key in each] for each in (_CORNER, _SIZE))
        item = row.cells.get("id", "")
        if weights is not None and item not in weights:
            cause = f"item {item[:20]!r} is not in the file of --items."
            raise InputError(f"{cause} Give the one that was solved.", path, row.line)
        block = {"size": size, "position": centre_from_corner(corner, size)}
        blocks.append(
            block | (weights[item] if weights else {}) | {"name": plain_name(f"item {item}")}
        )

    def refuse(message: str, index: int | None) -> InputError:
        nested = " Items that nest in each other cannot be modelled." * (
            "overlaps block" in message
        )
        row = bin_.row if index is None else bin_.items[index]
        return InputError(message + nested, path, row.line)

    copies = _number(path, bin_.row, "copies")
    name = f"{path.stem} bin {bin_.row.cells.get('bin', '')}" + f" ({copies:g} copies)" * (
        copies > 1
    )
    data = {"name": plain_name(name), "container": container, "blocks": blocks}
    return stack_case(data, keys, refuse)


def _weights(path: Path, encoding: str | None) -> Iterator[tuple[str, dict[str, float]]]:
    """A solution numbers the items by their place in this file, whatever its column ID says."""
    table, _ = _table(path, (*_CORNER, "weight"), encoding, "the solver's items.csv, with weights")
    for number, row in enumerate(table.rows):
        block = {"mass": _number(path, row, "weight")}
        if block["mass"] <= 0:
            raise InputError("WEIGHT must be above 0. Mend it, or drop --items.", path, row.line)
        if "maximumweightabove" in row.cells:
            limit = _number(path, row, "maximumweightabove")
            block |= {"max_load": limit} if limit < _UNLIMITED else {}
        yield str(number), block


def _number(path: Path, row: Row, key: str) -> float:
    text = row.cells.get(key, "")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise InputError(f"{key.upper()}: expected a number, not {text[:40]!r}.", path, row.line)
    return number
