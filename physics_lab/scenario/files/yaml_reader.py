"""Read YAML 1.2 into plain data, from the parser's events.

Building the values here keeps each number's spelling and line, runs no tag, and counts what
aliases would expand to without expanding them.
"""

import contextlib
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.core.numerals import TypedFloat, TypedInt
from physics_lab.scenario.files.document import Document, Folded, Steps

_INTEGER = re.compile(r"[-+]?[0-9]{1,300}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|nan)", re.IGNORECASE)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INDENT = re.compile(r"^[ \t-]*\t", re.MULTILINE)
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_HARD_SPACES = re.compile(r"(?:^|(?<=[-:,\[{])) *\xa0[ \xa0]*", re.MULTILINE)


def read_yaml(text: str, path: Path) -> list[Document]:
    """Return each document of a YAML text that is not empty."""
    if len(text) > limits.YAML_BYTES:
        limit = f"{limits.YAML_BYTES >> 20} MB"
        raise InputError(f"is over the limit of {limit} for YAML. Split it, or use JSON.", path)
    text = _HARD_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    try:
        return _Builder(text, path).documents()
    except YAMLError as error:
        documents = _with_tabs_expanded(text, path)
        if documents is None:
            raise _syntax_error(error, text, path) from None
        return documents


def _with_tabs_expanded(text: str, path: Path) -> list[Document] | None:
    """Read a file indented with tabs, which YAML forbids, if their width makes no difference."""
    readings = []
    if _INDENT.search(text):
        for width in (2, 4, 8):
            with contextlib.suppress(YAMLError, InputError):
                spaced = _INDENT.sub(partial(_expand, width), text)
                readings.append(_Builder(spaced, path).documents())
    data = [[document.data for document in reading] for reading in readings]
    return readings[0] if data and all(other == data[0] for other in data) else None


def _expand(width: int, indent: re.Match[str]) -> str:
    return indent[0].expandtabs(width)


def _syntax_error(error: YAMLError, text: str, path: Path) -> InputError:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return InputError("has a control character that YAML forbids. Remove it.", path, line)
    cause = getattr(error, "problem", "")
    opened = getattr(error, "context_mark", None)
    if opened is not None and opened.line != mark.line:
        cause += f", {getattr(error, 'context', '')} that starts on line {opened.line + 1}"
    remedy = "Check brackets and indentation (spaces, not tabs), and quote text that has a colon."
    line = min(mark.line, text.rstrip().count("\n")) + 1
    return InputError(f"not valid YAML: {cause}. {remedy}", path, line)


class _Builder:
    def __init__(self, text: str, path: Path) -> None:
        self.events: Iterator[Any] = YAML(typ="safe").parse(text)
        self.path, self.source = path, text.split("\n")
        self.lines: dict[int, Any] = {}  # By a container's id: the line of each of its entries.
        self.anchors: dict[str, tuple[Any, int]] = {}  # A value, and how many values are in it.
        self.count = 0

    def documents(self) -> list[Document]:
        documents = []
        for event in self.events:
            if isinstance(event, events.NodeEvent) and (data := self.value(event, 0)) is not None:
                line_of = partial(self.line_of, data, event.start_mark.line + 1)
                documents.append(Document(self.path, data, line_of))
        return documents

    def line_of(self, data: Any, line: int, steps: Steps) -> int:
        with contextlib.suppress(LookupError, TypeError):
            for step in steps:
                line, data = self.lines[id(data)][step], data[step]
        return line

    def refuse(self, message: str, event: Any) -> InputError:
        return InputError(message, self.path, event.start_mark.line + 1)

    def value(self, event: Any, depth: int) -> Any:
        before = self.count
        self.count += 1
        if isinstance(event, events.AliasEvent):
            return self.alias(event)
        if depth > limits.NESTING:
            raise self.refuse(f"is nested past the limit of {limits.NESTING} levels.", event)
        if event.tag and not str(event.tag).startswith("tag:yaml.org,2002:str"):
            raise self.refuse(f"the tag {event.tag} is not allowed. Write plain values.", event)
        value: Any
        if isinstance(event, events.ScalarEvent):
            value = self.scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.sequence(depth + 1)
        else:
            value = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.count - before)
        return value

    def scalar(self, event: Any) -> object:
        self.count += len(event.value) // limits.VALUE_CHARACTERS
        first, last = event.start_mark.line, event.end_mark.line
        if first < last and event.style != "|" and "\n" not in event.value.strip():
            typed = (
                self.source[first + 1 : last]
                if event.style == ">"
                else self.source[first : last + 1]
            )
            if sum(map(bool, typed)) > 1:
                return Folded(event.value)
        return event.value if event.style or event.tag else _plain(event.value)

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            remedy = "Define it above with &, or quote text that starts with *."
            raise self.refuse(f"the alias *{event.anchor} is not defined. {remedy}", event)
        value, count = self.anchors[event.anchor]
        self.count += count
        if self.count > limits.VALUES:
            raise self.refuse(f"aliases expand past the limit of {limits.VALUES:,} values.", event)
        return value

    def sequence(self, depth: int) -> list[Any]:
        items, lines = [], []
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            lines.append(event.start_mark.line + 1)
            items.append(self.value(event, depth))
        self.lines[id(items)] = lines
        return items

    def mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        lines: dict[str, int] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                raise self.refuse("a key must be a word. Check the brackets and colons.", event)
            key = event.value
            if key in mapping:
                cause = f"duplicate key {key!r}, first given on line {lines[key]}."
                raise self.refuse(f"{cause} Keep one of the two.", event)
            lines[key] = event.start_mark.line + 1
            mapping[key] = self.value(next(self.events), depth)
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise InputError("'<<' merges mappings only.", self.path, lines["<<"])
            for key in [key for key in other if key not in mapping]:
                mapping[key], lines[key] = other[key], self.lines[id(other)][key]
        self.lines[id(mapping)] = lines
        return mapping


def _plain(text: str) -> object:
    number: TypedInt | TypedFloat
    digits = text.replace("\u2212", "-")  # A word processor's minus sign.
    if _INTEGER.fullmatch(digits):
        number = TypedInt(digits)
    elif _FLOAT.fullmatch(digits):
        number = TypedFloat(digits)
    elif _NOT_FINITE.fullmatch(text):
        number = TypedFloat(text.replace(".", ""))
    else:
        return _WORDS.get(text.lower(), text)
    number.text = text
    return number
