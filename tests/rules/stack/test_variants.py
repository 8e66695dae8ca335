import random
from dataclasses import replace

import pytest

from physics_lab.kinds.stack.generate import random_stack
from rules.stack import Block, equilibrium, vertical
from rules.stack.builds import variants
from rules.stack.builds.noise import Noise, disturbed
from rules.stack.builds.variants import sound_builds, unproved_steps
from rules.stack.contacts.boxes import Patches
from rules.stack.scene import Scene
from rules.stack.statics.load_path import balance


@pytest.fixture(autouse=True)
def _even_a_few(monkeypatch):
    monkeypatch.setattr(variants, "_MANY", 0)


def column(count):
    return [Block((2, 1, 1), (0, 0, level + 0.5)) for level in range(count)]


def test_a_step_that_waits_for_its_counterweight_is_not_proved():
    blocks = [*column(9), Block((2, 1, 1), (1.2, 0, 9.5)), Block((1, 1, 1), (0.3, 0, 10.5), mass=9)]
    assert list(unproved_steps(Scene(blocks), (0, 0))) == [10]


def test_a_step_that_waits_for_its_support_is_not_proved():
    blocks = column(11)
    blocks[8], blocks[9] = blocks[9], blocks[8]
    assert list(unproved_steps(Scene(blocks), (0, 0))) == [9]


@pytest.mark.parametrize(("friction", "proved"), [(0.5, 10), (0.05, 0)])
def test_a_column_that_leans_is_proved_until_it_is_too_tall(friction, proved):
    # Its centre is n / 2 high and 0.5 inside the edge, so at a lean of 0.095 ten blocks stand.
    unproved = unproved_steps(Scene(column(12), friction=friction), (0, 0.095))
    assert list(unproved) == list(range(proved + 1, 13))


@pytest.mark.parametrize(("margin", "unproved"), [(0.29, []), (0.31, [2, 3])])
def test_a_step_is_proved_up_to_its_margin(margin, unproved):
    # The upper two act 0.2 from the middle of a top that is 1 wide.
    blocks = [Block((1, 1, 1), (0, 0, 0.5)), *(Block((3, 3, 1), (0, 0.2, z)) for z in (1.5, 2.5))]
    assert list(unproved_steps(Scene(blocks), (0, 0), margin)) == unproved


@pytest.mark.parametrize("lean", [(0, 0), (0.1, -0.15)])
@pytest.mark.parametrize("family", ["wall", "pallet", "pile"])
def test_a_build_is_proved_exactly_as_far_as_it_has_the_margin(family, lean):
    proved = stopped = 0
    for seed in range(8):
        blocks = random_stack(random.Random(seed), family)
        unproved = list(unproved_steps(Scene(blocks, 0.001), lean, 0.05))
        for n in range(1, len(blocks) + 1):
            if n not in unproved or n == unproved[0]:
                holds = balance(Patches(blocks[:n], 0).sheared(lean), 0.05).holds
                assert holds == (n not in unproved)
                proved, stopped = proved + holds, stopped + (not holds)
    assert proved > 10
    assert stopped


def test_a_sample_is_not_proved_at_every_step_just_because_it_ends_well():
    # The lintel comes before the second of its posts.
    posts = [Block((1, 1, 1), (x, 0, 0.5)) for x in (0, 3)]
    blocks = [posts[0], Block((4, 1, 1), (1.5, 0, 1.5)), posts[1]]
    (builds,) = disturbed(blocks, 0.001, Noise(0.001), random.Random(0), 5)
    assert sound_builds(Scene(blocks), (0, 0), builds).all()
    assert not sound_builds(Scene(blocks), (0, 0), builds, every_step=True).any()


def test_careless_builds_are_proved_at_every_step_exactly_when_each_step_stands():
    blocks = [
        Block((2, 1, 1), (0.3 * level, 0, level + 0.5), 20, com=(0.2, 0.1, 0)) for level in range(4)
    ]
    (builds,) = disturbed(blocks, 0.001, Noise(0.15, 25, 0.3), random.Random(1), 60)
    sound = sound_builds(Scene(blocks), (0, 0), builds, every_step=True).tolist()
    assert sound == [all(vertical(b[:n]).stands is True for n in (1, 2, 3, 4)) for b in builds]
    assert 5 < sum(sound) < 55


def test_samples_are_proved_that_springs_would_tip():
    # Springs put a share of the lintel on the bracket's tip, but all of it can go to the pier.
    post, pier = Block((1, 1, 1), (0, 0, 0.5)), Block((2, 1, 2), (3, 0, 1))
    bracket, lintel = (
        Block((3, 1, 1), (0.3, 0, 1.5), mass=1),
        Block((3, 1, 1), (2.5, 0, 2.5), mass=30),
    )
    blocks = [post, pier, bracket, lintel]
    (builds,) = disturbed(blocks, 0.001, Noise(0.002), random.Random(0), 300)
    assert sound_builds(Scene(blocks), (0, 0), builds).all()


def test_a_build_is_proved_beyond_the_first_size_of_the_arrays():
    tall = column(120)
    assert list(unproved_steps(Scene(tall), (0, 0.49 / 50.2))) == list(range(101, 121))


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
