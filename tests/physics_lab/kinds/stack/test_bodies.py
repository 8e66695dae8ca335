"""The keys for other shapes and poses, as they are read from a file."""

import json
import pickle

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.json_schema import json_schema
from physics_lab.scenario.loader import load
from physics_lab.scenario.saving import scenario_text
from physics_lab.work.sweeping.source import Source
from rules.bodies import Cylinder, Hull, Sphere, SteadyForce
from rules.stack import Block, equilibrium
from rules.stack.block import as_body

BOX = "{size: [2, 2, 2], position: [2, 2, 1], name: crate}"
EVERY_KEY = {
    "kind": "stack",
    "deck": [40, 40],
    "container": [40, 40, 5],
    "blocks": [
        {"size": [4, 3, 2], "position": [5, 5, 1], "friction": 0.2, "group": "a", "name": "on"},
        {"size": [6, 1, 0.2], "position": [5, 15, 3], "rotation": [0, 60, 0], "mass": 2},
        {
            "shape": "cylinder",
            "radius": 1,
            "height": 4,
            "position": [15, 5, 1],
            "quaternion": [1, 1, 0, 0],
        },
        {"shape": "sphere", "radius": 1, "position": [15, 15, 1], "com": [0, 0, -0.5]},
        {"shape": "hull", "points": [[20, 20, 0], [29, 20, 0], [20, 29, 0], [20, 20, 9]]},
    ],
    "forces": [{"on": 0, "force": [0, 0, -2], "at": [5, 5, 2]}, {"on": "on", "force": [1, 0, 0]}],
}


def read(tmp_path, text):
    (path := tmp_path / "case.yaml").write_text(text)
    (case,) = load(path)
    return case


def test_every_key_gives_its_body_and_survives_being_saved(tmp_path):
    case = StackCase.model_validate(EVERY_KEY)
    box, plank, drum, ball, stone = blocks = case.to_blocks()
    assert box == Block((4, 3, 2), (5, 5, 1), friction=0.2, group="a", name="on")
    assert plank.axes[0] == pytest.approx((0.5, 0, -(0.75**0.5)))
    assert (drum.shape, drum.bounds) == (Cylinder(1, 4), pytest.approx((14, 16, 3, 7, 0, 2)))
    assert (ball.shape, ball.centre_of_mass) == (Sphere(1), (15, 15, 0.5))
    assert isinstance(stone.shape, Hull)
    assert (stone.mass, *stone.centre_of_mass) == pytest.approx((121.5, 22.25, 22.25, 2.25))
    assert case.steady_forces() == (
        SteadyForce(0, (0, 0, -2), (5, 5, 2)),
        SteadyForce(0, (1, 0, 0), (5, 5, 1)),
    )
    assert case.snapping is None
    assert read(tmp_path, scenario_text([case])).to_blocks() == blocks
    assert pickle.loads(pickle.dumps(case)) == case
    again = case.changed(blocks=[block_data(block) for block in blocks]).to_blocks()
    assert [block.bounds for block in again] == [pytest.approx(b.bounds, abs=1e-9) for b in blocks]


def test_a_box_that_is_upright_however_it_is_written_is_a_block():
    corners = [[x, y, z] for x in (-1, 1) for y in (-2, 2) for z in (0, 6)]
    for written in (
        {"size": [6, 4, 2], "position": [0, 0, 3], "rotation": ["0°", 90, 0]},
        {"shape": "Hull", "points": corners},
    ):
        (block,) = StackCase(blocks=[written]).to_blocks()
        assert isinstance(block, Block)
        assert (*block.bounds, block.mass) == pytest.approx((-1, 1, -2, 2, 0, 6, 48))


@pytest.mark.parametrize("key", ["on", "'on'", "On", "true", "True"])
def test_on_is_read_as_yaml_1_1_writes_it(tmp_path, key):
    case = read(tmp_path, f"kind: stack\nblocks: [{BOX}]\nforces: [{{{key}: 0, force: [1, 0, 0]}}]")
    assert case.steady_forces()[0].on == 0
    assert case.changed(forces=[{True: 0, "force": [1, 0, 0]}]).forces == case.forces


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("{shape: hull, points: [[0,0,5], [1,0,5], [0,1,5], [1,1,5]]}", "the hull is flat"),
        ("{shape: hull, points: []}", "the hull is flat"),
        ("{shape: hull, points: [[0, 0], [1, 0]]}", "three numbers"),
        ("{shape: hull, points: [[0,0,0], [1e99,0,0], [0,1,0], [0,0,1]]}", "lengths must be"),
        ("{size: [1,1,1], position: [9,0,1], quaternion: [0,0,0,0]}", "quaternion of zero"),
        ("{size: [1,1,1], position: [9,0,1], quaternion: [0,0,1]}", "four numbers"),
        ("{size: [1,1,1], position: [9,0,1], rotation: [0,0,0], quaternion: [1,0,0,0]}", "both"),
        ("{size: [1,1,1], position: [9,0,1], rotation: [0,9,0], yaw: 5}", "both 'yaw'"),
        ("{size: [1,1,1], position: [9,0,1], rotation: 45}", "three numbers"),
        ("{size: [1,1,1], position: [9,0,1], friction: -1}", "0 or more"),
        ("{shape: cilinder, radius: 1, height: 1, position: [9,0,1]}", "cylinder"),
        ("{shape: cylinder, radius: 1, position: [9,0,1]}", "'height' is missing"),
        ("{shape: sphere, radius: 1}", "'position' is missing"),
        ("{shape: sphere, radius: 0, position: [9,0,1]}", "more than 0"),
        ("{shape: sphere, size: [1,1,1], position: [9,0,1]}", "a sphere has no 'size'"),
        ("{radius: 1, position: [9,0,1]}", "a box has no 'radius'"),
        ("{shape: sphere, radius: 1, position: [9,0,1], com: [0.8,0.8,0]}", "outside the block"),
        ("{shape: sphere, radius: 1, position: [2,2,2.5]}", r"overlaps block 0 \(crate\) by 0.5,"),
        ("{shape: sphere, radius: 1, position: [9,0,0.5]}", "overlaps the ground by 0.5,"),
    ],
)
def test_a_bad_block_is_refused_with_its_line(tmp_path, block, cause):
    with pytest.raises(InputError, match=rf"case.yaml:4: .*{cause}"):
        read(tmp_path, f"kind: stack\nblocks:\n  - {BOX}\n  - {block}\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("forces: [{on: 1, force: [0, 0, 1]}]", "there is no block 1"),
        ("forces: [{on: -1, force: [0, 0, 1]}]", "there is no block -1"),
        ("forces: [{on: lid, force: [0, 0, 1]}]", "no block is named 'lid'"),
        ("forces: [{on: 0.5, force: [0, 0, 1]}]", "number or name"),
        ("density: 1\nforces: [{on: 0, force: [0, 0, 1e99]}]", "over the limit"),
        ("forces: [{on: 0, force: [0, 0, 1], at: [-1, 0, 1]}]", "2 away from block 0"),
        ("forces: [{on: 0}]", "'force' is missing"),
        ("deck: [4, 4, 1]", "a length and a width"),
        ("deck: [4, 1e99]", "out of all proportion"),
        ("container: [2.5, 4, 4]", "the container's wall at its length by 0.5"),
        ("container: [0.5, 0.5, 4]", "outside the container"),
    ],
)
def test_a_bad_force_deck_or_container_is_refused(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"case.yaml:[23]: .*{cause}"):
        read(tmp_path, f"kind: stack\n{line}\nblocks: [{BOX}]\n")


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([{"shape": "hull", "points": [[0, 0, 0]] * 501}], "501 points are over the limit of 500"),
        ([{"shape": "hull", "points": [[0, 0, 0]] * 500}] * 201, "over the limit of 100,000"),
        ([{"shape": "sphere", "radius": 1, "position": [0, 0, 1]}] * 2001, "limit of 2,000 where"),
    ],
)
def test_input_past_a_limit_is_refused(blocks, cause):
    with pytest.raises(ValueError, match=cause):
        StackCase(blocks=blocks)


def test_the_json_schema_asks_each_shape_for_its_own_keys():
    validator = jsonschema.Draft202012Validator(json_schema())
    assert validator.is_valid(json.loads(json.dumps(EVERY_KEY)))
    for block in (
        {"position": [0, 0, 1]},
        {"shape": "cylinder", "radius": 1, "position": [0, 0, 1]},
        {"shape": "sphere", "radius": 1, "size": [1, 1, 1], "position": [0, 0, 1]},
        {"shape": "cone", "radius": 1, "position": [0, 0, 1]},
    ):
        assert not validator.is_valid({"kind": "stack", "blocks": [block]})


def recast(body, unit, yaw):
    """The same body in another unit and heading, and as a hull if it is a box."""
    body = body.moved(turn=(0, 0, yaw), pivot=(0, 0, 0))
    data = block_data(body) | {"mass": body.mass}
    if not hasattr(body.shape, "radius"):
        return {"shape": "hull", "points": (np.multiply(body.mesh.vertices, unit)).tolist()} | {
            key: data[key] for key in ("mass", "fixed") if key in data
        }
    lengths = (key for key in ("radius", "height", "position") if key in data)
    return data | {key: np.multiply(data[key], unit).tolist() for key in lengths}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.sampled_from(["shapes", "ramp", "ladder", "heap", "arch", "measured"]),
    st.integers(0, 999),
    st.sampled_from([0.001, 1000]),
    st.floats(0, 7),
)
def test_a_verdict_keeps_under_unit_order_a_turn_and_boxes_as_hulls(family, index, unit, yaw):
    case = Source("stack", 0, (family,)).case(index)
    blocks = [recast(as_body(block), unit, yaw) for block in reversed(case.written_blocks())]
    first, second = (
        equilibrium(each.to_blocks(), friction=case.friction)
        for each in (
            case,
            StackCase(blocks=blocks, pose_error=unit * (case.pose_error or 0) or None),
        )
    )
    assert first.stands == second.stands
