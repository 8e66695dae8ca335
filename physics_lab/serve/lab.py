"""What the server holds: its workers, and the cases that it was given."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Self

from physics_lab.core import limits
from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.serve import files
from physics_lab.serve.crew import Crew
from physics_lab.serve.routes import TASKS
from physics_lab.show.boxes.meshes import UNIT_SHAPES, mesh_of
from physics_lab.work.checker import Checker
from physics_lab.work.workers import Broken


class Lab:
    """Use it in a `with`, which ends its workers."""

    def __init__(
        self, checker: Checker, given: Sequence[tuple[Json, Json]], timeout: float
    ) -> None:
        self._checker, examples = checker, files.examples()
        self._cases = [found for _, found in (*given, *examples)]
        first = json.dumps(self._cases[0]).encode()
        self._contents = {
            "cases": [entry for entry, _ in (*given, *examples)],
            # The page opens the first case that was given, once.
            "given": hashlib.sha256(first).hexdigest() if given else None,
            "meshes": {type(s).__name__.lower(): mesh_of(s) for s in UNIT_SHAPES.values()},
            "limit": limits.REQUEST_BYTES,
        }
        self._crew = Crew(
            timeout, (TASKS["engine"], (checker, {"case": examples[0][1]["cases"][0]}))
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._crew.close()

    def contents(self) -> Json:
        return self._contents

    def case(self, number: int) -> Json | None:
        return self._cases[number] if number < len(self._cases) else None

    async def answer(self, name: str, body: Any) -> Json | InputError | Broken:
        about = body.get("case") or body if isinstance(body, dict) else None
        kind = str(about.get("kind"))[:20] if isinstance(about, dict) else ""
        return await self._crew.run(kind, TASKS[name], (self._checker, body))
