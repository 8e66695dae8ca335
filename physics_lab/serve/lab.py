"""What the server holds: the judge, and the cases that it was given."""

import asyncio
import hashlib
import json
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any, Self

from physics_lab.core import limits
from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.serve import files
from physics_lab.serve.routes import TASKS
from physics_lab.show.boxes.meshes import UNIT_SHAPES, mesh_of
from physics_lab.work.judge import Judge
from physics_lab.work.workers import Broken, Workers

# Seconds for which a task that nobody waits for may go on. Ending it costs a new worker, which
# takes about as long to start.
_GRACE = 2.0


class Lab:
    """Use it in a `with`. Slow tasks go to the judge's worker, and quick ones to another."""

    def __init__(self, judge: Judge, given: Sequence[tuple[str, Json]], timeout: float) -> None:
        self._judge, examples = judge, files.examples()
        self._cases = [keys for _, keys in (*given, *examples)]
        first = json.dumps(self._cases[0]).encode()
        self._contents = {
            "cases": [
                {"source": source, "name": keys["name"], "kind": keys["kind"]}
                for source, keys in (*given, *examples)
            ],
            # The page opens the first case that was given, once.
            "given": hashlib.sha256(first).hexdigest() if given else None,
            "meshes": {type(s).__name__.lower(): mesh_of(s) for s in UNIT_SHAPES.values()},
            "limit": limits.REQUEST_BYTES,
        }
        self._quick = Workers(1, timeout=timeout, fork=False)
        for name in ("rules", "engine"):  # Their first run imports much.
            self._submit(name, {"case": examples[0][1]})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._quick.__exit__()

    def contents(self) -> Json:
        return self._contents

    def case(self, number: int) -> Json | None:
        return self._cases[number] if number < len(self._cases) else None

    async def answer(self, name: str, body: Any) -> Json | InputError | Broken:
        asked, outcome = time.monotonic(), self._submit(name, body)
        try:
            return await asyncio.shield(asyncio.wrap_future(outcome))
        except asyncio.CancelledError:
            left = max(0.0, asked + _GRACE - time.monotonic())
            asyncio.get_running_loop().call_later(left, outcome.cancel)
            raise

    def _submit(self, name: str, body: Any) -> Future[Json | InputError | Broken]:
        task = TASKS[name]
        workers = self._judge.workers if task.slow else self._quick
        return workers.submit(task, (self._judge.checker, body))
