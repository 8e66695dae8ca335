"""Where a shot may stop in a sound game, which flies it in frames and snaps it in its own way.

Such a game finds a bubble or a wall up to one frame early or late, so the shot is not a line but
a bundle of lines, which widens at each bounce. Lengths are in diameters.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.bubble import Board
from rules.bubble.grid import Cell, Point, around, centre, row_length, width

_SPACING = 0.05  # Between the lines of a bundle: two or three pixels.

# No frame carries a shot nearer to a centre than this, short of passing through the bubble.
_CORE = 0.45

# Games round a stop to the square cell that holds it, whose corners are 0.71 from its centre.
_CORNER, _ROUNDING = 0.71, 0.75

# A stop that rounds into a bubble is moved to a free cell beside it, not always the nearest.
_PUSHED_OUT = 1.15

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Stretch:
    """A part of the flight, anywhere on which the shot may stop."""

    start: Point
    end: Point
    bounces: int
    deep: Point | None  # From here on, it is so near to a bubble that it may be rounded into it.

    def distance(self, point: Point) -> float:
        return _to_segment(point, self.start, self.end)

    def snaps_to(self, cell_centre: Point) -> bool:
        if self.deep and _to_segment(cell_centre, self.deep, self.end) <= _PUSHED_OUT:
            return True
        return self.distance(cell_centre) <= _ROUNDING


class Reach:
    """Of a shot that moves up to `stride` a frame, and stops between 1 and `contact` away."""

    def __init__(self, board: Board, angle: float, contact: float, stride: float) -> None:
        self._board = board
        self._stretches = list(_stretches(board, angle, contact, stride))
        self._cells = _holding_cells(board, walled=contact > 0.5)

    def stops(self, cell: Cell) -> list[Stretch]:
        """List the ways in which the shot can come to a cell. Below the last row, it is lost."""
        if cell not in self._cells:
            return []
        at = centre(self._board.grid, *cell)
        return [stretch for stretch in self._stretches if stretch.snaps_to(at)]

    def cells(self) -> list[Cell]:
        return [cell for cell in sorted(self._cells) if self.stops(cell)]


def _holding_cells(board: Board, walled: bool) -> set[Cell]:
    """Find the empty cells that hold a bubble. If `walled`, no shot passes between neighbours."""
    grid, bubbles = board.grid, board.bubbles
    empty = {(r, c) for r in range(grid.rows + 1) for c in range(row_length(grid, r))} - {*bubbles}
    if walled:
        launcher = grid.launcher_x, grid.launcher_y
        found = [min(empty, key=lambda cell: math.dist(centre(grid, *cell), launcher))]
        sealed = empty - {*found}
        for cell in found:
            found += sealed.intersection(near := around(grid, *cell))
            sealed.difference_update(near)
        empty -= sealed
    return {c for c in empty if c[0] == 0 or not bubbles.keys().isdisjoint(around(grid, *c))}


def _stretches(board: Board, angle: float, contact: float, stride: float) -> Iterator[Stretch]:
    grid = board.grid
    centres = np.array([centre(grid, *cell) for cell in board.bubbles]).reshape(-1, 2)
    # Between two frames, a shot can clip a bubble unnoticed.
    solid = max(math.sqrt(max(contact**2 - stride**2 / 4, 0)) - _SPACING, min(contact, _CORE))
    dx, rise = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x, heights, bounces = grid.launcher_x, np.array([grid.launcher_y]), 0
    while heights.size:
        wall = width(grid) - 0.5 if dx > 0 else 0.5
        to_wall, to_ceiling = (wall - x) / dx, np.maximum(heights - 0.5, 0) / rise
        touch, block, deep, core = (
            _runs(centres, x, heights, dx, rise, radius)
            for radius in (max(1, contact) + _SPACING, solid, _CORNER, min(solid, _CORE))
        )
        first, last = np.minimum(touch, to_ceiling), np.minimum(block, to_ceiling)
        ends = np.minimum(np.minimum(last, to_wall) + stride, core)
        for n in np.flatnonzero(first <= to_wall + stride):
            runs = first[n] - stride, ends[n], min(deep[n], ends[n])
            start, end, inside = ((x + run * dx, heights[n] - run * rise) for run in runs)
            yield Stretch(start, end, bounces, inside if deep[n] < ends[n] else None)
        arrivals = heights[last > to_wall - stride] - to_wall * rise
        # Turning a frame early or late moves the line by as much as two frames climb.
        heights = _spread(
            arrivals, 2 * min(stride, (width(grid) - 1) / 4) * rise, _SPACING / abs(dx)
        )
        x, dx, bounces = wall, -dx, bounces + 1


def _runs(centres: Array, x: float, heights: Array, dx: float, rise: float, radius: float) -> Array:
    """Measure how far each line goes before it is within `radius` of a centre."""
    across, up = centres[:, 0] - x, heights[:, None] - centres[:, 1]
    along, aside = across * dx + up * rise, across * rise - up * dx
    half_chord = np.sqrt(np.maximum(radius**2 - aside**2, 0))
    hit = (half_chord > 0) & (along + half_chord > 0)
    runs: Array = np.maximum(along - half_chord, 0).min(axis=1, where=hit, initial=np.inf)
    return runs


def _spread(heights: Array, by: float, spacing: float) -> Array:
    """Return heights up to `by` above and below these, thinned out to about `spacing` apart."""
    shifts = np.linspace(-by, by, 2 * math.ceil(by / spacing) + 1)
    spread = np.sort((heights[:, None] + shifts).ravel())
    _, kept = np.unique(spread // min(spacing, by or spacing), return_index=True)
    return np.unique(np.concatenate([spread[kept], spread[-1:]]))


def _to_segment(point: Point, start: Point, end: Point) -> float:
    span, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(offset - span * min(max((offset / span).real, 0), 1)) if span else abs(offset)
