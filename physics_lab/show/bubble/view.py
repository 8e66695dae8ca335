"""How a bubble case is shown. Lengths are in diameters, with y down from the top.

ceiling    the y to which it has come down
line       the y past which a bubble loses the game, or None if it is not shown
aim        the least and the greatest angle of the launcher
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
from rules.bubble.aiming import angles
from rules.bubble.game import Bubble, Position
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
        top = case.progress.lowered * grid.row_height
        near = {
            "span": list(span),
            "launcher": None,
            "line": None,
            "height": _line(grid, rows, top),
        }
        return (
            _field(grid, rows, top)
            | ({} if flies else near)
            | {
                "colours": {
                    c: colour_of(c) for c in sorted({*board.bubbles.values(), shot.colour})
                },
                "bubbles": [
                    [*_place(grid, c, top), board.bubbles[c], fates.get(c, "")] for c in cells
                ],
                "shot": {
                    "letter": shot.colour,
                    "cell": landed and cell_text(landed),
                    "at": landed and _place(grid, landed, top),
                    "fate": fates.get(landed, "") if landed else "",
                },
                "path": _lower(truth.path, top),
                "score": truth.score or 0,
                "simulated": judged.simulation is not None,
                "rules": [
                    {
                        "name": name,
                        "agrees": judged.agrees(name),
                        "cell": answer.cell and cell_text(answer.cell),
                        "at": answer.cell and _place(grid, answer.cell, top),
                        "path": _lower(answer.path, top),
                    }
                    for name, answer in judged.answers.items()
                ],
                "drop": _drop(judged.recording, top),
            }
        )

    def position(self, game: Bubble, state: Position) -> Drawing:
        grid, bubbles, loaded = state.field, state.board.bubbles, state.to_come[:1]
        top = state.clock.lowered * grid.row_height
        return _field(grid, grid.rows, top) | {
            "colours": {c: colour_of(c) for c in sorted({*bubbles.values(), *state.to_come[:2]})},
            "bubbles": [[*_place(grid, cell, top), colour, ""] for cell, colour in bubbles.items()],
            "shot": {"letter": loaded, "cell": None, "at": None, "fate": ""},
            "path": [],
            "score": state.score,
            "simulated": False,
            "rules": [],
            "drop": None,
        }


def _field(grid: Grid, rows: int, top: float) -> Drawing:
    return {
        "width": width(grid),
        "span": [0, width(grid)],
        "height": max(_line(grid, rows, top), top + grid.launcher_y + 1),
        "ceiling": top,
        "line": _line(grid, rows, top),
        "aim": [tenths / 10 for tenths in angles(grid)],
        "rows": [[*_place(grid, (row, 0), top), row_length(grid, row)] for row in range(rows)],
        "launcher": [grid.launcher_x, top + grid.launcher_y],
    }


def _line(grid: Grid, rows: int, top: float) -> float:
    return top + 1 + (rows - 1) * grid.row_height


def _lower(points: Sequence[Sequence[float]], top: float) -> list[list[float]]:
    return [[x, round(top + y, 6)] for x, y in points]


def _place(grid: Grid, cell: Sequence[int], top: float = 0) -> list[float]:
    """Return a cell's centre. A rule may name any cell: one far off the board is put beside it."""
    row, column = min(max(cell[0], -1), grid.rows), min(max(cell[1], -1), grid.columns)
    x, y = centre(grid, row, column)
    return [round(x, 3), round(top + y, 3)]


def _drop(recording: dict[str, Any] | None, top: float) -> dict[str, Any] | None:
    if recording is None or not recording["frames"]:
        return None
    order = sorted(range(len(recording["falling"])), key=recording["falling"].__getitem__)
    frames = [_lower([frame[n] for n in order], top) for frame in recording["frames"]]
    return {"time_step": recording["time_step"], "frames": frames}
