"""The cells that a shot can reach, found three ways: by marching, by casting, and move by move."""

import math
import random

import numpy as np
import pytest

from rules.bubble import Board, exact, make_grid
from rules.bubble.batch import BubbleBatch
from rules.bubble.dealing import random_board
from rules.bubble.game import Bubble
from rules.bubble.grid import centre, width


def any_game(seed):
    rng = random.Random(seed)
    columns = rng.choice([2, 3, 8, 15, 30])
    grid = make_grid(
        rng.choice([8, 20, 40]),
        columns,
        first_row=rng.choice(["long", "short"]),
        odd_rows=rng.choice(["short", "full"]),
        contact=rng.choice([0.999, 1, 0.82, 0.71, 0.55, 0.3, 1.1, 1.5]),
        row_height=rng.choice([math.sqrt(3) / 2, 0.875, 0.6, 1, 1.25]),
        aim=rng.choice([(0, 180), (0, 180), (12.34, 140)]),
    )
    if rng.random() < 0.3:
        grid = grid._replace(launcher_x=rng.uniform(0.51, columns - 0.51))
    if rng.random() < 0.2:  # Among the rows, so that bubbles come to hang beside and below it.
        grid = grid._replace(launcher_y=0.5 + 7.3 * grid.row_height)
    board = random_board(rng, grid, 5, "RGB", fill=rng.choice([0.6, 0.8, 1]))
    pace = {"ceiling": rng.choice([0, 0, 9]), "new_row": rng.choice([0, 0, 7])}
    return Bubble(shots=40, layout=board, **pace)


def check_game(seed):
    game, rng = any_game(seed), random.Random(seed)
    batch = BubbleBatch(game, 1)
    batch.seed(0, seed)
    batch.restart(np.ones(1, np.bool_))
    while moves := game.moves(state := batch.state(0)):
        numbers = [row * game.grid.columns + column for row, column, *_ in moves]
        assert batch.legal[0].nonzero()[0].tolist() == numbers
        batch.step(np.array([rng.choice([*numbers, 0])]))
    assert batch.over[0]
    assert state.fired > 0


@pytest.mark.parametrize("seed", range(30))
def test_a_batch_keeps_up_the_cells_that_casting_every_ray_finds(seed):
    check_game(seed)


def marched(board, angle):
    """Step by the free distance, and turn at the walls, until something is touched."""
    grid, bubbles = board.grid, np.array([centre(board.grid, *cell) for cell in board.bubbles])
    x, y, bounces = grid.launcher_x, grid.launcher_y, 0
    dx, rise = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    while (free := min(np.hypot(*(bubbles - (x, y)).T).min() - grid.contact, y - 0.5)) > 1e-9:
        to_wall = ((width(grid) - 0.5 if dx > 0 else 0.5) - x) / dx
        x, y = x + min(free, to_wall) * dx, y - min(free, to_wall) * rise
        if to_wall < free:
            dx, bounces = -dx, bounces + 1
    return (x, y), bounces


def check_flights(seed):
    game, rng = any_game(seed), random.Random(seed)
    grid = game.grid._replace(min_angle=0, max_angle=180)
    cells = random_board(rng, grid, min(grid.rows, 11), "R", 0.7).bubbles
    board = Board.holding({c: "R" for c in cells if rng.random() < 0.3} | {(0, 0): "R"}, grid)
    for angle in (rng.uniform(8, 172) for _ in range(5)):
        flight, (stop, bounces) = exact(board, angle), marched(board, angle)
        assert flight.contact_point == pytest.approx(stop, abs=1e-5)
        assert flight.bounces == bounces


@pytest.mark.parametrize("seed", range(20))
def test_the_cast_stops_where_marching_does(seed):
    check_flights(seed)


def test_a_move_has_the_middle_angle_of_those_that_reach_its_cell():
    # From (2, 2.5), the ceiling is met between x = 1 and 2 from 90° to 116.5°. The tie goes left.
    game = Bubble(layout=Board.of(["...R"], make_grid(2, 4, launcher=(2, 2.5), contact=0.5)))
    assert (0, 1, "R", 103.2) in game.moves(game.start(0))
