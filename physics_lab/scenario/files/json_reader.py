"""Read JSON at full speed, and work out line numbers only when one is wanted."""

import bisect
import json
import re
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.scenario.files.document import Document, Steps

_PUNCTUATION = re.compile(r"[\s,:]*")
_TOKENS = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]')


class _DuplicateKey(Exception):
    pass


def too_many_values(text: str) -> bool:
    """Tell, without parsing it, whether a JSON text is past the limit on values."""
    return sum(map(text.count, ",[{")) > limits.VALUES


def read_json(text: str, path: Path) -> Document:
    if too_many_values(text):
        raise InputError(f"has over the limit of {limits.VALUES:,} values. Split it.", path)
    try:
        data = json.loads(text, object_pairs_hook=_mapping) if text.strip() else None
    except json.JSONDecodeError as error:
        raise syntax_error(error, path) from None
    except _DuplicateKey:
        key, line = next(_duplicates(text))
        raise InputError(f"duplicate key {key!r}. Keep one of the two.", path, line) from None
    except RecursionError:
        raise InputError(f"is nested past the limit of {limits.NESTING} levels.", path) from None
    except ValueError:
        raise InputError("has a number with thousands of digits. Shorten it.", path) from None
    return Document(path, data, _line_finder(text))


def syntax_error(error: json.JSONDecodeError, path: Path) -> InputError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 2]
    remedy = "Check commas, quotes and brackets."
    if not after:
        remedy = "The file ends too soon. Check that it is whole."
    elif after.startswith(("//", "/*", "#")):
        remedy = "JSON has no comments. Remove this one, or use YAML."
    elif before.endswith(",") and after[0] in "]}":
        remedy = "Remove the comma after the last item."
    cause = f"not valid JSON: {error.msg} (column {error.colno})."
    return InputError(f"{cause} {remedy}", path, error.lineno)


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise _DuplicateKey
    return mapping


def _duplicates(text: str) -> Iterator[tuple[str, int]]:
    seen: list[set[str]] = []
    for token in _TOKENS.finditer(text):
        if token[0] == "{":
            seen.append(set())
        elif token[0] == "}":
            seen.pop()
        elif token[2]:
            key = json.loads(token[1])
            if key in seen[-1]:
                yield key, text.count("\n", 0, token.start()) + 1
            seen[-1].add(key)


def _line_finder(text: str) -> Callable[[Steps], int]:
    entries = cache(lambda at: dict(_entries(text, at)))  # Each value is read once.
    newlines = cache(lambda: array("q", (match.start() for match in re.finditer("\n", text))))

    def line_of(steps: Steps) -> int:
        start = value = _skip(text, 0)
        for step in steps:
            start, value = entries(value).get(step, (start, value))
        return bisect.bisect_left(newlines(), start) + 1

    return line_of


def _entries(text: str, at: int) -> Iterator[tuple[str | int, tuple[int, int]]]:
    """Yield the key or index of each entry of the value at `at`, its start and its value's."""
    opener = text[at : at + 1]
    if opener not in ("[", "{"):
        return
    decode = json.JSONDecoder().raw_decode
    at, index = _skip(text, at + 1), 0
    while text[at] not in "]}":
        name, end = decode(text, at) if opener == "{" else (index, at)
        value = _skip(text, end)
        yield name, (at, value)
        at, index = _skip(text, decode(text, value)[1]), index + 1


def _skip(text: str, at: int) -> int:
    match = _PUNCTUATION.match(text, at)
    return match.end() if match else at
