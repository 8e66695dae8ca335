"""Kernels for a shooter that flies in frames, and whose geometry may be out.

Where a frame falls is left to chance, so only the length of one has to be known.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

BUBBLE, HOLDS = 1, 2  # In a map of the cells. An empty cell that would hold no bubble is 0.

# Diameters. No cell wins a snap from further. Every nearer one is among the nine that are compared,
# or else a fit could gain by stopping shots deep in the board, where no cell has a rival.
_FARTHEST = 0.85

MOST_LEGS = 16  # From wall to wall.
_FLIGHTS = 8  # Of each shot, with its frames falling differently.

# For each flight and leg, how much of a frame is left as the shot meets something. The flights
# share the frame out evenly, in another order on each leg.
_LEFT = (np.argsort(np.random.default_rng(0).random((MOST_LEGS + 1, _FLIGHTS))) + 0.5) / _FLIGHTS


class Figures(NamedTuple):
    """Lengths are in diameters. The first group is a game's own choice."""

    contact: float = 1.0
    stride: float = 0.25
    late: float = 0.0  # The mean delay of a bounce: half a stride if it puts the shot on the wall.
    jitter: float = 0.25  # The range of that delay.
    deep: float = 0.05  # How far past its first touch of a bubble a shot snaps, on average.
    on_top: float = 0.7  # 0 if it steps back from the ceiling as from a bubble, 1 if not at all.
    square: float = 0.5  # 0 if it snaps to the nearest cell, 1 if to the box that it is in.
    blur: float = -2.0  # The logarithm of the length within which the snap is left to chance.

    # How far the game is from its keys.
    left: float = 0.0  # Outwards.
    right: float = 0.0
    walls: float = 0.0  # Both.
    ceiling: float = 0.0  # Upwards.
    launcher_x: float = 0.0
    launcher_y: float = 0.0
    row_height: float = 0.0
    aim: float = 0.0  # Degrees.
    climb: float = 0.0  # A share of the upward speed.
    rebound: float = 0.0  # A share of the sideways speed, at each bounce.
    snap_x: float = 0.0
    snap_y: float = 0.0
    snap_indent: float = 0.0  # As snap_x, in the indented rows alone.


class Shots(NamedTuple):
    """Arrays with a row for each shot."""

    maps: NDArray[np.int8]  # Of the cells.
    frames: Array  # The width, the launcher's x and y, the row height and the angle.
    marks: NDArray[np.int64]  # The rows of bubbles, the indent of row 0, and the cell to rate.


def rate(shots: Shots, game: Figures, chances: Array) -> None:
    """Find the chance that each shot lands in its cell."""
    blur = math.exp(game.blur)
    for n in range(len(chances)):
        cells, total = shots.maps[n], 0.0
        width, x, y, height, angle = shots.frames[n]
        depth, indent, row, column = shots.marks[n]
        field = width, height + game.row_height, depth, indent
        start = x + game.launcher_x, y + game.launcher_y
        dx = math.cos(math.radians(angle + game.aim))
        rise = max(math.sin(math.radians(angle + game.aim)) * (1 + game.climb), 1e-3)
        for flight in range(_FLIGHTS):
            stop = _fly(cells, field, game, start, (dx, rise), (flight + n) % _FLIGHTS)
            total += 1 / (
                1 + math.exp(min(_lead(cells, field, game, stop, row, column) / blur, 50))
            )
        chances[n] = total / _FLIGHTS


Field = tuple[float, float, int, int]  # Width, row height, rows of bubbles and indent of row 0.
Pair = tuple[float, float]


def _fly(
    cells: NDArray[np.int8], field: Field, game: Figures, start: Pair, heading: Pair, flight: int
) -> Pair:
    (x, y), (dx, rise) = start, heading
    left, right = 0.5 - game.left - game.walls, field[0] - 0.5 + game.right + game.walls
    over = _LEFT[MOST_LEGS, flight] * abs(game.stride)
    half = max(game.stride / 2, game.late / 2, abs(game.deep))  # Of a stride, by all its signs.
    at_top = game.on_top * half + (1 - game.on_top) * min(game.deep, 0.0)
    for leg in range(MOST_LEGS):
        speed = math.sqrt(dx * dx + rise * rise)
        dx, rise = dx / speed, rise / speed
        to_wall = max(((right if dx > 0 else left) - x) / dx, 0.0)
        to_top = max((y - 0.5 + game.ceiling) / rise, 0.0)
        run = _first_hit(cells, field, game.contact, over, (x, y), (dx, rise), min(to_wall, to_top))
        if run < to_wall:
            run += over - abs(game.stride) / 2 + (game.deep if run < to_top else at_top)
            return min(max(x + run * dx, left), right), y - run * rise
        late = game.late + game.jitter * (_LEFT[leg, flight] - 0.5)
        x, y, dx = x + (run + late) * dx, y - run * rise, -dx * (1 + game.rebound)
    return x, y


def _first_hit(
    cells: NDArray[np.int8],
    field: Field,
    contact: float,
    over: float,
    start: Pair,
    heading: Pair,
    run: float,
) -> float:
    """Cut a run short at the first bubble that the shot is still inside, `over` after it enters."""
    (x, y), (dx, rise), (_, height, depth, indent) = start, heading, field
    slope, spread = dx / rise, contact / rise
    for row in range(min(depth - 1, int((y + contact - 0.5) / height)), -1, -1):
        across, up = 0.5 + 0.5 * ((row + indent) & 1) - x, y - 0.5 - row * height
        if up - contact > run * rise:
            break
        first, last = math.ceil(up * slope - across - spread), int(up * slope - across + spread)
        for column in range(max(first, 0), min(last + 1, cells.shape[1])):
            if cells[row, column] == BUBBLE:
                along = (across + column) * dx + up * rise
                aside = (across + column) * rise - up * dx
                half_chord = math.sqrt(max(contact * contact - aside * aside, 0.0))
                if along + half_chord - max(along - half_chord, 0.0) > over:
                    run = min(run, max(along - half_chord, 0.0))
    return run


def _lead(
    cells: NDArray[np.int8], field: Field, game: Figures, stop: Pair, row: int, column: int
) -> float:
    """Measure how much nearer to a stop the best other cell is than this one."""
    x, y = stop[0] + game.snap_x, stop[1] + game.snap_y
    upper, rival, inside = max(int((y - 0.5) / field[1]), 0), _FARTHEST, False
    for r in range(max(upper - 1, 0), min(upper + 2, cells.shape[0])):
        for c in range(max(int(x) - 1, 0), min(int(x) + 2, cells.shape[1])):
            if cells[r, c] == HOLDS and (r != row or c != column):
                rival = min(rival, _distance(field, game, x, y, r, c))
            elif cells[r, c] == BUBBLE:
                across = c + 0.5 + 0.5 * ((r + field[3]) & 1) - x
                inside |= abs(across) < 0.55 and abs(0.5 + r * field[1] - y) < 0.55
    distance = _distance(field, game, x, y, row, column)
    if inside and distance < 1.3:  # Rounded into a bubble, it may be put in any cell beside that.
        return min(distance - rival, 2 * math.exp(game.blur))
    return distance - rival


def _distance(field: Field, game: Figures, x: float, y: float, row: int, column: int) -> float:
    across = abs(column + 0.5 + (0.5 - game.snap_indent) * ((row + field[3]) & 1) - x)
    down = abs(0.5 + row * field[1] - y)
    nearest, boxed = math.sqrt(across * across + down * down), max(across, down / field[1])
    return nearest + game.square * (boxed - nearest)
