import math
import random
from dataclasses import replace

import numpy as np
import pytest

from rules.bodies import Body, Box, Cylinder, Hull, Sphere, from_rotation
from rules.stack import Block, equilibrium
from rules.stack.block import as_body
from rules.stack.contacts.finder import deep_overlaps, find_contacts
from rules.stack.snapping import Snapping, rejoined, snapped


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


def farthest_move(before, after):
    poses = zip(map(as_body, before), map(as_body, after), strict=True)
    return max(
        math.dist(a.to_world(at), b.to_world(at)) for a, b in poses for at in a.shape.mesh.vertices
    )


@pytest.mark.parametrize("mm", [1, 0.001])
@pytest.mark.parametrize(("step", "stands"), [(1.5, True), (3, False)])
def test_a_measured_tower_of_toy_blocks_gets_the_verdict_of_the_true_one(mm, step, stands):
    # The upper 19 act 10 steps from the middle of the lowest block, whose edge is at 20 mm.
    tower = [Block([40 * mm] * 3, (k * step * mm, 0, (20 + 40 * k) * mm)) for k in range(20)]
    solids = snapped(seen := measured(tower, mm), 3 * mm)
    assert all(isinstance(solid, Block) for solid in solids)
    assert [s.bottom / mm for s in solids] == pytest.approx(range(0, 800, 40), abs=1e-5)
    assert equilibrium(solids).stands is stands
    moved, shift, turn = Snapping.between(seen, solids)
    assert len(moved) == 20
    assert 0.5 < shift / mm < 1.1
    assert 0.5 < turn < 1.5


def test_gaps_that_add_up_are_closed_from_the_ground_as_far_as_the_error_goes():
    tower = [Block((40, 40, 40), (0, 0, 20 + 41 * k)) for k in range(20)]
    solids = snapped(tower, 3)
    assert [solid.bottom for solid in solids[:4]] == pytest.approx([0, 40, 80, 120], abs=1e-5)
    assert farthest_move(tower, solids) <= 3 + 1e-6


@pytest.mark.parametrize("build", [arch, ladder, drums, balls])
@pytest.mark.parametrize("pose_error", [0.3, 1, 3])
def test_no_point_moves_farther_than_the_error(build, pose_error):
    seen = measured(build(), 1)
    assert farthest_move(seen, snapped(seen, pose_error)) <= pose_error * (1 + 1e-5)


@pytest.mark.parametrize(("build", "count"), [(arch, 8), (ladder, 1), (drums, 4), (balls, 6)])
def test_a_measured_stack_gets_back_every_contact_and_an_exact_one_is_left_alone(build, count):
    assert snapped(build(), 1) == build()
    solids = snapped(seen := measured(build(), 1), 10)
    found, true = joints(solids, 1e-3), joints(build(), 1e-3)
    assert (len(found), found.keys()) == (count, true.keys())
    assert all(found[pair] >= true[pair] for pair in true)
    assert list(deep_overlaps(solids, 0.01)) == []
    assert Snapping.between(seen, solids).shift < 3


def test_balls_that_hover_a_little_are_set_down():
    hovering = [ball.moved((0, 0, 1 + k)) for k, ball in enumerate(balls())]
    assert joints(snapped(hovering, 5), 1e-3) == joints(balls(), 1e-3)


def test_a_measured_ladder_keeps_its_slope_and_reaches_the_wall():
    _, plank = snapped(measured(ladder(), 1), 10)
    assert plank.bounds[0] == pytest.approx(0, abs=1e-5)
    assert math.degrees(math.asin(-plank.axes[0][2])) == pytest.approx(60, abs=1.2)


def test_snapping_does_not_depend_on_order_or_heading():
    stones = measured(arch(), 1)
    turned = [stone.moved(turn=(0, 0, 1), pivot=(0, 0, 0)) for stone in reversed(stones)]
    back = [s.moved(turn=(0, 0, -1), pivot=(0, 0, 0)).centre for s in snapped(turned, 10)]
    assert np.allclose(back[::-1], [stone.centre for stone in snapped(stones, 10)], 0, 0.01)


def on_the_floor(body):
    return body.moved((0, 0, -body.bottom))


@pytest.mark.parametrize(
    "body",
    [
        on_the_floor(Body(Box((100, 100, 100)), quaternion=from_rotation((0, 5, 0)))),
        on_the_floor(Body(Box((20, 20, 1000)), quaternion=from_rotation((0, 2, 0)))),
        Body(Cylinder(50, 100), (0, 0, 53)),
        Body(Box((100, 100, 100)), (0, 0, 65), from_rotation((1, 0, 0))),
    ],
    ids=["tilted on purpose", "past its foot", "upright", "in mid-air"],
)
def test_a_gap_that_the_error_cannot_explain_stays_whole(body):
    assert snapped([body], 2) == [body]


def test_a_plank_that_rests_on_a_shim_keeps_its_slope():
    plank = on_the_floor(Body(Box((400, 100, 20)), quaternion=from_rotation((0, 2, 0))))
    height = (plank.support_point((1, 0, -99))[0] + 150) * math.tan(math.radians(2))
    shim = Block((50, 100, height), (-175, 0, height / 2), fixed=True)
    _, parted = snapped([shim, plank.moved((0, 0, -1))], 2)
    assert math.degrees(math.asin(-parted.axes[0][2])) == pytest.approx(2, abs=0.2)


def test_a_step_between_supports_is_not_closed():
    high, low = Block((200, 200, 102), (-100, 0, 51)), Block((200, 200, 100), (100, 0, 50))
    solids = snapped(measured([high, low, Block((300, 200, 100), (-50, 0, 152))], 0.5), 6)
    assert [solid.top for solid in solids] == pytest.approx([102, 100, 202])


def test_room_between_neighbours_is_not_closed_and_an_overlap_is():
    row = [Block((100, 100, 100), (x, 0, 50)) for x in (0, 104, 203)]
    solids = snapped([as_body(b).moved(turn=(0.01, 0, 0)) for b in row], 3)
    assert [s.position[0] for s in solids] == pytest.approx((0, 103.5, 203.5), abs=0.01)


def test_a_measured_pallet_becomes_flush_again():
    places = [(x, y, 100) for x in (0, 400, 800) for y in (0, 300, 600)]
    cartons = [
        Block((390, 290, 200), (x + 200 * (k % 2), y, z + 200 * k))
        for k in range(4)
        for x, y, z in places
    ]
    solids = snapped(measured(cartons, 1), 12)
    assert all(isinstance(solid, Block) for solid in solids)
    assert [s.bottom for s in solids] == pytest.approx([c.bottom for c in cartons], abs=1e-5)


def test_what_is_tied_to_a_fixed_block_stays():
    pinned = [Block((1, 1, 1), (x, 0, 0.51), fixed=not x, group="g") for x in (0, 1)]
    assert snapped(pinned, 0.1) == pinned


def test_a_group_is_moved_as_one_body():
    parts = [Block((100, 100, 100), (0, 0, 50)), Block((100, 100, 100), (30, 0, 149))]
    askew = [
        replace(as_body(b), group="g").moved((0, 0, 1), (0.01, 0, 0), (0, 0, 0)) for b in parts
    ]
    assert [s.bottom for s in snapped(askew, 4)] == pytest.approx([0, 99], abs=1e-5)


def test_parting_lifts_what_rests_on_a_body_and_closes_no_gap():
    sunk, resting = Body(Cylinder(50, 100), (0, 0, 48)), Block((50, 50, 50), (0, 0, 123))
    beside, hovering = Block((50, 50, 50), (75, 0, 25)), Block((50, 50, 50), (75, 0, 76))
    solids = [sunk, resting, beside, hovering]
    parted = rejoined(solids, solids, overlap=2)
    assert [solid.bottom for solid in parted] == pytest.approx([0, 100, 0, 51], abs=1e-5)
    assert Snapping.between(solids, parted).moved == (0, 1)


def test_a_misplaced_ladder_is_set_back_against_its_wall():
    wall, plank = ladder()
    _, again = rejoined([wall, plank], [wall, plank.moved((5, 0, 0), (0, 0, 0.02))])
    assert (again.bounds[0], again.bottom) == pytest.approx((0, 0), abs=1e-3)
