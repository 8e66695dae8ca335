import itertools
import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from rules.bodies import Body, Box, Cylinder, Hull, Sphere, from_rotation
from rules.bodies.rotations import degrees_between, to_rotation
from rules.stack.block import (
    Block,
    as_body,
    block_width,
    default_settle_limit,
    default_tolerance,
    friction_between,
    rigid_parts,
    simplest,
    smallest_side,
)

ANGLES = st.tuples(*[st.floats(-360, 360) | st.sampled_from([0, 90, 180, -90])] * 3)
QUICK = settings(max_examples=40, derandomize=True, deadline=None)
CORNER = Hull([(0, 0, 0), (9, 0, 0), (0, 9, 0), (0, 0, 9), (1, 1, 1)])


@QUICK
@given(ANGLES)
def test_a_rotation_is_about_the_fixed_x_then_y_then_z(angles):
    body = Body(Sphere(1), quaternion=from_rotation(angles))
    assert np.allclose(body.matrix, Rotation.from_euler("xyz", angles, degrees=True).as_matrix())
    assert degrees_between(from_rotation(to_rotation(body.quaternion)), body.quaternion) < 1e-5


def test_a_tetrahedron_has_the_volume_centroid_and_inertia_of_the_tables():
    assert CORNER.volume == pytest.approx(9**3 / 6)
    assert CORNER.centroid == pytest.approx((9 / 4,) * 3)
    assert CORNER.inertia[0] == pytest.approx((81 * 3 / 40, 81 / 80, 81 / 80))
    assert len(CORNER.mesh.vertices) == 4


def test_a_box_as_a_hull_has_six_faces_and_the_boxs_inertia_though_its_digits_are_cut():
    turned = Body(Box((3, 2, 1)), (5, 6, 7), from_rotation((10, 20, 30)))
    hull = Hull(np.round(turned.mesh.vertices, 7))
    assert sorted(map(len, hull.mesh.faces)) == [4] * 6
    assert np.linalg.eigvalsh(hull.inertia) == pytest.approx([5 / 12, 10 / 12, 13 / 12])
    assert hull.thickness == pytest.approx(1)


@pytest.mark.parametrize("shape", [Box((3, 2, 1)), Cylinder(1, 3), Sphere(2), CORNER])
def test_a_mesh_is_closed_faces_outward_and_fills_its_shape(shape):
    mesh = shape.mesh
    assert len(mesh.vertices) - len(mesh.edges) + len(mesh.faces) == 2
    volume, _, inertia = mesh.moments()
    assert volume == pytest.approx(shape.volume, rel=0.04)
    assert np.allclose(inertia, shape.inertia, rtol=0.03)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Hull([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]),
        lambda: Hull([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 1e-9)]),
        lambda: Hull([(1, 1, 1)] * 5),
        lambda: Sphere(0),
        lambda: Cylinder(1, math.nan),
        lambda: Body(Sphere(1), quaternion=(0, 0, 0, 0)),
        lambda: Block((1, 1, 1), (0, 0, 0), friction=-1),
    ],
)
def test_what_is_no_solid_is_refused(make):
    with pytest.raises(ValueError, match=r"must be|needs"):
        make()


def test_a_leaning_cylinder_reaches_down_to_its_rim():
    drum = Body(Cylinder(1, 4), (0, 0, 5), from_rotation((30, 0, 70)))
    assert drum.bottom == pytest.approx(5 - 2 * math.cos(math.pi / 6) - 0.5)


def test_an_offset_centre_of_mass_turns_with_its_body():
    drum = Body(Cylinder(1, 4), (5, 0, 1), from_rotation((0, 90, 0)), com=(0, 0, 1.5))
    assert drum.centre_of_mass == pytest.approx((6.5, 0, 1))


def test_a_box_under_any_quarter_turns_is_a_block_with_the_same_corners_and_centre_of_mass():
    for x, y in itertools.product((0, 90, 180, 270), repeat=2):
        body = Body(Box((3, 2, 1)), (1, 2, 3), from_rotation((x, y, 25)), com=(0.3, 0.2, 0.1))
        as_hull = Body(Hull(body.mesh.vertices), com=np.subtract(body.centre_of_mass, (1, 2, 3)))
        for block in (simplest(body), simplest(as_hull)):
            assert isinstance(block, Block)
            assert block.bounds == pytest.approx(body.bounds)
            assert sorted(block.size) == pytest.approx([1, 2, 3])
            assert block.centre_of_mass == pytest.approx(body.centre_of_mass)


def test_a_box_that_leans_and_a_hull_that_tapers_stay_bodies():
    leaning = Body(Box((3, 2, 1)), quaternion=from_rotation((0.001, 0, 0)))
    tapered = Body(Hull((x * z, y * z, z) for x in (-1, 1) for y in (-1, 1) for z in (1, 1.01)))
    assert simplest(leaning) is leaning
    assert simplest(tapered) is tapered


def test_a_block_comes_back_from_being_a_body():
    block = Block((3, 2, 1), (1, 2, 3), 90, 4, name="a", friction=0.2, group="g")
    assert simplest(as_body(block)) == block == pickle.loads(pickle.dumps(block))
    assert replace(block, friction=None).group == "g"


@QUICK
@given(ANGLES, st.floats(0, 7), st.sampled_from([Box((3, 2, 1)), Cylinder(1, 0.5), CORNER]))
def test_a_stacks_lengths_do_not_change_when_it_is_turned_about_the_vertical(angles, yaw, shape):
    body = Body(shape, (1, 2, 9), from_rotation(angles))
    for measure in (block_width, smallest_side, default_tolerance, default_settle_limit):
        assert measure([body.moved(turn=(0, 0, yaw))]) == pytest.approx(measure([body]))


def test_a_lying_wheel_is_as_wide_as_its_tread():
    wheel = Body(Cylinder(1, 0.5), quaternion=from_rotation((90, 0, 0)))
    assert block_width([wheel]) == pytest.approx(0.5)


def test_a_contact_takes_the_smaller_friction_of_those_named():
    plain, rough, smooth = (Body(Sphere(1), friction=mu) for mu in (None, 0.9, 0.0))
    assert friction_between(plain, None, 0.5) == 0.5
    assert friction_between(plain, rough, 0.5) == 0.9
    assert friction_between(rough, smooth, 0.5) == 0


def test_a_group_is_one_part():
    assert rigid_parts([Body(Sphere(1), group=g) for g in ("a", "", "a", "")]) == [
        (0, 2),
        (1,),
        (3,),
    ]
