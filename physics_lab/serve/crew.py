"""Worker processes for requests. Each request has one to itself, so a slow one holds up none."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from physics_lab.work.workers import Broken, Workers

R = TypeVar("R")

_FIRST, _MOST = 2, 6  # Workers. One page has three questions out at most, and a file to save.
_PATIENCE = 0.5  # Seconds for which all may be busy before another is started.
# Seconds for which a task that nobody waits for may go on. Ending it costs a new process, which
# takes about as long to start.
_GRACE = 2.0


@dataclass
class _Worker:
    process: Workers
    task: Future[Any]  # Its latest.
    topics: set[str] = field(default_factory=set)  # For which it has imported all that it needs.


class Crew:
    """`warm_up` is the first task of every process, and its argument."""

    def __init__(self, timeout: float, warm_up: tuple[Callable[[Any], Any], Any]) -> None:
        self._timeout, self._warm_up = timeout, warm_up
        self._workers: list[_Worker] = []
        for _ in range(_FIRST):
            self._start_one()

    def close(self) -> None:
        for worker in self._workers:
            worker.process.__exit__()

    async def run(self, topic: str, function: Callable[[Any], R], item: Any) -> R | Broken:
        """Cancelling this ends the task."""
        while not (idle := [worker for worker in self._workers if worker.task.done()]):
            tasks = [asyncio.wrap_future(worker.task) for worker in self._workers]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        worker = max(idle, key=lambda each: topic in each.topics)
        worker.topics.add(topic)
        worker.task = task = worker.process.submit(function, item)
        loop, began = asyncio.get_running_loop(), time.monotonic()
        loop.call_later(_PATIENCE, self._keep_a_spare, task)
        try:
            return await asyncio.shield(asyncio.wrap_future(task))
        except asyncio.CancelledError:
            loop.call_later(began + _GRACE - time.monotonic(), self._end, worker, task)
            raise

    def _start_one(self) -> None:
        process = Workers(1, timeout=self._timeout, fork=False)
        self._workers.append(_Worker(process, process.submit(*self._warm_up)))

    def _keep_a_spare(self, task: Future[Any]) -> None:
        spare = any(worker.task.done() or not worker.topics for worker in self._workers)
        if not (task.done() or spare) and len(self._workers) < _MOST:
            self._start_one()

    def _end(self, worker: _Worker, task: Future[Any]) -> None:
        if task.cancel():
            worker.task, worker.topics = worker.process.submit(*self._warm_up), set()
