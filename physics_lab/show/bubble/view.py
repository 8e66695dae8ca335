"""How a bubble case is shown. Lengths are in diameters, with y down from the ceiling.

span       the least and the greatest x that a camera should hold
rows       [x of the first cell, y, number of cells] for each row
bubbles    [x, y, letter, fate], where a fate is "", "popped" or "dropped"
shot       its `letter`, and where it lands (`at`) with what `fate`
path       the shot as the engine flew it; without an engine, as the exact rule has it
rules      each rule's `cell`, that cell's centre (`at`), and its `path` if it gives one
drop       None, or the engine's frames of the dropped bubbles, in the order of `bubbles`
"""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType

from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.show.bubble import picture
from physics_lab.show.bubble.terminal import colour_of, draw
from physics_lab.show.bubble.wording import JudgedShot
from physics_lab.show.text import cell_text
from physics_lab.show.view import Drawing, View
from rules.bubble.grid import Grid, centre, row_length, width

# With no flight, only the bubbles are shown, with room beside them and below for a drop.
_SPARE_ROWS, _SPARE_WIDTH = 4, 2.5


class BubbleView(View[BubbleCase, BubbleAnswer]):
    script = "assets/views/bubble.js"
    paint_rule = staticmethod(picture.paint_rule)
    moments = staticmethod(picture.moments)
    paint_moment = staticmethod(picture.paint_moment)

    def in_terminal(self, judged: JudgedShot) -> RenderableType:
        return draw(judged)

    def drawing(self, judged: JudgedShot) -> Drawing:
        case, truth = judged.case, judged.truth
        board, shot, grid = case.position, case.required_shot(), case.grid
        fates = dict.fromkeys(truth.popped, "popped") | dict.fromkeys(truth.dropped, "dropped")
        cells, landed = sorted(board.bubbles), truth.cell
        flies = shot.angle is not None
        lowest = max(cell[0] for cell in [*cells, landed or (0, 0)])
        rows = grid.rows if flies else min(grid.rows, lowest + 1 + _SPARE_ROWS)
        xs = [_place(grid, cell)[0] for cell in [*cells, shot.cell or (0, 0)]]
        span = max(min(xs) - _SPARE_WIDTH, 0), min(max(xs) + _SPARE_WIDTH, width(grid))
        return {
            "width": width(grid),
            "span": [0, width(grid)] if flies else list(span),
            "height": max(1 + (rows - 1) * grid.row_height, grid.launcher_y + 1 if flies else 0),
            "rows": [[*_place(grid, (row, 0)), row_length(grid, row)] for row in range(rows)],
            "launcher": [grid.launcher_x, grid.launcher_y] if flies else None,
            "colours": {c: colour_of(c) for c in sorted({*board.bubbles.values(), shot.colour})},
            "bubbles": [[*_place(grid, c), board.bubbles[c], fates.get(c, "")] for c in cells],
            "shot": {
                "letter": shot.colour,
                "cell": landed and cell_text(landed),
                "at": landed and _place(grid, landed),
                "fate": fates.get(landed, "") if landed else "",
            },
            "path": truth.path,
            "score": truth.score or 0,
            "simulated": judged.simulation is not None,
            "rules": [
                {
                    "name": name,
                    "agrees": judged.agrees(name),
                    "cell": answer.cell and cell_text(answer.cell),
                    "at": answer.cell and _place(grid, answer.cell),
                    "path": answer.path,
                }
                for name, answer in judged.answers.items()
            ],
            "drop": _drop(judged.recording),
        }


def _place(grid: Grid, cell: Sequence[int]) -> list[float]:
    """Return a cell's centre. A rule may name any cell: one far off the board is put beside it."""
    row, column = min(max(cell[0], -1), grid.rows), min(max(cell[1], -1), grid.columns)
    return [round(at, 3) for at in centre(grid, row, column)]


def _drop(recording: dict[str, Any] | None) -> dict[str, Any] | None:
    if recording is None or not recording["frames"]:
        return None
    order = sorted(range(len(recording["falling"])), key=recording["falling"].__getitem__)
    frames = [[frame[n] for n in order] for frame in recording["frames"]]
    return {"time_step": recording["time_step"], "frames": frames}
