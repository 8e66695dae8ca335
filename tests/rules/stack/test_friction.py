import math

import numpy as np
import pytest

from rules.stack import Block, critical_angle, equilibrium, vertical


def corbel():
    """Two leaning columns whose top blocks meet. Each alone would tip."""
    places = ((260, 30), (180, 90), (100, 150))
    return [Block((200, 100, 60), (side * x, 0, z)) for side in (-1, 1) for x, z in places]


def cube(x, y=0.0, z=0.5, **keys):
    return Block((1, 1, 1), (x, y, z), **keys)


@pytest.mark.parametrize("tilt", [0, 1e-6, 1])
def test_friction_counts_on_a_level_floor_as_on_a_slope(tilt):
    assert equilibrium(corbel(), tilt=tilt, friction=0.7).stands is True
    assert equilibrium(corbel(), tilt=tilt, friction=0.1).stands is False


def test_the_rule_of_vertical_forces_counts_none():
    assert vertical(corbel()).stands is False


def test_the_friction_needed_is_that_of_the_least_thrust():
    # The upper two blocks have their centres 60 beyond and 20 behind the edge that carries them.
    # A thrust 120 above that edge answers the 40, and friction under one block passes it on.
    assert equilibrium(corbel()).friction_needed == pytest.approx(40 / 120, abs=1e-3)


def test_the_friction_needed_on_a_slope_is_its_tangent_and_none_stops_a_topple():
    assert equilibrium([cube(0)], tilt=30).friction_needed == pytest.approx(1 / math.sqrt(3))
    assert equilibrium([cube(0)], tilt=50).friction_needed is None


def test_the_forces_balance_every_block_and_stay_in_their_cones():
    blocks = corbel()
    found = equilibrium(blocks, tilt=2, friction=0.7)
    for i, block in enumerate(blocks):
        pushes = [
            (((f.upper == i) - (f.lower == i)) * np.array(f.vector), f.point) for f in found.forces
        ]
        weight = block.mass * np.array([math.tan(math.radians(2)), 0, -1])
        assert sum(push for push, _ in pushes) == pytest.approx(-weight, abs=1e-4 * block.mass)
        moment = sum(np.cross(np.subtract(at, block.position), push) for push, at in pushes)
        assert moment == pytest.approx([0, 0, 0], abs=0.02 * block.mass)
    level = [f for f in found.forces if {f.lower, f.upper} != {2, 5}]
    assert len(level) == 6  # One under each block.
    assert all(math.hypot(*f.across) <= 0.7001 * f.magnitude for f in level)


def test_a_force_names_the_block_that_it_holds_up_in_whatever_order_they_are_listed():
    forces = equilibrium(corbel()[::-1], friction=0.7).forces
    pairs = {(force.lower, force.upper) for force in forces if abs(force.point[0]) > 1}
    assert pairs == {(None, 2), (2, 1), (1, 0), (None, 5), (5, 4), (4, 3)}


def test_the_floor_of_a_braking_lorry_pushes_a_box_back_from_ahead_of_its_centre():
    (force,) = equilibrium([cube(0, mass=10)], acceleration=(-0.3, -0.2)).forces
    assert force.vector == pytest.approx((-3, -2, 10))
    assert force.point == pytest.approx((0.15, 0.1, 0))


@pytest.mark.parametrize("fixed", [True, False])
@pytest.mark.parametrize("friction", [0.5, 5])
def test_no_squeeze_holds_a_block_between_two_others(fixed, friction):
    sides = [Block((1, 1, 4), (x, 0, 2), mass=1000, fixed=fixed) for x in (-1, 1)]
    found = equilibrium([*sides, cube(0, z=2)], friction=friction)

    assert (found.stands, found.falls, found.gives_way) == (False, True, (2,))


@pytest.mark.parametrize("gap", [0, 0.009])
def test_no_squeeze_holds_a_block_under_a_ceiling(gap):
    ceiling = Block((30, 3, 1), (0, 0, 1.5 + gap), fixed=True)
    flat = Block((4, 1, 1), (0, 0, 0.5))
    found = equilibrium([flat, ceiling], acceleration=(-0.6, 0), friction=0.5)

    assert (found.stands, found.fate, found.slides) == (False, "falls", True)


@pytest.mark.parametrize("friction", [0.5, 1])
def test_a_wall_that_a_block_only_touches_does_not_keep_it_from_tipping_past(friction):
    wall = Block((9, 1, 3), (0, 1, 1.5), fixed=True)
    found = equilibrium([cube(0), cube(0.6, z=1.5), wall], friction=friction)

    assert (found.fate, found.margin) == ("falls", pytest.approx(-0.1, abs=0.002))


def test_the_critical_angle_along_a_channel_is_that_of_the_floor():
    walls = [Block((1, 9, 2), (x, 0, 1), fixed=True) for x in (-1, 1)]
    found = critical_angle([*walls, Block((1, 4, 1), (0, 0, 0.5))], friction=0.3)

    assert found.angle == pytest.approx(math.degrees(math.atan(0.3)), abs=0.05)
    assert (found.direction % 180, found.mode) == (pytest.approx(90, abs=1), "slides")


def test_a_light_corbel_is_not_lost_beside_a_heavy_block():
    heavy = Block((200, 100, 60), (2000, 0, 30), mass=1e14)
    assert equilibrium([*corbel(), heavy], friction=0.4).stands is True
    assert equilibrium([*corbel(), heavy], friction=0.25).stands is False


def test_a_large_stack_falls_where_friction_cannot_save_it():
    floor = [Block((2, 1, 1), (2 * n, 0, z + 0.5)) for n in range(13) for z in range(5)]
    leaning = [Block((1, 1, 1), (0.4, 0, 5.5)), Block((1, 1, 1), (-0.2, 0, 6.5))]
    beside = Block((1, 1, 2), (-0.2, 1, 6), fixed=True)  # It touches, but does not press.
    found = equilibrium([*floor, *leaning, beside])

    assert (found.stands, found.falls, found.gives_way) == (False, True, (66,))


def test_the_friction_needed_does_not_count_on_a_gap_that_takes_a_long_way_to_close():
    # The flat carton would jam between its neighbours, but only once it has turned a long way.
    neighbours = [Block((400, 400, 400), (x, 0, 200), mass=30) for x in (-200.5, 800.5)]
    pair = [
        Block((270, 400, 200), (135, 0, 100), mass=8),
        Block((600, 400, 40), (300, 0, 220), mass=8),
    ]
    assert equilibrium(neighbours + pair, friction=1).fate == "settles"
    assert equilibrium(neighbours + pair, friction=0.05).friction_needed is None


def test_a_post_that_must_slide_under_a_plank_needs_the_friction_of_the_lever_rule():
    # It tips with 2 × 0.15, which takes 0.15 at its top. The plank presses there with 2/3.
    fixed = [Block((2, 1, 1), (0, 0, 0.5), fixed=True), Block((1, 1, 3), (4.5, 0, 1.5), fixed=True)]
    free = [Block((1, 1, 2), (1.15, 0, 2)), Block((4, 1, 0.5), (3, 0, 3.25))]
    assert equilibrium(fixed + free, friction=0.8).friction_needed == pytest.approx(0.225, abs=1e-3)
