"""The types of the values in a stack case, as people type them."""

import contextlib
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter

from physics_lab.core.case import Number, Positive, pair
from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number

MAX_FRICTION = 10  # PyBullet's own ceiling.
MAX_ACCELERATION = 50  # In g.
MAGNITUDE = 1e30  # Of any length, or its inverse, so that a volume is still a double.


def _stands(value: object) -> object:
    words = {"yes": True, "no": False, "true": True, "false": False, "marginal": "marginal"}
    word = str(value).strip().lower()
    if word not in words:
        raise ValueError(f"expected true, false or marginal, not {word[:40]!r}.")
    return words[word]


def _three(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise ValueError("expected three numbers in brackets, such as [2, 1, 0.5].")
    if len(value) != 3:
        hint = " Write decimals with a point, as 0.5." if len(value) > 3 else ""
        raise ValueError(f"expected three numbers, not {len(value)}.{hint}")
    return value


def _degrees(value: object) -> object:
    return value.strip().removesuffix("°") if isinstance(value, str) else value


def _share(value: object) -> object:
    if isinstance(value, str) and value.strip().endswith("%"):
        with contextlib.suppress(ValueError):
            return float(value.strip()[:-1]) / 100
    return value


def _block(value: object) -> object:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError(f"expected a block's number or name, not {str(value).lower()[:40]}.")
    return value


BlockName = Annotated[int | str, BeforeValidator(_block)]  # Or its number.
Stands = Annotated[bool | Literal["marginal"], BeforeValidator(_stands)]
Point = Annotated[tuple[Number, Number, Number], BeforeValidator(_three)]
Size = Annotated[tuple[Positive, Positive, Positive], BeforeValidator(_three)]
NotNegative = Annotated[Number, Field(ge=0)]
Share = Annotated[
    Number, Field(ge=0, le=1), BeforeValidator(_share, json_schema_input_type=float | str)
]
Degrees = Annotated[Number, BeforeValidator(_degrees)]
Angles = Annotated[tuple[Degrees, Degrees, Degrees], BeforeValidator(_three)]
Friction = Annotated[Number, Field(ge=0, le=MAX_FRICTION)]
InG = Annotated[Number, Field(ge=-MAX_ACCELERATION, le=MAX_ACCELERATION)]

_InPlane = Annotated[
    tuple[InG, InG],
    pair("expected road, or two numbers in brackets, along x and y, such as [-0.5, 0]."),
]
_IN_PLANE = TypeAdapter[tuple[float, float]](
    _InPlane, config=ConfigDict(defer_build=True, allow_inf_nan=False)
)


def _road(value: object) -> object:
    """Choose between the two forms here, so that a mistake gets one message and not two."""
    if isinstance(value, str) and value.strip().lower() == "road":
        return "road"
    return _IN_PLANE.validate_python(value)


Acceleration = Annotated[_InPlane | Literal["road"], BeforeValidator(_road)]


def block_index(block: BlockName, names: Sequence[str], key: str) -> int:
    """Find the block that a key names, among those with these names."""
    if isinstance(block, int):
        if not 0 <= block < len(names):
            remedy = f"The blocks are numbered from 0 to {len(names) - 1}."
            raise FieldError(f"there is no block {block}. {remedy}", key)
        return block
    named = [i for i, name in enumerate(names) if name and name == block]
    if len(named) != 1:
        cause = f"{len(named)} blocks are" if named else "no block is"
        raise FieldError(f"{cause} named {block[:40]!r}. Give the block's number.", key)
    return named[0]


def require_plausible(size: Sequence[float], key: str) -> None:
    if not 1 / MAGNITUDE < min(size) <= max(size) < MAGNITUDE:
        raise FieldError(
            f"lengths must be from {number(1 / MAGNITUDE)} to {number(MAGNITUDE)}.", key
        )
