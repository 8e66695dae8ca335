"""Worker processes for requests. Each request has one to itself, so a slow one holds up none."""

import asyncio
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.serve.routes import answer
from physics_lab.work.checker import Checker
from physics_lab.work.workers import Broken, Workers

_FIRST, _MOST = 2, 6  # Workers. One page has three questions out at most, and a file to save.
_PATIENCE = 0.5  # Seconds for which all may be busy before another is started.
# Seconds for which a task that nobody waits for may go on. Ending it costs a new process, which
# takes about as long to start.
_GRACE = 2.0

# It falls, so judging it loads all that a stack and its replay need.
_FIRST_CASE = {
    "kind": "stack",
    "blocks": [{"size": [2, 1, 1], "position": at} for at in ([0, 0, 0.5], [1.5, 0, 1.5])],
}


@dataclass
class _Worker:
    process: Workers
    task: Future[Any]  # Its latest.
    topics: set[str] = field(default_factory=set)  # For which it has imported all that it needs.


class Crew:
    def __init__(self, checker: Checker, timeout: float) -> None:
        self._checker, self._timeout = checker, timeout
        self._workers: list[_Worker] = []
        for _ in range(_FIRST):
            self._start_one()

    def close(self) -> None:
        for worker in self._workers:
            worker.process.__exit__()

    async def answer(self, name: str, body: Any) -> Json | Broken:
        """Cancelling this ends the task."""
        about = body.get("case") or body if isinstance(body, dict) else None
        topic = str(about.get("kind"))[:20] if isinstance(about, dict) else ""
        while not (idle := [worker for worker in self._workers if worker.task.done()]):
            tasks = [asyncio.wrap_future(worker.task) for worker in self._workers]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        worker = max(idle, key=lambda each: topic in each.topics)
        worker.topics.add(topic)
        worker.task = task = worker.process.submit(partial(answer, self._checker, name), body)
        loop, began = asyncio.get_running_loop(), time.monotonic()
        loop.call_later(_PATIENCE, self._keep_a_spare, task)
        try:
            return await asyncio.shield(asyncio.wrap_future(task))
        except asyncio.CancelledError:
            loop.call_later(began + _GRACE - time.monotonic(), self._end, worker, task)
            raise

    def _start_one(self) -> None:
        process = Workers(1, timeout=self._timeout, fork=False)
        self._workers.append(_Worker(process, self._warm_up(process)))

    def _keep_a_spare(self, task: Future[Any]) -> None:
        spare = any(worker.task.done() or not worker.topics for worker in self._workers)
        if not (task.done() or spare) and len(self._workers) < _MOST:
            self._start_one()

    def _end(self, worker: _Worker, task: Future[Any]) -> None:
        if task.cancel():
            worker.task, worker.topics = self._warm_up(worker.process), set()

    def _warm_up(self, process: Workers) -> Future[Any]:
        return process.submit(partial(answer, self._checker, "engine"), {"case": _FIRST_CASE})
