import pytest

from rules.jenga import original, to_blocks
from rules.stack import original as original_for_stacks


def test_a_tower_worked_out_on_paper():
    tower = ["110", "100", "111"]  # x sums to −1 and z to −1, over six blocks.
    assert original.centre_of_mass(tower) == (-1 / 6, -1 / 6)
    assert original.base_bounds(tower) == (-1.5, 0.5, -1.5, 1.5)
    assert original.is_stable(tower)
    assert original.safety_scores(tower) == [(0, 0, 0.5), (0, 1, -0.3), (1, 0, 0.7)]


def test_the_base_is_the_lowest_layer_with_a_block():
    assert original.base_bounds(["000", "001"]) == (-1.5, 1.5, 0.5, 1.5)
    assert original.base_bounds(["000"]) == (-0.5, 0.5, -0.5, 0.5)
    assert original.centre_of_mass(["000"]) == (0, 0)


def test_every_recorded_tower(reference):
    for tower in reference("jenga")["towers"]:
        layers = tower["layers"]
        assert list(original.centre_of_mass(layers)) == tower["com"]
        assert list(original.base_bounds(layers)) == tower["base_bounds"]
        assert list(map(list, original.safety_scores(layers))) == tower["safety"]
        assert original.is_stable(layers) is tower["stable"]
        for block in ((3, 1, 0.5), (0.075, 0.025, 0.015)):
            assert original_for_stacks(to_blocks(layers, block)).stands is tower["stable"]


def test_a_layer_is_three_digits():
    with pytest.raises(ValueError, match="three of 0 and 1"):
        to_blocks(["111", "12"])
