"""Workers on a Dask cluster.

Dask runs a task in a thread, which cannot be stopped, and retries one that kills its worker on
other workers. So each thread hands its tasks to a process of its own, as on one machine.
"""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.work.workers.local import Broken, LocalPool

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_RUNS = 2  # Whose processes a thread keeps, so that two runs can share a cluster.

_thread = threading.local()


class ClusterPool:
    def __init__(self, address: str, timeout: float) -> None:
        try:
            import distributed
        except ImportError:
            remedy = 'In the project\'s folder, run: pip install ".[cluster]"'
            raise InputError(
                f"--scheduler needs Dask, from the extra `cluster`. {remedy}"
            ) from None
        dask: Any = distributed
        self._address, self._timeout = address, timeout
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            remedy = "Start one with `dask scheduler`, and check the address."
            raise InputError(
                f"no Dask scheduler answers at {address} ({error}). {remedy}"
            ) from None
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            self._client.close()
            remedy = f"Start some with `dask worker {address}`."
            raise InputError(f"the scheduler has no workers. {remedy}") from None
        self._killed = dask.KilledWorker
        self._executor = self._client.get_executor(pure=False)
        self.width: int = max(32, 4 * sum(self._client.nthreads().values()))

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        try:
            # As one opaque object, or Dask would search the arguments for tasks and futures.
            task = self._executor.submit(_Task(function, item, self._timeout, self._client.id))
        except Exception as error:
            raise self._lost(error) from None
        task.add_done_callback(partial(self._settle, outcome))
        return outcome

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()

    def _settle(self, outcome: Future[Any], task: Future[Any]) -> None:
        try:
            outcome.set_result(task.result())
        except self._killed:
            outcome.set_result(Broken("each Dask worker that was given this case died."))
        except (Exception, CancelledError) as error:
            outcome.set_exception(self._lost(error))

    def _lost(self, error: BaseException) -> InputError:
        cause = f"the cluster at {self._address} failed ({type(error).__name__}: {error})."
        return InputError(f"{cause} Check that it runs, with this release on every worker.")


class _Task:
    def __init__(self, function: Callable[[Any], Any], item: Any, timeout: float, run: str) -> None:
        self.function, self.item, self.timeout, self.run = function, item, timeout, run

    def __call__(self) -> Any:
        # Each run has a fresh process, or it would get the user's modules as they once were.
        pools: dict[str, LocalPool] = vars(_thread).setdefault("pools", {})
        pool = pools.pop(self.run, None)
        if pool is None:
            if len(pools) == _RUNS:
                pools.pop(next(iter(pools))).close()
            # Dask's workers are daemons by default, which may start no process. Ours end with
            # their parent in any case.
            multiprocessing.current_process().daemon = False
            pool = LocalPool(1, self.timeout, fork=False)
        pools[self.run] = pool
        return pool.submit(self.function, self.item).result()
