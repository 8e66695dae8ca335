import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.bodies import Body, Box, Cylinder, Hull, Sphere, from_rotation
from rules.bodies.setting import GROUND, WALLS
from rules.stack import Block
from rules.stack.contacts.finder import deep_overlaps, find_contacts
from rules.stack.scene import Scene
from rules.stack.solver.mechanics import Mechanics
from rules.stack.statics.friction import Friction

LYING = from_rotation((90, 0, 0))
TABLE = Block((4, 4, 1), (0, 0, 0.5), fixed=True)
QUICK = settings(max_examples=40, derandomize=True, deadline=None)


def only(*bodies, reach=0.01, **setting):
    (contact,) = find_contacts(bodies, reach, **setting)
    return contact


def corners(points):
    return sorted(tuple(round(v, 5) + 0.0 for v in point) for point in points)


def inset(bodies, distance):
    mechanics = Mechanics(Scene(bodies))
    return Friction(mechanics, mechanics.finder.contacts(0.01)).inset(distance).points.tolist()


def test_a_box_over_an_edge_touches_where_the_faces_overlap():
    contact = only(*(pair := [TABLE, Block((2, 1, 1), (1.5, 0, 1.5))]))
    assert (contact.first, contact.second, contact.normal) == (0, 1, (0, 0, 1))
    assert corners(contact.points) == [(x, y, 1) for x in (0.5, 2) for y in (-0.5, 0.5)]
    assert corners(inset(pair, 0.1)) == [(x, y, 1) for x in (0.6, 1.9) for y in (-0.4, 0.4)]
    assert corners(inset(pair, -1)) == [(x, y, 1) for x in (-0.5, 3) for y in (-1.5, 1.5)]
    assert inset(pair, 0.51) == []


def test_a_tilted_box_has_its_real_gaps_and_touches_along_an_edge():
    sin, cos = math.sin(math.radians(2)), math.cos(math.radians(2))
    box = Body(Box((2, 1, 1)), (0, 0, sin + cos / 2), from_rotation((0, 2, 0)))
    contact = only(box, reach=0.1)
    assert sorted(contact.gaps) == pytest.approx([0, 0, 2 * sin, 2 * sin])
    assert corners(inset([box], 0.1)) == corners((cos - sin / 2, y, 0) for y in (-0.4, 0.4))
    assert inset([box], 0.6) == []


def test_crossed_edges_touch_at_one_point():
    low = Body(Box((4, 1, 1)), (0, 0, 5), from_rotation((45, 0, 0)))
    high = Body(Box((1, 4, 1)), (0.3, 0.7, 5 + math.sqrt(2)), from_rotation((0, 45, 0)))
    contact = only(low, high)
    assert contact.normal == pytest.approx((0, 0, 1))
    assert corners(inset([low, high], 0.3)) == corners([(0.3, 0, 5 + math.sqrt(0.5))])


@pytest.mark.parametrize("gap", [0, 1e-7, 1e-3])
def test_boxes_that_meet_corner_to_corner_do_not_hold_each_other(gap):
    assert find_contacts([TABLE, Block((1, 1, 1), (2.5 + gap, 0, 1.5 + gap))], 0.01) == []


def test_drums_in_a_pile_touch_along_lines_at_sixty_degrees():
    low = Body(Cylinder(0.5, 2), (0, 0, 5), LYING)
    contact = only(low, Body(Cylinder(0.5, 2), (0.5, 0.5, 5 + math.sqrt(0.75)), LYING))
    assert contact.normal == pytest.approx((0.5, 0, math.sqrt(0.75)))
    assert corners(contact.points) == corners((0.25, y, 5 + 0.75**0.5 / 2) for y in (-0.5, 1))


def test_drums_that_are_not_quite_parallel_still_have_both_ends_near():
    low = Body(Cylinder(0.5, 2), (0, 0, 5), LYING)
    contact = only(low, Body(Cylinder(0.5, 2), (0, 0, 6), from_rotation((90, 0, 1))))
    aside = math.tan(math.radians(1))
    assert sorted(contact.gaps) == pytest.approx([0, aside**2 / 2, aside**2 / 2], abs=1e-6)


def test_a_drum_against_a_kerb_touches_its_edge_along_a_line():
    contact = only(TABLE, Body(Cylinder(0.5, 2), (2.3, 0, 1.4), LYING))
    assert contact.normal == pytest.approx((0.6, 0, 0.8), abs=1e-6)
    assert corners(contact.points) == [(2, -1, 1), (2, 1, 1)]


def test_a_standing_drum_is_supported_out_to_its_rim_in_every_direction():
    points = np.array(only(Body(Cylinder(2, 6), (0, 0, 3))).points)
    turns = np.radians(np.arange(360))
    reaches = (points[:, :2] @ [np.cos(turns), np.sin(turns)]).max(axis=0)
    assert 2 * 0.995 < reaches.min() <= reaches.max() < 2 + 1e-9


def test_a_leaning_drum_stands_on_one_point_of_its_rim():
    drum = Body(Cylinder(1, 4), (0, 0, math.sqrt(3) + 0.5), from_rotation((0, 30, 0)))
    contact = only(drum, reach=0.1)
    assert corners(contact.points) == corners([(math.sqrt(0.75) - 1, 0, 0)])


@pytest.mark.parametrize(
    ("centre", "point"),
    [
        ((1, 1, 1.7), (1, 1, 1)),
        ((2.42, 1, 1.56), (2, 1, 1)),
        ((2.2, 2.3, 1.6), (2, 2, 1)),
    ],
)
def test_a_ball_touches_a_face_an_edge_or_a_corner(centre, point):
    contact = only(TABLE, Body(Sphere(0.7), centre))
    assert corners(contact.points) == [point]
    assert contact.normal == pytest.approx(np.subtract(centre, point) / 0.7)


def test_a_deck_carries_only_what_is_over_it():
    contact = only(Block((2, 2, 1), (3, 1, 0.5)), Block((1, 1, 1), (9, 1, 0.5)), deck=(3, 3))
    assert contact.first == GROUND
    assert corners(contact.points) == [(x, y, 0) for x in (2, 3) for y in (0, 2)]


def test_a_containers_wall_pushes_inward_as_high_as_it_goes():
    wall, _ = find_contacts([Block((1, 1, 4), (4.498, 2, 2))], 0.01, container=(5, 4, 3))
    assert (wall.first, wall.normal) == (WALLS[1], (-1, 0, 0))
    assert wall.gaps == pytest.approx([0.002] * 4)
    assert {z for _, _, z in corners(wall.points)} == {0, 3}


def test_overlaps_are_measured_but_not_within_a_group():
    balls = [Body(Sphere(1), (1, 5, 0.9)), Body(Sphere(1), (0.8, 5, 2.4))]
    found = {(i, j): d for i, j, d in deep_overlaps(balls, 0.01, container=(9, 9, 9))}
    between = 2 - math.hypot(0.2, 1.5)
    assert found == pytest.approx({(0, GROUND): 0.1, (1, 0): between, (1, WALLS[0]): 0.2})
    assert len(list(deep_overlaps([replace(b, group="g") for b in balls], 0.01))) == 1


def random_body(rng):
    a, b, c = (rng.uniform(0.4, 2) for _ in range(3))
    cloud = [[rng.uniform(-1, 1) for _ in range(3)] for _ in range(12)]
    shape = rng.choice([Box((a, b, c)), Cylinder(a / 2, b), Sphere(a / 2), Hull(cloud)])
    return Body(shape, (0, 0, 50), [rng.gauss(0, 1) for _ in range(4)])


def nearest_on(body, rng):
    """A point of a body's surface, and a normal there, from the shape's definition alone."""
    shape, normal = body.shape, np.array([rng.gauss(0, 1) for _ in range(3)])
    normal /= np.linalg.norm(normal)
    if isinstance(shape, Sphere):
        point = shape.radius * normal
    elif isinstance(shape, Cylinder):
        normal[2] = 0
        normal /= np.linalg.norm(normal)
        point = shape.radius * normal + (0, 0, rng.uniform(-0.4, 0.4) * shape.height)
    else:
        k = rng.randrange(len(shape.mesh.faces))
        face = np.array(shape.mesh.vertices)[list(shape.mesh.faces[k])]
        point, normal = face.mean(axis=0), np.cross(face[1] - face[0], face[2] - face[0])
        normal /= np.linalg.norm(normal)
    return body.position + body.matrix @ point, body.matrix @ normal


def pair_with_gap(seed, gap):
    """Two random bodies, the second brought up to a known point of the first."""
    rng = random.Random(seed)
    a, b = random_body(rng), random_body(rng)
    point, normal = nearest_on(a, rng)
    shift = point + gap * normal - b.support_point(tuple(-normal))
    return a, b.moved(tuple(shift)), point, normal


@QUICK
@given(st.integers(0, 10**6), st.sampled_from([0, 0.02, -0.001]))
def test_a_body_brought_up_to_a_point_touches_there(seed, gap):
    a, b, point, normal = pair_with_gap(seed, gap)
    contact = only(a, b, reach=0.05)
    nearest = np.argmin(contact.gaps)
    assert contact.gaps[nearest] == pytest.approx(gap, abs=1e-5)
    assert contact.normal == pytest.approx(normal, abs=1e-4)
    assert contact.points[nearest] == pytest.approx(point + gap / 2 * normal, abs=1e-3)


def resized(body, by):
    shape = body.shape
    sizes = {key: np.multiply(value, by) for key, value in vars(shape).items() if key in KEYS}
    return Body(type(shape)(**sizes), np.multiply(body.position, by), body.quaternion)


KEYS = ("size", "radius", "height", "points")


@QUICK
@given(st.integers(0, 10**6), st.floats(0, 7), st.sampled_from([1e-3, 1e3]))
def test_a_contact_does_not_change_with_order_unit_or_a_turn(seed, yaw, unit):
    a, b, _, _ = pair_with_gap(seed, 0)
    plain = only(a, b, reach=0.05)
    others = [resized(body, unit).moved(turn=(0, 0, yaw), pivot=(0, 0, 0)) for body in (b, a)]
    other = only(*others, reach=0.05 * unit)
    back = np.array(Body(Sphere(1)).moved(turn=(0, 0, yaw)).matrix)
    assert -(other.normal @ back) == pytest.approx(plain.normal, abs=1e-4)
    apart = np.linalg.norm((other.points @ back / unit)[:, None] - plain.points, axis=2)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1e-3


@QUICK
@given(st.floats(-2, 2), st.floats(0, 90), st.floats(0, 30))
def test_a_box_as_a_hull_has_the_boxs_contact(x, yaw, lean):
    box = Body(Box((2, 1, 1)), (x, 0, 0), from_rotation((lean, 0, yaw)))
    box = box.moved((0, 0, 1 - box.bottom))
    as_hull = only(TABLE, Body(Hull(box.mesh.vertices)), reach=0.1)
    assert np.allclose(
        corners(as_hull.points), corners(only(TABLE, box, reach=0.1).points), 0, 1e-4
    )


def test_gaps_between_random_boxes_cylinders_and_balls_are_those_that_mujoco_finds():
    mujoco = pytest.importorskip("mujoco")
    rng, compared = random.Random(1), 0
    for _ in range(150):
        a, b = random_body(rng), random_body(rng).moved([rng.uniform(-1.3, 1.3) for _ in range(3)])
        if isinstance(a.shape, Hull) or isinstance(b.shape, Hull):
            continue
        spec = mujoco.MjSpec()
        spec.option.ccd_tolerance, spec.option.ccd_iterations = 1e-10, 200
        for body in (a, b):
            s = body.shape
            sizes = [getattr(s, "radius", 0), getattr(s, "height", 0) / 2, 0]
            spec.worldbody.add_geom(
                type=getattr(mujoco.mjtGeom, f"mjGEOM_{type(s).__name__.upper()}"),
                size=np.divide(s.size, 2) if isinstance(s, Box) else sizes,
                pos=body.position,
                quat=body.quaternion,
            )
        model = spec.compile()
        data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, data)
        distance = mujoco.mj_geomDistance(model, data, 0, 1, 9, None)
        found = find_contacts([a, b], 9)
        if distance > 0.01 and found:
            gap = min(found[0].gaps)
            # Corner to corner, the gap is along a face's normal, and so is longer.
            assert gap > distance - 1e-5
            compared += gap < distance + 1e-5
    assert compared > 15


def test_a_sliver_grows_by_no_more_than_is_asked():
    sliver = only(*(pair := [TABLE, Block((2, 2, 1), (2.99, 0, 1.5), yaw=0.5)]))
    grown = np.array(inset(pair, -0.1))
    assert np.ptp(grown, axis=0)[:2] == pytest.approx(
        np.ptp(sliver.points, axis=0)[:2] + 0.2, abs=0.01
    )
