"""Workers on a Dask cluster.

Dask runs a task in a thread, which cannot be stopped, and retries one that kills its worker on
other workers. So each thread hands its tasks to a process of its own, as on one machine.
"""

import contextlib
import functools
import logging
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError
from functools import partial
from typing import Any

from physics_lab.core import extras
from physics_lab.core.errors import InputError
from physics_lab.work.workers.local import LocalPool
from physics_lab.work.workers.process import Broken
from physics_lab.work.workers.release import release_finder

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60  # For the first worker to come.
_LOST_SECONDS = 20  # Without a worker or a word from the scheduler. A restart takes less.
_WATCH_SECONDS = 1
_CLOSE_SECONDS = 3
_RUNS = 2  # Whose processes a thread keeps, so that two runs can share a cluster.

_RESUME = "With --results FILE, the same command carries on where it stopped."

_pools: dict[int, dict[str, LocalPool]] = {}  # On a Dask worker: by thread, then by run.


class ClusterPool:
    def __init__(self, address: str, timeout: float) -> None:
        dask = _import_dask()
        self._address, self._timeout = address, timeout
        try:
            dask.comm.get_address_host(address)  # A client given a bad one cannot be closed.
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            remedy = "Start one with `dask scheduler`, and check the address."
            raise InputError(
                f"no Dask scheduler answers at {address} ({error}). {remedy}"
            ) from None
        self._checked: set[str] = set()  # The addresses of workers that have this release.
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            self.width: int = max(32, 4 * self._threads())
        except TimeoutError:
            self._client.close()
            remedy = f"Start some with `dask worker {address}`."
            raise InputError(f"the scheduler has no workers. {remedy}") from None
        except BaseException:
            self._client.close()
            raise
        self._killed = dask.KilledWorker
        self._executor = self._client.get_executor(pure=False)
        self._waiting: set[Future[Any]] = set()
        self._failure: InputError | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        self._waiting.add(outcome)
        outcome.add_done_callback(self._waiting.discard)
        if self._failure is not None:
            raise self._failure
        try:
            # As one opaque object, or Dask would search the arguments for tasks and futures.
            work = partial(_hand_on, function, item, self._timeout, self._client.id, _release())
            task = self._executor.submit(work)
        except Exception as error:
            raise self._lost(error) from None
        task.add_done_callback(partial(self._settle, outcome))
        return outcome

    def close(self) -> None:
        self._closed.set()
        with contextlib.suppress(Exception):  # The cluster may be gone.
            self._executor.shutdown(wait=False)
            self._client.run(_end_run, self._client.id, callback_timeout=_CLOSE_SECONDS)
        with contextlib.suppress(Exception):
            self._client.close(timeout=_CLOSE_SECONDS)

    def _threads(self) -> int:
        """Count the workers' threads. Raise InputError if a worker has another release."""
        client = self._client
        threads = client.sync(client.scheduler.ncores, callback_timeout=_CONNECT_SECONDS)
        if new := [address for address in threads if address not in self._checked]:
            options = {"workers": new, "on_error": "ignore", "callback_timeout": _CONNECT_SECONDS}
            find = release_finder()
            found = client.run(lambda dask_worker: (dask_worker.name, find()), **options)
            for address, (name, release) in sorted(found.items()):
                if release != _release():
                    raise _other_release(name, address, release, _release())
            self._checked.update(found)
        return int(sum(threads.values()))

    def _watch(self) -> None:
        """Fail what is waiting once the cluster is lost. Dask would wait for ever."""
        alive, failure = time.monotonic(), None
        while failure is None and not self._closed.wait(_WATCH_SECONDS):
            try:
                if self._threads():
                    alive = time.monotonic()
                cause = f"the cluster at {self._address} has had no worker"
            except InputError as error:
                failure = error
                break
            except (Exception, CancelledError):
                cause = f"the scheduler at {self._address} has not answered"
            if time.monotonic() - alive > _LOST_SECONDS:
                failure = InputError(f"{cause} for {_LOST_SECONDS} s. Start it again. {_RESUME}")
        self._failure = failure
        for outcome in self._waiting.copy() if failure else ():
            with contextlib.suppress(InvalidStateError):
                outcome.set_exception(failure)

    def _settle(self, outcome: Future[Any], task: Future[Any]) -> None:
        with contextlib.suppress(InvalidStateError):  # The watch may have failed it.
            try:
                result = task.result()
            except self._killed:
                result = Broken("each Dask worker that was given this case died.")
            except (Exception, CancelledError) as error:
                outcome.set_exception(self._lost(error))
                return
            outcome.set_result(result)

    def _lost(self, error: BaseException) -> InputError:
        if isinstance(error, InputError):
            return error
        cause = f"the cluster at {self._address} failed ({type(error).__name__}: {error})."
        remedy = "Check that its scheduler runs, with this release on every worker."
        return InputError(f"{cause} {remedy} {_RESUME}")


def _hand_on(function: Callable[[Any], Any], item: Any, timeout: float, run: str, ours: str) -> Any:
    """Run a task on a Dask worker. `ours` is the release of the lab that sent it."""
    from distributed import get_worker

    # Each run has a fresh process, or it would get the user's modules as they once were.
    pools = _pools.setdefault(threading.get_ident(), {})
    if (pool := pools.pop(run, None)) is None:
        # A worker that joins late can be given a task before the watch has seen it.
        if (theirs := release_finder()()) != ours:
            raise _other_release(get_worker().name, get_worker().address, theirs, ours)
        if len(pools) == _RUNS:
            pools.pop(next(iter(pools))).close()
        # Dask's workers are daemons by default, which may start no process. Ours end with their
        # parent in any case.
        multiprocessing.current_process().daemon = False
        pool = LocalPool(1, timeout, fork=False)
    pools[run] = pool
    return pool.submit(function, item).result()


def _import_dask() -> Any:
    """Dask's import silences the logs of libraries that our caller may use. Undo that."""
    loggers = map(logging.getLogger, ("bokeh", "tornado", "tornado.application"))
    before = [(logger, logger.level, logger.handlers[:], logger.propagate) for logger in loggers]
    with extras.importing("cluster", "--scheduler"):
        import distributed
    for logger, level, handlers, propagate in before:
        logger.setLevel(level)
        logger.handlers, logger.propagate = handlers, propagate
    return distributed


@functools.cache
def _release() -> str:
    return release_finder()()


def _other_release(name: object, address: str, theirs: str, ours: str) -> InputError:
    worker = address if name == address else f"{name} at {address}"
    cause = f"the Dask worker {worker} has {theirs}, but this is {ours}."
    return InputError(f"{cause} Install the same release there, and start it again.")


def _end_run(run: str) -> None:
    """End a run's processes on a Dask worker, and with them any program that is a rule."""
    for pools in list(_pools.values()):
        if pool := pools.pop(run, None):
            pool.close()
