"""Kernels for what presses a player on: a ceiling that drops, and rows that are pushed in."""

from typing import NamedTuple

from rules.bubble.aiming import is_crushed
from rules.bubble.board import Cells
from rules.bubble.flight import depth_of
from rules.bubble.grid import Grid, lowered, row_length
from rules.play.batch import Numbers


class Pace(NamedTuple):
    """After how many shots each of them comes; never, if 0."""

    ceiling: int = 0
    new_row: int = 0
    misses_only: bool = False  # Whether `new_row` counts only the shots that pop nothing.


class Clock(NamedTuple):
    """How far they have come. Kernels take it as an array."""

    lowered: int = 0  # Rows.
    pushed: int = 0
    since_ceiling: int = 0  # Shots.
    since_new_row: int = 0


LOWERED, PUSHED, SINCE_CEILING, SINCE_NEW_ROW = range(4)

_SEED_COLOURS = 24  # Hidden shots that decide a new row.


def field_of(grid: Grid, clock: Numbers) -> Grid:
    """Return the grid as it is now, measured from the ceiling."""
    return lowered(grid, clock[LOWERED], clock[PUSHED])


def press(
    cells: Cells, grid: Grid, pace: Pace, clock: Numbers, popped: bool, hidden: Cells
) -> bool:
    """Count a shot, and bring on what is due. Tell whether anything was."""
    drops = _tick(clock, SINCE_CEILING, pace.ceiling)
    pushes = not (pace.misses_only and popped) and _tick(clock, SINCE_NEW_ROW, pace.new_row)
    depth = depth_of(cells) if drops or pushes else 0
    if depth == 0:  # Nothing is due, or the game is won.
        return False
    clock[LOWERED] += drops
    if pushes:
        field = field_of(grid, clock)
        if not is_crushed(field, depth + 1):
            clock[PUSHED] += 1
            _push_row(cells, field_of(grid, clock), depth, hidden)
        elif not is_crushed(field, depth):
            clock[LOWERED] += 1  # The game is lost, and the array has no row for those that cross.
    return True


def _tick(clock: Numbers, hand: int, every: int) -> bool:
    clock[hand] = (clock[hand] + 1) % max(every, 1)
    return every > 0 and bool(clock[hand] == 0)


def _push_row(cells: Cells, field: Grid, depth: int, hidden: Cells) -> None:
    """Fill the new row with colours that are on the board.

    They follow from the shots that are still hidden, so a saved game and a level need no seed.
    """
    for row in range(depth - 1, -1, -1):
        for column in range(field.columns):
            cells[row + 1, column], cells[row, column] = cells[row, column], 0
    count, code, state = 0, _next_colour(cells, 0), depth
    while code:
        count, code = count + 1, _next_colour(cells, code)
    for colour in hidden[:_SEED_COLOURS]:
        state = _mixed(state + int(colour))
    for column in range(row_length(field, 0)):
        state, code = _mixed(state), 0
        for _ in range(1 + state % count):
            code = _next_colour(cells, code)
        cells[0, column] = code


def _next_colour(cells: Cells, after: int) -> int:
    """Return the least code on the board that is above another, or 0."""
    least = 128
    for code in cells.flat:
        least = min(least, int(code) if code > after else 128)
    return least % 128


def _mixed(state: int) -> int:
    """Take a step of Park and Miller's generator."""
    return state * 48271 % 2147483647
