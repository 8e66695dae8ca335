"""Gems as numbers for the kernels, and as text for people.

The low three bits of a cell are its gem's colour and the next three its power. Two more are set
where it holds no gem, three count the hits that a blocker or a lock still takes, and the last
marks an ingredient.
"""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Gems = NDArray[np.int16]
Cell = tuple[int, int]
Swap = tuple[Cell, Cell]
Rows = tuple[str, ...]

USUAL_SIDE, MAX_SIDE = 8, 32  # Rows, and columns.
MAX_MOVES = 10_000  # Also ends a timed game, in which a program could make millions.
MIN_KINDS, MAX_KINDS = 3, 7  # With two kinds, a cascade on a usual board all but never ends.

COLOUR = 7  # The mask for a gem's colour.
NO_COLOUR = 7  # Of a rainbow, and of all that is no gem. It never makes a match.
POWER = 56  # The mask for a gem's power.
ROW_LIGHTNING, COLUMN_LIGHTNING, BOMB, RAINBOW = 8, 16, 24, 32
NEW = NO_COLOUR  # A gem whose colour has yet to be drawn.

NO_GEM = 192  # The mask that is set in an empty cell, a hole and a blocker.
EMPTY = 64 | NO_COLOUR  # A cell with nothing in it.
HOLE = 128 | NO_COLOUR  # No cell. Gems fall through it.

ONE_HIT, MAX_HITS = 256, 7
HITS = MAX_HITS * ONE_HIT  # The mask. Whatever has hits left stays where it is, and stops falls.
BLOCKER = NO_GEM | NO_COLOUR | ONE_HIT

CARGO = 2048  # The mask for an ingredient.
INGREDIENT = CARGO | NO_COLOUR

VALUES = (10, 15, 20, 25, 30, 35, 50, 0)  # By colour.

_SUFFIXES = {"": 0, "h": ROW_LIGHTNING, "v": COLUMN_LIGHTNING, "b": BOMB}
_CODES = {
    f"{colour}{suffix}": colour | power
    for colour in range(MAX_KINDS)
    for suffix, power in _SUFFIXES.items()
} | {"r": RAINBOW | NO_COLOUR, "?": NEW, "x": BLOCKER}
_CODES = {
    name + "+" * more: code + more * ONE_HIT
    for name, code in _CODES.items()
    for more in range(MAX_HITS + (code != BLOCKER))
} | {"_": EMPTY, ".": HOLE, "$": INGREDIENT}
_NAMES = {code: name for name, code in _CODES.items()}


def split_row(row: str) -> list[str]:
    """Split "01h2+r" into ["0", "1h", "2+", "r"]."""
    return re.findall(r"(?:\d[hvb]?|.)\+*", row)


def to_array(rows: Iterable[str]) -> Gems:
    """Read a board: a digit for each gem, h, v or b after a special one, r for a rainbow.

    A hole is ".", a blocker "x", an empty cell "_", and a gem that is still to be dealt "?". An
    ingredient is "$". Each "+" after a gem is a lock, and after a blocker one more hit.
    """
    names = [split_row(row) for row in rows]
    if len({len(row) for row in names}) != 1:
        raise ValueError("A board needs rows, all of the same length.")
    try:
        return np.array([[_CODES[name] for name in row] for row in names], np.int16)
    except KeyError as error:
        raise ValueError(f"{error} is not a gem. Use the digits 0 to 6.") from None


def to_rows(board: Gems) -> Rows:
    return tuple("".join(_NAMES[code] for code in row) for row in board.tolist())


def cells_where(marked: NDArray[np.bool_]) -> tuple[Cell, ...]:
    """List the marked cells in reading order."""
    return tuple((row, column) for row, column in np.argwhere(marked).tolist())


def is_name(text: str) -> bool:
    return text in _CODES


def is_loose(code: int) -> bool:
    """Tell whether it can be swapped, and fall: a gem without a lock, or an ingredient."""
    return code & (NO_GEM | HITS) == 0


def is_gem(code: int) -> bool:
    """Tell whether it is a gem without a lock."""
    return code & (NO_GEM | HITS | CARGO) == 0
