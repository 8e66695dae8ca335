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

from collections.abc import Mapping, Sequence
from typing import Any

from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.show.bubble import picture
from physics_lab.show.bubble.terminal import colour_of, draw
from physics_lab.show.bubble.wording import JudgedShot
from physics_lab.show.text import cell_text
from physics_lab.show.view import Drawing, View
from rules.bubble.aiming import angles
from rules.bubble.game import Bubble, Position
from rules.bubble.grid import Cell, Grid, centre, row_length, width

# With no flight, only the bubbles are shown, with room beside them and below for a drop.
_SPARE_ROWS, _SPARE_WIDTH = 4, 2.5


class BubbleView(View[BubbleCase, BubbleAnswer]):
    script = "assets/views/bubble.js"
    in_terminal = staticmethod(draw)
    paint_rule = staticmethod(picture.paint_rule)
    moments = staticmethod(picture.moments)
    paint_moment = staticmethod(picture.paint_moment)

    def drawing(self, judged: JudgedShot) -> Drawing:
        case, truth = judged.case, judged.truth
        board, shot, grid = case.position, case.required_shot(), case.grid
        fates = dict.fromkeys(truth.popped, "popped") | dict.fromkeys(truth.dropped, "dropped")
        top, landed = case.progress.lowered * grid.row_height, truth.cell
        drawing = _still(grid, top, board.bubbles, shot.colour, fates)
        if shot.cell is not None:
            drawing |= _close_up(drawing, grid, [*board.bubbles, shot.cell])
        if landed is not None:
            at, fate = _place(grid, landed, top), fates.get(landed, "")
            drawing["shot"] |= {"cell": cell_text(landed), "at": at, "fate": fate}
        return drawing | {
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

    def position(self, game: Bubble, state: Position) -> Drawing:
        top = state.clock.lowered * state.grid.row_height
        drawing = _still(state.field, top, state.board.bubbles, state.to_come[:2], {})
        nothing_yet: Drawing = {"path": [], "simulated": False, "rules": [], "drop": None}
        return drawing | nothing_yet | {"score": state.score}


def _still(
    grid: Grid, top: float, bubbles: Mapping[Cell, str], loaded: str, fates: Mapping[Cell, str]
) -> Drawing:
    """Draw the field before a shot. Its colour is the first that is `loaded`."""
    return {
        "width": width(grid),
        "span": [0, width(grid)],
        "height": max(_line(grid, grid.rows, top), top + grid.launcher_y + 1),
        "ceiling": top,
        "line": _line(grid, grid.rows, top),
        "aim": [tenths / 10 for tenths in angles(grid)],
        "rows": [[*_place(grid, (r, 0), top), row_length(grid, r)] for r in range(grid.rows)],
        "launcher": [grid.launcher_x, top + grid.launcher_y],
        "colours": {c: colour_of(c) for c in sorted({*bubbles.values(), *loaded})},
        "bubbles": [[*_place(grid, at, top), c, fates.get(at, "")] for at, c in bubbles.items()],
        "shot": {"letter": loaded[:1], "cell": None, "at": None, "fate": ""},
    }


def _close_up(drawing: Drawing, grid: Grid, cells: Sequence[Cell]) -> Drawing:
    rows = drawing["rows"][: max(cells)[0] + 1 + _SPARE_ROWS]
    xs = [_place(grid, cell)[0] for cell in cells]
    span = [max(min(xs) - _SPARE_WIDTH, 0), min(max(xs) + _SPARE_WIDTH, width(grid))]
    height = _line(grid, len(rows), drawing["ceiling"])
    return {"rows": rows, "span": span, "height": height, "launcher": None, "line": None}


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
