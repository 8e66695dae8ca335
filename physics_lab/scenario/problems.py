"""Put a failed validation in words for the person who typed the file."""

import reprlib
from typing import Any

from pydantic import ValidationError

from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number

_EXPECTED = {
    "float": "a number",
    "finite": "a finite number",
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    "list": "a list in [brackets]",
    "tuple": "a list in [brackets]",
    "dict": "keys with values, such as {key: value}",
    "model": "keys with values, such as {key: value}",
}
_BOUNDS = {"gt": "more than {}", "ge": "{} or more", "lt": "less than {}", "le": "{} or less"}


def first_problem(error: ValidationError) -> FieldError:
    """Return the first problem, with the path to the value at fault."""
    problem = error.errors(include_url=False)[0]
    path, context = problem["loc"], problem.get("ctx", {})
    if isinstance(cause := context.get("error"), Exception):
        return (
            cause.under(*path) if isinstance(cause, FieldError) else FieldError(str(cause), *path)
        )
    if problem["type"] == "missing":
        if isinstance(path[-1], int):
            return FieldError(f"{_shown(problem['input'])} has too few values.", *path[:-1])
        return FieldError(f"the key {path[-1]!r} is missing. Add it.", *path[:-1])
    if problem["type"] == "string_too_long":
        cause = f"is over the limit of {context['max_length']:,} characters."
        return FieldError(f"{cause} Shorten it.", *path)
    bounds = [
        text.format(number(context[key], 10)) for key, text in _BOUNDS.items() if key in context
    ]
    expected = bounds[0] if bounds else _EXPECTED.get(problem["type"].split("_")[0])
    if expected is None:
        return FieldError(f"{problem['msg'].replace(' after validation', '')}.", *path)
    return FieldError(f"expected {expected}, not {_shown(problem['input'])}.", *path)


def _shown(value: Any) -> str:
    if value is None:
        return "an empty value"
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)
