"""Paint a match-3 cascade from its drawing. Each colour also has a shape and a digit or letter."""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL.Image import Image

from physics_lab.kinds.match3.boards import in_letters
from physics_lab.show.paint.sheet import BAD, GOOD, INK, LINE, PAPER, QUIET, Point, Sheet
from physics_lab.show.view import Drawing, Moment

Board = Sequence[Sequence[str]]

# For each colour: its corners' distances from the centre, and their turn in degrees.
_SHAPES = (
    ([1.0] * 32, 0),
    ([1.24] * 4, 45),
    ([1.1] * 4, 0),
    ([1.08] * 6, 30),
    ([1.08] * 5, 0),
    ([1.3, 0.68] * 4, 45),
    ([1.12, 0.76] * 6, 0),
)
_HELD = 0.8  # Seconds.
_JELLY, _CARGO = "#d946ef", "#92400e"


class _Shown(NamedTuple):
    board: Board
    caption: str
    framed: Sequence[Sequence[int]] = ()
    falling: Sequence[tuple[Sequence[int | str], float]] = ()  # ([column, name], row)
    jelly: Sequence[str] | None = None  # If it is not as at the start.


def paint_rule(drawing: Drawing, rule: str, size: int) -> Image:
    said = next((each for each in drawing["rules"] if each["name"] == rule), None)
    if said is None or said["agrees"] or not said["board"]:
        shown = _Shown(drawing["start"], "the board at the start", drawing["swap"] or ())
        return _paint(drawing, shown, INK, size)
    when = "last board" if said["wave"] is None else f"board after wave {said['wave'] + 1}"
    caption = f"the rule's {when}" + ("; framed gems are wrong" if said["differs"] else "")
    return _paint(drawing, _Shown(said["board"], caption, said["differs"], jelly=()), BAD, size)


def paint_position(drawing: Drawing, size: int) -> Image:
    return _paint(drawing, _Shown(drawing["start"], ""), INK, size)


def moments(drawing: Drawing) -> Iterator[Moment]:
    waves = drawing["waves"]
    yield _HELD, _Shown(drawing["start"], "the board at the start", drawing["swap"] or ())
    board, jelly = drawing["swapped"] if waves else drawing["start"], None
    for number, wave in enumerate(waves, start=1):
        caption = f"wave {number}: +{wave['score']}"
        hit = [cell for key in ("cleared", "broken", "worn", "delivered") for cell in wave[key]]
        yield _HELD, _Shown(board, caption, hit, jelly=jelly)
        board, jelly = wave["board"], wave["jelly"]
        for rows in wave["fall"]["frames"] if wave["fall"] else ():
            falling = list(zip(wave["fall"]["gems"], rows, strict=True))
            yield drawing["time_step"], _Shown(board, caption, falling=falling, jelly=jelly)
    if drawing["answered"]:
        score = sum(wave["score"] for wave in waves)
        caption = f"the last board: {score} points" if waves else "no match"
        yield _HELD, _Shown(board, caption, jelly=jelly)


def paint_moment(drawing: Drawing, moment: _Shown, size: int) -> Image:
    return _paint(drawing, moment, GOOD, size)


def _paint(drawing: Drawing, shown: _Shown, frame_colour: str, size: int) -> Image:
    sheet = Sheet(size)
    rows, columns = len(shown.board), max(map(len, shown.board))
    cell = min((size - 24) / columns, (size - 44) / rows, 72)
    left, top = (size - cell * columns) / 2, (size - 18 - cell * rows) / 2

    def place(row: float, column: float) -> tuple[float, float]:
        return left + cell * (column + 0.5), top + cell * (row + 0.5)

    resting = [(r, c, name) for r, row in enumerate(shown.board) for c, name in enumerate(row)]
    for r, c, name in resting:
        if name != ".":
            sheet.box(place(r - 0.5, c - 0.5), place(r + 0.5, c + 0.5), PAPER, LINE)
    for r, layers in enumerate(drawing["jelly"] if shown.jelly is None else shown.jelly):
        for c in (c for c, mark in enumerate(layers) if mark != "."):
            shade = f"{_JELLY}{min(60 * int(layers[c]), 220):02x}"
            sheet.box(place(r - 0.47, c - 0.47), place(r + 0.47, c + 0.47), shade, _JELLY)
    for r, c in shown.framed:
        corners = place(r - 0.47, c - 0.47), place(r + 0.47, c + 0.47)
        sheet.box(*corners, f"{frame_colour}30", frame_colour, min(2, cell / 12))
    falling = [(row, int(column), str(name)) for (column, name), row in shown.falling]
    moving = {column for _, column, _ in falling}
    still = [gem for gem in resting if gem[1] not in moving or gem[2][-1:] in ("x", "+")]
    matter = {(r, c) for r, c in drawing["marked"]} if shown.board == drawing["start"] else set()
    for row, column, name in [*still, *falling]:
        if row > -0.5 and name not in (".", "_"):
            scale = 0.22 if matter and (row, column) not in matter else 0.39
            _paint_gem(sheet, drawing, name, place(row, column), scale * cell)
    sheet.caption(shown.caption)
    return sheet.finished()


def _paint_gem(sheet: Sheet, drawing: Drawing, name: str, at: Point, radius: float) -> None:
    colours, (label,) = drawing["colours"], in_letters([name], drawing["letters"])
    name, locked = name.rstrip("+"), name.endswith("+") and name[0] != "x"
    if name == "$":
        sheet.circle(at, radius, _CARGO)
    elif name == "x":
        sheet.box([each - radius for each in at], [each + radius for each in at], QUIET, INK)
    elif known := re.fullmatch("([0-6])([hvb]?)", name):
        reaches, turn = _SHAPES[int(known[1])]
        corners = []
        for n, reach in enumerate(reaches):
            offset = cmath.rect(radius * reach, math.tau * (n / len(reaches) + (turn - 90) / 360))
            corners.append((at[0] + offset.real, at[1] + offset.imag))
        sheet.polygon(corners, colours[int(known[1])], INK if known[2] else None, radius / 8)
    elif name == "r":
        for n in range(6):
            sheet.sector(at, radius, 60 * n, 60 * (n + 1), colours[n])
        sheet.circle(at, radius / 2, PAPER)
    if locked:
        reach = 1.12 * radius
        corners = [
            (at[0] + x * reach, at[1] + y * reach) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        sheet.polygon(corners, "#00000018", INK, radius / 5)
    ink = PAPER if name in ("x", "$") else INK
    sheet.text(at, label, radius * (0.9 if len(label) == 1 else 0.7), ink, bold=True)
