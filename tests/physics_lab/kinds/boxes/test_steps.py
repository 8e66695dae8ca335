"""All that a case says reaches the rule at every step, in a short build and in a long one."""

import pytest

from benchmarks.judging import answer_of
from physics_lab import make_case


def cube(x, bottom=0, **keys):
    return {"size": [1, 1, 1], "position": [x, 1, bottom + 0.5], **keys}


def exact(blocks, **keys):
    return answer_of("equilibrium", make_case("stack", blocks=blocks, **keys))


def long_build(sixth, **keys):
    """100 cubes apart from each other, the first at x = 1, and one more block after five."""
    cubes = [cube(1 + 3 * n) for n in range(100)]
    return exact([*cubes[:5], sixth, *cubes[5:]], build=True, **keys)


@pytest.mark.parametrize(
    ("sixth", "keys"),
    [
        (cube(-0.2), {"deck": [400, 2]}),
        ({"size": [1, 1, 5], "position": [-9, 1, 2.5]}, {"tilt": 15}),  # It tips from 11.3°.
        (cube(-9), {"forces": [{"on": 5, "force": [0.6, 0, 0]}]}),  # Friction holds 0.5.
    ],
    ids=["deck", "tilt", "force"],
)
def test_a_long_build_fails_at_the_block_that_its_setting_upsets(sixth, keys):
    assert long_build(sixth).stands is True
    assert long_build(sixth, **keys).failing_step == 6


def test_a_long_build_is_weighed_at_the_steps_that_surely_stand_too():
    (over,) = long_build(cube(1, 1), max_load=0.5).overloads
    assert (over.block, over.load, over.step) == (0, 1, 6)


def test_a_later_fall_is_not_hidden_by_a_step_that_settles():
    found = exact([cube(0, 0.03), cube(0.8, 1.03)], build=True)
    assert (found.falls, found.failing_step) == (True, 2)


def test_the_wall_of_a_container_holds_what_would_slide():
    assert exact([cube(1.5)], tilt=35).stands is False
    assert exact([cube(1.5)], tilt=35, container=[2, 2, 2]).stands is True
