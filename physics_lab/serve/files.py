"""Cases that come from files, and files made of cases. No request ever names a path.

The page is given a file's `cases` and `notes`. If it can be read in several ways, the page gets a
`question` instead, and `readings`, each with its `words`, `cases` and `notes`.
"""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

from pydantic import Base64Bytes, Field

from physics_lab.core import limits
from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.scenario.finding import SUFFIXES, scenario_files
from physics_lab.scenario.importers.doubt import Doubt
from physics_lab.scenario.importers.formats import import_file
from physics_lab.scenario.loader import read_keys
from physics_lab.scenario.saving import scenario_data, scenario_text
from physics_lab.serve.drafts import drafted
from physics_lab.serve.tasks import CaseRequest, Request
from physics_lab.show.boxes.meshes import UNIT_SHAPES, mesh_of
from physics_lab.show.text import distinct
from physics_lab.work.checker import Checker

_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
_UNSAFE = re.compile(r"[^\w\- ]+")  # In a file's name, on some system.
_LONGEST_NAME = 60


class Upload(Request):
    name: str
    content: Base64Bytes


class Saving(CaseRequest):
    comment: Annotated[str, Field(max_length=10_000)] = ""


def offered(paths: Iterable[Path]) -> Iterator[tuple[Json, Json]]:
    """Yield an entry of the page's menu for each case, with what opening it gives."""
    for given in paths:
        for path in [given] if given.suffix.lower() in _SHEETS else scenario_files([given]):
            found = _contents(path)
            if "question" in found:
                yield {"source": path.name, "name": path.stem, "kind": "stack"}, found
            for keys in found.get("cases", ()):
                entry = {"source": path.name, "name": keys["name"], "kind": keys["kind"]}
                yield entry, found | {"cases": [keys]}


def menu(paths: Iterable[Path]) -> dict[str, Json]:
    """Return the page's `contents`, and as `cases/N` what opening each of its entries gives."""
    given = list(offered(paths))
    with resources.as_file(resources.files(__package__) / "examples.yaml") as path:
        examples = [(entry | {"source": "Examples"}, found) for entry, found in offered([path])]
    entries, cases = zip(*given, *examples, strict=True)
    contents = {
        "cases": entries,
        # The page opens the first case that was given, once.
        "given": hashlib.sha256(json.dumps(cases[0]).encode()).hexdigest() if given else None,
        "meshes": {type(shape).__name__.lower(): mesh_of(shape) for shape in UNIT_SHAPES.values()},
        "limit": limits.REQUEST_BYTES,
    }
    return {"contents": contents} | {f"cases/{n}": found for n, found in enumerate(cases)}


def keys_of(case: Case) -> Json:
    return {"kind": case.kind} | case.as_data()


def read(_: Checker, request: Upload) -> Json:
    """Read a file that was dropped on the page, as the commands would."""
    stem, suffix = os.path.splitext(request.name)
    if (suffix := suffix.lower()) not in (*SUFFIXES, *_SHEETS):
        remedy = f"Open a file that ends in {', '.join((*SUFFIXES, *_SHEETS))}."
        raise InputError(f"is neither a scenario nor a spreadsheet. {remedy}", request.name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, file_name(stem) + suffix)
        path.write_bytes(request.content)
        try:
            return _contents(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), request.name)) from None


def _contents(path: Path) -> Json:
    if path.suffix.lower() not in _SHEETS:
        cases = read_keys(path, drafted)
        names = distinct(case.name or path.stem for case in cases)
        return {"cases": [keys_of(c) | {"name": n} for c, n in zip(cases, names, strict=True)]}
    try:
        return _sheet(path)
    except Doubt as doubt:
        readings = [{"words": each.words} | _sheet(path, **each.options) for each in doubt.readings]
        return {"question": doubt.question.replace(str(path), path.name), "readings": readings}
    except InputError as error:
        if " --" not in str(error):
            raise
        remedy = "Options go with `physics-lab import csv`. Open the file that it writes."
        raise InputError(f"{error} {remedy}") from None


def _sheet(path: Path, **options: Any) -> Json:
    options.pop("keep_overlaps", None)
    imported = import_file("csv", path, **options, keep_overlaps=True)
    return {"cases": list(map(keys_of, imported.cases)), "notes": imported.notes}


def save(_: Checker, request: Saving) -> Json:
    return scenario_file(drafted(request.case), request.comment)


def scenario_file(case: Case, comment: str = "") -> Json:
    """Return the name and the text of a file for the page to download."""
    name, text = file_name(case.name or case.kind), scenario_text([case], comment)
    if len(text.encode()) > limits.YAML_BYTES:
        return {"name": f"{name}.json", "text": json.dumps(scenario_data([case]))}
    return {"name": f"{name}.yaml", "text": text}


def file_name(name: str) -> str:
    return _UNSAFE.sub("-", name)[:_LONGEST_NAME].strip("- ") or "case"
