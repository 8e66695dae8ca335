import math
import random
import statistics

import pytest

from rules.stack import Block
from rules.stack.contacts import overlaps
from rules.stack.noise import Noise, disturbed


def test_errors_have_the_deviations_that_were_asked_for():
    rng, block = random.Random(0), Block((2, 1, 1), (5, 6, 0.5), yaw=30, mass=4)
    built = [disturbed([block], 0.01, Noise(0.1, 3, 0.2), rng)[0] for _ in range(2000)]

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

    built = disturbed([wall, *load], 0.01, Noise(0.05, 2), random.Random(seed))

    assert built[0] == wall
    assert not list(overlaps(built, 0.01))
    assert max(map(math.dist, (b.position for b in load), (b.position for b in built[1:]))) < 0.5
