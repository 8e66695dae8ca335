import pytest

from rules.errors import IllegalMove
from rules.jenga.pull import pull_direction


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
