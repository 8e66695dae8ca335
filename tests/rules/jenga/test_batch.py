import itertools

import numpy as np
import pytest

from rules.jenga import stands_batch, to_blocks
from rules.stack import equilibrium

LAYERS = ["".join(cells) for cells in itertools.product("01", repeat=3)]


def as_array(towers):
    return np.array([[list(map(int, layer)) for layer in tower] for tower in towers], np.uint8)


def test_towers_worked_out_on_paper():
    towers = {
        "111/101/111": True,
        "111/100/111": False,
        "111/000/111": False,
        "100/000/000": True,  # Empty layers on top are padding.
        "100/010/100": True,  # Exactly on the edge.
    }
    found = stands_batch(as_array(tower.split("/") for tower in towers))
    assert (found.dtype, found.tolist()) == (np.bool_, list(towers.values()))


def test_it_equals_equilibrium_on_every_tower_of_three_layers_and_on_tall_leaning_ones():
    short = list(itertools.product(LAYERS, repeat=3))
    drawn = np.random.default_rng(0).choice(["100", "110", "010", "101"], (60_000, 8)).tolist()
    tall = [
        t
        for t, s in zip(drawn, stands_batch(as_array(drawn)), strict=True)
        if s and "100" in t[:-1]
    ]
    assert len(tall) > 100
    for towers in (short, tall[:300]):
        expected = [equilibrium(to_blocks(tower)).stands is not False for tower in towers]
        assert stands_batch(as_array(towers)).tolist() == expected


def test_any_array_of_zeros_and_ones_will_do():
    assert stands_batch(np.ones((4, 5, 3), bool)[::2]).tolist() == [True, True]
    assert stands_batch(np.ones((0, 5, 3))).shape == (0,)


@pytest.mark.parametrize(
    "towers", [np.ones((5, 3)), [[[1, 2, 1]]], [[[1, 256, 1]]], [[[0.5, 1, 1]]]]
)
def test_other_arrays_are_refused(towers):
    with pytest.raises(ValueError, match="Expected"):
        stands_batch(towers)
