import math
import random
import statistics

import pytest

from rules.bodies import Body, Box, Sphere, from_rotation
from rules.stack import Block
from rules.stack.builds.noise import Noise, disturbed
from rules.stack.contacts.boxes import overlaps


def builds_of(blocks, tolerance, noise, count=1, seed=0, **setting):
    batches = disturbed(blocks, tolerance, noise, random.Random(seed), count, **setting)
    return [build for batch in batches for build in batch]


def test_a_build_does_not_depend_on_how_many_are_made():
    load = [Block((1, 1, 1), (x, y, 0.5)) for x in range(3) for y in range(2)]
    few, many = (builds_of(load, 0.01, Noise(0.1, 3, 0.1), count) for count in (2, 30))
    assert few == many[:2]


def test_errors_have_the_deviations_that_were_asked_for():
    block = Block((2, 1, 1), (5, 6, 0.5), yaw=30, mass=4)
    built = [b for (b,) in builds_of([block], 0.01, Noise(0.1, 3, 0.2), 2000)]

    for read, mean, deviation in [
        (lambda b: b.position[0], 5, 0.1),
        (lambda b: b.position[1], 6, 0.1),
        (lambda b: b.yaw, 30, 3),
        (lambda b: math.log(b.mass), math.log(4), 0.2),
    ]:
        assert statistics.fmean(map(read, built)) == pytest.approx(mean, abs=0.1 * deviation)
        assert statistics.stdev(map(read, built)) == pytest.approx(deviation, rel=0.06)
    assert {(b.position[2], b.size) for b in built} == {(0.5, (2, 1, 1))}


@pytest.mark.parametrize("seed", range(5))
def test_a_tight_load_is_pushed_apart_and_the_wall_stays(seed):
    wall = Block((1, 9, 3), (-1, 1, 1.5), fixed=True)
    load = [Block((1, 1, 1), (x, y, z + 0.5)) for x in range(4) for y in range(3) for z in range(2)]

    (built,) = builds_of([wall, *load], 0.01, Noise(0.05, 2), seed=seed)

    assert built[0] == wall
    assert not list(overlaps(built, 0.01))
    assert max(map(math.dist, (b.position for b in load), (b.position for b in built[1:]))) < 0.5


def test_a_group_is_misplaced_as_a_whole():
    pair = [Block((1, 1, 1), (x, 0, 0.5), group="g") for x in (0, 0.8)]
    ((a, b),) = builds_of(pair, 0.01, Noise(0.1, 20))
    turn = math.radians(a.yaw)
    assert a.yaw == b.yaw != 0
    along = (b.position[0] - a.position[0], b.position[1] - a.position[1])
    assert along == pytest.approx((0.8 * math.cos(turn), 0.8 * math.sin(turn)))


def test_nothing_is_put_inside_a_containers_wall():
    for body in (Block((1, 1, 1), (0.5, 2, 0.5)), Body(Sphere(0.5), (0.5, 2, 0.5))):
        builds = builds_of([body], 0.01, Noise(0.05), 8, container=(4, 4, 2))
        room = [build[0].bounds[0] for build in builds]
        assert min(room) == pytest.approx(0, abs=1e-3)
        assert max(room) > 0.01


def test_a_misplaced_ladder_still_leans_on_its_wall_and_stands_on_the_floor():
    ladder = Body(Box((6, 1, 0.2)), quaternion=from_rotation((0, 60, 0)))
    wall = Block((1, 3, 8), (-0.5, 0, 4), fixed=True)
    stack = [wall, ladder.moved((-ladder.bounds[0], 0, -ladder.bottom))]
    builds = builds_of(stack, 0.002, Noise(0.05, 1, 0.1), 5)
    for same, moved in builds:
        assert same == wall
        assert (moved.bounds[0], moved.bottom) == pytest.approx((0, 0), abs=1e-5)
    assert len({round(moved.centre[1], 3) for _, moved in builds}) == 5
