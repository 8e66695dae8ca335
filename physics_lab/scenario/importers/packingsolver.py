"""PackingSolver's solutions for boxes and box stacks: a row for each bin, then for its items."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.importers.doubt import Doubt, Reading, holds
from physics_lab.scenario.importers.imported import MAX_CASES, Imported
from physics_lab.scenario.importers.pallets import USUAL, outline
from physics_lab.scenario.importers.sheets.files import read_sheets
from physics_lab.scenario.importers.sheets.numbers import Mark, decimal_mark, numeral
from physics_lab.scenario.importers.sheets.table import NoTable, Row, find_table
from physics_lab.scenario.importers.stacks import TOO_MANY_BOXES, centre_from_corner, stack_case

_CORNER, _SIZE = ("x", "y", "z"), ("lx", "ly", "lz")
_NEEDED = ("type", "id", "copies", "bin", *_CORNER, *_SIZE)
_OUTLINES = ("stack", "defect")
_TYPES = ("bin", "item", *_OUTLINES)
_LIMIT = "maximumweightabove"
_UNLIMITED = 1e30  # The solver writes "inf", or the largest number that it has.
_LONGEST_PALLET = 2000  # In millimetres, or any larger unit.

_BINS = (
    Reading("Each bin is an open pallet", {"bin": "pallet"}),
    Reading("Each bin has walls", {"bin": "container"}),
)

SIGNATURE = frozenset(_NEEDED)


@dataclass
class _Bin:
    row: Row
    items: list[Row] = field(default_factory=list)


class _Item(NamedTuple):
    sides: list[float]  # Shortest first.
    keys: dict[str, float]  # Of its blocks.


class _File:
    """One of the solver's files, perhaps saved again by a spreadsheet."""

    def __init__(self, path: Path, needed: Sequence[str], encoding: str | None, what: str) -> None:
        sheets, self.notes = read_sheets(path, {*needed}, encoding)
        if len(sheets) != 1:
            raise InputError(f"has {len(sheets)} sheets. Give the solver's own file.", path)
        table = find_table(sheets[0], lambda keys: [key for key in needed if key not in keys])
        if isinstance(table, NoTable):
            cause = f"has no column {', '.join(table.missing).upper()}."
            raise InputError(f"{cause} Give {what}.", path, table.line)
        self.path, self.headings, self.rows = path, table.headings, table.rows
        if any(row.line in (table.sheet.hidden or ()) for row in self.rows):
            raise InputError("has hidden rows. Show them, or give the solver's own file.", path)
        self._delimiter = table.sheet.delimiter

    def error(self, row: Row, message: str) -> InputError:
        return InputError(message, self.path, row.line)

    def number(self, row: Row, key: str) -> float:
        text = row.cells.get(key, "")
        readings, unit = numeral(text)
        values = sorted({*readings.values()})
        if unit or not values or not all(map(math.isfinite, values)):
            raise self.error(row, f"{key.upper()}: expected a number, not {text[:40]!r}.")
        if len(values) == 1:
            return values[0]
        if self._mark is None:
            cause = f"{key.upper()}: {text!r} could be {values[0]:g} or {values[1]:g}."
            raise self.error(row, f"{cause} Give the solver's own file.")
        return readings[self._mark]

    def label(self, row: Row, key: str) -> str:
        """Return the number of a bin or an item, however a spreadsheet has formatted it."""
        return f"{self.number(row, key):.15g}"

    @cached_property
    def _mark(self) -> Mark | None:
        cells = (cell for row in self.rows for cell in row.cells.values())
        return decimal_mark(map(numeral, cells), self._delimiter)


def read_packingsolver(
    path: Path,
    keys: Mapping[str, Any],
    encoding: str | None = None,
    items: str | Path | None = None,
    bin: str | None = None,
) -> Imported:
    """Return a stack for each bin, a "container" or an open "pallet". `items` has the weights."""
    solution = _File(path, _NEEDED, encoding, "a solution of `box` or `boxstacks`")
    bins = _bins(solution)
    known = None if items is None else dict(_items(Path(items), encoding))
    if bin is None and keys.keys() & {"deck", "container"}:
        bin = "container" if keys.get("container") else "pallet"
    cases = []
    for each in (each for each in bins.values() if each.items):
        cases.append(_case(solution, each, known, keys, walls=bin != "pallet"))
        doubtful = not bin and _could_be_open(cases[-1])
        if doubtful and not holds(_case(solution, each, known, keys, False)) and holds(cases[-1]):
            question = f"{cases[-1].name} holds only if it has walls, and the file does not say."
            raise Doubt(question, _BINS, path, each.row.line)
    notes = [*solution.notes, *_notes(solution, bins), outline(cases)]
    if not any("mass" in item.keys for item in (known or {}).values()):
        remedy = "" if items else " For the solver's own, add --items with its items.csv."
        notes.append(f"There are no weights, so each item weighs as much as its volume.{remedy}")
    if any(block.com[2] for case in cases for block in case.blocks):
        notes.append("An item ends where the next one nests in it, and keeps its centre of mass.")
    if not bin:
        notes.append("Each bin has walls. If it is an open pallet, add --bin pallet.")
    return Imported(cases, notes)


def _could_be_open(case: StackCase) -> bool:
    """A lorry's long floor has walls. On the level, a bin must have the very size of a pallet."""
    short, long = sorted((case.container or (1, 1))[:2])
    if case.leans or case.forces:
        return long <= 2 * short and long < _LONGEST_PALLET
    return any(math.dist((long * mm, short * mm), size) < 30 for size in USUAL for mm in (1, 10))


def _type(row: Row) -> str:
    return row.cells.get("type", "").lower()


def _bins(solution: _File) -> dict[str, _Bin]:
    bins: dict[str, _Bin] = {}
    for row in solution.rows:
        if (kind := _type(row)) not in _TYPES:
            raise solution.error(row, unknown("TYPE", kind[:40], _TYPES))
        number = solution.label(row, "bin")
        if (kind == "bin") == (number in bins):
            cause = "has a second BIN row" if kind == "bin" else "has no BIN row above its items"
            raise solution.error(row, f"bin {number!r} {cause}. Give it one.")
        if row.spills and kind != "defect":  # The solver gives a defect one cell too many.
            raise solution.error(row, "this row has more cells than the header. Mend it.")
        if kind == "bin":
            bins[number] = _Bin(row)
        elif kind == "item":
            bins[number].items.append(row)
        if len(bins[number].items) > MAX_BLOCKS:
            raise solution.error(row, f"bin {number} {TOO_MANY_BOXES}")
    if not any(each.items for each in bins.values()):
        raise InputError("has no ITEM rows, so the solver packed nothing.", solution.path)
    if len(bins) > MAX_CASES:
        raise InputError(f"has over the limit of {MAX_CASES:,} bins. Split it.", solution.path)
    return bins


def _notes(solution: _File, bins: Mapping[str, _Bin]) -> Iterator[str]:
    yield "X, Y and Z are each item's corner, and LX, LY and LZ its size along x, y and z."
    if left := [each.text for key, each in solution.headings.items() if key not in _NEEDED]:
        yield f"Columns that were not used: {', '.join(left)[:1000]}."
    if any(solution.number(each.row, "copies") > 1 for each in bins.values()):
        yield "The copies of a bin are packed alike, so they share one case."
    if empty := [number for number, each in bins.items() if not each.items]:
        yield f"Bins without items have no case: {', '.join(empty)[:200]}."
    counts = Counter(map(_type, solution.rows))
    if outlines := [f"{counts[kind]:,} {kind.upper()}" for kind in _OUTLINES if counts[kind]]:
        yield f"Rows that only outline a space were not read: {', '.join(outlines)}."


def _case(
    solution: _File,
    bin_: _Bin,
    known: Mapping[str, _Item] | None,
    keys: Mapping[str, Any],
    walls: bool,
) -> StackCase:
    def refuse(message: str, index: int | None) -> InputError:
        return solution.error(bin_.row if index is None else bin_.items[index], message)

    name = f"{solution.path.stem} bin {solution.label(bin_.row, 'bin')}"
    if (copies := solution.number(bin_.row, "copies")) > 1:
        name += f" ({copies:.15g} copies)"
    size = [solution.number(bin_.row, key) for key in _SIZE]
    blocks = [_block(solution, row, known) for row in bin_.items]
    if "stack" in solution.headings:
        _nest(blocks, [solution.label(row, "stack") for row in bin_.items], keys)
    setting = {"container": size} if walls else {"deck": size[:2]}
    return stack_case(name, {**setting, "blocks": blocks, **keys}, refuse)


def _nest(blocks: list[dict[str, Any]], stacks: list[str], keys: Mapping[str, Any]) -> None:
    """Cut each item off where the next one of its stack sinks into it."""
    bottoms = [block["position"][2] - block["size"][2] / 2 for block in blocks]
    volumes = [math.prod(block["size"]) for block in blocks]
    order = sorted(range(len(blocks)), key=lambda i: (stacks[i], bottoms[i]))
    for i, above in itertools.pairwise(order):
        block, height = blocks[i], bottoms[above] - bottoms[i]
        if stacks[i] == stacks[above] and 0 < height < block["size"][2] * (1 - 1e-9):
            rise = (block["size"][2] - height) / 2
            block["size"][2], block["position"][2] = height, bottoms[i] + height / 2
            block["com"] = [0, 0, rise]
            if rise > height / 2:  # Sunk by more than half, neither can tip or slide alone.
                block["group"] = blocks[above]["group"] = block.get("group", f"nest {i}")
    if any("com" in block for block in blocks):
        for block, volume in zip(blocks, volumes, strict=True):
            block.setdefault("mass", volume * (keys.get("density") or 1))


def _block(solution: _File, row: Row, known: Mapping[str, _Item] | None) -> dict[str, Any]:
    corner, size = ([solution.number(row, key) for key in each] for each in (_CORNER, _SIZE))
    number = solution.label(row, "id")
    block = {"size": size, "position": centre_from_corner(corner, size), "name": f"item {number}"}
    if known is None:
        return block
    if number not in known or known[number].sides != sorted(size):
        cause = "has another size in" if number in known else "is not in"
        remedy = "Give the one that was solved, with its rows in the same order."
        raise solution.error(row, f"item {number} {cause} the file of --items. {remedy}")
    return block | known[number].keys


def _items(path: Path, encoding: str | None) -> Iterator[tuple[str, _Item]]:
    """A solution numbers the items by their place in this file, whatever its column ID says."""
    file = _File(path, _CORNER, encoding, "the solver's items.csv")
    weighed = "weight" in file.headings and any(file.number(row, "weight") for row in file.rows)
    for number, row in enumerate(file.rows):
        keys = {"mass": file.number(row, "weight")} if weighed else {}
        if keys.get("mass", 1) <= 0:
            raise file.error(row, "WEIGHT must be above 0. Mend it, or drop --items.")
        limited = weighed and row.cells.get(_LIMIT, "inf").lower() not in ("inf", "infinity")
        if limited and (limit := file.number(row, _LIMIT)) < _UNLIMITED:
            keys["max_load"] = limit
        yield str(number), _Item(sorted(file.number(row, key) for key in _CORNER), keys)
