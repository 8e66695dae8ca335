"""Frozen Bubble's level files: 10 rows of 8 and 7 tokens, and a blank line between levels."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import FieldError, InputError
from physics_lab.scenario.cases import validate
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.imported import Imported, plain_name

MAX_BYTES = 2**20  # Some three thousand levels.

_ROWS, _COLUMNS = 10, 8
_COLOURS = "01234567"
_DASHES = str.maketrans("–—−", "---")

# There is room for two more rows below a level, and shots squeeze through gaps as in games.
_BOARD = {"kind": "bubble", "rows": _ROWS + 2, "columns": _COLUMNS, "contact": 0.82}

# The game's bubbles are 32 pixels across. Its rows are 28 apart, and a shot starts 346 below row 0.
_BOARD |= {"row_height": 28 / 32, "launcher": [_COLUMNS / 2, 0.5 + 346 / 32]}

# Its launcher stops 0.1 radians above level, and its ceiling drops with every ninth shot.
_BOARD |= {"aim": [5.73, 174.27], "ceiling": 9}

_SHOT_NOTE = (
    "A level has no shot, so each was given one straight up, in the colour of its lowest bubble. "
    "Edit it, or ask 'physics-lab hint' for a better one."
)

Row = tuple[int, list[str]]  # The line's number, and its tokens.


def read_frozen_bubble(
    path: Path, keys: Mapping[str, Any], encoding: str | None = None
) -> Imported:
    """Return a bubble case for each level. Each also gets `keys`."""
    levels = list(_levels(read_text(path, MAX_BYTES, encoding)))
    if not levels:
        raise InputError(f"has no levels. Each is {_ROWS} rows of tokens, 0 to 7 or '-'.", path, 1)
    cases = [_case(path, number, rows, keys) for number, rows in enumerate(levels, 1)]
    return Imported(cases, [] if "shot" in keys else [_SHOT_NOTE])


def _levels(text: str) -> Iterator[list[Row]]:
    rows: list[Row] = []
    for number, line in enumerate([*text.translate(_DASHES).split("\n"), ""], 1):
        if tokens := re.findall(r"[^\s,;\u200b\ufeff]+", line.partition("#")[0]):
            rows.append((number, tokens))
        elif rows and "#" not in line:
            yield rows
            rows = []


def _case(path: Path, level: int, rows: list[Row], keys: Mapping[str, Any]) -> Case:
    board = []
    for row, (line, tokens) in enumerate(rows[:_ROWS]):
        place, wanted = f"level {level}, row {row}", _COLUMNS - row % 2
        for token in tokens:
            if len(token) > 1 or token not in f"{_COLOURS}-":
                remedy = "Write 0 to 7 for a colour and '-' for a gap, with spaces between."
                raise InputError(f"{place}: {token[:20]!r} is not a bubble. {remedy}", path, line)
        if len(tokens) != wanted:
            remedy = "Rows have 8 and 7 in turn; write '-' for a gap."
            raise InputError(
                f"{place} has {len(tokens)} tokens, not {wanted}. {remedy}", path, line
            )
        board.append("".join(tokens).replace("-", "."))
    if len(rows) != _ROWS:
        line = rows[min(_ROWS, len(rows) - 1)][0]
        remedy = "Put a blank line between levels, and none inside one."
        raise InputError(f"level {level} has {len(rows)} rows, not {_ROWS}. {remedy}", path, line)
    colour = "".join(board).replace(".", "")[-1:] or _COLOURS[0]
    data = {
        "name": plain_name(f"{path.stem} level {level}"),
        "board": board,
        "shot": {"angle": 90, "colour": colour},
    }
    try:
        return validate(_BOARD | data | dict(keys))
    except FieldError as error:
        raise InputError(f"level {level}: {error}", path, rows[0][0]) from None
