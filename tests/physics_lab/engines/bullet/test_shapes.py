"""The engine on bodies of any shape, with own frictions, groups, forces, decks and containers."""

import itertools
import math

import pytest

import physics_lab
from benchmarks.judging import simulated
from physics_lab.engines.bullet import friction
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.overlap import overlap
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from physics_lab.engines.rigid.tilting import weakest
from rules.bodies import Body, Box, Cylinder, Sphere, from_rotation
from rules.stack import Block

CUBE = list(itertools.product((0, 1), repeat=3))


def simulate(*blocks, record=False, **keys):
    return simulated(physics_lab.make_case("stack", blocks=list(blocks), **keys), record)


def answer(*blocks, **keys):
    return simulate(*blocks, **keys).answer


def box(size, x, bottom, y=0, **keys):
    return {"size": size, "position": [x, y, bottom + size[2] / 2]} | keys


def test_textbook_statics(outside):
    for case in physics_lab.load(outside("cases/textbook.json")):
        assert simulated(case).answer.stands is case.expected()["stands"], case.name


@pytest.mark.parametrize(("tilt", "falls", "how"), [(0, False, []), (1, True, ["rolls"])])
def test_a_ball_rests_only_on_the_level(tilt, falls, how):
    seen = answer({"shape": "sphere", "radius": 1, "position": [0, 0, 1]}, tilt=tilt)
    assert (seen.falls, [movement.how for movement in seen.movements]) == (falls, how)


@pytest.mark.parametrize(
    ("lower", "upper", "between"), [(None, 0.2, 0.2), (0.6, None, 0.6), (0.9, 0.3, 0.3)]
)
def test_a_contact_has_the_smaller_friction_that_its_blocks_name(lower, upper, between):
    blocks = [
        Block((3, 3, 1), (0, 0, 0.5), fixed=True, friction=lower),
        Block((1, 1, 0.5), (0, 0, 1.25), friction=upper),
    ]
    found = weakest(BULLET, [build_scene(blocks, 0.4)])
    assert found.degrees == pytest.approx(math.degrees(math.atan(between)), abs=1)


def test_a_cube_on_a_loose_block_slides_at_its_angle_along_a_diagonal_too():
    blocks = [Block((3, 3, 1), (0, 0, 0.5)), Block((1, 1, 1), (0, 0, 1.5), friction=0.5)]
    leans = (math.tan(math.radians(degrees)) / 2**0.5 for degrees in (25.6, 27.6))
    slopes = (build_scene(blocks, 1.5).leaning(lean, lean) for lean in leans)
    assert [decide(BULLET, slope).falls for slope in slopes] == [False, True]


def test_frictions_that_no_products_give_are_bracketed():
    # Two rough blocks on the ground, and on both a slippery one and a rough one. Each rough block
    # would need factors in the ratios 0.8 : 0.2 and 0.3 : 0.2 for the two above it.
    blocks = [Block((1, 4, 1), (x, 0, 0.5), friction=mu) for x, mu in ((-1, 0.8), (1, 0.3))]
    blocks += [Block((3, 1, 1), (0, y, 1.5), friction=mu) for y, mu in ((-1, 0.2), (1, 0.9))]
    scene = build_scene(blocks, 0.5)
    body = {b.blocks[0]: k for k, b in enumerate(scene.bodies)}
    low, high = friction.factors(scene), friction.factors(scene, upper=True)
    assert not low.exact
    for i, j in itertools.product((0, 1), (2, 3)):
        least, most = (each.bodies[body[i]] * each.bodies[body[j]] for each in (low, high))
        assert least - 1e-6 <= min(blocks[i].friction, blocks[j].friction) <= most + 1e-6


@pytest.mark.parametrize(("x", "stands"), [(0.9, True), (1.1, False)])
def test_a_group_balances_as_one_body(x, stands):
    # The foot is from 0 to 1, and the centre of both is at (1 + x) / 2.
    cubes = ({"shape": "hull", "points": CUBE, "position": at} for at in ([0, 0, 0], [x, 0, 1]))
    assert answer(*(cube | {"group": "g"} for cube in cubes)).stands is stands


@pytest.mark.parametrize(("push", "how"), [(0.2, []), (0.3, ["tips"])])
def test_a_push_at_the_top_tips_a_post_at_a_quarter_of_its_weight(push, how):
    hand = {"on": 0, "force": [push * 10, 0, 0], "at": [0, 0, 200]}
    seen = answer(box([100, 100, 200], 0, 0, mass=10), forces=[hand])
    assert [movement.how for movement in seen.movements] == how


@pytest.mark.parametrize(("strap", "falls"), [(0.9, True), (1.1, False)])
def test_a_strap_keeps_its_strength_when_the_deck_brakes(strap, falls):
    # At 1 g and friction 0.5, the strap must press as hard as the weight does.
    down = {"on": 0, "force": [0, 0, -strap], "at": [0, 0, 0.3]}
    seen = answer(box([1, 1, 0.3], 0, 0, mass=1), forces=[down], acceleration=[-1, 0])
    assert seen.falls is falls


@pytest.mark.parametrize(("tilt", "falls"), [(50, False), (56, True)])
def test_a_strap_keeps_its_strength_on_a_slope(tilt, falls):
    # sin t = 0.5 (cos t + 1) at 53.1°.
    down = {"on": 0, "force": [0, 0, -1], "at": [0, 0, 0.3]}
    assert answer(box([1, 1, 0.3], 0, 0, mass=1), forces=[down], tilt=tilt).falls is falls


def test_a_load_is_the_same_mass_on_a_slope():
    seen = answer(*(box([4, 4, 1], 0, z, mass=2) for z in (0, 1)), tilt=22, max_load=9)
    assert seen.loads == pytest.approx([2, 0], rel=0.02)


@pytest.mark.parametrize(("x", "falls"), [(1150, False), (1250, True)])
def test_a_deck_carries_only_as_far_as_its_edge(x, falls):
    assert answer(box([400, 300, 200], x, 0, 400), deck=[1200, 800]).falls is falls


def test_the_wall_of_a_container_stops_a_slide():
    seen = answer(box([400, 300, 200], 990, 0, 400), container=[1200, 800, 500], tilt=40)
    assert (seen.falls, seen.settles_by) == (False, pytest.approx(10, rel=0.05))


def test_loads_pass_through_groups_and_round_bodies():
    drum = {"shape": "cylinder", "radius": 0.4, "height": 1, "position": [1, 0, 1.5], "mass": 3}
    ball = {"shape": "sphere", "radius": 0.2, "position": [1, 0, 2.2], "mass": 2}
    seen = answer(*(box([1, 1, 1], x, 0, group="g") for x in (0, 1)), drum, ball, max_load=4)
    assert seen.loads == pytest.approx([0, 5, 2, 0], rel=0.02)
    assert seen.overloaded == (1,)


def test_a_replay_starts_with_each_block_where_it_was_written():
    hull = {"shape": "hull", "points": [[x + 5, y, z] for x, y, z in CUBE[:7]], "group": "g"}
    drum = {"shape": "cylinder", "radius": 0.5, "height": 1, "position": [5.2, 0.2, 1.5]}
    blocks = drum | {"group": "g", "rotation": [90, 0, 0]}, hull | {"position": [0, 0, 0]}
    first = simulate(*blocks, record=True, deck=[9, 9]).recording["frames"][0]
    # Hulls have been let down by the gap that their rounded copies start with.
    assert first[0] == pytest.approx([5.2, 0.2, 1.5, 0.5**0.5, 0, 0, 0.5**0.5], abs=2e-4)
    assert first[1] == pytest.approx([0, 0, 0, 0, 0, 0, 1], abs=2e-4)


@pytest.mark.parametrize(
    ("other", "depth", "way"),
    [
        (Body(Sphere(1), (1.594, 0, 1.792)), 0.01, (0.6, 0, 0.8)),
        (Body(Cylinder(1, 2), (0, 0, 1.98), from_rotation((90, 0, 30))), 0.02, (0, 0, 1)),
        (Body(Sphere(1), (1.9, 0, 1.9)), 0, None),
    ],
)
def test_the_depth_of_an_overlap(other, depth, way):
    found, direction = overlap(Body(Box((2, 2, 2))), other)
    assert found == pytest.approx(depth, abs=1e-6)
    assert way is None or direction == pytest.approx(way, abs=2e-3)


def test_round_bodies_that_overlap_within_the_tolerance_do_not_push_each_other_away():
    balls = ({"shape": "sphere", "radius": 1, "position": [1.99 * n, 0, 1]} for n in range(3))
    assert answer(*balls).stands is True


@pytest.mark.parametrize("yaw", [0.4, 2, 8])
def test_a_corner_carries_only_where_it_reaches(yaw):
    # The left support is under it only for y < 0, so its centre at y = 0.4 is over nothing.
    left = box([2, 1, 1], -2, 0, yaw=yaw)
    seen = answer(left, box([2, 1, 1], 1.9, 0), box([2, 1.6, 1], 0, 1, y=0.4))
    assert seen.falls is True
