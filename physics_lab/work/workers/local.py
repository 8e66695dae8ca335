"""Worker processes on this machine."""

import contextlib
import faulthandler
import itertools
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pebble import ProcessExpired, ProcessPool

from physics_lab.core.errors import RuleFailed

# In a worker: the file on which it notes its task and activity, for the parent to read if it dies.
_note: int | None = None
_task = 0
_NOTE_BYTES = 512


@dataclass(frozen=True)
class Broken:
    """Why a task has no result."""

    cause: str


def mark_activity(activity: str) -> None:
    """Name what is about to run, such as "the simulation", to be blamed for a crash or a hang."""
    if _note is not None:
        os.lseek(_note, 0, os.SEEK_SET)
        os.write(_note, f"{_task} {activity}".encode(errors="replace").ljust(_NOTE_BYTES))


class LocalPool:
    def __init__(self, jobs: int, timeout: float, fork: bool) -> None:
        self.width = 4 * jobs
        self._timeout = timeout
        self._numbers = itertools.count(1)
        self._notes = Path(tempfile.mkdtemp(prefix="physics-lab-"))
        # Forking starts fastest, and asks no `if __name__ == "__main__"` of a user's script.
        context: Any = multiprocessing.get_context(
            "fork" if fork and sys.platform == "linux" else "spawn"
        )
        self._pool = ProcessPool(
            jobs, initializer=_prepare, initargs=[self._notes, os.getpid()], context=context
        )

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        number = next(self._numbers)
        outcome: Future[Any] = Future()
        task = self._pool.schedule(_work, [number, function, item], timeout=self._timeout)
        task.add_done_callback(partial(self._settle, outcome, number))
        return outcome

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()
        shutil.rmtree(self._notes, ignore_errors=True)

    def _settle(self, outcome: Future[Any], number: int, task: Future[Any]) -> None:
        try:
            result = task.result()
        except TimeoutError:
            limit = f"the time limit of {self._timeout:g} s for a case (--timeout)"
            result = Broken(f"{self._activity(number)} timed out: it passed {limit}.")
        except ProcessExpired as error:
            result = Broken(
                f"{self._activity(number)} crashed: its process {ending(error.exitcode)}."
            )
        except (Exception, CancelledError) as error:
            result = Broken(f"{type(error).__name__}: {error}")
        outcome.set_result(result)

    def _activity(self, number: int) -> str:
        for note in self._notes.glob("*"):
            with contextlib.suppress(OSError):
                task, _, activity = note.read_bytes()[:_NOTE_BYTES].partition(b" ")
                if task == str(number).encode():
                    return activity.decode(errors="replace").strip()
        return "the worker"


def ending(code: int) -> str:
    if code >= 0:
        return f"died with exit code {code}"
    return f"was killed by signal {-code} ({signal.strsignal(-code)})"


def _prepare(notes: Path, parent: int) -> None:
    global _note
    _note = os.open(notes / str(os.getpid()), os.O_WRONLY | os.O_CREAT)
    faulthandler.disable()
    # Whatever a rule or an engine prints must stay out of the command's own output.
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(1, "w", 1, errors="backslashreplace", closefd=False)
    threading.Thread(target=_end_with, args=[parent, notes], daemon=True).start()


def _end_with(parent: int, notes: Path) -> None:
    """Leave no process behind, even if the parent is killed outright."""
    while os.getppid() == parent:
        time.sleep(0.25)
    shutil.rmtree(notes, ignore_errors=True)
    os._exit(1)


def _work(number: int, function: Callable[[Any], Any], item: Any) -> Any:
    global _task
    _task = number
    mark_activity("the worker")
    try:
        return function(item)
    except Exception as error:
        return Broken(
            str(error) if isinstance(error, RuleFailed) else f"{type(error).__name__}: {error}"
        )
