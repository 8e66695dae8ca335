"""Kernels for playing the bubble shooter: a turn, and a quick playout."""

from rules.bubble import aiming, pressure
from rules.bubble.aiming import Aims
from rules.bubble.board import Cells
from rules.bubble.fans import Fans, add_bubble, mark_reached, recast
from rules.bubble.flight import depth_of
from rules.bubble.grid import Cell, Grid, lowered
from rules.bubble.popping import SMALLEST_GROUP, Queue, land, mark_group, unmark, worth
from rules.bubble.pressure import Pace, field_of
from rules.play.batch import Flags, Numbers

Scratch = tuple[Cells, Queue]  # The `marks` and `queue` of the kernels for popping.

_ROUGH_STRIDE, _ROUGH_FLATTEST = 25, 150  # Playouts try fewer angles, for speed.

# Shots that a playout expects to need for what it leaves. Drops clear some of it for nothing.
_SHOTS_FOR_A_SINGLE, _SHOTS_FOR_A_GROUP, _SHOTS_FOR_A_LOSS = 1.0, 0.6, 100.0


def score_all(
    cells: Cells, field: Grid, aims: Aims, colour: int, spare: Scratch, scores: Numbers
) -> None:
    """Score a bubble of `colour` in each cell that can be reached."""
    for row in range(field.rows):
        for column in range(field.columns):
            if aims[0, row, column]:
                scores[row, column] = worth(cells, field, row, column, colour, *spare)


def take_turn(
    cells: Cells,
    setting: tuple[Grid, Pace],
    clock: Numbers,
    colours: Cells,
    fired: int,
    cell: Cell,
    spare: Scratch,
) -> tuple[int, bool]:
    """Land the current colour and load the one after next. With a row of -1, throw it away.

    Return the score, and whether the ceiling then dropped or a row came in.
    """
    grid, pace = setting
    field, score = field_of(grid, clock), 0
    if cell[0] >= 0:
        score = land(cells, field, cell[0], cell[1], colours[fired], *spare)
        if fired + 2 < len(colours):
            colours[fired + 2] = _on_the_board(cells, field, colours[fired + 2], fired)
    return score, pressure.press(cells, grid, pace, clock, score > 0, colours[fired + 2 :])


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
    setting: tuple[Grid, Pace],
    clock: Numbers,
    colours: Cells,
    shots: tuple[int, int],
    luck: int,
    aims: Aims,
    spare: Scratch,
) -> float:
    """Make a range of shots quickly. Return the shots that the whole game looks like taking."""
    fired, field = shots[0], field_of(setting[0], clock)
    while fired < min(shots[1], len(colours)):
        flattest = _ROUGH_FLATTEST + (luck + 7 * fired) % _ROUGH_STRIDE
        if not aiming.mark_aims(cells, field, flattest, _ROUGH_STRIDE, aims):
            break
        cell = _quick_choice(cells, field, aims, colours[fired], *spare)
        take_turn(cells, setting, clock, colours, fired, cell, spare)
        fired, field = fired + 1, field_of(setting[0], clock)
    depth = depth_of(cells)
    if depth == 0:
        return float(fired)
    lost = fired == len(colours) or depth >= field.rows
    whole = lowered(setting[0], 0, clock[pressure.PUSHED])
    return fired + _shots_to_clear(cells, whole, *spare) + (_SHOTS_FOR_A_LOSS if lost else 0)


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
    setting: tuple[Grid, Pace],
    clocks: Numbers,
    colours: Cells,
    games: tuple[Flags, Flags, Numbers, Numbers],
    actions: Numbers,
    gained: Numbers,
    fans: Fans,
    spare: Scratch,
) -> None:
    """Make a shot in each game that is not over. One at a cell out of reach is thrown away."""
    legal, over, played, left = games
    for n in range(len(boards)):
        if over[n]:
            continue
        cells, lands = boards[n], legal[n, actions[n]]
        cell = divmod(actions[n], boards.shape[2]) if lands else (-1, 0)
        gained[n], moved = take_turn(cells, setting, clocks[n], colours[n], played[n], cell, spare)
        played[n] += 1
        left[n] = _count(cells)
        field = field_of(setting[0], clocks[n])
        free = aiming.can_shoot(cells, field, depth_of(cells))
        if free and (moved or gained[n]):
            recast(cells, field, fans, n, moved)
        elif free and lands:
            add_bubble(field, cell, fans, n)
        reached = mark_reached(cells, field, fans, n, free, legal[n])
        over[n] = not reached or played[n] == colours.shape[1]


def _count(cells: Cells) -> int:
    count = 0
    for code in cells.flat:
        count += code != 0
    return count


def begin(cells: Cells, field: Grid, fans: Fans, game: int, legal: Flags) -> None:
    """Cast the fan of a game that has just been dealt."""
    recast(cells, field, fans, game, True)
    mark_reached(cells, field, fans, game, aiming.can_shoot(cells, field, depth_of(cells)), legal)
