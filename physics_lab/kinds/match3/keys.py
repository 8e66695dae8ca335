"""The values of a match-3 case's keys, other than boards."""

import itertools
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from physics_lab.core.case import Integer, Model, Text, one_of
from physics_lab.core.errors import unknown
from physics_lab.kinds.grids import CellField, typed_sequence
from rules.match3.gems import MAX_SIDE
from rules.match3.ruleset import CHOICES, SPECIAL_GEMS

MAX_REFILL = 100_000

_Wanted = Annotated[Integer, Field(ge=1, le=10**9)]
Worth = Annotated[Integer, Field(ge=0, le=10**6)]
Count = Annotated[Integer, Field(ge=0, le=10**15)]


def _all_or_count(value: object) -> object:
    if isinstance(value, bool):
        return value
    if str(value).strip().lower() == "all":
        return True
    if not re.fullmatch(r"0*[1-9]\d{0,8}", str(value).strip()):
        raise ValueError("expected true, for all that the board has, or a number from 1.")
    return int(str(value))


_Some = Annotated[StrictBool | int, BeforeValidator(_all_or_count)]


class GoalKeys(Model):
    """A game is won when every part that is given is met."""

    score: _Wanted | None = None
    """The points to reach."""
    collect: dict[Text, _Wanted] = Field(default_factory=dict)
    """The number of gems to clear, by colour."""
    blockers: _Some = False
    """The number of blockers to break, or true for all."""
    jelly: _Some = False
    """The layers of jelly to clear, or true for all."""
    ingredients: _Some = False
    """The number to bring to the bottom, or true for those on the board. Any others arrive."""
    locks: _Some = False
    """The number of locked gems to free, or true for all."""
    lightning: _Wanted | None = None
    """The number of these special gems to fire."""
    bombs: _Wanted | None = None
    """As `lightning`."""
    rainbows: _Wanted | None = None
    """As `lightning`."""
    specials: _Wanted | None = None
    """The number of special gems to fire, of any kind."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not any(self.model_dump().values()):
            raise ValueError(f"the goal asks for nothing. Give {', '.join(self.model_dump())}.")
        return self


class PointsKeys(Model):
    """A game's own scoring."""

    gem: Worth = 0
    """For each gem that clears."""
    run: Worth = 0
    """For each run."""
    longer: Worth = 0
    """For each gem of a run beyond the third."""
    combo: StrictBool = False
    """Whether wave k counts k times."""


def _folded(name: object) -> str:
    return re.sub("[_ ]", "-", str(name).strip().lower())


def _refill(value: object) -> str:
    gems = "" if value is None else typed_sequence(value)
    if wrong := re.search("[^0-6A-Za-z]", gems):
        raise ValueError(f"{wrong[0]!r} is not a gem. Use the digits 0 to 6, or letters.")
    return gems


def _letters(value: object) -> str:
    letters = "" if value is None else typed_sequence(value)
    if not re.fullmatch("[A-Za-z]*", letters):
        raise ValueError("expected one letter for each colour, such as RGBYP.")
    return letters


def _two_cells(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) == 4:
        return value[:2], value[2:]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a swap is two cells. Write it as [[row, column], [row, column]].")
    return value


def _specials(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    if isinstance(value, list | tuple):
        value = dict.fromkeys(map(str, value), True)
    if not isinstance(value, Mapping) or not all(isinstance(on, bool) for on in value.values()):
        raise ValueError(f"expected true or false, or some of [{', '.join(SPECIAL_GEMS)}].")
    chosen = {_folded(name).removesuffix("s"): on for name, on in value.items()}
    if wrong := [name for name in value if _folded(name).removesuffix("s") not in SPECIAL_GEMS]:
        cause = unknown("special gem", str(wrong[0])[:60], SPECIAL_GEMS)
        raise ValueError(f"expected true or false, or names: {cause}")
    return tuple(name for name in SPECIAL_GEMS if chosen.get(name))


def _choice(noun: str, key: str) -> Any:
    return one_of(noun, CHOICES[key]), Field(json_schema_extra={"enum": list(CHOICES[key])})


def _rising(scores: tuple[int, ...]) -> tuple[int, ...]:
    if any(low >= high for low, high in itertools.pairwise(scores)):
        raise ValueError("each star needs a higher score than the last, as in [1000, 2500, 4000].")
    return scores


def _points(value: object) -> object:
    if isinstance(value, Mapping | PointsKeys):
        return PointsKeys.model_validate(value)
    if _folded(value) != "standard":
        raise ValueError("expected 'standard', or keys such as {gem: 10, combo: true}.")
    return "standard"


_Sequence = str | int | list[str | int] | None
_Names = bool | str | list[str] | dict[str, bool]

Side = Annotated[Integer, Field(ge=1, le=MAX_SIDE)]
SwapField = Annotated[tuple[CellField, CellField], BeforeValidator(_two_cells)]
Refill = Annotated[
    str, Field(max_length=MAX_REFILL), BeforeValidator(_refill, json_schema_input_type=_Sequence)
]
Letters = Annotated[str, BeforeValidator(_letters, json_schema_input_type=str | list[str])]
Specials = Annotated[
    bool | tuple[str, ...], BeforeValidator(_specials, json_schema_input_type=_Names)
]
RefillOrder = Annotated[str, *_choice("order", "refill_order")]
Clearing = Annotated[str, *_choice("order", "clearing")]
Place = Annotated[str, *_choice("place", "special_place")]
Direction = Annotated[str, *_choice("direction", "lightning_direction")]
Blast = Annotated[str, *_choice("blast", "bomb_blast")]
Stars = Annotated[tuple[_Wanted, ...], Field(max_length=10), AfterValidator(_rising)]
Scoring = Annotated[Literal["standard"] | PointsKeys, BeforeValidator(_points)]
