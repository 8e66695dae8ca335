import math

import pytest

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import tilting
from physics_lab.engines.rigid.scene import build_scene
from rules.stack import Block


def critical_angle(scene, direction, start=20):
    found = tilting.critical_angle(BULLET, scene, direction, start)
    assert found.doubt is None
    return found.degrees


@pytest.mark.parametrize(
    ("height", "friction", "direction"),
    [
        (0.5, 0.2, 0),
        (4, 0.5, 180),
        (1, 0.5, 45),  # The engine's own friction is a pyramid, stronger along its diagonal.
        (1, 0.7, 0),  # Its rear corners carry little, and must lose their friction with their load.
        (1, 0.8, 0),
    ],
)
def test_one_box_gives_way_within_a_degree_of_theory(height, friction, direction):
    scene = build_scene([Block((1, 1, height), (0, 0, height / 2))], friction, None)

    theory = math.degrees(math.atan(min(friction, 1 / height)))
    assert critical_angle(scene, direction) == pytest.approx(theory, abs=1)


def test_the_first_guess_does_not_change_the_answer():
    scene = build_scene([Block((1, 1, 3), (0, 0, 1.5))], 0.5, None)

    assert critical_angle(scene, 0, start=0) == critical_angle(scene, 0, start=80)
