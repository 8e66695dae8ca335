"""Errors that are the user's to mend. Each says where, what and how."""

import difflib
from collections.abc import Iterable

_LONGEST_SHOWN = 100  # Characters of what the user typed.


class InputError(ValueError):
    """A file, an option or an argument is wrong. The command line exits with 2."""

    def __init__(
        self, message: str, file: object = None, line: int | None = None, others: Iterable[str] = ()
    ) -> None:
        place = "" if file is None else f"{file}: " if line is None else f"{file}:{line}: "
        self.cause, self.messages = message, [place + message, *others]
        super().__init__("\n".join(self.messages))


class FieldError(InputError):
    """A value in a case is wrong. `path` leads to it, and heads the message as "blocks[2].size"."""

    def __init__(self, cause: str, *path: str | int) -> None:
        self.path = path
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        named = place and not cause.startswith("unknown key")
        super().__init__(cause, place.lstrip(".") if named else None)

    def under(self, *path: str | int) -> "FieldError":
        """Return the same error, for a value that holds the one which was checked."""
        return FieldError(self.cause, *path, *self.path)


class RuleFailed(Exception):
    """A user's rule broke on one case. The message names the rule and the cause."""


class BadAnswer(Exception):
    """A user's rule returned the wrong thing. The message reads on from the rule's name."""


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is not one of `choices`, and offer the nearest."""
    known = list(choices)
    if len(text := str(name)) > _LONGEST_SHOWN:
        name = f"{text[:_LONGEST_SHOWN]}..."
    near = difflib.get_close_matches(str(name).lower(), known, n=1)
    remedy = f"Did you mean {near[0]!r}?" if near else f"Choose from: {', '.join(known)}."
    return f"unknown {what} {name!r}. {remedy}"
