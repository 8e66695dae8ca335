"""The one way in to every importer, for the command, the live lab and Python."""

import importlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from physics_lab.core.case import chosen, plain_data, standard_key
from physics_lab.core.errors import InputError, unknown
from physics_lab.scenario.importers.doubt import Doubt, Reading, joined
from physics_lab.scenario.importers.imported import Imported, plain_name
from physics_lab.scenario.importers.options import FORMATS, IGNORABLE, OPTIONS, flag

_MOST_READINGS = 8
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp932", "gbk")

Options = dict[str, Any]


def import_file(
    format: str,
    path: str | os.PathLike[str],
    *,
    keys: Mapping[str, Any] | None = None,
    **options: Any,
) -> Imported:
    """Read another program's file, as `physics-lab import` does, and return its cases and notes.

    The options are the command's flags, and `keys` is `--set`. Raises Doubt if the file can be
    read in several ways. Each of its readings has been tried, and has all the options to give.
    """
    format = chosen("format", format, FORMATS)
    module = importlib.import_module(f"{__package__}.{FORMATS[format]}")
    reader: Callable[..., Imported] = getattr(module, f"read_{format.replace('-', '_')}")
    given = _checked(format, options) | ({"keys": _checked_keys(keys)} if keys else {})

    def read(some: Options) -> Imported:
        return reader(Path(path), **{"keys": {}} | some)

    try:
        return read(given)
    except InputError as error:
        if not (doubt := error if isinstance(error, Doubt) else _of_encoding(error, path, given)):
            raise
        refusals: list[str] = []
        working = _distinct(_working(read, given, doubt, refusals))
        if not (readings := list(itertools.islice(working, _MOST_READINGS))):
            others = [f"  {refusal}" for refusal in refusals[:1]]
            raise InputError(doubt.question, doubt.file, doubt.line, others) from None
        raise Doubt(doubt.question, readings, doubt.file, doubt.line) from None


def _of_encoding(error: InputError, path: object, given: Options) -> Doubt | None:
    """Show a word that is not Unicode as each usual code page would have it."""
    if "encoding" in given or not isinstance(cause := error.__cause__, UnicodeDecodeError):
        return None
    raw, at = cause.object, cause.start
    start = max(at - 20, *(raw.rfind(mark, 0, at) + 1 for mark in b'\n\t,;"'))
    word = re.split(rb'[\r\n\t,;"]', raw[start : at + 20])[0]
    spellings: dict[str, str] = {}
    for name in _CODE_PAGES:
        if "\ufffd" not in (spelt := plain_name(word.decode(name, "replace"))):
            spellings.setdefault(spelt, name)
    readings = [Reading(f"It says {s!r}", {"encoding": name}) for s, name in spellings.items()]
    question = "is not UTF-8 text. Save it as that, or give its encoding."
    return Doubt(question, readings, path, raw.count(b"\n", 0, at) + 1)


def _working(
    read: Callable[[Options], Imported], given: Options, doubt: Doubt, refusals: list[str]
) -> Iterator[Reading]:
    """Yield the readings with which the file imports. One that meets a further doubt branches."""
    for reading in doubt.readings:
        options = joined(given, reading.options)
        try:
            read(options)
        except Doubt as further:
            for each in _working(read, options, further, refusals):
                yield Reading(f"{reading.words}; {each.words}", each.options)
        except InputError as refusal:
            refusals.append(f"With {reading.flags}: {refusal}")
        else:
            yield Reading(reading.words, options)


def _distinct(readings: Iterable[Reading]) -> Iterator[Reading]:
    seen = set()
    for reading in readings:
        if (flags := frozenset(re.split("[ ,]", reading.flags))) not in seen:
            seen.add(flags)
            yield reading


def _checked(format: str, options: Options) -> Options:
    """Return the options that were given, as plain data in one spelling."""
    given: Options = {}
    for name, value in options.items():
        if value is None or value is False:
            continue
        if (format, name, value) == ("packingsolver", "origin", "corner"):
            continue  # Its coordinates are corners in any case.
        if name not in OPTIONS:
            own = (other for other, option in OPTIONS.items() if format in option.formats)
            raise InputError(unknown("option", name, ("keys", *own)))
        if format not in (owners := OPTIONS[name].formats):
            raise InputError(f"{flag(name)} is for {', '.join(owners)}. Leave it out for {format}.")
        given[name] = _plain(name, value)
    return given


def _checked_keys(keys: Mapping[str, Any]) -> Options:
    plain = {standard_key(key): plain_data(value) for key, value in keys.items()}
    if fixed := plain.keys() & {"kind", "blocks", "board"}:
        raise InputError(f"{min(fixed)!r} comes from the file, and cannot be set. Leave it out.")
    return plain


def _plain(name: str, value: Any) -> Any:
    option = OPTIONS[name]
    if isinstance(option.takes, tuple):
        return chosen(flag(name), str(value), option.takes)
    if option.type != list[str]:
        return value if value is True else str(value)
    if isinstance(value, Mapping):
        return [f"{field}={title}" for field, title in value.items()]
    values = [value] if isinstance(value, str) else [str(each) for each in value]
    if name == "ignore":
        return [chosen("--ignore", word, IGNORABLE) for word in ",".join(values).split(",")]
    return values
