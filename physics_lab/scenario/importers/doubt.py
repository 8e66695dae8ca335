"""A file that can be read in several ways, of which only its user knows the right one."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import kind_named
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.options import flag


@dataclass(frozen=True)
class Reading:
    """One way to read a file. `options` are the keyword arguments of `import_file` for it."""

    words: str
    options: Mapping[str, Any]

    @property
    def flags(self) -> str:
        """The same options, as they are typed after `physics-lab import`."""
        return shlex.join(_arguments(self.options))


class Doubt(InputError):
    """Nothing was imported, since the file leaves a question open. Each reading settles it."""

    def __init__(
        self, question: str, readings: Sequence[Reading], file: object, line: int | None = None
    ) -> None:
        self.question, self.readings, self.file, self.line = question, list(readings), file, line
        listed = (f"  {reading.words}: {reading.flags}" for reading in readings)
        super().__init__(question, file, line, listed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Doubt, (self.question, self.readings, self.file, self.line)


def joined(options: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options of a command line to which more were added. Some can be repeated."""
    both = {**options, **more}
    for name in options.keys() & more.keys() & {"columns", "ignore"}:
        both[name] = list(dict.fromkeys([*options[name], *more[name]]))
    if "keys" in options and "keys" in more:
        both["keys"] = {**options["keys"], **more["keys"]}
    return both


def holds(case: StackCase) -> bool:
    """Tell whether the exact rule would pass a stack, to see if a doubt matters."""
    answer = kind_named("stack").exact.answer(case.model_copy(update={"noise": None}))
    return answer.falls is False and not answer.overloaded


def _arguments(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        if name == "keys":
            for key, each in value.items():
                yield from ("--set", f"{key}={json.dumps(each, separators=(',', ':'))}")
        elif value is True:
            yield flag(name)
        elif name == "columns":
            yield from ("--columns", ",".join(value))
        else:
            for each in value if isinstance(value, list) else [value]:
                yield from (flag(name), str(each))
