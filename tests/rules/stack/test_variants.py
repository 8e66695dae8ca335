import random
from dataclasses import replace

import pytest

from physics_lab.kinds.stack.generate import random_stack
from rules.stack import Block, equilibrium, vertical
from rules.stack.noise import Noise, disturbed
from rules.stack.scene import Scene
from rules.stack.variants import sound_builds, sound_steps


def column(count):
    return [Block((2, 1, 1), (0, 0, level + 0.5)) for level in range(count)]


def test_a_step_that_waits_for_its_counterweight_is_not_proved():
    blocks = [*column(9), Block((2, 1, 1), (1.2, 0, 9.5)), Block((1, 1, 1), (0.3, 0, 10.5), mass=9)]
    assert list(sound_steps(Scene(blocks), (0, 0)))[7:] == [True, True, False, True]


def test_a_step_that_waits_for_its_support_is_not_proved():
    blocks = column(11)
    blocks[8], blocks[9] = blocks[9], blocks[8]
    assert list(sound_steps(Scene(blocks), (0, 0)))[7:] == [True, False, True, True]


@pytest.mark.parametrize(("friction", "proved"), [(0.5, 10), (0.05, 0)])
def test_a_column_that_leans_is_proved_until_it_is_too_tall(friction, proved):
    # Its centre is n / 2 high and 0.5 inside the edge, so at a lean of 0.095 ten blocks stand.
    sound = sound_steps(Scene(column(12), friction=friction), (0, 0.095))
    assert max((n + 1 for n in range(12) if sound[n]), default=0) == proved


@pytest.mark.parametrize("family", ["wall", "pallet"])
def test_every_step_that_is_proved_has_the_margin(family):
    proved = 0
    for seed in range(25):
        blocks = random_stack(random.Random(seed), family)
        for n in sound_steps(Scene(blocks, 0.001), (0, 0), 0.05).nonzero()[0]:
            assert vertical(blocks[: n + 1], 0.001).clears(0.05)
            proved += 1
    assert proved > 20


@pytest.mark.parametrize("family", ["column", "wall", "pallet"])
def test_every_careless_build_that_is_proved_stands(family):
    proved = 0
    for seed in range(12):
        blocks = [
            replace(b, position=(b.position[0] + 0.4, b.position[1] + 2, b.position[2]))
            for b in random_stack(random.Random(seed), family)
        ]
        (builds,) = disturbed(blocks, 0.001, Noise(0.1, 4, 0.3), random.Random(seed), 8)
        for n in sound_builds(Scene(blocks, deck=(30, 30)), (0.05, 0), builds).nonzero()[0]:
            found = equilibrium(builds.blocks(n), acceleration=(-0.05, 0), deck=(30, 30))
            assert found.stands is True
            proved += 1
    assert proved
