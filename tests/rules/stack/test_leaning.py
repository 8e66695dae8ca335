import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.jenga import to_blocks
from rules.stack import Block, critical_angle, equilibrium


def box(height, yaw=0.0):
    return [Block((1, 2, height), (0, 0, height / 2), yaw)]


def column(x=0.0):
    return [Block((1, 2, 1), (x, 0, level + 0.5)) for level in range(4)]


@given(st.floats(0.3, 10), st.floats(0.02, 2), st.floats(0, 360))
def test_one_box_slides_or_tips_whichever_comes_first(height, friction, yaw):
    found = critical_angle(box(height, yaw), friction=friction)

    assert found.angle == pytest.approx(
        math.degrees(math.atan(min(friction, 1 / height))), abs=0.01
    )
    if friction > 1.05 / height:
        assert found.mode == "tips"
        assert math.sin(math.radians(found.direction - yaw)) == pytest.approx(0, abs=1e-3)
    elif friction < 1 / height:
        assert found.mode == "slides"


@pytest.mark.parametrize(("tilt", "stands"), [(26.5, True), (26.565, "marginal"), (26.6, False)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_flat_box_slides_at_the_angle_of_friction(tilt, stands, sign):
    found = equilibrium(box(0.5), tilt=sign * tilt, friction=0.5)

    assert found.stands == stands
    assert found.slides == (stands is False)
    assert (found.margin is None) == (stands is False)


def test_friction_is_the_same_in_every_direction():
    assert equilibrium(box(0.5), acceleration=(0.29, 0.39)).stands is True
    assert equilibrium(box(0.5), acceleration=(0.31, 0.41)).stands is False


@pytest.mark.parametrize(("height", "tilt"), [(4, 10), (4, 20), (80, 25)])
def test_the_margin_is_where_the_weight_meets_the_base(height, tilt):
    found = equilibrium(box(height), tilt=tilt)

    assert found.margin == pytest.approx(0.5 - height / 2 * math.tan(math.radians(tilt)), abs=1e-5)
    assert not found.slides


def test_a_tilt_throws_toward_plus_x_and_an_acceleration_against_itself():
    # The upper block's centre is 0.1 inside the +x edge, and 0.5 above it.
    stack = [Block((2, 2, 1), (0, 0, 0.5)), Block((1, 1, 1), (0.9, 0, 1.5))]

    assert equilibrium(stack, tilt=15).gives_way == (1,)
    assert equilibrium(stack, tilt=-15).stands is True
    assert equilibrium(stack, acceleration=(-0.3, 0)).stands is False
    assert equilibrium(stack, acceleration=(0.3, 0)).stands is True


def test_accelerating_downhill_as_fast_as_gravity_would_cancels_the_slope():
    assert equilibrium(column(), tilt=30, acceleration=(0.5, 0), friction=0.01).stands is True


def test_a_block_in_mid_air_falls_and_does_not_slide():
    found = equilibrium([Block((1, 1, 1), (0, 0, 3))], tilt=5)

    assert (found.stands, found.slides, found.margin) == (False, False, None)


def test_a_wall_holds_only_what_leans_toward_it_and_touches_it():
    wall = Block((1, 4, 5), (1, 0, 2.5), fixed=True)

    assert equilibrium([wall, *column()], tilt=40).stands is True
    assert equilibrium([wall, *column()], tilt=-20).stands is False
    assert equilibrium([wall, *column(x=-0.1)], tilt=20).stands is False
    assert critical_angle([wall, *column()]).direction == pytest.approx(180)


def test_a_block_between_two_walls_is_not_wedged_there():
    walls = [Block((1, 4, 5), (x, 0, 2.5), fixed=True) for x in (-1, 1)]

    assert equilibrium([*walls, Block((1, 1, 1), (0, 0, 3))], tilt=1).stands is False
    assert equilibrium([*walls, *box(0.5)], acceleration=(0, 0.6)).stands is False


def test_the_weakest_direction_is_found_between_the_axes():
    # Its centre is 0.1 inside an edge that faces 30°, and 0.5 above it.
    x, y = 0.9 * math.cos(math.radians(30)), 0.9 * math.sin(math.radians(30))
    found = critical_angle([Block((2, 2, 1), (0, 0, 0.5), 30), Block((1, 1, 1), (x, y, 1.5), 30)])

    assert found.angle == pytest.approx(math.degrees(math.atan(0.2)), abs=1e-3)
    assert (found.direction, found.mode) == (pytest.approx(30, abs=0.01), "tips")


@pytest.mark.parametrize("unit", [1e-3, 1e3])
def test_a_tower_tips_about_its_lowest_single_block_in_any_unit(unit):
    # Four layers, 2 high in all, rest on a block 1 wide, which itself tips first: the thirteen
    # blocks have their centre at (0.25 + 12 × 1.5) / 13 above its underside.
    blocks = to_blocks(["010", *["111"] * 4], (3 * unit, unit, unit / 2))

    expected = math.degrees(math.atan(0.5 / (18.25 / 13)))
    assert critical_angle(blocks).angle == pytest.approx(expected, abs=0.01)


def test_there_is_no_critical_angle_for_what_falls_or_cannot_move():
    assert critical_angle(to_blocks(["111", "100", "111"])) is None
    assert critical_angle([Block((1, 1, 1), (0, 0, 0.5), fixed=True)]) is None
    assert critical_angle(box(1), friction=0).angle == 0


@pytest.mark.parametrize("keys", [{"tilt": 90}, {"tilt": math.nan}, {"tilt": 5, "friction": -1}])
def test_impossible_conditions_are_refused(keys):
    with pytest.raises(ValueError, match="must be"):
        equilibrium(box(1), **keys)
