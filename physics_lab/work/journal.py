"""A JSON Lines file of results, written as they come, from which work resumes after a kill.

The first line says what work it is. Each later line is one record.
"""

import contextlib
import itertools
import json
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.scenario.files import atomic
from physics_lab.work.workers.release import release_finder

_LONGEST_HEADER = 2**20  # Bytes.
_PATIENCE = 0.5  # Seconds of waiting for the lock before saying so.

_RELEASE = frozenset({"versions", "source"})  # Keys of the header.
_BY_RELEASE = _RELEASE | {"rules", "grounded"}  # An upgrade can change a digest, or a default.


class Journal:
    """Read `earlier()` to the end, then `add` the rest. Without a path, nothing is kept."""

    def __init__(self, path: Path | None, command: str, settings: Json) -> None:
        self._path, self._open = path, contextlib.ExitStack()
        if path is None:
            return
        header = {"format": RESULTS_FORMAT, "command": command} | _release(settings) | settings
        self._header = json.loads(json.dumps(header))
        atomic.require_outputs([path])
        if path.exists() and not path.is_file():
            raise InputError("cannot be resumed from. Give the name of an ordinary file.", path)

    def __enter__(self) -> Self:
        if (path := self._path) is not None:
            with contextlib.ExitStack() as opened, atomic.reporting(path):
                opened.enter_context(_locked(path))
                if not path.exists() or not path.stat().st_size or not self._resumes(path):
                    atomic.write(path, _line(self._header))
                self._file = opened.enter_context(path.open("r+b", buffering=0))
                self._open = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def earlier(self) -> Iterator[Json]:
        """Yield the records already there. A last line that a kill cut short is dropped."""
        if self._path is None:
            return
        with self._path.open("rb") as file:
            end = len(file.readline())
            for number, line in enumerate(file, 2):
                if line.endswith(b"\n"):
                    end += len(line)
                    if line.strip():
                        yield parse_record(line, self._path, number)
        self._file.truncate(end)
        self._file.seek(end)

    def add(self, record: Json) -> None:
        if self._path is not None:
            line = _line(record)
            with atomic.reporting(self._path):
                while line:
                    line = line[os.write(self._file.fileno(), line) :]

    def rewrite(self, records: Iterable[Json]) -> None:
        """Replace the records, as the last thing done with the journal."""
        if self._path is not None:
            self._file.close()
            with atomic.replacing(self._path) as file:
                file.write(_line(self._header))
                file.writelines(map(_line, records))

    def damaged(self) -> InputError:
        """Return the error for a record that is out of place or incomplete."""
        return InputError("has a result missing or altered. Delete it to start again.", self._path)

    def _resumes(self, path: Path) -> bool:
        """Refuse other work. Set aside that of other versions, whose verdicts may differ."""
        with path.open("rb") as file:
            first = file.readline(_LONGEST_HEADER)
        header = _parsed(first) if first.endswith(b"\n") else None
        remedy = "Give another file, or delete this one to start again."
        if header is None or "command" not in header:
            raise InputError(f"is not a file of results. {remedy}", path, 1)
        changed = [key for key in self._header | header if header.get(key) != self._header.get(key)]
        if not changed:
            return True
        if _RELEASE.isdisjoint(changed) or not _BY_RELEASE.issuperset(changed):
            cause = f"holds results of other work (it differs in: {', '.join(changed)})."
            raise InputError(f"{cause} {remedy}", path, 1)
        names = (path.with_stem(f"{path.stem}-earlier-{n}") for n in itertools.count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        with path.open("rb") as old, atomic.replacing(copy) as new:
            shutil.copyfileobj(old, new)
        logging.getLogger("physics_lab").warning(
            "%r has results of other versions, so every case is judged again. They are kept in %r.",
            str(path),
            str(copy),
        )
        return False


def _release(settings: Json) -> Json:
    """An install from git can change its source and keep its number."""
    return {"versions": versions(settings.get("engines", ())), "source": release_finder()()}


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Wait for any other command that writes this file.

    The file itself is replaced from time to time, so the lock is on a hidden one beside it. The
    system frees it however its holder ends.
    """
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    lock = FileLock(real.with_name(f".{real.name}.lock"), thread_local=False)
    try:
        held = lock.acquire(timeout=_PATIENCE)
    except Timeout:
        waiting = "%r is being written by another command. Waiting for it to end."
        logging.getLogger("physics_lab").warning(waiting, str(path))
        held = lock.acquire()
    with held:
        try:
            yield
        finally:  # The library notices if the file that it waits for is gone, and makes another.
            with contextlib.suppress(OSError):
                os.unlink(lock.lock_file)


def parse_record(line: str | bytes, path: Path, number: int) -> Json:
    if (record := _parsed(line)) is None:
        raise InputError("this line is not a result. Delete it and those after it.", path, number)
    return record


def is_record(line: str | bytes) -> bool:
    return _parsed(line) is not None


def _parsed(line: str | bytes) -> Json | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _line(record: Json) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"
