"""Run tasks in other processes, so that a crash or a hang costs one task and no more."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol, Self, TypeVar

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.work.workers.local import LocalPool
from physics_lab.work.workers.process import Broken, mark_activity

__all__ = ["Broken", "Workers", "mark_activity"]

T = TypeVar("T")
R = TypeVar("R")

# Tasks that may finish while an earlier one has not. Bounds the memory of any number of tasks.
_LEAD = 512


class _Pool(Protocol):
    width: int  # Tasks to keep submitted, so that no worker waits for the next.

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]: ...

    def close(self) -> None: ...


class Workers:
    """Local processes (by default one a core), or the Dask cluster at `scheduler`.

    A task is a function that can be pickled, and one argument. If it raises, ends its process or
    takes more than `timeout` seconds, its outcome is a Broken. A host that has threads of its own
    should not `fork`.
    """

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        timeout: float = limits.CASE_SECONDS,
        fork: bool = True,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs must be 1 or more, not {jobs}.")
        if not 0 < timeout < 1e9:
            raise InputError(f"the timeout must be a number of seconds above 0, not {timeout}.")
        self._pool: _Pool
        if scheduler is None:
            self._pool = LocalPool(jobs or cores(), timeout, fork)
        else:
            from physics_lab.work.workers.cluster import ClusterPool

            self._pool = ClusterPool(scheduler, timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def submit(self, function: Callable[[T], R], item: T) -> Future[R | Broken]:
        """Start one task. On this machine, cancelling the future ends it."""
        return self._pool.submit(function, item)

    def call(self, function: Callable[[T], R], item: T) -> R | Broken:
        return next(self.map(function, [item]))

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R | Broken]:
        """Yield the outcomes in the order of the items."""
        early: dict[int, R | Broken] = {}
        due = 0
        for index, outcome in self.as_completed(function, items):
            early[index] = outcome
            while due in early:
                yield early.pop(due)
                due += 1

    def as_completed(
        self, function: Callable[[T], R], items: Iterable[T]
    ) -> Iterator[tuple[int, R | Broken]]:
        """Yield each item's index and outcome as soon as there is one."""
        running: dict[Future[R | Broken], int] = {}
        for index, item in enumerate(items):
            running[self._pool.submit(function, item)] = index
            while running and (
                len(running) >= self._pool.width
                or index - next(iter(running.values())) >= _LEAD + self._pool.width
            ):
                yield from _finished(running)
        while running:
            yield from _finished(running)


def _finished(running: dict[Future[R], int]) -> Iterator[tuple[int, R]]:
    for future in sorted(wait(running, return_when=FIRST_COMPLETED).done, key=running.__getitem__):
        yield running.pop(future), future.result()


def cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
