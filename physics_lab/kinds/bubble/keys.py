"""The values of a bubble case's keys, as people type them."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from physics_lab.core.case import Number, Positive, pair
from physics_lab.core.errors import FieldError
from physics_lab.core.numerals import as_typed
from physics_lab.kinds.grids import ROWS_JSON_SCHEMA, typed_rows, typed_sequence
from rules.bubble.board import EMPTY

MAX_COLOURS = 10_000  # In a case's sequence.


def _is_colour(mark: str) -> bool:
    return mark.isascii() and mark.isalnum()


def _rows(value: object) -> tuple[str, ...]:
    rows = []
    for number, text in enumerate([] if value is None else typed_rows(value)):
        words = text.split()
        if len(words) > 1 and any(len(word) > 1 for word in words):
            raise FieldError(
                f"row {number} ({text!r}) has spaces between only some of its cells. "
                "Write '.' for an empty cell, and give each row its own line.",
                number,
            )
        for mark in "".join(words):
            if mark != EMPTY and not _is_colour(mark):
                raise FieldError(
                    f"row {number} has {mark!r}, which is not a colour. "
                    "Use a letter (A to Z) or a digit, and '.' for an empty cell.",
                    number,
                )
        rows.append("".join(words).upper())
    return tuple(rows)


def _colour(value: object) -> str:
    text = as_typed(value)
    if not isinstance(text, str) or len(text.strip()) != 1 or not _is_colour(text.strip()):
        raise ValueError(f"{value!r} is not a colour. Use one letter or digit, as on the board.")
    return text.strip().upper()


def _colours(value: object) -> str:
    marks = value if isinstance(value, list | tuple) else typed_sequence(value)
    if len(marks) > MAX_COLOURS:
        raise ValueError(f"{len(marks):,} are over the limit of {MAX_COLOURS:,}. List fewer.")
    return "".join(map(_colour, marks))


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _degrees(value: object) -> object:
    return value.strip().removesuffix("°") if isinstance(value, str) else value


def _fraction(value: object) -> object:
    if not isinstance(value, str) or "/" not in value:
        return value
    try:
        return float(Fraction(value.replace(" ", "")))
    except (ValueError, ZeroDivisionError, OverflowError):
        raise ValueError(f"cannot read {value!r}. Write a number as 0.02 or 1/60.") from None


Rows = Annotated[
    tuple[str, ...], BeforeValidator(_rows, json_schema_input_type=ROWS_JSON_SCHEMA | None)
]
Colour = Annotated[str, BeforeValidator(_colour, json_schema_input_type=str | int)]
Colours = Annotated[
    str,
    Field(max_length=MAX_COLOURS),
    BeforeValidator(_colours, json_schema_input_type=str | int | list[str | int]),
]
Angle = Annotated[Number, BeforeValidator(_degrees)]
Aim = Annotated[
    tuple[Angle, Angle], pair("expected two angles, not {value!r}. Write them as [8, 172].")
]
Counted = Annotated[Literal["shots", "misses"], BeforeValidator(_word)]
FirstRow = Annotated[Literal["long", "short"], BeforeValidator(_word)]
OddRows = Annotated[Literal["short", "full"], BeforeValidator(_word)]
Seconds = Annotated[Positive, BeforeValidator(_fraction, json_schema_input_type=float | str)]
Diameters = Annotated[Number, BeforeValidator(_fraction, json_schema_input_type=float | str)]
