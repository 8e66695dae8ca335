"""Kernels that keep, from move to move, where the shot at every angle lands.

Angles come in blocks. A loop over one has no branch, so the compiler does several at a time.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.bubble import flight
from rules.bubble.aiming import RAYS, angles
from rules.bubble.board import Cells
from rules.bubble.grid import Cell, Grid, around, centre, contains, width
from rules.compiling import inlined
from rules.play.batch import Flags

_BLOCK = 32
_FIRST, _BLOCKS = 4, 56  # From 0.4° to 179.5°.
_DX, _DY, _PER_DY = (np.resize(axis, (_BLOCKS, _BLOCK)) for axis in RAYS[_FIRST:].T)
_SLOPES = _DX * _PER_DY
_MIDDLE, _HALF_WIDTH = (_SLOPES.max(1) + _SLOPES.min(1)) / 2, np.ptp(_SLOPES, axis=1) / 2
_FLATNESS = -_PER_DY.min(1)


class Fans(NamedTuple):
    """How each shot ends, by game, block and angle. One that cannot be aimed has a run of -1.

    Cells are numbered row × columns + column. A spare one follows the row below the board.
    """

    runs: NDArray[np.float64]  # How far it flies.
    hits: NDArray[np.uint16]  # The cell of the bubble that stops it, or the spare one.
    ends: NDArray[np.uint16]  # The cell that it lands in, or the spare one if that is in doubt.
    doubts: Flags  # By game and block: whether any is in doubt.
    exposed: NDArray[np.float64]  # Room to list the x, y and cell of bubbles.
    reached: Flags  # Room to mark cells.


def blank_fans(grid: Grid, games: int) -> Fans:
    shape = games, _BLOCKS, _BLOCK
    cells = np.zeros(shape, np.uint16), np.zeros(shape, np.uint16)
    reached = np.zeros((grid.rows + 1) * grid.columns + 1, np.bool_)
    exposed = np.zeros((grid.rows * grid.columns, 3))
    return Fans(np.zeros(shape), *cells, np.zeros(shape[:2], np.bool_), exposed, reached)


def recast(cells: Cells, field: Grid, fans: Fans, game: int, afresh: bool) -> None:
    """Cast again every shot, or only those that were stopped by a bubble that has gone."""
    first, last = angles(field)
    gone, spare, count = fans.reached, len(fans.reached) - 1, 0
    gone[spare] = False
    for row in range(field.rows - 1, -1, -1):
        for column in range(field.columns):
            gone[row * field.columns + column] = cells[row, column] == 0
            if cells[row, column] and _is_exposed(cells, field, row, column):
                fans.exposed[count, 0], fans.exposed[count, 1] = centre(field, row, column)
                fans.exposed[count, 2] = row * field.columns + column
                count += 1
    for block in range(_BLOCKS):
        runs, hits, stale = fans.runs[game, block], fans.hits[game, block], afresh
        for n in range(_BLOCK):
            stale |= gone[hits[n]]
        if stale:
            for n in range(_BLOCK):
                aimed = first <= _FIRST + block * _BLOCK + n <= last
                runs[n] = (0.5 - field.launcher_y) * _PER_DY[block, n] if aimed else -1.0
                hits[n] = spare
            for number in range(count):
                x, y, cell = fans.exposed[number]
                if _in_line(field, x, y, block):
                    if not _rises_to(field, y, block, runs):
                        break
                    _strike(field, x, y, int(cell), block, runs, hits)
            fans.doubts[game, block] = _settle(field, block, runs, fans.ends[game, block], spare)


def add_bubble(field: Grid, cell: Cell, fans: Fans, game: int) -> None:
    """Cut short the shots that a new bubble is in the way of."""
    x, y = centre(field, cell[0], cell[1])
    for block in range(_BLOCKS):
        runs, hits = fans.runs[game, block], fans.hits[game, block]
        if not (_in_line(field, x, y, block) and _rises_to(field, y, block, runs)):
            continue
        if _strike(field, x, y, cell[0] * field.columns + cell[1], block, runs, hits):
            fans.doubts[game, block] = _settle(
                field, block, runs, fans.ends[game, block], len(fans.reached) - 1
            )


def mark_reached(
    cells: Cells, field: Grid, fans: Fans, game: int, free: bool, legal: Flags
) -> bool:
    """Mark the cells that can be reached, in reading order. Tell whether there are any."""
    reached, ends = fans.reached, fans.ends[game]
    reached.fill(False)
    for block in range(_BLOCKS):
        for n in range(_BLOCK):
            reached[ends[block, n]] = True
        for n in range(_BLOCK if fans.doubts[game, block] else 0):
            run = fans.runs[game, block, n]
            if ends[block, n] == len(reached) - 1 and run >= 0:
                x, y = flight.place_on(field, _ray(block, n), run)
                row, column = flight.snap(cells, field, x, y)
                reached[row * field.columns + column] = True
    found = False
    for number in range(len(legal)):
        legal[number] = reached[number] & (number < field.rows * field.columns * free)
        found |= legal[number]
    return found


@inlined
def _is_exposed(cells: Cells, field: Grid, row: int, column: int) -> bool:
    """Tell whether a shot may hit a bubble before it hits one of those around it."""
    if field.contact < 0.7 * max(1, math.sqrt(0.25 + field.row_height**2)):
        return True  # So small a shot may slip between them.
    for r, c in around(field, row, column):
        if r >= field.rows or (contains(field, r, c) and not cells[r, c]):
            return True
    return False


@inlined
def _ray(block: int, n: int) -> flight.Ray:
    return _DX[block, n], _DY[block, n], _PER_DY[block, n]


@inlined
def _in_line(field: Grid, x: float, y: float, block: int) -> bool:
    """Tell whether some shot of a block may pass a bubble closely enough to hit it."""
    drop = y - field.launcher_y
    middle = flight.folded(field.launcher_x - 0.5 + drop * _MIDDLE[block], width(field) - 1)
    spread = abs(drop) * _HALF_WIDTH[block] + field.contact * _FLATNESS[block]
    return bool(abs(middle + 0.5 - x) < spread)


@inlined
def _rises_to(field: Grid, y: float, block: int, runs: NDArray[np.float64]) -> bool:
    """Tell whether some shot of a block gets high enough to hit a bubble."""
    found = False
    for n in range(_BLOCK):
        found |= (runs[n] > 0) & (field.launcher_y + runs[n] * _DY[block, n] < y + field.contact)
    return found


@inlined
def _strike(
    field: Grid,
    x: float,
    y: float,
    cell: int,
    block: int,
    runs: NDArray[np.float64],
    hits: NDArray[np.uint16],
) -> bool:
    """Put a bubble in the way of a block of shots. Tell whether it stops any."""
    struck = False
    for image in range(flight.images(field)):
        for n in range(_BLOCK):
            run = flight.strike(field, _ray(block, n), x, y, image)
            shorter = run < runs[n]
            runs[n], hits[n] = min(run, runs[n]), cell if shorter else hits[n]
            struck |= shorter
    return struck


@inlined
def _settle(
    field: Grid, block: int, runs: NDArray[np.float64], ends: NDArray[np.uint16], spare: int
) -> bool:
    """Find the cells of a block of shots. Tell whether any is in doubt.

    There is no doubt about the nearest cell of all, if it is so near that it must touch what was
    hit, and could not be filled without stopping the shot sooner.
    """
    second_ring = min(2 * field.row_height, math.sqrt(2.25 + field.row_height**2))
    near, doubt = max(min(field.contact, second_ring - field.contact) - flight.TIE, 0), False
    for n in range(_BLOCK):
        x, y = flight.place_on(field, _ray(block, n), runs[n])
        row, column, squared = flight.clearly_nearest(field, x, y)
        aimed, sure = runs[n] >= 0, squared < near * near
        ends[n] = np.int32(row * field.columns + column if aimed & sure else spare)
        doubt |= aimed & (not sure)
    return doubt
