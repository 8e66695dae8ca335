import math
import random

import pytest

from physics_lab.kinds.bubble.reach import Reach
from rules.bubble import Board, make_grid
from rules.bubble.dealing import random_board
from rules.bubble.grid import centre, indent, row_length, width


def reached(board, angle, cell, contact=0.999, stride=0.5):
    return bool(Reach(board, angle, contact, stride).stops(cell))


def played(board, angle, contact, stride, turn, back_off, snap):
    """Fly a shot in frames, in one of the ways that open-source games do."""
    grid = board.grid
    bubbles = [centre(grid, *cell) for cell in board.bubbles]
    x, y, right = grid.launcher_x, grid.launcher_y, width(grid) - 0.5
    dx, dy = stride * math.cos(math.radians(angle)), -stride * math.sin(math.radians(angle))
    while y > 0.5 and all(math.dist((x, y), at) >= contact for at in bubbles if at[1] > y - 1):
        if turn == "early" and not 0.5 <= x + dx <= right:
            dx = -dx
        before, x, y = (x, y), x + dx, y + dy
        if (x < 0.5 and dx < 0) or (x > right and dx > 0):
            wall = min(max(x, 0.5), right)
            x, dx = {"clamp": wall, "mirror": 2 * wall - x}.get(turn, x), -dx
    x, y = before if back_off else (x, y)
    if snap != "nearest":
        row = max(0, math.floor(y / grid.row_height))
        column = min(max(math.floor(x - indent(grid, row) / 2), 0), row_length(grid, row) - 1)
        if (row, column) not in board.bubbles:
            return row, column
        if snap == "square, else below" and contact - stride > 0.55:
            return row + 1, column
    cells = ((r, c) for r in range(grid.rows) for c in range(row_length(grid, r)))
    return min(filter(board.is_vacant, cells), key=lambda c: math.dist(centre(grid, *c), (x, y)))


def shots(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        odd_rows, row_height = rng.choice(["short", "full"]), rng.choice([0.85, 0.875])
        grid = make_grid(13, rng.randint(7, 12), odd_rows=odd_rows, row_height=row_height)
        board = random_board(rng, grid, rng.randint(1, 10), "R", rng.uniform(0.5, 1))
        game = (
            rng.choice([1, 0.9, 0.8, 0.7]),
            rng.choice([0.1, 0.25, 0.42, 0.5]),
            rng.choice(["clamp", "mirror", "late", "early"]),
            rng.random() < 0.25,
            rng.choice(["nearest", "square", "square, else below"]),
        )
        yield board, rng.uniform(5, 175), game


def test_games_of_every_habit_land_within_reach():
    attached = 0
    for board, angle, game in shots(300, seed=1):
        cell = played(board, angle, *game)
        if cell[0] == 0 or board.bubbles.keys() & board.neighbours(cell):
            assert reached(board, angle, cell, *game[:2]), (board, angle, game)
            attached += 1
    assert attached > 250


@pytest.mark.parametrize(("column", "within"), [(5, False), (6, False), (7, True), (8, False)])
def test_straight_up_the_empty_board_there_is_one_cell(column, within):
    assert reached(Board.of([]), 90, (0, column)) == within


def test_no_shot_passes_through_a_shelf():
    shelf = Board.of(["R", "R", "R", "R", "R" * 15])
    assert reached(shelf, 90, (5, 6))
    assert not any(reached(shelf, angle, (3, 7), contact=0.7) for angle in range(10, 171, 5))


def test_only_a_smaller_contact_slips_past_a_bubble():
    # Straight up from x = 7.7, the shot passes 0.8 from the bubble at (2, 8).
    board = Board.of(["........R", "........R", "........R"], make_grid(launcher=(7.7, 15)))
    assert reached(board, 90, (0, 7), contact=0.7)
    assert not reached(board, 90, (0, 7), contact=0.999)
