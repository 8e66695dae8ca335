"""Draw a bubble board for a terminal, in colour and with letters."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.core.phrases import number
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.generate import whole_degrees
from physics_lab.show.bubble.wording import JudgedShot
from physics_lab.show.palette import PALETTE
from physics_lab.show.text import cell_text
from rules.bubble import Board
from rules.bubble.grid import Cell, centre, row_length, width

_NAMED = dict(zip("RGBYPOCM", PALETTE, strict=True))
_PER_DIAMETER = 4  # Characters.


def colour_of(letter: str) -> str:
    """Choose the colour in which a bubble is shown, as #rrggbb."""
    return _NAMED.get(letter, PALETTE[ord(letter) % len(PALETTE)])


def bubble_text(letter: str, brackets: str = "  ") -> Text:
    return Text(f"{brackets[0]}{letter}{brackets[1]}", f"bold black on {colour_of(letter)}")


def draw_board(
    board: Board, marks: Mapping[Cell, Text] | None = None, path: Sequence[Sequence[float]] = ()
) -> Text:
    """Draw the walls, the bubbles and the launcher. `marks` are three characters wide."""
    grid = board.grid
    span = round(width(grid) * _PER_DIAMETER)
    launcher_row = round((grid.launcher_y - 0.5) / grid.row_height)
    canvas = [[Text(" ")] * span for _ in range(max(grid.rows, launcher_row + 1))]

    def put(row: int, x: float, text: Text) -> None:
        start = min(max(round(x * _PER_DIAMETER) - 1 - len(text) // 2, 0), span - len(text))
        line = canvas[min(max(row, 0), len(canvas) - 1)]
        line[start : start + len(text)] = [text[n] for n in range(len(text))]

    for row in range(grid.rows):
        for column in range(row_length(grid, row)):
            put(row, centre(grid, row, column)[0], Text("·", "dim"))
    for row, x in _trail(path, grid.row_height):
        put(row, x, Text("*", "bold"))
    put(launcher_row, grid.launcher_x, Text("^", "bold"))
    shown = {cell: bubble_text(letter) for cell, letter in board.bubbles.items()}
    for cell, text in (shown | dict(marks or {})).items():
        put(cell[0], centre(grid, *cell)[0], text)

    start = " " * (2 * grid.first_indented)
    heading = "    " + start + "".join(f"{c:>2}  " for c in range(row_length(grid, 0))).rstrip()
    lines = [Text(heading, "dim"), Text(f"   +{'-' * span}+")]
    for row, line in enumerate(canvas):
        label = f"{row:>2} " if row < grid.rows else "   "
        lines.append(Text.assemble((label, "dim"), "|", *line, "|"))
    return Text("\n", no_wrap=True).join(lines)


def draw(judged: JudgedShot) -> RenderableType:
    """Draw the shot as the truth has it, and mark where rules that differ would put it."""
    case = judged.case
    board, colour, truth = case.position, case.required_shot().colour, judged.truth
    joined = board.bubbles | ({} if truth.cell is None else {truth.cell: colour})
    marks: dict[Cell, Text] = {}
    key = ["* path"] if truth.path else []
    for fate, cells, ends in (("popped", truth.popped, "()"), ("dropped", truth.dropped, "vv")):
        marks |= {cell: bubble_text(joined[cell], ends) for cell in cells}
        key += [f"{ends[0]}x{ends[1]} {fate}"] if cells else []
    if truth.cell is not None:
        marks[truth.cell] = bubble_text(colour, "[]")
        key.insert(0, f"[{colour}] lands")
    for name, answer in judged.answers.items():
        cell = answer.cell
        if cell and cell != truth.cell and board.is_vacant(cell):
            marks[cell] = Text(" ? ", "bold reverse")
            key.append(f"? {name} says {cell_text(cell)}")

    parts = [draw_board(board, marks, truth.path), Text("   " + "   ".join(key))]
    if truth.stepped:
        parts.append(Text("\n" + _stepping_note(case)))
    return Group(*parts)


def _trail(path: Sequence[Sequence[float]], row_height: float) -> Iterable[tuple[int, float]]:
    for (x1, y1), (x2, y2) in itertools.pairwise(path):
        steps = max(1, math.ceil(math.hypot(x2 - x1, y2 - y1) * 2))
        for share in (step / steps for step in range(steps + 1)):
            yield round((y1 + (y2 - y1) * share - 0.5) / row_height), x1 + (x2 - x1) * share


def _stepping_note(case: BubbleCase) -> str:
    from physics_lab.kinds.bubble.witness import stepping_faults

    stride = f"At {number(case.engine.speed * (case.engine.time_step or 0), 3)} diameters a step"
    faults = stepping_faults(case)
    if faults is None:
        return f"{stride}, a scan of all angles would take too long, and is left out."
    angles = whole_degrees(case.grid)
    tried = f"the {len(angles)} whole degrees from {angles[0]}° to {angles[-1]}°"
    lines = [f"{stride}, {len(faults)} of {tried} miss their cell."]
    for fault in sorted(set(faults.values()), reverse=True):
        lines.append(f"  {fault}: {_ranges([a for a in faults if faults[a] == fault])}")
    return "\n".join(lines)


def _ranges(angles: list[int]) -> str:
    runs = itertools.groupby(enumerate(angles), lambda pair: pair[1] - pair[0])
    ends = ([angle for _, angle in run] for _, run in runs)
    return ", ".join(f"{run[0]}°" if len(run) == 1 else f"{run[0]}–{run[-1]}°" for run in ends)
