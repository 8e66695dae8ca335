"""Stacks from a spreadsheet: one box to a row."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers import packingsolver
from physics_lab.scenario.importers.imported import Imported, plain_name
from physics_lab.scenario.importers.sheets.box_rows import BoxRows, Options
from physics_lab.scenario.importers.sheets.columns import AXES, SIZE, Choice
from physics_lab.scenario.importers.sheets.files import read_sheets
from physics_lab.scenario.importers.sheets.plan import Plan
from physics_lab.scenario.importers.sheets.table import MAX_TITLE_LINES, NoTable, Table, find_table


def read_csv(path: Path, keys: Mapping[str, Any], bin: str | None = None, **given: Any) -> Imported:
    """Return a stack for each sheet, or for each value of `split`. `given` are the Options."""
    columns = Choice.parse(given.pop("columns", ()))
    options = Options(columns=columns, **given)
    sheets, notes = read_sheets(path, options.columns.words(), options.encoding)
    up = options.up or "z"
    found = [find_table(sheet, lambda keys: options.columns.lacking(keys, up)) for sheet in sheets]
    tables = [table for table in found if isinstance(table, Table)]
    if not tables:
        raise _no_header(path, [each for each in found if isinstance(each, NoTable)], options)
    if len(found) == 1 and tables[0].headings.keys() >= packingsolver.SIGNATURE:
        solution = packingsolver.read_packingsolver(path, keys, options.encoding, bin=bin)
        note = "It was read as PackingSolver's, whose columns and axes take no options."
        return Imported(solution.cases, [note, *solution.notes])
    if bin:
        raise InputError("--bin is for PackingSolver's files. Use --set deck or --set container.")
    if others := [repr(s.name) for s, t in zip(sheets, found, strict=True) if t not in tables]:
        notes.append(f"Sheets without a table of boxes were not read: {', '.join(others)}.")
    cases: list[StackCase] = []
    for table in tables:
        title = [path.stem, table.sheet.name] if len(tables) > 1 else [path.stem]
        plan = Plan(BoxRows(table, options), keys)
        said = plan.notes(made := plan.cases(" ".join(title)))
        notes += (f"{table.sheet.name}: {note}" if len(tables) > 1 else note for note in said)
        cases += made
    return Imported(cases, notes)


def _no_header(path: Path, tries: list[NoTable], options: Options) -> InputError:
    near = min(tries, key=lambda each: len(each.missing), default=NoTable(1, AXES + SIZE, ()))
    taken = options.columns.columns(
        {each.key for each in near.headings}, options.up or "z"
    ).values()
    spare = [each.text for each in near.headings if each.key and each.key not in taken]
    named = options.columns.named
    missing = (f"{name} ({named[name]!r})" if name in named else name for name in near.missing)
    remedy = f"The header must name {', '.join(AXES + SIZE)}, in any order."
    if not near.headings:
        remedy += f" At most {MAX_TITLE_LINES} lines may be above it."
    if spare:
        example = f"--columns {near.missing[0]}={spare[-1]}"
        remedy = f"Say which of {', '.join(spare)[:200]} to take, as in {example}."
    return InputError(
        plain_name(f"has no column for {', '.join(missing)}. {remedy}"), path, near.line
    )
