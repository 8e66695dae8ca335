import pytest

from rules.errors import IllegalMove
from rules.jenga.pull import pull_direction, pull_force


@pytest.mark.parametrize("above", [0, 1, 2, 15])
def test_a_block_under_n_layers_takes_2n_plus_1_times_its_own_friction(above):
    assert pull_force(["111"] * (above + 2), 1, 1, 0.4) == pytest.approx((2 * above + 1) * 0.4)


def test_one_of_two_side_blocks_carries_half_the_load():
    assert pull_force(["111", "101", "111"], 1, 0, 0.5) == pytest.approx(0.5 * (1.5 + 2.5))


def test_a_fallen_tower_has_no_force():
    assert pull_force(["111", "100", "111"], 0, 1, 0.5) is None


@pytest.mark.parametrize(
    ("place", "sideways", "direction"),
    [
        ((0, 1), False, (0, 1)),
        ((1, 1), False, (1, 0)),
        ((0, 0), True, (-1, 0)),
        ((0, 2), True, (1, 0)),
        ((1, 1), True, (0, -1)),
        ((2, 1), True, (1, 0)),
    ],
)
def test_a_block_leaves_by_a_free_way(place, sideways, direction):
    assert pull_direction(["111", "011", "110"], *place, sideways) == direction


@pytest.mark.parametrize("place", [(0, 1), (1, 0), (2, 0), (-1, 1), (0, 3)])
def test_a_block_that_is_absent_or_hemmed_in_cannot_go_sideways(place):
    with pytest.raises(IllegalMove):
        pull_direction(["111", "011"], *place, sideways=True)
