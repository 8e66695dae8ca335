"""Kernels for playing the bubble shooter: a turn, and a quick playout."""

from typing import NamedTuple

from rules.bubble import aiming, pressure
from rules.bubble.aiming import Aims
from rules.bubble.board import Cells
from rules.bubble.fans import Fans, add_bubble, mark_reached, recast
from rules.bubble.flight import depth_of
from rules.bubble.grid import Cell, Grid, lowered
from rules.bubble.popping import SMALLEST_GROUP, UNMARKED, Queue, land, mark_group, worth
from rules.bubble.pressure import Pace, field_of
from rules.play.batch import Flags, Numbers

_ROUGH_STRIDE, _ROUGH_FLATTEST = 25, 150  # Playouts try fewer angles, for speed.

# Shots that a playout expects to need for what it leaves. Drops clear some of it for nothing.
_SHOTS_FOR_A_SINGLE, _SHOTS_FOR_A_GROUP, _SHOTS_FOR_A_LOSS = 1.0, 0.6, 100.0


class Workspace(NamedTuple):
    """The arrays in which a game is played. In a batch, the first three have a row for each."""

    cells: Cells
    clock: Numbers
    colours: Cells
    grid: Grid  # As it was at the start.
    pace: Pace
    spare: tuple[Cells, Queue]  # The `marks` and `queue` of the kernels for popping.


def score_all(game: Workspace, aims: Aims, colour: int, scores: Numbers) -> None:
    """Score a bubble of `colour` in each cell that can be reached."""
    field = field_of(game.grid, game.clock)
    for row in range(field.rows):
        for column in range(field.columns):
            if aims[0, row, column]:
                scores[row, column] = worth(game.cells, field, row, column, colour, *game.spare)


def take_turn(game: Workspace, fired: int, cell: Cell) -> tuple[int, bool]:
    """Land the current colour and load the one after next. With a row of -1, throw it away.

    Return the score, and whether the ceiling then dropped or a row came in.
    """
    cells, clock, colours, grid, pace, spare = game
    field, score = field_of(grid, clock), 0
    if cell[0] >= 0:
        score = land(cells, field, cell[0], cell[1], colours[fired], *spare)
        if fired + 2 < len(colours):
            colours[fired + 2] = _on_the_board(cells[: field.rows], colours[fired + 2], fired)
    return score, pressure.press(cells, grid, pace, clock, score > 0, colours[fired + 2 :])


def _on_the_board(cells: Cells, colour: int, fired: int) -> int:
    """Return `colour` if the board still has it, or else the colour of one of its bubbles."""
    for code in cells.flat:
        if code == colour:
            return colour
    skip = (fired * 7 + int(colour)) % max(_count(cells), 1)
    for code in cells.flat:
        if code:
            if skip == 0:
                return int(code)
            skip -= 1
    return colour


def playout(game: Workspace, fired: int, horizon: int, luck: int, aims: Aims) -> float:
    """Make some shots quickly. Return the shots that the whole game looks like taking."""
    cells, clock, colours, grid, _, spare = game
    field, last = field_of(grid, clock), min(fired + horizon, len(colours))
    while fired < last:
        flattest = _ROUGH_FLATTEST + (luck + 7 * fired) % _ROUGH_STRIDE
        if not aiming.mark_aims(cells, field, flattest, _ROUGH_STRIDE, aims):
            break
        cell = _quick_choice(cells, field, aims, colours[fired], *spare)
        take_turn(game, fired, cell)
        fired, field = fired + 1, field_of(grid, clock)
    depth = depth_of(cells)
    if depth == 0:
        return float(fired)
    lost = fired == len(colours) or depth >= field.rows
    whole = lowered(grid, 0, clock[pressure.PUSHED])
    return fired + _shots_to_clear(cells, whole, *spare) + (_SHOTS_FOR_A_LOSS if lost else 0)


def _quick_choice(
    cells: Cells, grid: Grid, aims: Aims, colour: int, marks: Cells, queue: Queue
) -> tuple[int, int]:
    """Choose the best score; failing that, a pair; failing that, the highest cell."""
    best, choice = -1, (0, 0)
    marks.fill(UNMARKED)
    for row in range(grid.rows):
        for column in range(grid.columns):
            if aims[0, row, column]:
                value = mark_group(cells, grid, row, column, colour, marks, queue)
                for number in range(value):
                    marks[queue[number, 0], queue[number, 1]] = 0
                if value >= SMALLEST_GROUP:
                    value = worth(cells, grid, row, column, colour, marks, queue)
                    marks.fill(UNMARKED)
                if value > best:
                    best, choice = value, (row, column)
    return choice


def _shots_to_clear(cells: Cells, grid: Grid, marks: Cells, queue: Queue) -> float:
    marks.fill(UNMARKED)
    shots = 0.0
    for row in range(grid.rows):
        for column in range(grid.columns):
            if cells[row, column] and not marks[row, column]:
                size = mark_group(cells, grid, row, column, cells[row, column], marks, queue)
                shots += _SHOTS_FOR_A_SINGLE if size == 1 else _SHOTS_FOR_A_GROUP
    return shots


def move_all(
    games: Workspace,
    progress: tuple[Flags, Flags, Numbers, Numbers],
    actions: Numbers,
    gained: Numbers,
    fans: Fans,
) -> None:
    """Make a shot in each game that is not over. One at a cell out of reach is thrown away."""
    (boards, clocks, colours, grid, pace, spare), (legal, over, played, left) = games, progress
    for n in range(len(boards)):
        if over[n]:
            continue
        cells, lands = boards[n], legal[n, actions[n]]
        cell = divmod(actions[n], grid.columns) if lands else (-1, 0)
        game = Workspace(cells, clocks[n], colours[n, :-2], grid, pace, spare)  # Less its blanks.
        gained[n], moved = take_turn(game, played[n], cell)
        played[n] += 1
        left[n] = _count(cells)
        field = field_of(grid, clocks[n])
        free = aiming.can_shoot(cells, field, depth_of(cells))
        if free and (moved or gained[n]):
            recast(cells, field, fans, n, moved)
        elif free and lands:
            add_bubble(field, cell, fans, n)
        reached = mark_reached(cells, field, fans, n, free, legal[n])
        over[n] = not reached or played[n] == len(game.colours)


def _count(cells: Cells) -> int:
    count = 0
    for code in cells.flat:
        count += code != 0
    return count


def begin(cells: Cells, field: Grid, fans: Fans, game: int, legal: Flags) -> None:
    """Cast the fan of a game that has just been dealt."""
    recast(cells, field, fans, game, True)
    mark_reached(cells, field, fans, game, aiming.can_shoot(cells, field, depth_of(cells)), legal)
