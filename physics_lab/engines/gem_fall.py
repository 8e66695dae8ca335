"""Pymunk drops gems down their columns, and reports where they come to rest.

Lengths are in cells. x is the column and y the row, which counts down from the top. A hole
is no place to rest, so it has no length here: the cells above and below it are joined.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pymunk

Cell = tuple[int, int]

TIME_STEP = 1 / 60  # Seconds.
_GRAVITY = 40.0  # Cells per second squared.

# Cells a second, reached against drag. Even in the tallest column, gems then overlap by under a
# fifth of a cell as they land, so none can pass through another.
_TOP_SPEED = 5.0
_RESTING_SPEED = 0.02
_RESTING_STEPS = 5

# Cells. Overlap that the engine leaves alone; its default, 0.1, would shorten a column by a gem.
_SLOP = 0.001
# Cells. A gem that rests further than this from the middle of a cell is in no cell.
_SEATED = 0.1


@dataclass(frozen=True)
class Fallen:
    """Where the gems ended, in the order of the input."""

    rows: tuple[int, ...]
    frames: tuple[tuple[float, ...], ...]  # The row of every gem at each step, if recorded.


def fall(
    gems: Sequence[Cell],
    rows: int,
    record: bool = False,
    *,
    holes: Collection[Cell] = (),
    blockers: Collection[Cell] = (),
) -> Fallen:
    """Release gems at these (row, column) cells, above a floor under row `rows - 1`."""
    top = min(0, *(row for row, _ in gems))
    # For each column, the rows that are no hole, and the height of each once they are joined.
    kept = {c: [r for r in range(top, rows) if (r, c) not in holes] for _, c in gems}
    joined = {column: range(rows - len(each), rows) for column, each in kept.items()}

    def placed(cells: Collection[Cell]) -> list[Cell]:
        return [(joined[c][kept[c].index(r)], c) for r, c in cells if c in kept]

    def on_board(heights: Sequence[float]) -> tuple[float, ...]:
        pairs = zip(heights, gems, strict=True)
        return tuple(float(np.interp(y, joined[c], kept[c])) for y, (_, c) in pairs)

    fallen = _drop(placed(gems), placed(blockers), rows, record)
    return Fallen(tuple(map(round, on_board(fallen.rows))), tuple(map(on_board, fallen.frames)))


def _drop(gems: Sequence[Cell], blockers: Sequence[Cell], rows: int, record: bool) -> Fallen:
    space = pymunk.Space()
    space.gravity = 0, _GRAVITY
    space.damping = math.exp(-_GRAVITY / _TOP_SPEED)
    space.collision_slop = _SLOP
    space.iterations = 10 + 2 * rows  # The floor's push has to travel the height of a column.
    columns = [column for _, column in gems]
    floor = pymunk.BB(min(columns) - 1, rows - 0.5, max(columns) + 1, rows + 10)
    space.add(pymunk.Poly.create_box_bb(space.static_body, floor))
    for row, column in blockers:
        box = pymunk.BB(column - 0.45, row - 0.5, column + 0.45, row + 0.5)
        space.add(pymunk.Poly.create_box_bb(space.static_body, box))
    bodies = [_add_gem(space, row, column) for row, column in gems]

    frames = []
    still = 0
    for _ in range(round((10 + 2 * rows / _TOP_SPEED) / TIME_STEP)):
        if record:
            frames.append(tuple(body.position.y for body in bodies))
        space.step(TIME_STEP)
        still = still + 1 if all(abs(b.velocity.y) < _RESTING_SPEED for b in bodies) else 0
        if still >= _RESTING_STEPS and all(map(_is_seated, bodies)):
            return Fallen(tuple(round(body.position.y) for body in bodies), tuple(frames))
    raise RuntimeError("Pymunk did not bring the gems to rest in cells.")


def _add_gem(space: pymunk.Space, row: int, column: int) -> pymunk.Body:
    # With no turning, no friction and a gap to either side, nothing can leave its column.
    body = pymunk.Body(1, math.inf)
    body.position = column, row
    space.add(body, pymunk.Poly.create_box(body, (0.9, 1)))
    return body


def _is_seated(body: pymunk.Body) -> bool:
    return abs(body.position.y - round(body.position.y)) < _SEATED
