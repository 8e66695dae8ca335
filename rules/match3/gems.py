"""Gems as bytes for the kernels, and as text for people.

The low three bits of a gem are its colour, and the bits above them its power.
"""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Gems = NDArray[np.int8]
Cell = tuple[int, int]
Swap = tuple[Cell, Cell]

MAX_SIDE = 32  # Rows, and columns.
MIN_KINDS, MAX_KINDS = 3, 7  # With two kinds, a cascade on a usual board all but never ends.

COLOUR = 7  # The mask for a gem's colour.
NO_COLOUR = 7  # Of a hole and of a rainbow. It never makes a line.
POWER = 56  # The mask for a gem's power.
ROW_LIGHTNING, COLUMN_LIGHTNING, BOMB, RAINBOW = 8, 16, 24, 32
HOLE = NO_COLOUR

VALUES = (10, 15, 20, 25, 30, 35, 50, 0)  # By colour.

_SUFFIXES = {"": 0, "h": ROW_LIGHTNING, "v": COLUMN_LIGHTNING, "b": BOMB}
_CODES = {
    f"{colour}{suffix}": colour | power
    for colour in range(MAX_KINDS)
    for suffix, power in _SUFFIXES.items()
} | {"r": RAINBOW | NO_COLOUR, ".": HOLE}
_NAMES = {code: name for name, code in _CODES.items()}


def split_row(row: str) -> list[str]:
    """Split "01h2r" into ["0", "1h", "2", "r"]."""
    return re.findall(r"\d[hvb]?|.", row)


def to_array(rows: Iterable[str]) -> Gems:
    """Read a board: a digit for each gem, h, v or b after a special one, r for a rainbow."""
    names = [split_row(row) for row in rows]
    if len({len(row) for row in names}) != 1:
        raise ValueError("A board needs rows, all of the same length.")
    try:
        return np.array([[_CODES[name] for name in row] for row in names], np.int8)
    except KeyError as error:
        raise ValueError(f"{error} is not a gem. Use the digits 0 to 6.") from None


def to_rows(board: Gems) -> tuple[str, ...]:
    return tuple("".join(_NAMES[code] for code in row) for row in board.tolist())
