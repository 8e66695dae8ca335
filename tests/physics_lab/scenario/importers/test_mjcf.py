import math

import pytest

pytest.importorskip("mujoco", reason="needs the extra `mujoco`")

from physics_lab import InputError, load
from physics_lab.scenario.importers.mjcf import read_mjcf
from rules.bodies import Cylinder, Sphere
from rules.stack.block import as_body, friction_between

FLOOR = '<geom name="floor" type="plane" size="5 5 .1"/>'
CUBE = 'type="box" size=".5 .5 .5"'


def free(geom=CUBE, at="0 0 .5", more="", name="a"):
    return f'<body name="{name}" pos="{at}"><freejoint/><geom {geom}/>{more}</body>'


def scene(*world, head=""):
    return "\n".join([f"<mujoco>{head}<worldbody>", *world, "</worldbody></mujoco>"])


@pytest.fixture
def imported(write):
    return lambda text: read_mjcf(write("s.xml", text), {})


@pytest.fixture
def bodies(imported):
    return lambda text: [as_body(block) for block in imported(text).cases[0].to_blocks()]


def test_sizes_are_doubled_and_masses_come_from_density(bodies):
    box, drum, ball = bodies(
        scene(
            FLOOR,
            free('type="box" size=".5 1 .25"', "0 0 .25"),
            free('class="light" fromto="0 -1 1 0 1 1" size=".5"', "0 0 0", name="b"),
            free('name="ball" size=".5" mass="7"', "3 0 .5", name="c"),
            head='<default><default class="light"><geom type="cylinder" density="10"/></default>'
            "</default>",
        )
    )

    assert (box.shape.size, box.mass, box.name) == ((1, 2, 0.5), 1000, "a")
    assert (drum.shape, drum.mass) == (Cylinder(0.5, 2), pytest.approx(10 * math.pi / 2))
    assert drum.bounds == pytest.approx((-0.5, 0.5, -1, 1, 0.5, 1.5))
    assert (ball.shape, ball.mass, ball.name) == (Sphere(0.5), 7, "ball")


def test_frames_and_angles_add_up(bodies):
    inner = free('type="box" size="1 .5 .25" euler="90 0 0"', "2 0 .5")
    (box,) = bodies(scene(FLOOR, f'<frame pos="1 0 0" euler="0 0 90">{inner}</frame>'))

    assert box.bounds == pytest.approx((0.75, 1.25, 1, 3, 0, 1))


def test_the_geoms_of_a_body_are_a_group_and_the_worlds_are_fixed(bodies):
    arm = f'<body pos="1 0 0"><geom {CUBE} mass="1"/></body>'
    table = f'<geom name="table" {CUBE} pos="0 0 .5"/>'
    found = bodies(scene(FLOOR, table, free(f'{CUBE} mass="3"', "0 0 1.5", arm)))

    assert [(body.fixed, body.group) for body in found] == [(True, ""), (False, "a"), (False, "a")]
    assert [body.mass for body in found[1:]] == [3, 1]


def test_an_inertial_gives_the_mass_and_its_centre(bodies):
    inertial = '<inertial pos=".2 0 -.1" mass="5" diaginertia="1 1 1"/>'
    (box,) = bodies(scene(FLOOR, free(f'{CUBE} euler="0 0 30"', more=inertial)))

    assert (box.mass, box.centre_of_mass) == (5, pytest.approx((0.2, 0, 0.4), abs=1e-9))


@pytest.mark.parametrize(
    "text",
    [
        scene('<geom type="plane" size="1 1 1" pos="0 0 -2"/>', free(at="0 0 -1.5")),
        scene(
            '<geom type="plane" size="1 1 1" zaxis="0 1 0"/>',
            free(at="0 .5 0"),
            head='<option gravity="0 -9.81 0"/>',
        ),
        scene(free()),
    ],
)
def test_the_floor_becomes_the_ground_with_a_note(imported, text):
    result = imported(text)

    assert result.cases[0].to_blocks()[0].position == (0, 0, 0.5)
    assert (result.cases[0].lean, len(result.notes)) == ((0, 0), 1)


@pytest.mark.parametrize(
    "text",
    [
        scene(FLOOR, free(), head='<option gravity="1 0 -2"/>'),
        scene(f'<frame zaxis="1 0 2">{FLOOR}{free()}</frame>'),
    ],
)
def test_slanting_gravity_and_a_sloping_floor_lean_downhill(imported, text):
    assert imported(text).cases[0].lean == pytest.approx((0.5, 0))


def test_without_a_floor_what_leaves_a_table_has_far_to_fall(bodies):
    table, _ = bodies(scene('<geom type="box" size="2 2 .01" pos="0 0 -.01"/>', free()))

    assert table.top > 1


def test_a_wall_that_is_leant_on_becomes_a_block(bodies):
    wall = '<geom type="plane" size="1 1 1" pos=".5 0 0" zaxis="-1 0 0"/>'
    _, slab = bodies(scene(FLOOR, wall, free()))

    assert (slab.fixed, slab.bounds[0]) == (True, pytest.approx(0.5))
    assert slab.top > 1


@pytest.mark.parametrize(
    ("head", "lower", "upper", "on_floor", "between"),
    [
        ("", 'friction=".3"', 'friction=".2"', 1, 0.3),  # MuJoCo takes the greater.
        ("", 'friction=".3" priority="1"', "", 0.3, 0.3),
        ("", 'condim="1"', 'condim="1"', 1, 0),
        ('<option fricmix="min"/>', 'friction=".3"', 'friction=".2"', 0.3, 0.2),
        ('<default><geom friction=".6"/></default>', "", "", 0.6, 0.6),
    ],
)
def test_each_contact_gets_mujocos_friction(imported, head, lower, upper, on_floor, between):
    stack = (free(f"{CUBE} {lower}"), free(f"{CUBE} {upper}", "0 0 1.5", name="b"))
    (case,) = imported(scene(FLOOR, *stack, head=head)).cases
    a, b = case.to_blocks()

    assert (case.friction if a.friction is None else a.friction) == on_floor
    assert friction_between(a, b, case.friction) == between


def test_a_friction_that_cannot_be_matched_is_lowered_and_named(imported):
    stack = (free(f'{CUBE} friction=".2"'), free(at="0 0 1.5", name="b"))
    result = imported(scene('<geom type="plane" size="1 1 1" friction=".2"/>', *stack))

    assert "0.2 for 1 between a and b" in result.notes[0]


def test_a_scene_with_includes_and_scenery_opens_without_its_pictures(write, tmp_path):
    room = f"""<world><worldbody>{FLOOR}<light pos="0 0 9"/><camera pos="5 5 5"/>
      <geom name="back" type="plane" size="9 9 1" pos="0 9 9" euler="90 0 0" material="paper"/>
      {free(CUBE + ' condim="6"', more='<body><site name="s"/></body>')}
      </worldbody><sensor><velocimeter site="s"/></sensor></world>"""
    write("scenes/room.xml", room)
    main = """<mujoco><size nconmax="200" njmax="500" nstack="50000"/><include file="room.xml"/>
      <option><flag override="enable"/></option>
      <asset><texture name="t" type="2d" file="gone.png"/><material name="paper" texture="t"/>
      </asset></mujoco>"""
    source = write("scenes/Größe.mjcf", main.encode("utf-16"))

    result = read_mjcf(source, {})
    result.save(tmp_path / "out.yaml", source)

    assert (result.parts, load(tmp_path / "out.yaml")) == (1, result.cases)
    assert all(words in " ".join(result.notes) for words in ("the geom 'back'", "rolling"))


HINGED = f'<body><joint name="pin"/><geom {CUBE}/></body>'
TWO = (FLOOR, free(), free(at="0 0 1.5", name="b"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (scene(FLOOR, HINGED), ":3: the joint 'pin' is a hinge joint"),
        (
            scene(FLOOR, free('type="capsule" size="1 1"')),
            ":3: the geom in 'a' has the type capsule",
        ),
        (
            scene(
                free('name="pot" type="mesh" mesh="m"'), head='<asset><mesh file="m.stl"/></asset>'
            ),
            ":2: the geom 'pot' has the type mesh",
        ),
        (
            scene(*TWO, head='<equality><weld name="glue" body1="a" body2="b"/></equality>'),
            "'glue'",
        ),
        (scene(*TWO, head='<contact><exclude body1="a" body2="b"/></contact>'), "the exclude"),
        (scene(FLOOR, free(f'{CUBE} contype="2" conaffinity="2"')), "passes through .* 'floor'"),
        (scene(*TWO, head='<default><geom conaffinity="0"/></default>'), "passes through"),
        (
            scene(FLOOR, free(f'{CUBE} contype="0" conaffinity="0"')),
            "'a' has no geom that collides",
        ),
        (scene(*TWO, head='<option gravity="0 0 0"/>'), "no gravity"),
        (scene(*TWO).replace('name="b"', 'name="b" gravcomp="1"'), "'b' has gravcomp"),
        (scene(FLOOR, f"<geom {CUBE}/>"), "has no free body"),
        (scene(FLOOR, free(), free(at="0 0 1", name="b")), r":4: block 1 \(b\) overlaps"),
        (scene(FLOOR, free('size="x"')), ":3: MuJoCo cannot load it: .*size"),
        (scene(FLOOR, '<include file="gone.xml"/>'), "gone.xml"),
        ("<mujoco>\n<worldbody>", "MuJoCo cannot load it"),
        (scene(FLOOR, free(at="nan 0 1")), ":3: the geom in 'a' has a size, pose"),
        (scene(FLOOR, free('size="1e200"')), ":3: the geom in 'a' has a size, pose"),
        ("", "MuJoCo cannot load it"),
        (scene('<replicate count="999">' * 2 + free() + "</replicate>" * 2), ":2: .* limit"),
    ],
)
def test_what_cannot_be_modelled_is_refused_by_name(imported, text, words):
    with pytest.raises(InputError, match=words):
        imported(text)
