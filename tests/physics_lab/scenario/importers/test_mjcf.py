import math
from pathlib import Path

import pytest

pytest.importorskip("mujoco", reason="needs the extra `mujoco`")

from physics_lab import Doubt, InputError, import_file, load
from physics_lab.scenario.importers.doubt import holds
from physics_lab.scenario.importers.mjcf import read_mjcf
from rules.bodies import Cylinder, Sphere
from rules.stack.block import as_body, centre_of_mass, friction_between

FILES = Path(__file__).parents[3] / "faults" / "imports"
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
    assert (result.cases[0].lean, len(result.notes)) == ((0, 0), 2)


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
        ('<default><geom friction=".2"/></default>', "", 'friction="1"', 0.2, 1),
        (
            '<contact><pair geom1="p" geom2="q" friction=".1 .1"/></contact>',
            'name="p"',
            'name="q"',
            1,
            0.1,
        ),
    ],
)
def test_each_contact_gets_mujocos_friction(imported, head, lower, upper, on_floor, between):
    stack = (free(f"{CUBE} {lower}"), free(f"{CUBE} {upper}", "0 0 1.5", name="b"))
    (case,) = imported(scene(FLOOR, *stack, head=head)).cases
    a, b = case.to_blocks()

    assert (case.friction if a.friction is None else a.friction) == on_floor
    assert friction_between(a, b, case.friction) == between


@pytest.mark.parametrize("slope", [0.1, 0.5])
def test_a_friction_that_cannot_be_matched_is_asked_about_only_if_it_matters(write, slope):
    """The contacts have 1, 0.2 and 1 from the floor up, so one of the two blocks must get less."""
    flat = 'type="box" size="2 2 .1" friction="{}"'
    tower = (
        free(flat.format(mu), f"0 0 {0.1 + 0.2 * n}", name=n) for n, mu in enumerate([0.2, 0.2, 1])
    )
    path = write(
        "s.xml", scene(FLOOR, *tower, head=f'<option cone="elliptic" gravity="{slope} 0 -1"/>')
    )

    if slope < 0.2:
        assert "got less: 0.2 for 1" in " ".join(import_file("mjcf", path).notes)
    else:
        with pytest.raises(Doubt, match="--ignore friction"):
            import_file("mjcf", path)


@pytest.mark.parametrize("name", ["visual-mesh.xml", "arch-mesh.xml"])
def test_scenes_with_meshes_stand(name):
    assert holds(import_file("mjcf", FILES / name).cases[0])


def test_a_mesh_has_its_own_mass_and_centre(bodies):
    wedge = '<asset><mesh name="m" vertex="0 0 0  2 0 0  0 2 0  0 0 2"/></asset>'
    (body,) = bodies(scene(FLOOR, free('type="mesh" mesh="m"', "1 0 0"), head=wedge))

    assert (body.mass, *body.centre_of_mass) == pytest.approx((8000 / 6, 1.5, 0.5, 0.5), rel=1e-5)
    assert body.bounds == pytest.approx((1, 3, 0, 2, 0, 2), abs=1e-5)


def test_a_capsule_and_an_ellipsoid_keep_their_outline_and_mass(bodies):
    capsule = free('type="capsule" size="1 2" euler="0 90 0"', "0 0 1")
    *pieces, egg = bodies(
        scene(FLOOR, capsule, free('type="ellipsoid" size="3 2 1"', "0 9 1", name="b"))
    )

    assert sum(piece.mass for piece in pieces) == pytest.approx(1000 * math.pi * (4 + 4 / 3))
    assert (max(p.bounds[1] for p in pieces), *centre_of_mass(pieces)) == pytest.approx(
        (3, 0, 0, 1)
    )
    assert (egg.mass, *egg.bounds) == pytest.approx((8000 * math.pi, -3, 3, 7, 11, 0, 2), abs=1e-5)


def test_what_collides_with_nothing_is_left_out_with_its_missing_mesh(imported):
    drawn = '<geom type="mesh" mesh="gone" contype="0" conaffinity="0" density="0"/>'
    ghost = free(f'{CUBE} contype="0" conaffinity="0"', name="ghost")
    head = '<asset><mesh file="gone.stl"/></asset>'

    assert imported(scene(FLOOR, free(more=drawn), ghost, head=head)).parts == 1


def test_boxes_that_pass_through_each_other_are_refused():
    with pytest.raises(InputError, match="the geom in 'b' passes through the geom in 'a'"):
        import_file("mjcf", FILES / "no-collision.xml")


def test_each_keyframe_is_a_case(write):
    keys = '<key name="on" qpos="0 0 .5 1 0 0 0  0 0 1.5 1 0 0 0"/>'
    keys += '<key name="off" qpos="0 0 .5 1 0 0 0  .8 0 1.5 1 0 0 0"/>'
    path = write(
        "s.xml",
        scene(FLOOR, free(), free(at="5 0 .5", name="b"), head=f"<keyframe>{keys}</keyframe>"),
    )

    def upper(**options):
        return [
            (c.name, c.blocks[1].position[0]) for c in import_file("mjcf", path, **options).cases
        ]

    assert upper() == [("s on", 0), ("s off", 0.8)]
    assert (upper(keyframe="off"), upper(keyframe="none")) == ([("s", 0.8)], [("s", 5)])


ARM = """<body name="arm" pos="-2 0 1"><joint name="j" axis="0 1 0"/>
  <geom type="box" size="1.5 .5 .1" pos="1.5 0 0"/></body>"""


def test_a_robot_is_frozen_in_its_pose_and_listed(imported):
    head = '<actuator><motor joint="j"/></actuator>'
    result = imported(scene(FLOOR, ARM, free(at="0 0 1.6"), head=head))

    assert [block.fixed for block in result.cases[0].blocks] == [True, False]
    assert (holds(result.cases[0]), "Frozen in their pose: arm." in result.notes) == (True, True)


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ((FILES / "pyramidal-cone.xml").read_text(), "cone"),
        (scene(FLOOR, ARM, free(at="0 0 1.6")), "joints"),
        (scene(FLOOR, free(), head='<keyframe><key qvel="9 0 0 0 0 0"/></keyframe>'), "velocity"),
        (
            scene(
                FLOOR,
                free('size=".5" condim="6" friction="1 .3 .3"'),
                head='<option gravity="1 0 -9.8"/>',
            ),
            "rolling",
        ),
    ],
)
def test_what_a_stack_cannot_hold_is_asked_about_if_it_changes_the_verdict(write, text, what):
    with pytest.raises(Doubt) as raised:
        import_file("mjcf", write("s.xml", text))

    assert raised.value.readings[0].options == {"ignore": [what]}


@pytest.mark.parametrize("gravity", ["4.2 0 -9.81", "1 1 -9.81", "5 5 -9.81"])
def test_a_pyramidal_cone_that_changes_nothing_is_not(imported, gravity):
    """Along an axis the pyramid has the full 0.5. Between them it has 0.35."""
    text = (FILES / "pyramidal-cone.xml").read_text().replace("3.0 3.0 -9.81", gravity)

    assert holds(imported(text).cases[0]) == (gravity[0] != "5")


def test_retired_solver_options_are_passed_over(write):
    write("old/options.xml", '<mujoco><option mpr_tolerance="1e-6"\n apirate="100"/></mujoco>')
    head = """<include file="options.xml"/>
      <option mpr_iterations="50" gravity="1 0 -10"><flag sensornoise="enable"/></option>"""

    (case,) = read_mjcf(write("old/s.xml", scene(FLOOR, free(), head=head)), {}).cases

    assert case.lean == pytest.approx((0.1, 0))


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
        (scene(FLOOR, HINGED), "has no free body"),
        (
            scene(
                '<geom type="hfield" hfield="h"/>',
                free(),
                head='<asset><hfield name="h" nrow="2" ncol="2" size="1 1 1 1"/></asset>',
            ),
            ":2: the geom has the type hfield",
        ),
        (
            scene(*TWO, head='<equality><weld name="glue" body1="a" body2="b"/></equality>'),
            "'glue'",
        ),
        (scene(*TWO, head='<contact><exclude body1="a" body2="b"/></contact>'), "passes through"),
        (scene(FLOOR, free(f'{CUBE} contype="2" conaffinity="2"')), "passes through .* 'floor'"),
        (scene(*TWO, head='<default><geom conaffinity="0"/></default>'), "passes through"),
        (
            scene(FLOOR, free(f'{CUBE} contype="0" conaffinity="0"')),
            "no free body that collides",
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
