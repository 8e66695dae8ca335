"""Read the cases of scenario files."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from physics_lab.core import limits
from physics_lab.core.case import Case, standard_keys
from physics_lab.core.errors import FieldError, InputError, unknown
from physics_lab.core.numerals import as_typed
from physics_lab.scenario import FORMAT
from physics_lab.scenario.cases import validate
from physics_lab.scenario.files.document import Document, Folded, Steps
from physics_lab.scenario.files.json_reader import read_json
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.finding import scenario_files

_MOST_ERRORS = 10
_IMPORTERS = dict.fromkeys((".csv", ".tsv", ".xlsx", ".ods"), "csv") | {".xml": "mjcf"}

T = TypeVar("T")


@dataclass(frozen=True)
class Located:
    """A case and where it came from."""

    case: Case
    path: Path
    line: Callable[[], int]  # From 1. It takes some work, so only on demand.

    def place(self) -> str:
        return f"{self.path}:{self.line()}"


def load(*paths: str | os.PathLike[str]) -> list[Case]:
    """Read the cases of scenario files, and of every such file under folders.

    Raises InputError, with the file and line, if anything is wrong.
    """
    return [found.case for found in locate(map(Path, paths))]


def locate(paths: Iterable[Path], keyword: str = "", question: bool = True) -> list[Located]:
    """Read the cases that have `keyword` in their name. The others are not even checked.

    Without `question`, what cannot be judged passes too: a bare position, or blocks that overlap.
    """
    found: list[Located] = []
    errors, total, check = [], 0, partial(validate, question=question)
    for file in scenario_files(paths):
        try:
            total += len(entries := _named_entries(file))
            found += [
                Located(entry.checked(check), file, partial(entry.document.line, entry.steps))
                for entry in entries
                if entry.has_in_name(keyword)
            ]
        except InputError as error:
            errors.append(str(error))
            if len(errors) == _MOST_ERRORS:
                break
    if errors:
        raise InputError(errors[0], others=errors[1:])
    if not total:
        raise InputError("no cases: give at least one scenario file or folder.")
    if not found:
        raise InputError(f"no cases have {keyword!r} in their name, of {total}. Change -k.")
    return found


def read_keys(path: Path, check: Callable[[dict[str, Any]], T]) -> list[T]:
    """Hand the keys of each case to `check`, whose FieldError is given the file and line."""
    return [
        entry.checked(check) for file in scenario_files([path]) for entry in _read_entries(file)
    ]


def _named_entries(path: Path) -> list["_Entry"]:
    """A case without a name gets the file's, and a number if there are several."""
    entries, stem = _read_entries(path), os.fsencode(path.stem).decode(errors="replace")
    for number, entry in enumerate(entries, 1):
        if entry.own.get("name") in (None, ""):
            suffix = f" #{number}" if len(entries) > 1 else ""
            entry.own["name"] = f"{entry.defaults.get('name') or stem}{suffix}"
    return entries


def _read_entries(path: Path) -> list["_Entry"]:
    try:
        if entries := [entry for document in _documents(path) for entry in _entries(document)]:
            return entries
        remedy = "Write one, such as 'kind: jenga' and 'layers: [111, 101, 111]'."
        raise InputError(f"has no cases. {remedy}", path, 1)
    except InputError:
        if (importer := _IMPORTERS.get(path.suffix.lower())) is None or not path.exists():
            raise
        remedy = f"Convert it first: physics-lab import {importer} FILE -o OUT"
        raise InputError(f"is not a scenario file. {remedy}", path) from None


def _documents(path: Path) -> list[Document]:
    if path.suffix.lower() == ".json":
        return [read_json(read_text(path), path)]
    from physics_lab.scenario.files.yaml_reader import read_yaml

    return read_yaml(read_text(path), path)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@dataclass(frozen=True)
class _Entry:
    """One case of a document, not yet checked."""

    document: Document
    steps: Steps
    own: dict[str, Any]
    defaults: dict[str, Any]

    def has_in_name(self, keyword: str) -> bool:
        return not keyword or _folded(keyword) in _folded(str(as_typed(self.own["name"])))

    def checked(self, check: Callable[[dict[str, Any]], T]) -> T:
        try:
            return check(self.defaults | self.own)
        except FieldError as error:
            inherited = error.path and error.path[0] in self.defaults.keys() - self.own.keys()
            steps = error.path if inherited else [*self.steps, *error.path]
            raise self.document.error(str(error), steps) from None
        except RecursionError:  # JSON, or a chain of aliases, can go deeper than YAML is let go.
            cause = f"is nested past the limit of {limits.NESTING} levels."
            raise self.document.error(cause, self.steps) from None


def _entries(document: Document) -> Iterator[_Entry]:
    if document.data is None:
        return
    steps: Steps = ()
    cases, defaults = document.data, {}
    if not isinstance(cases, list):
        defaults = _keys(document, (), document.data)
        if defaults.keys() >= {"versions", "summary"}:
            raise document.error("holds results, not scenarios. Move it, or give it to --baseline.")
        if "cases" not in defaults:
            for key in (key for key, value in defaults.items() if isinstance(value, list)):
                if "Did you mean" in (misspelt := unknown("key", key, ["cases"])):
                    raise document.error(misspelt, [key])
            yield _Entry(document, (), defaults, {})
            return
        steps, cases = ("cases",), defaults.pop("cases")
    if not isinstance(cases, list) or not cases:
        cause = "expected a list, each case after a '-'." if cases else "has no cases. Add one."
        raise document.error(f"cases: {cause}", steps)
    if len(cases) * (_count(defaults) + 20) > limits.VALUES:
        raise document.error(f"expands past the limit of {limits.VALUES:,} values. Split it.")
    for index, case in enumerate(cases):
        yield _Entry(document, (*steps, index), _keys(document, (*steps, index), case), defaults)


def _keys(document: Document, steps: Steps, mapping: object) -> dict[str, Any]:
    """Return a case or the defaults with keys in standard form, and without `format`."""
    if not isinstance(mapping, dict):
        cause = "expected a case: keys with values, such as 'kind: jenga'."
        raise document.error(cause, steps)
    try:
        keys = standard_keys(mapping)
    except FieldError as error:
        raise document.error(error.cause, [*steps, *error.path]) from None
    rows = board if isinstance(board := keys.get("board"), list) else [board]
    if any(isinstance(row, Folded) and "/" not in row for row in rows):
        cause = "board: YAML joins these lines into one row."
        remedy = "Write 'board: |' above them, or a '-' before each."
        raise document.error(f"{cause} {remedy}", [*steps, "board"])
    keys.pop("$schema", None)
    if keys.pop("format", FORMAT) not in (FORMAT, str(FORMAT)):
        cause = f"format: this release reads format {FORMAT}. Upgrade physics-lab for a later one."
        raise document.error(cause, [*steps, "format"])
    return keys


def _count(data: object) -> int:
    count, waiting = 0, [data]
    while waiting:
        value = waiting.pop()
        count += 1 + (len(value) // limits.VALUE_CHARACTERS if isinstance(value, str) else 0)
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    return count
