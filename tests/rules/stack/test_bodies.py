import json
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.speed.large import arch
from physics_lab import make_case
from rules.bodies import Body, Box, Cylinder, Hull, Sphere, SteadyForce, from_rotation
from rules.stack import (
    Block,
    NotApplicable,
    area,
    critical_angle,
    equilibrium,
    original,
    support,
    vertical,
)
from rules.stack.block import as_body
from rules.stack.learned import learned

LYING = from_rotation((90, 0, 0))
CUBE = Block((1, 1, 1), (0, 0, 0.5))


def drums():
    places = ((-0.5, 0.5), (0.5, 0.5), (0, 0.5 + math.sqrt(0.75)))
    return [Body(Cylinder(0.5, 2), (x, 0, z), LYING) for x, z in places]


def balls():
    reach, turns = 1 / math.sqrt(3), (2 * math.pi * n / 3 for n in range(3))
    places = [(reach * math.cos(turn), reach * math.sin(turn), 0.5) for turn in turns]
    return [Body(Sphere(0.5), at) for at in (*places, (0, 0, 0.5 + math.sqrt(2 / 3)))]


def ladder(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    centre = (3 * cos + 0.1 * sin, 0, 3 * sin + 0.1 * cos)
    wall = Block((1, 3, 8), (-0.5, 0, 4), fixed=True)
    return [wall, Body(Box((6, 1, 0.2)), centre, from_rotation((0, degrees, 0)))]


def test_the_textbook_cases(outside):
    cases = json.loads(outside("cases/textbook.json").read_text())["cases"]
    assert len(cases) == 23
    for data in cases:
        case = make_case("stack", **data)
        keys = {"tilt": case.tilt, "acceleration": case.acceleration, "friction": case.friction}
        found = equilibrium(case.to_blocks(), **keys)
        assert (found.stands, not found.falls) == (data["expect"]["stands"],) * 2, data["name"]


@pytest.mark.parametrize(
    ("judge", "threshold", "spare"),
    [
        (lambda t: equilibrium(arch(20, t), friction=0.7), 0.1075, 0.01 * 0.1075),  # Milankovitch
        (lambda t: equilibrium(arch(40), friction=0.7, tilt=-t), -8.2, 0.3),  # Ochsendorf
        (lambda f: equilibrium(arch(20, 0.2), friction=f), 0.31, 0.0031),  # Gilbert and others
        # With both ends about to slip, (1 + μ²)(3 − 0.1 tan a) = 6 μ (tan a + μ).
        (lambda a: equilibrium(ladder(a), friction=0.3), 55.04, 0.1),
        (lambda f: equilibrium(drums(), friction=f), 2 - math.sqrt(3), 0.0026),
        (lambda f: equilibrium(balls(), friction=f), math.sqrt(3) - math.sqrt(2), 0.0031),
        (lambda t: equilibrium([Body(Cylinder(0.5, 3), (0, 0, 1.5))], tilt=-t), -18.43, 0.3),
    ],
)
def test_known_thresholds(judge, threshold, spare):
    assert judge(threshold + spare).stands is True
    assert judge(threshold - spare).stands is False


def test_the_critical_angle_of_an_arch_and_of_a_ball():
    found = critical_angle(arch(40), friction=0.7)
    assert (found.angle, found.mode) == (pytest.approx(8.2, abs=0.1), "tips")
    found = critical_angle([Body(Sphere(1), (0, 0, 1))])
    assert (found.angle, found.mode) == (pytest.approx(0, abs=0.01), "rolls")


def test_a_ball_stands_on_a_level_face_rolls_off_a_slope_and_is_marginal_on_another():
    ball = Body(Sphere(0.2), (0.1, 0, 1.2))
    assert equilibrium([CUBE, ball]).fate == "stands"
    assert [m.how for m in equilibrium([CUBE, ball], tilt=0.5).movements] == ["rolls"]
    perched = equilibrium([Body(Sphere(1), (0, 0, 1), fixed=True), Body(Sphere(1), (0, 0, 3))])
    assert (perched.stands, perched.falls) == ("marginal", "marginal")


@pytest.mark.parametrize(
    ("push", "height", "how"), [(0.4, 0.5, None), (0.6, 0.1, "slides"), (0.4, 2, "tips")]
)
def test_a_hand_slides_a_box_or_tips_it(push, height, how):
    box = Block((1, 1, 2), (0, 0, 1), mass=1)
    found = equilibrium([box], forces=[SteadyForce(0, (push, 0, 0), (-0.5, 0, height))])
    assert [movement.how for movement in found.movements] == [how][: bool(how)]


def test_a_push_of_twice_its_weight_needs_a_friction_of_two():
    slab, push = Block((4, 4, 1), (0, 0, 0.5), mass=1), SteadyForce(0, (2, 0, 0), (-2, 0, 0.1))
    assert equilibrium([slab], forces=[push]).friction_needed == pytest.approx(2, rel=0.01)


@pytest.mark.parametrize(("strap", "stands"), [(0.55, False), (0.65, True)])
def test_a_strap_adds_to_the_friction(strap, stands):
    # 0.8 g needs 0.5 × (1 + strap) to be more than 0.8.
    forces = [SteadyForce(0, (0, 0, -strap), (0, 0, 1))]
    found = equilibrium([CUBE], acceleration=(0.8, 0), forces=forces)
    assert (found.stands, found.loads) == (stands, (strap,) if stands else None)


def test_a_strap_keeps_its_force_as_the_deck_tilts():
    # sin t = 0.3 (cos t + 1), so t = 2 atan 0.3.
    strapped = {"friction": 0.3, "forces": [SteadyForce(0, (0, 0, -1), (0, 0, 1))]}
    assert critical_angle([CUBE], **strapped).angle == pytest.approx(33.4, abs=0.05)
    assert [equilibrium([CUBE], tilt=t, **strapped).stands for t in (33.3, 33.5)] == [True, False]


@pytest.mark.parametrize("x", [0.2, -0.2])
def test_a_deck_carries_only_as_far_as_its_edge(x):
    for solid in (Block((1, 1, 1), (x, 1, 0.5)), Body(Cylinder(0.5, 1), (x, 1, 0.5))):
        found = equilibrium([solid], deck=(2, 2))
        assert (found.stands, found.margin) == (x > 0, pytest.approx(x, abs=0.01))


def test_a_container_holds_what_would_slide_or_roll():
    for solid in (Block((1, 1, 1), (1.5, 1, 0.5)), Body(Sphere(0.5), (1.5, 1, 0.5))):
        assert equilibrium([solid], tilt=35, container=(2, 2, 2)).stands is True
        assert equilibrium([solid], tilt=-35, container=(2, 2, 2)).falls is True


def test_round_posts_share_a_plank_as_springs_do():
    posts = [Body(Cylinder(0.01, 1), (x, y, 0.5), fixed=True) for x in (-1, 0, 1) for y in (-1, 1)]
    plank = Block((3, 3, 0.2), (0, 0, 1.1), mass=24, com=(0.5, 0, 0))
    assert equilibrium([*posts, plank]).loads == pytest.approx((1, 1, 4, 4, 7, 7, 0), abs=0.01)


@pytest.mark.parametrize("x", [0.8, 1.2])
def test_a_group_balances_by_its_common_centre_of_mass(x):
    tied = [Body(Cylinder(0.5, 1), at, group="g") for at in ((0, 0, 0.5), (x, 0, 1.5))]
    found = equilibrium(tied)
    assert (found.stands, found.margin) == (x < 1, pytest.approx(0.5 - x / 2, abs=0.01))


@pytest.mark.parametrize("at", [(3, 0, 4), (0, 0, 1.5), (0.8, 0, 1.5)])
def test_a_group_with_a_fixed_block_is_fixed(at):
    tied = [replace(CUBE, fixed=True, group="g"), Block((1, 1, 1), at, group="g")]
    assert (equilibrium(tied).fate, equilibrium(tied).margin) == ("stands", None)


@pytest.mark.parametrize("rule", [vertical, support, area, original, learned])
@pytest.mark.parametrize("solid", [Body(Sphere(1), (0, 0, 1)), replace(CUBE, group="g")])
def test_a_rule_for_loose_boxes_does_not_apply_to_others(rule, solid):
    with pytest.raises(NotApplicable, match="block 0"):
        rule([solid])


@pytest.mark.parametrize(
    "keys",
    [{"forces": [SteadyForce(1, (0, 0, 1), (0, 0, 0))]}, {"deck": (0, 1)}, {"container": (1, 1)}],
)
def test_an_impossible_setting_is_refused(keys):
    with pytest.raises(ValueError, match="must be"):
        equilibrium([CUBE], **keys)


def scaled(body, unit):
    shape = body.shape
    if isinstance(shape, Hull):
        shape = Hull([[unit * n for n in at] for at in shape.points])
    elif isinstance(shape, Box):
        shape = Box([unit * n for n in shape.size])
    else:
        shape = type(shape)(*(unit * n for n in vars(shape).values() if isinstance(n, int | float)))
    return replace(body, shape=shape, position=[unit * n for n in body.position])


SCENES = [arch(7, 0.2), arch(7, 0.07), drums(), balls(), ladder(50), ladder(60)]


@settings(max_examples=12)
@given(
    st.sampled_from(SCENES),
    st.sampled_from([0.22, 0.5]),
    st.floats(0, 7),
    st.sampled_from([1e-3, 25.4]),
    st.randoms(),
)
def test_the_verdict_does_not_change_with_unit_order_or_heading(solids, friction, turn, unit, rng):
    moved = [scaled(as_body(s).moved((3, 4, 0), (0, 0, turn), (0, 0, 0)), unit) for s in solids]
    rng.shuffle(moved)
    assert equilibrium(moved, friction=friction).fate == equilibrium(solids, friction=friction).fate


@settings(max_examples=6)
@given(st.floats(0, 1), st.floats(0, 360), st.floats(45, 65))
def test_a_box_given_as_a_hull_gets_the_boxs_answer(x, yaw, angle):
    for solids in ([CUBE, Block((1, 1, 1), (x, 0, 1.5), yaw)], ladder(angle)):
        hulls = [Body(Hull(as_body(s).mesh.vertices), fixed=s.fixed) for s in solids]
        box, hull = (equilibrium(each, friction=0.3) for each in (solids, hulls))
        assert (hull.fate, hull.margin) == (box.fate, pytest.approx(box.margin, abs=1e-3))
