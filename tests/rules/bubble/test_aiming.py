"""The shortcuts in finding what a shot can reach give what casting every ray gives."""

import itertools
import math
import random

import numpy as np
import pytest

from rules.bubble import flight, make_grid
from rules.bubble.batch import BubbleBatch
from rules.bubble.dealing import random_board
from rules.bubble.game import Bubble
from rules.bubble.grid import flattest_angle
from rules.compiling import compiled


def by_every_ray(state):
    """Map each cell that is reached to the middle of its first widest run of angles."""
    cells, field = state.cells, state.field
    depth, first = len(state.board.rows), max(10, math.ceil(10 * flattest_angle(field)))

    def cell_at(tenths):
        x, y, *_ = compiled(flight.cast)(cells, field, depth, *flight.heading(tenths / 10))
        return compiled(flight.snap)(cells, field, x, y)

    widest = {}
    for cell, angles in itertools.groupby(range(first, 1801 - first), cell_at):
        if cell[0] < field.rows and len(run := list(angles)) > len(widest.get(cell, ())):
            widest[cell] = run
    return {cell: run[(len(run) - 1) // 2] / 10 for cell, run in widest.items()}


def any_game(seed):
    rng = random.Random(seed)
    columns = rng.choice([2, 3, 8, 15, 30])
    grid = make_grid(
        rng.choice([8, 20, 40]),
        columns,
        first_row=rng.choice(["long", "short"]),
        odd_rows=rng.choice(["short", "full"]),
        contact=rng.choice([0.999, 1, 0.82, 0.55, 0.3]),
        row_height=rng.choice([math.sqrt(3) / 2, 0.875, 0.6, 1, 1.25]),
    )
    if rng.random() < 0.3:
        grid = grid._replace(launcher_x=rng.uniform(0.51, columns - 0.51))
    board = random_board(rng, grid, 5, "RGB", fill=rng.choice([0.6, 0.8, 1]))
    return Bubble(shots=40, ceiling=rng.choice([0, 0, 9]), layout=board)


def check_game(seed, full_every=8):
    game, rng = any_game(seed), random.Random(seed)
    batch = BubbleBatch(game, 1)
    batch.seed(0, seed)
    batch.restart(np.ones(1, np.bool_))
    while moves := game.moves(state := batch.state(0)):
        numbers = [row * game.grid.columns + column for row, column, *_ in moves]
        assert batch.legal[0].nonzero()[0].tolist() == numbers
        if state.fired % full_every == 0:
            assert {move[:2]: move[3] for move in moves} == by_every_ray(state)
        batch.step(np.array([rng.choice([*numbers, 0])]))
    assert batch.over[0]
    assert state.fired > 0


@pytest.mark.parametrize("seed", range(20))
def test_a_game_reaches_the_cells_that_every_ray_would(seed):
    check_game(seed)
