"""One worker process, as its parent sees it and from inside."""

import ctypes
import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from physics_lab.core import limits
from physics_lab.core.errors import InputError, RuleFailed
from rules import compiling

_POLL_SECONDS = 0.1  # A process that a rule started can hold the pipe open after a crash.
_START_SECONDS = 120.0  # For a new process to import the lab, on a busy machine.
_STARTS = 3  # Processes that may die before they begin one task, until it is given up.
_ACTIVITY_BYTES = 512

# A process forked while another's pipe is being set up would keep that pipe open.
_starting = threading.Lock()


class _Note(ctypes.Structure):
    """Memory that the worker writes, and that its parent can still read if it dies."""

    _fields_ = (
        ("began", ctypes.c_bool),
        ("compiling", ctypes.c_bool),
        ("activity", ctypes.c_char * _ACTIVITY_BYTES),
    )


_note: _Note | None = None  # In a worker.


@dataclass(frozen=True)
class Broken:
    """Why a task has no result."""

    cause: str


def mark_activity(activity: str) -> None:
    """Name what is about to run, such as "the simulation", to be blamed for a crash or a hang."""
    if _note is not None:
        _note.activity = activity.encode(errors="replace")[:_ACTIVITY_BYTES]


def ending(code: int) -> str:
    if code >= 0:
        return f"died with exit code {code}"
    return f"was killed by signal {-code} ({signal.strsignal(-code)})"


class WorkerProcess:
    """It has a pipe of its own and shares no lock, so its death can harm no other.

    One thread gives it tasks. After a failure, the next task gets a new process.
    """

    def __init__(self, fork: bool) -> None:
        # Forking starts fastest, and asks no `if __name__ == "__main__"` of a user's script.
        method = "fork" if fork and sys.platform == "linux" else "spawn"
        self._context: Any = multiprocessing.get_context(method)
        self._dismissed = False
        self._start()

    def run(self, task: bytes, timeout: float, cancelled: Callable[[], bool]) -> Any:
        """Return the outcome of a pickled task, which is not to blame if it never began."""
        for _ in range(_STARTS):
            if self._pipe.closed and not (self._dismissed or cancelled()):
                self._start()
            if self._dismissed or cancelled():
                return Broken("the task was cancelled.")
            self._note.began = False
            try:
                self._pipe.send_bytes(task)
                if self._answers_within(timeout, cancelled):
                    return pickle.loads(self._pipe.recv_bytes())
                limit = f"the time limit of {timeout:g} s for a case (--timeout)"
                cause = f"timed out: it passed {limit}."
            except (EOFError, OSError):
                self._process.join(1)
                self.stop()
                cause = f"crashed: its process {ending(self._process.exitcode)}."
            self.stop()
            if self._note.began:
                return Broken(f"{self._note.activity.decode(errors='replace')} {cause}")
        return Broken(f"no worker would start: the last one {cause}")

    def dismiss(self) -> None:
        """End its task, and have it take no other. Any thread may call this."""
        self._dismissed = True
        self._process.kill()

    def stop(self) -> None:
        self._process.kill()
        with _starting:  # Starting another process may reap this one, and hide how it ended.
            self._process.join()
        self._pipe.close()

    def _start(self) -> None:
        with _starting:
            self._note = self._context.RawValue(_Note)
            self._pipe, theirs = self._context.Pipe()
            arguments = theirs, self._note, os.getpid()
            process = self._context.Process(target=_serve, args=arguments, daemon=True)
            chosen = multiprocessing.get_start_method(allow_none=True)
            process.start()
            multiprocessing.set_start_method(chosen, force=True)  # Spawning fixes the default.
            theirs.close()
            self._process = process

    def _answers_within(self, timeout: float, cancelled: Callable[[], bool]) -> bool:
        """Wait for the outcome. Neither starting a process nor compiling kernels is counted."""
        deadline, began = time.monotonic() + _START_SECONDS, False
        while not self._pipe.poll(pause := min(_POLL_SECONDS, timeout)):
            if not self._process.is_alive() and not self._pipe.poll():
                raise EOFError
            if self._note.compiling:
                compiling.announce()
                deadline += pause
            if time.monotonic() > deadline or cancelled():
                return False
            if self._note.began and not began:
                deadline, began = time.monotonic() + timeout, True
        return True


def _serve(pipe: Connection, note: _Note, parent: int) -> None:
    global _note, _starting
    _note, _starting = note, threading.Lock()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.set_wakeup_fd(-1)  # Or the parent's event loop would take our signals for its own.
    multiprocessing.current_process().daemon = False  # A rule may start processes of its own.
    faulthandler.disable()
    gc.freeze()  # Searching what the parent made would also copy its pages.
    gc.set_threshold(limits.GARBAGE)
    _watch_the_compiler(note)
    # Whatever a rule or an engine prints must stay out of the command's own output.
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(1, "w", 1, errors="backslashreplace", closefd=False)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    try:
        while True:
            task = pipe.recv_bytes()
            mark_activity("the worker")
            note.began = True
            pipe.send_bytes(_outcome(task))
    except (EOFError, OSError):
        os._exit(1)


def _watch_the_compiler(note: _Note) -> None:
    """No time limit counts a wait for it, so tell the parent, and stop a rule's alarm meanwhile."""
    left = 0.0

    def watcher(starting: bool) -> None:
        nonlocal left
        note.compiling = starting
        if hasattr(signal, "setitimer"):
            left, _ = signal.setitimer(signal.ITIMER_REAL, 0 if starting else left)

    compiling.watch(watcher)


def _outcome(task: bytes) -> bytes:
    function: Callable[[Any], Any]
    try:
        function, item = pickle.loads(task)
        return pickle.dumps(function(item))
    except Exception as error:
        return pickle.dumps(broken_by(error))


def broken_by(error: Exception) -> Broken:
    worded = isinstance(error, RuleFailed | InputError)
    return Broken(str(error) if worded else f"{type(error).__name__}: {error}")


def _end_with(parent: int) -> None:
    """Leave no process behind, even if the parent is killed outright."""
    # On Windows the parent's id never changes. Elsewhere, a process that the parent forked can keep
    # open the pipe by which `is_alive` tells.
    process = multiprocessing.parent_process()
    while (
        process is not None and process.is_alive() and (os.name == "nt" or os.getppid() == parent)
    ):
        time.sleep(0.25)
    os._exit(1)
