"""Kernels for playing the bubble shooter: what can be reached, a turn, and a quick playout."""

import math

import numpy as np
from numpy.typing import NDArray

from rules.bubble.board import Cells
from rules.bubble.flight import cast, depth_of, snap
from rules.bubble.grid import Grid, centre, flattest_angle, lowered
from rules.bubble.popping import SMALLEST_GROUP, Queue, land, mark_group, unmark, worth
from rules.play.batch import Flags, Numbers

# (2, rows, columns). For each cell, the best angle to it in tenths of a degree, or 0 if there is
# none; then the number of neighbouring angles that lead there too.
Aims = NDArray[np.int16]

_FLATTEST_AIM = 10  # Tenths of a degree.
_ROUGH_STRIDE, _ROUGH_FLATTEST = 25, 150  # Playouts try fewer angles, for speed.

# Shots that a playout expects to need for what it leaves. Drops clear some of it for nothing.
_SHOTS_FOR_A_SINGLE, _SHOTS_FOR_A_GROUP, _SHOTS_FOR_A_LOSS = 1.0, 0.6, 100.0


def field_after(grid: Grid, ceiling: int, fired: int) -> Grid:
    """Return the grid after some shots, if the ceiling drops a row after every `ceiling` shots."""
    return lowered(grid, fired // ceiling if ceiling else 0)


def mark_aims(
    cells: Cells, grid: Grid, field: Grid, flattest: int, stride: int, aims: Aims
) -> bool:
    """Try a fan of angles, and keep for each cell the middle of the widest run that reaches it.

    Return whether any is reached: none is once the board is clear, crushed or full.
    """
    for row in range(grid.rows):
        for column in range(grid.columns):
            aims[0, row, column] = aims[1, row, column] = 0
    depth = depth_of(cells, grid)
    if depth == 0 or depth > field.rows or _covers_launcher(cells, field, depth):
        return False
    first = max(flattest, _FLATTEST_AIM, math.ceil(10 * flattest_angle(field)))
    reached, last, run = False, (-1, -1), 0
    for tenths in range(first, 1801 - first, stride):
        x, y, _ = cast(cells, field, depth, tenths / 10)
        cell = row, column = snap(cells, field, x, y)
        last, run = cell, run + 1 if cell == last else 1
        if row < field.rows and run > aims[1, row, column]:
            aims[0, row, column], aims[1, row, column] = tenths - run // 2 * stride, run
            reached = True
    return reached


def _covers_launcher(cells: Cells, field: Grid, depth: int) -> bool:
    for row in range(max(0, int((field.launcher_y - 1.5) / field.row_height)), depth):
        for column in range(field.columns):
            x, y = centre(field, row, column)
            near = math.hypot(x - field.launcher_x, y - field.launcher_y) < field.contact
            if near and cells[row, column]:
                return True
    return field.launcher_y <= 0.5


def score_all(
    cells: Cells, grid: Grid, aims: Aims, colour: int, marks: Cells, queue: Queue, scores: Numbers
) -> None:
    """Score a bubble of `colour` in each cell that can be reached."""
    for row in range(grid.rows):
        for column in range(grid.columns):
            if aims[0, row, column]:
                scores[row, column] = worth(cells, grid, row, column, colour, marks, queue)


def take_turn(
    cells: Cells,
    grid: Grid,
    colours: Cells,
    fired: int,
    cell: tuple[int, int],
    marks: Cells,
    queue: Queue,
) -> int:
    """Land the current colour, load the one after next, and return the score."""
    score = land(cells, grid, cell[0], cell[1], colours[fired], marks, queue)
    if fired + 2 < len(colours):
        colours[fired + 2] = _on_the_board(cells, grid, colours[fired + 2], fired)
    return score


def _on_the_board(cells: Cells, grid: Grid, colour: int, fired: int) -> int:
    """Return `colour` if the board still has it, or else the colour of one of its bubbles."""
    count = 0
    for row in range(grid.rows):
        for column in range(grid.columns):
            if cells[row, column] == colour:
                return colour
            count += int(cells[row, column] != 0)
    skip = (fired * 7 + int(colour)) % max(count, 1)
    for row in range(grid.rows):
        for column in range(grid.columns):
            if cells[row, column]:
                if skip == 0:
                    return int(cells[row, column])
                skip -= 1
    return colour


def playout(
    cells: Cells,
    grid: Grid,
    ceiling: int,
    colours: Cells,
    fired: int,
    horizon: int,
    luck: int,
    scratch: tuple[Aims, Cells, Queue],
) -> float:
    """Make up to `horizon` quick shots. Return the shots that the whole game looks like taking."""
    aims, marks, queue = scratch
    for shot in range(fired, min(fired + horizon, len(colours))):
        field = field_after(grid, ceiling, shot)
        flattest = _ROUGH_FLATTEST + (luck + 7 * shot) % _ROUGH_STRIDE
        if not mark_aims(cells, grid, field, flattest, _ROUGH_STRIDE, aims):
            break
        cell = _quick_choice(cells, grid, aims, colours[shot], marks, queue)
        take_turn(cells, grid, colours, shot, cell, marks, queue)
        fired += 1
    depth = depth_of(cells, grid)
    if depth == 0:
        return float(fired)
    lost = fired == len(colours) or depth >= field_after(grid, ceiling, fired).rows
    return fired + _shots_to_clear(cells, grid, marks, queue) + (_SHOTS_FOR_A_LOSS if lost else 0)


def _quick_choice(
    cells: Cells, grid: Grid, aims: Aims, colour: int, marks: Cells, queue: Queue
) -> tuple[int, int]:
    """Choose the best score; failing that, a pair; failing that, the highest cell."""
    best, choice = -1, (0, 0)
    unmark(marks)
    for row in range(grid.rows):
        for column in range(grid.columns):
            if aims[0, row, column]:
                value = mark_group(cells, grid, row, column, colour, marks, queue)
                for number in range(value):
                    marks[queue[number, 0], queue[number, 1]] = 0
                if value >= SMALLEST_GROUP:
                    value = worth(cells, grid, row, column, colour, marks, queue)
                    unmark(marks)
                if value > best:
                    best, choice = value, (row, column)
    return choice


def _shots_to_clear(cells: Cells, grid: Grid, marks: Cells, queue: Queue) -> float:
    unmark(marks)
    shots = 0.0
    for row in range(grid.rows):
        for column in range(grid.columns):
            if cells[row, column] and not marks[row, column]:
                size = mark_group(cells, grid, row, column, cells[row, column], marks, queue)
                shots += _SHOTS_FOR_A_SINGLE if size == 1 else _SHOTS_FOR_A_GROUP
    return shots


def move_all(
    boards: Cells,
    grid: Grid,
    ceiling: int,
    colours: Cells,
    games: tuple[Flags, Flags, Numbers],
    actions: Numbers,
    gained: Numbers,
    scratch: tuple[Aims, Cells, Queue],
) -> None:
    """Make a shot in each game that is not over. One at a cell out of reach is thrown away."""
    legal, over, played = games
    aims, marks, queue = scratch
    for n in range(len(boards)):
        if over[n]:
            continue
        if legal[n, actions[n]]:
            cell = divmod(actions[n], grid.columns)
            gained[n] = take_turn(boards[n], grid, colours[n], played[n], cell, marks, queue)
        played[n] += 1
        reached = mark_aims(boards[n], grid, field_after(grid, ceiling, played[n]), 0, 1, aims)
        over[n] = not reached or played[n] == colours.shape[1]
        for number in range(legal.shape[1]):
            legal[n, number] = aims[0, number // grid.columns, number % grid.columns] != 0
