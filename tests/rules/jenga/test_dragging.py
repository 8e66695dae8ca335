import pytest

from rules.jenga.dragging import Pull, Puller
from rules.jenga.resting import rest_of
from rules.jenga.tower import slots, to_blocks
from rules.stack.block import Block


def drawn(blocks, pull, friction=0.4, **hand):
    return Puller(friction, 0.01, **hand).draw(rest_of(blocks, 0.01), pull)


def from_tower(layers, level, index, **hand):
    pull = Pull(slots(layers).index((level, index)), (level % 2, 1 - level % 2), 3)
    return drawn(to_blocks(layers), pull, **hand)


@pytest.mark.parametrize("above", [0, 1, 2, 6])
def test_a_block_under_n_layers_takes_2n_plus_1_times_its_own_friction(above):
    found = from_tower(["111"] * (above + 2), 1, 1)

    assert found.force == pytest.approx((2 * above + 1) * 0.4, rel=1e-3)
    assert (found.moved, found.out) == (0, True)


def test_a_hand_gives_up_past_its_strength():
    found = from_tower(["111"] * 4, 1, 1, strength=1.9)
    assert (found.out, found.fell, found.moved) == (False, False, 0)


def test_a_book_rides_on_the_one_below_for_the_whole_way():
    books = [Block((2, 1, 1), (0, 0, z), mass=mass) for z, mass in ((0.5, 1), (1.5, 2))]
    found = drawn(books, Pull(0, (1, 0), 2))

    assert found.force == pytest.approx(0.4 * 3)
    assert found.moved == pytest.approx(2, rel=1e-3)


@pytest.mark.parametrize(("ice", "force", "moved"), [(0.1, 0.2, 1 / 3), (0.3, 0.4, 0)])
def test_a_block_takes_its_support_along_if_that_slips_first(ice, force, moved):
    # Their weight of 2 on the ice, against the upper one's weight of 1 on the lower. From a
    # third of the way, the hand bears that weight.
    floor = Block((20, 20, 1), (0, 0, 0.5), fixed=True, friction=ice)
    boxes = [Block((4, 4, 1), (0, 0, z), mass=1) for z in (1.5, 2.5)]
    found = drawn([floor, *boxes], Pull(2, (1, 0), 1))

    assert (found.force, found.moved) == pytest.approx((force, moved), abs=1e-3)
