import math
import random
from dataclasses import replace

import numpy as np
import pytest

from rules.bodies import Body, Box, Cylinder, Hull, Sphere, from_rotation
from rules.stack import Block, equilibrium
from rules.stack.block import as_body
from rules.stack.snapping import seat
from rules.stack.touch import deep_overlaps, find_contacts


def measured(solids, error, seed=0):
    """Each free body off by up to a degree about each axis, and by `error` along each."""
    rng = random.Random(seed)

    def off(by):
        return [rng.uniform(-by, by) for _ in range(3)]

    return [s if s.fixed else as_body(s).moved(off(error), off(math.radians(1))) for s in solids]


def joints(solids, within):
    """How many points touch, for each pair that bears."""
    return {c[:2]: len(c.points) for c in find_contacts(solids, within) if abs(c.normal[2]) > 0.1}


def arch(stones=8):
    def joint(k):
        turn = math.pi * k / stones
        return [(r * math.cos(turn), y, r * math.sin(turn)) for r in (400, 500) for y in (0, 200)]

    return [Body(Hull(joint(k) + joint(k + 1))) for k in range(stones)]


def ladder(slope=60):
    plank = Body(Box((600, 100, 20)), quaternion=from_rotation((0, slope, 0)))
    wall = Block((100, 300, 800), (-50, 0, 400), fixed=True)
    return [wall, plank.moved((-plank.bounds[0], 0, -plank.bottom))]


def drums():
    places = [(-50, 0, 50), (50, 0, 50), (0, 0, 50 + 50 * math.sqrt(3))]
    return [Body(Cylinder(50, 200), at, from_rotation((90, 0, 0))) for at in places]


def balls():
    places = [(100 / math.sqrt(3), 0, 50), *((-50 / math.sqrt(3), y, 50) for y in (-50, 50))]
    return [Body(Sphere(50), at) for at in (*places, (0, 0, 50 + 100 * math.sqrt(2 / 3)))]


@pytest.mark.parametrize("mm", [1, 0.001])
@pytest.mark.parametrize(("step", "stands"), [(1.5, True), (3, False)])
def test_a_measured_tower_of_toy_blocks_gets_the_verdict_of_the_true_one(mm, step, stands):
    # The upper 19 act 10 steps from the middle of the lowest block, whose edge is at 20 mm.
    tower = [Block([40 * mm] * 3, (k * step * mm, 0, (20 + 40 * k) * mm)) for k in range(20)]
    seating = seat(measured(tower, mm))
    assert all(isinstance(solid, Block) for solid in seating.solids)
    assert [s.bottom / mm for s in seating.solids] == pytest.approx(range(0, 800, 40), abs=1e-5)
    assert equilibrium(seating.solids).stands is stands
    assert 0.5 < seating.shift / mm < 1.1
    assert 0.5 < seating.turn < 1.5


def test_errors_of_height_that_add_up_are_all_taken_out_and_reported():
    tower = [Block((40, 40, 40), (0, 0, 20 + 41 * k)) for k in range(20)]
    seating = seat(measured(tower, 0))
    assert seating.solids[-1].top == pytest.approx(800)
    assert seating.shift == pytest.approx(19, abs=0.01)


@pytest.mark.parametrize(("build", "count"), [(arch, 8), (ladder, 1), (drums, 4), (balls, 6)])
def test_a_measured_stack_gets_back_every_joint_and_an_exact_one_is_left_alone(build, count):
    assert seat(build()) is None
    seating = seat(measured(build(), 1))
    found, true = joints(seating.solids, 1e-3), joints(build(), 1e-3)
    assert (len(found), found.keys()) == (count, true.keys())
    assert all(found[pair] >= true[pair] for pair in true)
    assert list(deep_overlaps(seating.solids, 0.01)) == []
    assert seating.shift < 3


def test_balls_that_hover_a_little_are_set_down():
    hovering = [ball.moved((0, 0, 1 + k)) for k, ball in enumerate(balls())]
    assert joints(seat(hovering).solids, 1e-3) == joints(balls(), 1e-3)


def test_a_measured_ladder_keeps_its_slope_and_reaches_the_wall():
    _, plank = seat(measured(ladder(), 1)).solids
    assert plank.bounds[0] == pytest.approx(0, abs=1e-6)
    assert math.degrees(math.asin(-plank.axes[0][2])) == pytest.approx(60, abs=1.2)


def test_seating_does_not_depend_on_order_or_heading():
    stones = measured(arch(), 1)
    turned = [stone.moved(turn=(0, 0, 1), pivot=(0, 0, 0)) for stone in reversed(stones)]
    back = [s.moved(turn=(0, 0, -1), pivot=(0, 0, 0)).centre for s in seat(turned).solids]
    assert np.allclose(back[::-1], [stone.centre for stone in seat(stones).solids], 0, 0.01)


def on_the_floor(body):
    return body.moved((0, 0, -body.bottom))


@pytest.mark.parametrize(
    "solids",
    [
        [on_the_floor(Body(Box((100, 100, 100)), quaternion=from_rotation((0, 5, 0))))],
        [on_the_floor(Body(Box((20, 20, 1000)), quaternion=from_rotation((0, 2, 0))))],
        [Body(Cylinder(50, 100), (0, 0, 53))],
        [Body(Box((100, 100, 100)), (0, 0, 65), from_rotation((1, 0, 0)))],
        [Body(Box((100, 100, 100)), (0, 0, 30), from_rotation((1, 0, 0)))],
    ],
    ids=["tilted on purpose", "past its foot", "upright", "in mid-air", "deep in the floor"],
)
def test_a_gap_that_is_no_error_of_measurement_stays(solids):
    assert seat(solids) is None


def test_a_plank_that_rests_on_a_shim_keeps_its_slope():
    plank = on_the_floor(Body(Box((400, 100, 20)), quaternion=from_rotation((0, 2, 0))))
    height = (plank.farthest((1, 0, -99))[0] + 150) * math.tan(math.radians(2))
    shim = Block((50, 100, height), (-175, 0, height / 2), fixed=True)
    assert seat([shim, plank]) is None
    _, seated = seat([shim, plank.moved((0, 0, -1))]).solids
    assert math.degrees(math.asin(-seated.axes[0][2])) == pytest.approx(2, abs=0.2)


def test_a_step_between_supports_is_not_closed():
    high, low = Block((200, 200, 102), (-100, 0, 51)), Block((200, 200, 100), (100, 0, 50))
    solids = seat(measured([high, low, Block((300, 200, 100), (-50, 0, 152))], 0.5)).solids
    assert [solid.top for solid in solids] == pytest.approx([102, 100, 202])


def test_room_between_neighbours_is_not_closed_and_an_overlap_is():
    row = [Block((100, 100, 100), (x, 0, 50)) for x in (0, 104, 203)]
    a, b, c = seat([as_body(b).moved(turn=(0.01, 0, 0)) for b in row]).solids
    assert (a.position[0], b.position[0], c.position[0]) == pytest.approx(
        (0, 103.5, 203.5), abs=0.01
    )


def test_upright_boxes_beside_a_measured_one_keep_their_gaps():
    hovering = Block((100, 100, 100), (102, 0, 53))
    seating = seat([*measured([Block((100, 100, 100), (0, 0, 50))], 0.1), hovering])
    assert (seating.moved, seating.solids[1]) == ((0,), hovering)


def test_a_group_is_seated_as_one_body():
    parts = [Block((100, 100, 100), (0, 0, 50)), Block((100, 100, 100), (30, 0, 149))]
    askew = [
        replace(as_body(b), group="g").moved((0, 0, 1), (0.01, 0, 0), (0, 0, 0)) for b in parts
    ]
    assert [s.bottom for s in seat(askew).solids] == pytest.approx([0, 99], abs=1e-6)
