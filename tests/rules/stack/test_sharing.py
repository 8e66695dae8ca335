import pytest

from rules.jenga import to_blocks
from rules.stack import Block, equilibrium


def post(x):
    return Block((0.01, 1, 1), (x, 0, 0.5))


def plank(com):
    return Block((3, 1, 0.2), (0, 0, 1.1), mass=12, com=(com, 0, 0))


def test_each_block_of_a_column_carries_all_above_it():
    column = [Block((1, 1, 1), (0, 0, level + 0.5), mass=level + 1) for level in range(3)]

    assert equilibrium(column).loads == pytest.approx((5, 3, 0))


@pytest.mark.parametrize(
    ("com", "loads"),
    [
        (0, (4, 4, 4)),
        (0.5, (1, 4, 7)),  # 12 × (1/3 + 0.5 x / 2), for equal springs at x = −1, 0 and 1.
        (0.9, (0, 1.2, 10.8)),  # The far post would have to pull, so the other two share by lever.
    ],
)
def test_three_posts_share_a_plank_as_springs_do(com, loads):
    found = equilibrium([post(-1), post(0), post(1), plank(com)])

    assert found.loads == pytest.approx((*loads, 0), abs=0.01)


def test_a_slope_moves_weight_to_the_lower_support():
    piers = [Block((0.01, 1, 0.002), (x, 0, 0.001), fixed=True) for x in (-1, 1)]
    crate = Block((3, 1, 2), (0, 0, 1.002), mass=10)

    # Its weight bears 0.4 from the middle.
    loads = equilibrium([*piers, crate], acceleration=(-0.4, 0)).loads
    assert loads == pytest.approx((3, 7, 0), abs=0.01)


def test_the_blocks_of_a_full_layer_carry_equal_shares():
    assert equilibrium(to_blocks(["111"] * 4)).loads == pytest.approx(
        [3] * 3 + [2] * 3 + [1] * 3 + [0] * 3
    )


def test_a_stack_that_falls_has_no_loads():
    assert equilibrium([post(1), plank(0)]).loads is None


def test_stones_that_lean_on_each_other_carry_no_load_from_rounding():
    piers = [Block((400, 300, 400), (x, 0, 200), fixed=True) for x in (-560, 560)]
    stones = [Block((600, 300, 200), (x, 0, 500)) for x in (-300, 300)]
    assert equilibrium([*piers, *stones]).loads[2:] == (0, 0)
