"""Plain data read from a file, with the line on which each value stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from physics_lab.core.case import standard_key
from physics_lab.core.errors import InputError

Steps = Sequence[str | int]  # Keys and indices that lead to a value.


class Folded(str):
    """Text that was typed on several lines, which YAML has joined into one."""


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    line_of: Callable[[Steps], int]  # The keys must be as the file has them.

    def error(self, message: str, steps: Steps = ()) -> InputError:
        return InputError(message, self.path, self.line(steps))

    def line(self, steps: Steps) -> int:
        """Follow a path as far as it leads anywhere, however the file spells its keys."""
        data, typed = self.data, list[str | int]()
        for step in steps:
            if isinstance(data, dict) and step not in data:
                step = next((key for key in data if standard_key(key) == step), step)
            try:
                data = data[step]
            except (LookupError, TypeError):
                break
            typed.append(step)
        return self.line_of(typed)
