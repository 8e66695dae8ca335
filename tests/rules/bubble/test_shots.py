import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.bubble import Board, exact, floating, make_grid, place, snap
from rules.bubble.dealing import random_board
from rules.bubble.grid import centre, row_length
from rules.errors import IllegalMove

H = math.sqrt(3) / 2
EMPTY = Board.of([])

grids = st.builds(
    make_grid,
    st.integers(6, 20),
    st.integers(3, 15),
    first_row=st.sampled_from(["long", "short"]),
    odd_rows=st.sampled_from(["short", "full"]),
    contact=st.sampled_from([0.999, 0.82]),
    row_height=st.sampled_from([H, 0.6, 0.875, 1, 1.25]),
)
boards = st.builds(
    lambda grid, seed, fill: random_board(random.Random(seed), grid, grid.rows - 2, "RGB", fill),
    grids,
    st.integers(0, 10**6),
    st.floats(0.3, 1),
)
angles = st.floats(2, 178)


@pytest.mark.parametrize(
    ("angle", "cell", "bounces"),
    [(20, (0, 1), 3), (160, (0, 13), 3), (45, (0, 4), 1), (60, (0, 11), 1), (90, (0, 7), 0)],
)
def test_shots_across_the_empty_board(angle, cell, bounces):
    flight = exact(EMPTY, angle)
    assert (flight.cell, flight.bounces) == (cell, bounces)


@given(st.floats(0.08, 179.92))
def test_bouncing_is_a_straight_line_folded_at_the_walls(angle):
    unfolded = (7 + 20 * H / math.tan(math.radians(angle))) % 28
    x = 0.5 + min(unfolded, 28 - unfolded)
    assert exact(EMPTY, angle).contact_point == pytest.approx((x, 0.5), abs=1e-6)


@pytest.mark.parametrize(("row_height", "x"), [(1, 2.0), (0.625, 3.5)])
def test_taller_rows_make_a_longer_climb(row_height, x):
    # From (4, 0.5 + 12 h) at 45°, the shot goes 12 h sideways, between walls at 0.5 and 7.5.
    board = Board.of([], make_grid(12, 8, row_height=row_height))
    assert exact(board, 45).contact_point == pytest.approx((x, 0.5))


def test_a_row_height_in_pixels_is_refused():
    with pytest.raises(ValueError, match="divided by the pixels between columns"):
        make_grid(row_height=28)


def test_the_path_turns_at_the_wall():
    launcher, bounce, stop = exact(EMPTY, 45).path
    assert launcher == pytest.approx((7.5, 0.5 + 20 * H))
    assert bounce == pytest.approx((14.5, 0.5 + 20 * H - 7))
    assert stop == pytest.approx((21.5 - 20 * H, 0.5))


@pytest.mark.parametrize(("angle", "cell"), [(89, (1, 7)), (90, (1, 6)), (91, (1, 6))])
def test_a_shot_stops_under_the_bubble_that_it_hits(angle, cell):
    assert exact(Board.of([".......R"]), angle).cell == cell


@given(boards, angles)
def test_a_shot_stops_at_its_first_touch_and_lands_attached(board, angle):
    flight = exact(board, angle)
    centres = [centre(board.grid, *cell) for cell in board.bubbles]

    def gap(x, y):
        return min([y - 0.5] + [math.dist((x, y), at) - board.grid.contact for at in centres])

    assert gap(*flight.contact_point) == pytest.approx(0, abs=1e-9)
    for (x1, y1), (x2, y2) in zip(flight.path[-3:], flight.path[-3:][1:], strict=False):
        assert all(gap(x1 + (x2 - x1) * n / 20, y1 + (y2 - y1) * n / 20) > -1e-9 for n in range(20))
    assert board.is_vacant(flight.cell)
    assert not floating(board.with_bubble(flight.cell, "R"))


@pytest.mark.parametrize(
    ("rows", "point", "cell"),
    [
        ([], (3.99, 0.5), (0, 3)),
        ([], (4.00004, 0.5), (0, 3)),  # The distances differ by 8e-5: a tie.
        ([], (4.0001, 0.5), (0, 4)),
        (["R"], (1.25, 0.5 + H / 2), (0, 1)),  # Midway between (0, 1) and (1, 0).
        (["R"], (1.9, 1.3), (0, 1)),  # (1, 1) is nearer, but touches nothing.
        (["RRRRR", "RRRR", "RRRRR", "RRRR"], (0.5, 0.5), (4, 0)),  # Deep inside, after tunnelling.
    ],
)
def test_the_snap_on_paper(rows, point, cell):
    assert snap(Board.of(rows), point) == cell


@given(boards, st.floats(0.5, 3), st.floats(-2, 8))
def test_the_snap_is_the_nearest_cell_of_the_whole_board(board, x, y):
    grid = board.grid
    cells = [(r, c) for r in range(grid.rows) for c in range(row_length(grid, r))]
    distances = {
        cell: math.dist(centre(grid, *cell), (x, y))
        for cell in filter(board.is_vacant, cells)
        if cell[0] == 0 or any(other in board.bubbles for other in board.neighbours(cell))
    }
    least = min(distances.values())
    assert snap(board, (x, y)) == next(c for c, d in distances.items() if d <= least + 1e-4)


def test_a_shot_into_the_last_row_finds_the_board_full():
    assert exact(Board.of(["R" * (15 - row % 2) for row in range(20)]), 80).cell is None
    assert exact(Board.of(["R" * (15 - row % 2) for row in range(19)]), 80).cell == (19, 7)


@pytest.mark.parametrize("angle", [0, 180, -30, 270, math.nan, 0.01, 179.99, 1e-300])
def test_level_downward_and_all_but_endless_shots_are_refused(angle):
    with pytest.raises(IllegalMove, match=r"never rises|limit of 1,000 bounces"):
        exact(EMPTY, angle)


def test_four_reds_pop_g_drops_and_y_stays():
    landing = place(Board.of(["RRRB", "G.Y"]), (1, 1), "R")
    assert landing.popped == ((0, 0), (0, 1), (0, 2), (1, 1))
    assert landing.dropped == ((1, 0),)
    assert landing.score == 60
    assert landing.board == Board.of(["...B", "..Y"])


def test_a_bubble_that_floats_already_drops_only_after_a_pop():
    board = Board.of(["RR", "", "", "....G"])
    assert place(board, (0, 2), "B").dropped == ()
    assert place(board, (0, 2), "R").dropped == ((3, 4),)


@given(boards, angles, st.sampled_from("RGB"))
def test_every_bubble_is_accounted_for_and_the_rest_hang(board, angle, colour):
    cell = exact(board, angle).cell
    landing = place(board, cell, colour)
    after = [*landing.popped, *landing.dropped, *landing.board.bubbles]
    assert sorted(after) == sorted([cell, *board.bubbles])
    assert not floating(landing.board)


@pytest.mark.parametrize("cell", [(0, 0), (1, 14), (20, 0), (-1, 3)])
def test_an_occupied_or_off_board_cell_is_refused(cell):
    with pytest.raises(IllegalMove, match=r"occupied|off the board"):
        place(Board.of(["R"]), cell, "G")


def test_a_row_that_is_too_long_is_not_cut():
    with pytest.raises(ValueError, match="Row 1"):
        Board.of(["R", "R" * 15])
