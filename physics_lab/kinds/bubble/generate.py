"""Random bubble shots for sweeps."""

import itertools
import math
import random

from physics_lab.core.answer import Json
from physics_lab.kinds.bubble.case import BubbleCase
from rules.bubble import Board, Grid, exact, make_grid
from rules.bubble.board import COLOURS
from rules.bubble.dealing import random_board
from rules.bubble.flight import folded
from rules.bubble.grid import Cell, around, centre, flattest_angle, row_length, width

FAMILIES = ("dense", "ragged", "bank")

_USUAL_COLOURS = COLOURS[:5]
_GRID_KEYS = ("rows", "columns", "first_row", "odd_rows", "launcher", "row_height", "aim")
_SHARE_OF_PROBES = 0.5
_FLATTEST_DEGREES = 5  # No launcher that we know of turns further.
_EDGE_DEGREES = 0.1  # How near `edge` comes to an angle at which the cell changes.


def generate(rng: random.Random, family: str, edge: bool) -> BubbleCase:
    """Make a shot at a board that hangs from the ceiling. Half the angles are whole degrees.

    dense: full rows with a few gaps. ragged: branches and pockets. bank: low shots off the walls.
    """
    colours = _USUAL_COLOURS[: rng.randint(2, 5)]
    return BubbleCase.model_validate(_drawn(rng, family, edge, make_grid(), colours, 14))


def generate_like(rng: random.Random, family: str, edge: bool, like: Json) -> BubbleCase:
    """Keep to a game's grid and colours, and leave a free row between board and launcher."""
    if like.get("new_row") and "first_row" not in like:  # Each new row turns the others over.
        like = like | {"first_row": rng.choice(("long", "short"))}
    game = BubbleCase.model_validate({"board": []} | like)
    grid = game.grid
    marks = game.marks if game.palette or any(game.position.rows) else _USUAL_COLOURS
    colours = "".join(rng.sample(marks, rng.randint(min(2, len(marks)), len(marks))))
    room = min(grid.rows, math.floor((grid.launcher_y - 0.5) / grid.row_height + 1e-9)) - 1
    room = max(room, 0)
    keys = {key: like[key] for key in _GRID_KEYS if key in like}
    if family != "dense" and not edge and rng.random() < _SHARE_OF_PROBES:
        return BubbleCase.model_validate(keys | _probe(rng, family == "bank", grid, colours, room))
    return BubbleCase.model_validate(keys | _drawn(rng, family, edge, grid, colours, room))


def shots(case: BubbleCase) -> list[Json]:
    """List the shot of the case, and one in each of its colours at each whole degree."""
    aims = itertools.product(whole_degrees(case.grid), case.marks or _USUAL_COLOURS[0])
    found = [{"angle": angle, "colour": colour} for angle, colour in aims]
    own = [case.shot.as_data()] if case.shot and case.shot.angle else []
    return [{"shot": shot} for shot in [each for each in own if each not in found] + found]


def whole_degrees(grid: Grid) -> range:
    least = max(_FLATTEST_DEGREES, math.ceil(flattest_angle(grid)))
    first, last = max(least, math.ceil(grid.min_angle)), min(180 - least, int(grid.max_angle))
    return range(first, last + 1)


def _aimed(angle: float, grid: Grid) -> float:
    """Fold an angle back between the launcher's limits, so that none gathers at a limit."""
    low, high = grid.min_angle, grid.max_angle
    if low <= angle <= high:
        return angle
    return min(max(round(low + folded(angle - low, high - low or 1), 3), low), high)


def _drawn(
    rng: random.Random, family: str, edge: bool, grid: Grid, colours: str, deepest: int
) -> Json:
    fill = rng.uniform(0.9, 1.0) if family == "dense" else rng.uniform(0.45, 0.85)
    board = random_board(rng, grid, rng.randint(min(1, deepest), deepest), colours, fill)
    rise = rng.uniform(3, 50) if family == "bank" else rng.uniform(10, 90)
    rise = max(rise, flattest_angle(grid) + 1)
    angle = round(rng.choice((rise, 180 - rise)), rng.choice((0, 3)))
    angle = _aimed(angle, grid)
    if edge:
        angle = _aimed(_near_a_change(board, angle, rng), grid)
    shot = {"angle": angle, "colour": rng.choice(colours)}
    return {"kind": "bubble", "board": board.rows, "shot": shot}


def _probe(rng: random.Random, bank: bool, grid: Grid, colours: str, deepest: int) -> Json:
    """Hang a few strands, some along the walls, and aim at one of their bubbles or at the ceiling.

    A game's frames blur a shot least in open space, so this is where a wrong flight shows.
    """
    bubbles: dict[Cell, str] = {}
    for _ in range(rng.randint(0, 3)):
        across = rng.choice((0, 0.999, rng.random()))
        for row in range(rng.randint(0, deepest)):
            cell = row, int(across * row_length(grid, row))
            if row == 0 or not bubbles.keys().isdisjoint(around(grid, *cell)):
                bubbles[cell] = rng.choice(colours)
    x, y = rng.uniform(0.5, width(grid) - 0.5), 0.5
    if bubbles and rng.random() < 0.5:
        x, y = centre(grid, *rng.choice(list(bubbles)))
        x += rng.uniform(-0.5, 0.5)
    if bank:  # Steep bounces tell a misplaced wall from a late turn, and flat ones the ceiling.
        way = (-1 if x < width(grid) / 2 else 1) * rng.choice((1, 1, -1))
        x = (1 if way < 0 else 2 * width(grid) - 1) - x
        x += way * 2 * (width(grid) - 1) * (rng.random() < 0.15)
    angle = round(math.degrees(math.atan2(grid.launcher_y - y, x - grid.launcher_x)), 1)
    least = math.ceil(flattest_angle(grid))
    shot = {
        "angle": _aimed(min(max(angle, least), 180 - least), grid),
        "colour": rng.choice(colours),
    }
    return {"kind": "bubble", "board": Board.holding(bubbles, grid).rows, "shot": shot}


def _near_a_change(board: Board, angle: float, rng: random.Random) -> float:
    cell = exact(board, angle).cell
    other = _aimed(angle + (10 if angle < 90 else -10), board.grid)
    while abs(other - angle) > _EDGE_DEGREES / 10:
        middle = (angle + other) / 2
        angle, other = (middle, other) if exact(board, middle).cell == cell else (angle, middle)
    return round(angle + rng.uniform(-_EDGE_DEGREES, _EDGE_DEGREES), 3)
