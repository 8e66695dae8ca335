import numpy as np
import pytest

from physics_lab import InputError, make_case


def test_numpy_values_stand_for_lists_and_numbers():
    cube = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)], np.float32)
    blocks = [
        {"size": np.array([2, 2, 1]), "position": np.array([0, 0, 0.5]), "fixed": np.True_},
        {"shape": "hull", "points": cube, "position": (0, 0, np.int64(1)), "mass": np.float32(2)},
    ]

    case = make_case("stack", blocks=blocks, acceleration=np.array([0.25, 0]))

    assert (case.acceleration, case.blocks[0].size) == ((0.25, 0), (2, 2, 1))
    assert (case.blocks[0].fixed, case.to_blocks()[1].centre) == (True, (0.5, 0.5, 1.5))


def test_an_array_of_the_wrong_shape_is_refused_in_words():
    with pytest.raises(InputError, match="expected three numbers"):
        make_case("stack", blocks=[{"size": np.ones(2), "position": np.ones(3)}])
