"""Kernels for playing the bubble shooter: a turn, and a quick playout."""

from rules.bubble.aiming import Aims, Fan, blank_aims, blank_fans, forget, forget_changed, mark_aims
from rules.bubble.board import Cells
from rules.bubble.flight import depth_of
from rules.bubble.grid import Grid, lowered
from rules.bubble.popping import SMALLEST_GROUP, Queue, land, mark_group, scratch, unmark, worth
from rules.play.batch import Flags, Numbers

# Aims, a fan for each game, and the `marks` and `queue` of the kernels for popping.
Scratch = tuple[Aims, Fan, Cells, Queue]

_ROUGH_STRIDE, _ROUGH_FLATTEST = 25, 150  # Playouts try fewer angles, for speed.

# Shots that a playout expects to need for what it leaves. Drops clear some of it for nothing.
_SHOTS_FOR_A_SINGLE, _SHOTS_FOR_A_GROUP, _SHOTS_FOR_A_LOSS = 1.0, 0.6, 100.0


def make_scratch(grid: Grid, games: int = 1) -> Scratch:
    return blank_aims(grid), blank_fans(games), *scratch(grid)


def field_after(grid: Grid, ceiling: int, fired: int) -> Grid:
    """Return the grid after some shots, if the ceiling drops a row after every `ceiling` shots."""
    return lowered(grid, fired // ceiling if ceiling else 0)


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
    spare: Scratch,
) -> float:
    """Make up to `horizon` quick shots. Return the shots that the whole game looks like taking."""
    aims, fans, marks, queue = spare
    for shot in range(fired, min(fired + horizon, len(colours))):
        field = field_after(grid, ceiling, shot)
        flattest = _ROUGH_FLATTEST + (luck + 7 * shot) % _ROUGH_STRIDE
        forget(fans[0], 1800 // _ROUGH_STRIDE)
        if not mark_aims(cells, grid, field, flattest, _ROUGH_STRIDE, aims, fans[0]):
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
    spare: Scratch,
) -> None:
    """Make a shot in each game that is not over. One at a cell out of reach is thrown away."""
    legal, over, played = games
    aims, fans, marks, queue = spare
    for n in range(len(boards)):
        if over[n]:
            continue
        if legal[n, actions[n]]:
            cell = divmod(actions[n], grid.columns)
            gained[n] = take_turn(boards[n], grid, colours[n], played[n], cell, marks, queue)
            forget_changed(boards[n], field_after(grid, ceiling, played[n]), cell, fans[n])
        played[n] += 1
        if ceiling and played[n] % ceiling == 0:
            forget(fans[n], fans.shape[1])
        field = field_after(grid, ceiling, played[n])
        reached = mark_legal(boards[n], grid, field, aims, fans[n], legal[n])
        over[n] = not reached or played[n] == colours.shape[1]


def mark_legal(cells: Cells, grid: Grid, field: Grid, aims: Aims, fan: Fan, legal: Flags) -> bool:
    """Mark the cells that can be reached, in reading order. Tell whether there are any."""
    reached = mark_aims(cells, grid, field, 0, 1, aims, fan)
    for row in range(grid.rows):
        for column in range(grid.columns):
            legal[row * grid.columns + column] = aims[0, row, column] != 0
    return reached
