"""Worker processes on this machine.

The usual pools share one queue and its lock. There, a worker that is killed while idle can break
all the others, and a task cannot be stopped alone. So each worker here is fed by its own thread.
"""

import pickle
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from physics_lab.work.workers.process import WorkerProcess, broken_by

_Task = tuple[Future[Any], Callable[[Any], Any], Any]


class LocalPool:
    def __init__(self, jobs: int, timeout: float, fork: bool) -> None:
        self.width = 4 * jobs
        self._jobs, self._timeout, self._fork = jobs, timeout, fork
        self._tasks: queue.SimpleQueue[_Task | None] = queue.SimpleQueue()
        self._workers: list[WorkerProcess] = []
        self._threads: list[threading.Thread] = []
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        """Cancelling the future ends the task, even once it has begun."""
        outcome: Future[Any] = Future()
        with self._lock:
            if self._closed:
                raise RuntimeError("the workers have been closed.")
            if not self._threads:  # As late as this, so that workers inherit what was imported.
                self._start()
            self._tasks.put((outcome, function, item))
        return outcome

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.dismiss()
                self._tasks.put(None)
        for thread in self._threads:
            thread.join()

    def _start(self) -> None:
        while len(self._workers) < self._jobs:
            self._workers.append(WorkerProcess(self._fork))
        for worker in self._workers:
            thread = threading.Thread(target=self._feed, args=[worker], daemon=True)
            thread.start()
            self._threads.append(thread)

    def _feed(self, worker: WorkerProcess) -> None:
        for outcome, function, item in iter(self._tasks.get, None):
            try:
                task = pickle.dumps((function, item))
                result = worker.run(task, self._timeout, outcome.cancelled)
            except Exception as error:
                result = broken_by(error)
            if outcome.set_running_or_notify_cancel():  # Only now, so that it can be cancelled.
                outcome.set_result(result)
        worker.stop()
