import math

import pytest

import physics_lab
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from physics_lab.engines.rigid.tilting import weakest
from physics_lab.kinds.boxes.witness import BulletWitness
from rules.stack import Block


def box(size, x, bottom, **keys):
    return {"size": size, "position": [x, 0, bottom + size[2] / 2]} | keys


def studied(*blocks, **keys):
    case, witness = physics_lab.make_case("stack", blocks=list(blocks), **keys), BulletWitness()
    return witness.study(case, witness.simulate(case).answer)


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
    scene = build_scene([Block((1, 1, height), (0, 0, height / 2))], friction)
    theory, turn = math.atan(min(friction, 1 / height)), math.radians(direction)
    slopes = (math.tan(theory + math.radians(more)) for more in (-1, 1))
    tilted = (scene.leaning(s * math.cos(turn), s * math.sin(turn)) for s in slopes)
    assert [decide(BULLET, each).falls for each in tilted] == [False, True]


@pytest.mark.parametrize("yaw", [0, 45, 197])
def test_the_engine_finds_the_weakest_direction_itself(yaw):
    # Its centre of mass is 1 high, and 0.2 inside the edge that its own +x points to.
    found = weakest(BULLET, [build_scene([Block((1, 3, 2), (0, 0, 1), yaw, com=(0.3, 0, 0))], 0.9)])
    assert found.degrees == pytest.approx(math.degrees(math.atan(0.2)), abs=0.75)
    assert math.cos(math.radians(found.direction - yaw)) > math.cos(math.radians(6))


def test_the_critical_angle_is_that_of_the_weakest_pile():
    seen = studied(box([1, 1, 1], 0, 0), box([1, 1, 4], 50, 0))
    assert seen.critical_angle == pytest.approx(math.degrees(math.atan(1 / 4)), abs=0.75)


def test_a_build_is_tilted_as_it_was_before_the_engine_saw_it_fail():
    seen = studied(box([1, 1, 4], 0, 0), box([1, 1, 1], 0.8, 4), build=True)
    assert (seen.failing_step, seen.critical_angle) == (2, pytest.approx(14, abs=0.75))


def test_what_falls_on_the_level_has_no_critical_angle():
    assert not studied(box([1, 1, 1], 0, 0), box([1, 1, 1], 0.8, 1)).gives("critical_angle")


@pytest.mark.parametrize(("tilt", "falls"), [(52, False), (54, True)])
def test_a_wedge_in_a_groove_is_not_jolted_over_by_the_engines_own_gaps(tilt, falls):
    # Its centre of mass is 0.377 above the groove's rim and 0.5 from its end: atan is 53.0°.
    def prism(outline, **keys):
        return {"shape": "hull", "points": [[x, *at] for x in (0, 1) for at in outline]} | keys

    rim = 3**-0.5
    cheeks = [prism([(0, 0.5), (y, 1.5), (y, 0.5)], fixed=True) for y in (rim, -rim)]
    wedge = prism([(0, 0.5), (rim, 1.5), (-rim, 1.5), (rim, 2.8), (-rim, 2.8)])
    case = physics_lab.make_case("stack", blocks=[*cheeks, wedge], friction=0.84, tilt=tilt)
    assert BulletWitness().simulate(case).answer.falls is falls
