import math
import subprocess
import sys

import pytest

pytest.importorskip("mujoco", reason="needs the extra `mujoco`")

from physics_lab.engines.mujoco.engine import MUJOCO
from physics_lab.engines.rigid import weighing
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from rules.bodies import Body, Box, Cylinder, Hull, Sphere, SteadyForce, from_rotation
from rules.stack import Block

LYING = from_rotation((90, 0, 0))


def falls(blocks, friction=0.5, lean=0.0, **keys):
    scene = build_scene(blocks, friction, **keys)
    return decide(MUJOCO, scene.leaning(lean, 0) if lean else scene).falls


def cube(x, z, **keys):
    return Block((1, 1, 1), (x, 0, z), **keys)


def arch(thickness, stones=12):
    def stone(n):
        angles = (math.pi * n / stones, math.pi * (n + 1) / stones)
        radii = (1 - thickness / 2, 1 + thickness / 2)
        ring = [(r * math.cos(a), r * math.sin(a)) for a in angles for r in radii]
        return Body(Hull([(x, y, z) for x, z in ring for y in (-0.2, 0.2)]))

    return [stone(n) for n in range(stones)]


def test_an_arch_stands_from_a_thickness_of_0_1075_radii():
    assert [falls(arch(thickness), 0.7) for thickness in (0.1, 0.115)] == [True, False]


def test_three_drums_stand_from_a_friction_of_two_less_root_three():
    places = [(-0.5, 0, 0.5), (0.5, 0, 0.5), (0, 0, 0.5 + math.sqrt(0.75))]
    drums = [Body(Cylinder(0.5, 2), place, LYING) for place in places]

    assert [falls(drums, friction) for friction in (0.25, 0.29)] == [True, False]


def test_a_ball_rests_on_a_level_box_and_rolls_off_a_tilted_one():
    blocks = [Block((3, 3, 1), (0, 0, 0.5), yaw=20), Body(Sphere(0.5), (0.7, 0.4, 1.5))]

    assert (falls(blocks), falls(blocks, lean=0.05)) == (False, True)


@pytest.mark.parametrize("direction", [0.1, 0.6, 2.0])
def test_a_drum_carries_a_box_right_round_its_rim(direction):
    def box_at(distance):
        at = (distance * math.cos(direction), distance * math.sin(direction), 1.25)
        return [Body(Cylinder(0.5, 1), (0, 0, 0.5)), Block((1, 1, 0.5), at, mass=0.1)]

    assert (falls(box_at(0.47)), falls(box_at(0.53))) == (False, True)


def test_friction_does_not_wedge_a_block_between_parallel_walls():
    walls = [Block((1, 2, 4), (x, 0, 2), fixed=True) for x in (-1, 1)]

    assert falls([*walls, cube(0, 2.5)], friction=0.9) is True


def test_a_tower_of_crossed_blocks_stands():
    tower = [Block((3, 1, 0.6), (0, 0, 0.3 + 0.6 * n), yaw=90 * (n % 2)) for n in range(18)]

    assert decide(MUJOCO, build_scene(tower, 0.5)).stands is True


@pytest.mark.parametrize(
    ("case", "table", "block", "slides"),
    [
        (0.5, None, None, False),
        (0.3, None, None, True),
        (0.3, None, 0.5, False),
        (0.9, 0.3, None, True),
        (0.9, 0.3, 0.8, True),
        (0.1, 0.8, 0.5, False),
        (0.9, None, 0.0, True),
    ],
)
def test_a_contact_has_the_friction_that_is_named_or_the_smaller(case, table, block, slides):
    blocks = [
        Block((9, 9, 1), (0, 0, 0.5), fixed=True, friction=table),
        cube(0, 1.5, friction=block),
    ]

    assert falls(blocks, case, lean=0.4) is slides


def test_a_group_is_one_body():
    def overhang(group):
        return [cube(0, 0.5, mass=3, group=group), cube(0.7, 1.5, group=group)]

    assert (falls(overhang("tied")), falls(overhang(""))) == (False, True)


def test_a_force_acts_at_its_point():
    # A push of F at the top of a post 1 wide and 4 high tips it once 4 F passes half its weight.
    def pushed(force, height):
        post = Body(Box((1, 1, 4)), (0, 0, 2), mass=8)
        return falls([post], forces=[SteadyForce(0, (force, 0, 0), (0, 0, height))])

    assert [pushed(0.9, 4), pushed(1.1, 4), pushed(1.1, 1)] == [False, True, False]


def test_a_deck_ends_and_a_wall_holds():
    assert [falls([Block((1, 1, 1), (x, 1, 0.5))], deck=(2, 2)) for x in (1.9, 2.1)] == [
        False,
        True,
    ]
    assert falls([Block((1, 1, 1), (1.5, 1, 0.5))], 0.1, 0.5, container=(2, 2, 2)) is False


def test_a_gap_closes_by_its_width():
    found = decide(MUJOCO, build_scene([cube(0, 0.5), cube(0, 1.53)], 0.5))

    assert (found.stands, found.falls) == (False, False)
    assert found.settles_by == pytest.approx(0.03, rel=0.1)


def test_loads_follow_the_lever_rule():
    piers = [Block((0.2, 1, 1), (x, 0, 0.5), mass=1) for x in (0, 4)]
    scene = build_scene([*piers, Block((5, 1, 1), (2, 0, 1.5), mass=8, com=(-1, 0, 0))], 0.5)

    loads = weighing.loads(MUJOCO, scene, decide(MUJOCO, scene).run).on_top

    assert loads == pytest.approx([6, 2, 0], abs=0.1)


def test_a_load_that_its_contacts_cannot_bear_is_marginal_and_no_fall():
    assert falls([cube(0, 0.5, mass=1), cube(0.3, 1.5, mass=1e9)]) == "marginal"


def test_a_warning_leaves_no_log_and_prints_nothing(tmp_path):
    script = """
import mujoco
from physics_lab.engines.mujoco.model import compile_scene
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.world import Settings
from rules.stack import Block
model = compile_scene(build_scene([Block((1, 1, 1), (0, 0, 0.5))], 0.5), Settings(120, 10))
data = mujoco.MjData(model)
data.qvel[0] = float("nan")
mujoco.mj_step(model, data)
assert data.warning.number.any()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)

    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())
