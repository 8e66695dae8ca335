import math
from pathlib import Path

import numpy as np
import pybullet_data
import pytest

pytest.importorskip("trimesh", reason="needs the extra `mesh`")

import trimesh

from physics_lab import Doubt, InputError, import_file, load
from physics_lab.scenario.importers.doubt import holds
from physics_lab.scenario.importers.shapes import hulls, solids
from rules.stack.block import centre_of_mass


def box(low, high):
    return trimesh.creation.box(bounds=[low, high])


def obj(word="o", **objects):
    lines, count = [], 1
    for name, mesh in objects.items():
        lines += [f"{word} {name}", *("v {} {} {}".format(*at) for at in mesh.vertices.tolist())]
        lines += ["f {} {} {}".format(*face) for face in (mesh.faces + count).tolist()]
        count += len(mesh.vertices)
    return "\n".join(lines)


def y_up(mesh):
    return trimesh.Trimesh(mesh.vertices[:, [0, 2, 1]] * (1, 1, -1), mesh.faces)


def weight(imported):
    blocks = imported.cases[0].to_blocks()
    return (sum(block.mass for block in blocks), *centre_of_mass(blocks))


BASE, TOP = box((0, 0, 0), (2, 1, 1)), box((1.5, 0, 1), (3.5, 1, 2))

# A post of 1 × 1 × 3 with an arm of 3 × 1 × 1, as one prism whose ends are concave polygons.
OUTLINE = [(4, 2), (4, 3), (0, 3), (0, 0), (1, 0), (1, 2)]
GALLOWS = "\n".join(
    [
        *(f"v {x} {y} {z + 7}" for y in (0, 1) for x, z in OUTLINE),
        "f 1 2 3 4 5 6\nf 12 11 10 9 8 7",
        *(f"f {k + 1} {k + 7} {(k + 1) % 6 + 7} {(k + 1) % 6 + 1}" for k in range(6)),
    ]
)


def test_a_concave_object_is_put_on_the_ground_with_its_true_mass_and_centre(write, tmp_path):
    imported = import_file("mesh", source := write("g.obj", GALLOWS), keys={"density": 10})
    imported.save(tmp_path / "out.yaml", source)
    blocks = imported.cases[0].to_blocks()

    assert weight(imported) == pytest.approx((60, 1.5, 0.5, 2), rel=1e-5)
    assert all(block.bottom > 1.9 for block in blocks if block.bounds[1] > 1.1)
    assert (holds(imported.cases[0]), load(tmp_path / "out.yaml")) == (False, imported.cases)


@pytest.mark.parametrize("word", ["o", "g"])
def test_each_object_is_a_body(write, word):
    path = write("w.obj", obj(word, base=BASE, top=TOP))
    (case,) = import_file("mesh", path).cases

    assert [(b.name, b.size, b.group) for b in case.blocks] == [
        (n, (2, 1, 1), "") for n in ("base", "top")
    ]
    assert (holds(case), holds(import_file("mesh", path, fixed="t*").cases[0])) == (False, True)


def test_gltf_has_y_up_and_places_its_nodes(write):
    scene = trimesh.Scene()
    for name, at in (("base", (0, 0, 0)), ("top", (0.5, 1, 0))):
        moved = trimesh.transformations.translation_matrix(at)
        scene.add_geometry(y_up(BASE), node_name=name, transform=moved)
    (case,) = import_file("mesh", write("s.glb", scene.export(file_type="glb"))).cases

    assert {b.name: b.position for b in case.blocks} == {
        "base": (1, 0.5, 0.5),
        "top": (1.5, 0.5, 1.5),
    }


@pytest.mark.parametrize(
    "floor", [{}, {"floor": trimesh.Trimesh([(0, 0, 0), (9, 0, 0), (0, 9, 0)], [(0, 1, 2)])}]
)
def test_a_wall_that_would_lie_flat_is_asked_about(write, floor):
    parts = {name: y_up(mesh) for name, mesh in ({"base": BASE, "top": TOP} | floor).items()}
    path = write("w.obj", obj(**parts))

    with pytest.raises(Doubt, match="y is up: --up y"):
        import_file("mesh", path)
    assert not holds(import_file("mesh", path, up="y").cases[0])


def test_things_side_by_side_on_the_floor_are_not(write):
    row = {f"b{y}": box((0, y, 0), (1, y + 1, 1)) for y in (-1, 0, 1)}

    assert import_file("mesh", write("w.obj", obj(**row))).parts == 3


def test_one_body_that_has_sunk_a_little_does_not_lift_the_others(write):
    path = write("w.obj", obj(base=BASE, sunk=box((5, 0, -0.001), (6, 1, 1))))

    assert import_file("mesh", path).cases[0].written_blocks()[0].bottom == 0


def test_surfaces_without_names_are_asked_about_if_joining_them_matters(write):
    def stl(*meshes):
        return write("s.stl", trimesh.util.concatenate(meshes).export(file_type="stl"))

    assert weight(import_file("mesh", stl(BASE, box((0, 0, 1), (2, 1, 2))))) == pytest.approx(
        (4, 1, 0.5, 1)
    )
    with pytest.raises(Doubt) as raised:
        import_file("mesh", path := stl(BASE, TOP))
    found = (import_file("mesh", path, **each.options) for each in raised.value.readings)
    assert [holds(each.cases[0]) for each in found] == [False, True]


CUBE = box((0, 0, 0), (4, 4, 4))
FLIPPED = trimesh.Trimesh(CUBE.vertices, np.r_[CUBE.faces[:5, ::-1], CUBE.faces[5:]])


@pytest.mark.parametrize(
    ("meshes", "volume", "x"),
    [
        (
            [CUBE, box((2, 1, 1), (6, 3, 3))],
            72,
            (64 * 2 + 8 * 5) / 72,
        ),  # Their overlap counts once.
        (
            [
                CUBE,
                trimesh.Trimesh((hole := box((2, 1, 1), (3, 3, 3))).vertices, hole.faces[:, ::-1]),
            ],
            60,
            118 / 60,
        ),
        ([trimesh.Trimesh(CUBE.vertices, CUBE.faces[:, ::-1])], 64, 2),
        ([FLIPPED], 64, 2),
        ([trimesh.Trimesh(CUBE.vertices, CUBE.faces[1:])], 64, 2),
    ],
)
def test_the_mass_is_that_of_the_solid_however_its_surface_is_drawn(write, meshes, volume, x):
    path = write("s.obj", obj(thing=trimesh.util.concatenate(meshes)))

    assert weight(import_file("mesh", path)) == pytest.approx((volume, x, 2, 2), rel=1e-5)


def test_a_smaller_hull_keeps_the_face_that_it_rests_on():
    points = np.random.default_rng(0).normal(size=(3000, 3))
    points /= np.linalg.norm(points, axis=1)[:, None]
    whole = hulls.hull_of(points)
    kept = hulls.simplified(points, [whole.equations[7, :3]], 128)

    assert len(kept) < 170
    assert {*map(tuple, points[whole.simplices[7]])} <= {*map(tuple, kept)}
    assert hulls.beyond(points, hulls.hull_of(kept).equations)[0].max() < 0.06


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.obj", "v 0 0 0\nv 1 0\n", ":2: v: expected three numbers"),
        ("a.obj", "v 0 0 0\nf 1 2 3\n", ":2: f: expected three or more"),
        ("a.obj", "v 0 0 0\n", "has no faces"),
        ("a.obj", obj(a=CUBE).replace("4.0", "nan", 1), "no number"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "only flat surfaces"),
        (
            "a.obj",
            obj(a=trimesh.Trimesh(CUBE.vertices, CUBE.faces[CUBE.face_normals[:, 2] < 1])),
            "(?s)is open.*--ignore holes",
        ),
        ("a.obj", obj(a=CUBE, b=box((1, 1, 1), (5, 5, 5))), "(?s)overlaps.*--bodies one"),
        ("a.glb", "glTF?", "cannot be read as GLB"),
        ("a.stl", CUBE.export(file_type="stl")[:200], "has no faces|cannot be read"),
        ("a.step", "", "is no mesh"),
        ("a.obj", "\nf 1 1 1" * 600_002, "limit of 600,000 triangles"),
        ("a.obj", "\no a" * 2002, "limit of 2,000 objects"),
    ],
    ids=range(12),
)
def test_a_bad_or_vast_mesh_is_refused(write, name, content, words):
    with pytest.raises(InputError, match=words):
        import_file("mesh", write(name, content))


def test_too_many_concave_shapes_are_refused_before_any_is_decomposed(write, monkeypatch):
    monkeypatch.delattr(solids, "_decomposed")
    rings = {
        f"r{n}": trimesh.creation.annulus(1, 2, 1 + n / 9, sections=5).apply_translation(
            (5 * n, 0, 0)
        )
        for n in range(solids.MAX_CONCAVE + 1)
    }

    with pytest.raises(Doubt, match=r"(?s)limit of 20 different shapes.*--convex"):
        import_file("mesh", write("r.obj", obj(**rings)))


def link(name, geometry, origin="", inertial=""):
    collision = f"<collision><origin {origin}/><geometry>{geometry}</geometry></collision>"
    return f'<link name="{name}">{collision}{inertial}</link>'


def mass(value, at="0 0 0"):
    return f'<inertial><origin xyz="{at}"/><mass value="{value}"/></inertial>'


def robot(*parts):
    return f'<?xml version="0.0"?>\n<robot name="r">{"".join(parts)}</robot>'


def joint(kind, origin="", child="b"):
    ends = f'<parent link="a"/><child link="{child}"/>'
    return f'<joint name="j" type="{kind}">{ends}<origin {origin}/></joint>'


BRICK = '<box size="2 1 1"/>'


def test_the_links_of_a_urdf_are_one_body_with_their_inertials(write):
    turned = f'xyz="0 0 1" rpy="{math.pi / 2} 0 {math.pi / 2}"'  # Its z lies along x.
    drum = link("b", '<cylinder radius=".5" length="4"/>', 'xyz="0 0 2"', mass(1, "0 0 3"))
    path = write(
        "r.urdf", robot(link("a", BRICK, inertial=mass(1)), drum, joint("revolute", turned))
    )
    imported = import_file("urdf", path)

    assert weight(imported) == pytest.approx((2, 1.5, 0, 1), abs=1e-9)
    assert imported.cases[0].to_blocks()[1].bounds == pytest.approx((0, 4, -0.5, 0.5, 1, 2))
    assert (holds(imported.cases[0]), "frozen at 0: j." in imported.notes[-1]) == (False, True)


def test_a_urdf_finds_its_package_and_scales_its_mesh(write):
    write("kit/meshes/cube.obj", obj(cube=CUBE))
    mesh = '<mesh filename="package://kit/meshes/cube.obj" scale="0.5 -1 0.25"/>'

    imported = import_file("urdf", write("kit/urdf/r.urdf", robot(link("a", mesh))))

    assert weight(imported) == pytest.approx((8, 1, -2, 0.5))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<robot>\n<link>", ":2: is not valid XML"),
        ("<sdf/>", "is no URDF"),
        (robot(link("a", '<box size="${a} 1 1"/>')), "xacro"),
        (robot('<link name="a"/>'), "has no <collision>"),
        (robot(link("a", '<box size="1,1,1"/>')), "link 'a': <box size>: expected three numbers"),
        (robot(link("a", '<mesh filename="gone.stl"/>')), "'gone.stl' is missing"),
        (robot(link("a", BRICK), link("b", BRICK)), "one tree"),
        (robot(link("a", BRICK), joint("fixed", child="c")), "must each name a link"),
        (robot(link("a", BRICK, inertial=mass(1, "5 0 0"))), "(?s)outside it.*--ignore inertial"),
    ],
)
def test_a_bad_urdf_is_refused(write, text, words):
    with pytest.raises(InputError, match=words):
        import_file("urdf", write("r.urdf", text))


@pytest.mark.slow
def test_a_real_mug_is_hollow_and_stands():
    (case,) = import_file("mesh", Path(pybullet_data.getDataPath(), "objects/mug.obj")).cases
    middle = np.array([0, 0, 0.06])

    assert holds(case)
    assert not any(b.shape.holds(tuple(middle - b.centre)) for b in case.to_blocks())
