"""Plain data read from a file, with the line on which each value stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError

Steps = Sequence[str | int]  # Keys and indices that lead to a value.


class Folded(str):
    """Text that was typed on several lines, which YAML has joined into one."""


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    line_of: Callable[[Steps], int]

    def error(self, message: str, steps: Steps = ()) -> InputError:
        return InputError(message, self.path, self.line_of(steps))
