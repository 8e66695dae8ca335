"""Cases that come from files, and files made of cases. No request ever names a path."""

import json
import os
import re
import tempfile
from collections.abc import Iterable
from importlib import resources
from pathlib import Path

from pydantic import Base64Bytes

from physics_lab.core import limits
from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.cases import validate, with_keys
from physics_lab.scenario.finding import SUFFIXES
from physics_lab.scenario.importers.imported import Imported
from physics_lab.scenario.importers.layout import Origin
from physics_lab.scenario.importers.spreadsheet import read_csv
from physics_lab.scenario.loader import locate, read_file
from physics_lab.scenario.saving import scenario_data, scenario_text
from physics_lab.serve.tasks import CaseRequest, Request
from physics_lab.work.checker import Checker

_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
_UNSAFE = re.compile(r"[^\w\- ]+")  # In a file's name, on some system.
_LONGEST_NAME = 60


class Upload(Request):
    name: str
    content: Base64Bytes
    origin: Origin | None = None  # What x, y and z are, if not as the headings say.


def offered(paths: Iterable[Path]) -> tuple[list[tuple[str, Json]], list[str]]:
    """Return each case's keys after the name of its file, and what was assumed of spreadsheets."""
    found, notes = [], []
    for path in paths:
        if path.suffix.lower() in _SHEETS:
            imported = _read_sheet(path)
            found += [(path.name, keys_of(case)) for case in imported.cases]
            notes += [f"{path.name}: {note}" for note in imported.notes]
        else:
            found += [(at.path.name, keys_of(at.case)) for at in locate([path], question=False)]
    return found, notes


def examples() -> list[tuple[str, Json]]:
    with resources.as_file(resources.files(__package__) / "examples.yaml") as path:
        return [("Examples", keys_of(at.case)) for at in read_file(path, question=False)]


def keys_of(case: Case) -> Json:
    return {"kind": case.kind} | case.as_data()


def read(_: Checker, upload: Upload) -> Json:
    """Read a file that was dropped on the page, as the commands would."""
    stem, suffix = os.path.splitext(upload.name)
    if (suffix := suffix.lower()) not in (*SUFFIXES, *_SHEETS):
        remedy = f"Open a file that ends in {', '.join((*SUFFIXES, *_SHEETS))}."
        raise InputError(f"is neither a scenario nor a spreadsheet. {remedy}", upload.name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _file_name(stem) + suffix)
        path.write_bytes(upload.content)
        try:
            if suffix in SUFFIXES:
                found = read_file(path, question=False)
                return {"cases": [keys_of(each.case) for each in found], "notes": []}
            imported = _read_sheet(path, upload.origin)
            return {"cases": list(map(keys_of, imported.cases)), "notes": imported.notes}
        except InputError as error:
            raise InputError(str(error).replace(str(path), upload.name)) from None


def _read_sheet(path: Path, origin: Origin | None = None) -> Imported:
    """The importer's advice may name options that the lab does not have."""
    try:
        return read_csv(path, {}, origin=origin)
    except InputError as error:
        if " --" not in str(error):
            raise
        remedy = "Options go with `physics-lab import csv`. Open the file that it writes."
        raise InputError(f"{error} {remedy}") from None


def save(_: Checker, request: CaseRequest) -> Json:
    """Return the name and the text of a scenario. A question expects the exact rule's answer."""
    case = request.checked(question=False)
    if _asks(request.case):
        kind = kind_named(case.kind)
        case = with_keys(case, {"expect": kind.pin(kind.exact.answer(case))})
    name, text = _file_name(case.name or case.kind), scenario_text([case])
    if len(text.encode()) > limits.YAML_BYTES:
        return {"name": f"{name}.json", "text": json.dumps(scenario_data([case]))}
    return {"name": f"{name}.yaml", "text": text}


def _asks(keys: Json) -> bool:
    """Tell a question from a bare position of a game."""
    try:
        validate(keys)
    except ValueError:
        return False
    return True


def _file_name(name: str) -> str:
    return _UNSAFE.sub("-", name)[:_LONGEST_NAME].strip("- ") or "case"
