"""An import is right, or it stops and asks."""

import random
from pathlib import Path

import pytest

from physics_lab import Doubt, InputError, import_file
from physics_lab.scenario.importers.doubt import holds

FILES = Path(__file__).parents[3] / "faults" / "imports"
HEADER = "x,y,z,length,width,height"


def sheet(path, **options):
    return import_file("csv", FILES / path, **{"origin": "corner"} | options)


def standing(imported):
    return [holds(case) for case in imported.cases]


def offered(path, form="csv", **options):
    """Return the question, and whether the stacks stand under each reading, by its flags."""
    with pytest.raises(Doubt) as raised:
        import_file(form, FILES / path, **options)
    found = {
        each.flags.removeprefix("--origin corner "): import_file(form, FILES / path, **each.options)
        for each in raised.value.readings
    }
    return raised.value.question, {flags: standing(each) for flags, each in found.items()}


@pytest.mark.parametrize(
    ("name", "words", "verdicts"),
    [
        ("y-is-up.csv", "read otherwise", {"--up y": [False], "--up z": [True]}),
        (
            "w-is-weight.csv",
            "column d is left over",
            {"--columns width=d,mass=w": [False], "--columns ignore=d": [True]},
        ),
        ("rt.csv", "rt = 1", {"--columns turned=rt": [False], "--columns ignore=rt": [True]}),
        (
            "whd.csv",
            "overlaps",
            {"--up y --columns length=w,width=d,height=h --split bin": [True, False]},
        ),
        (
            "depth-is-up.csv",
            "read otherwise",
            {"--up z --columns length=width,width=length,height=depth": [True]},
        ),
    ],
)
def test_a_doubt_is_named_with_options_that_settle_it(name, words, verdicts):
    question, found = offered(name, origin="corner")

    assert words in question
    assert verdicts.items() <= found.items()


@pytest.mark.parametrize(
    ("name", "options", "verdicts"),
    [
        ("whd.csv", {"split": "Bin", "up": "y"}, [True, False]),
        ("primed-sizes.csv", {}, [False]),
        ("primed-sizes.txt", {}, [False]),
        ("primed-sizes.csv", {"columns": "length=x',width=y',height=z'"}, [False]),
        ("two-corners.csv", {}, [False]),
        ("two-corners.csv", {"origin": None}, [False]),
    ],
)
def test_a_sheet_with_one_sensible_reading_is_read(name, options, verdicts):
    assert standing(sheet(name, **options)) == verdicts


def test_an_import_shows_its_axes_its_outline_and_how_to_exchange_them():
    said = " ".join(sheet("length-along-z.csv", up="y").notes)
    exchanged = "length=width,width=length,height=height"

    assert "length along x, height along y, width along z" in said
    assert "1200 along x by 400 along z, and 800 high" in said
    assert f"--columns {exchanged}" in said
    assert standing(sheet("length-along-z.csv", up="y", columns=exchanged)) == [False]


@pytest.mark.parametrize(
    ("header", "cells", "reading"),
    [
        ("R", "1", "turned=r"),
        ("Placement orientation", "4", "rotation_code=placementorientation"),
        ("theta", "90", "yaw=theta"),
        ("theta", "1.5708", "yaw_radians=theta"),
        ("yaw", "1.57", "yaw_radians=yaw"),
        ("Lage (deg)", "90", "yaw=lage"),
        ("flipped", "yes", "turned=flipped"),
        ("lx,ly,lz", "2,4,1", "length=lx,width=ly,height=lz"),
        ("Placed length,Placed width,Placed height", "2,4,1", "length=placedlength"),
        ("w", "7", "mass=w"),
        ("Wgt", "7", "mass=wgt"),
        ("mass,Load capacity", "7,20", "max_load=loadcapacity"),
        ("CoG x", "1.5", "ignore=cogx"),
        ("scale", "2", "ignore=scale"),
        ("x2", "9", "ignore=x2"),
        ("Pallet length,Pallet width", "3,3", "deck=[3.0,3.0]"),
    ],
)
def test_a_column_that_could_change_the_stack_is_asked_about(write, header, cells, reading):
    path = write("p.csv", f"{HEADER},{header}\n0,0,0,4,2,1,{cells}\n")

    assert any(reading in flags for flags in offered(path, origin="corner")[1])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("rt,rotation allowed,rotatable", "0,yes,1"),
        ("colour,qty,volume,price,layer,route,date", "red,12,8,3.5,1,7,2026-01-01"),
        ("lx,ly,lz,cx,max x", "4,2,1,2,4"),
        ("Bin length,Bin width,Bin height,Total weight", "12,8,9,100"),
    ],
)
def test_a_column_that_changes_nothing_is_not(write, header, cells):
    (case,) = sheet(write("p.csv", f"{HEADER},{header}\n0,0,0,4,2,1,{cells}\n")).cases

    assert (case.blocks[0].size, case.blocks[0].position) == ((4, 2, 1), (2, 1, 0.5))


@pytest.mark.parametrize(
    ("code", "size"),
    [*enumerate([(1, 2, 3), (2, 1, 3), (2, 3, 1), (3, 2, 1), (3, 1, 2), (1, 3, 2)])],
)
def test_py3dbps_rotation_types_are_whd_hwd_hdw_dhw_dwh_and_wdh(write, code, size):
    path = write("p.csv", f"x,y,z,width,height,depth,rt\n0,0,0,1,2,3,{code}\n")
    x, z, y = sheet(path, up="y", columns="rotation_code=rt").cases[0].blocks[0].size

    assert (x, y, z) == size


@pytest.mark.parametrize(
    "text",
    [
        "xmin,ymin,zmin,xmax,ymax,zmax,name\n1,2,0,5,4,3,red wine",
        "x0;y0;z0;x1;y1;z1;name\n5;4;3;1;2;0;red wine",
        "x,y,z,x2,y2,z2,length,width,height,rotation,name\n1,2,0,5,4,3,2,4,3,1,red wine",
        "x,y,z,x\u2032,y\u2032,z\u2032,name\n1,2,0,4,2,3,red wine",
        "name,Position,,,Size,,\n,x,y,z,x,y,z\nred wine,1,2,0,4,2,3",
        "| name | x | y | z | l | w | h |\n|--|--|--|--|--|--|--|\n| red wine |1|2|0|4|2|3|",
        "Run 7\n\nname      Max load  x  y  z  l  w  Height (mm)\n"
        "red wine            1  2  0  4  2            3\nChecked by me",
        "       name  x  y  z  l  w  h\n0  red wine  1  2  0  4  2  3",
    ],
)
def test_other_layouts_give_the_same_box(write, text):
    (block,) = sheet(write("p.txt", text)).cases[0].blocks

    assert (block.size, block.position, block.name) == ((4, 2, 3), (3, 3, 1.5), "red wine")


def test_words_that_are_not_lined_up_are_not_shifted_into_other_columns(write):
    with pytest.raises(InputError, match=":2: this row has another number of words"):
        sheet(write("p.txt", "name x y z l w h note\nBox 12 0 0 0 4 2 3 new"))


def test_a_box_in_mid_air_is_no_reason_to_lay_the_stack_on_its_side(write):
    path = write("p.csv", f"{HEADER}\n0,0,0,400,300,200\n0,0,260,400,300,200")

    assert standing(sheet(path)) == [False]


def test_primed_headings_that_fit_only_as_the_opposite_corner_are_asked_about(write):
    path = write("p.csv", "x,y,z,x',y',z'\n0,0,0,4,4,2\n0,0,2,4,4,5\n0,0,5,4,4,6\n")

    with pytest.raises(Doubt, match="x', y', z' are the opposite corner") as raised:
        sheet(path)
    assert sheet(path, **raised.value.readings[0].options).cases[0].to_blocks()[2].top == 6


@pytest.mark.parametrize(("origin", "z"), [("base", (0, 2)), ("top", (2, 3))])
def test_the_centre_of_a_face_is_offered_as_the_origin(write, origin, z):
    path = write("p.csv", f"{HEADER}\n2,2,{z[0]},4,4,2\n3.5,2,{z[1]},2,2,1\n")

    assert offered(path)[1][f"--origin {origin}"] == [True]


def test_a_box_is_not_propped_up_in_silence_by_one_of_another_bin(write):
    path = write("p.csv", f"bin,{HEADER}\n1,0,0,0,2,2,2\n2,5,0,0,2,2,2\n2,0,0,2,7,2,1\n")
    found = offered(path, origin="corner")[1]

    assert found == {"--split bin": [True, False], "--columns ignore=bin": [True]}


def test_boxes_are_built_in_the_order_that_a_column_gives(write):
    path = write("p.csv", f"Step,name,{HEADER}\n2,top,0,0,1,2,2,1\n1,base,0,0,0,2,2,1\n")

    assert [block.name for block in sheet(path).cases[0].blocks] == ["base", "top"]


def test_overlaps_are_refused_with_their_line_unless_they_are_to_be_kept(write):
    path = write("p.csv", f"{HEADER}\n0,0,0,4,4,4\n1,1,1,4,4,4\n")

    with pytest.raises(InputError, match=":3: block 1 overlaps block 0"):
        sheet(path)
    assert sheet(path, keep_overlaps=True).cases[0].overlapping() == [(1, 0, 3)]


def test_a_code_page_is_asked_for_with_a_sample(write):
    path = write("p.csv", f"{HEADER},name\n0,0,0,1,1,1,Łódź\n".encode("cp1250"))
    with pytest.raises(Doubt, match=r":2: (.|\n)*'Łódź': --origin corner --encoding cp1250"):
        sheet(path)


def packed(rng):
    """Return the corners and sizes of boxes, each lowered at a corner of an earlier one."""
    kinds = [[rng.randrange(15, 60) * 10 for _ in range(3)] for _ in range(rng.randint(1, 5))]
    boxes = []
    for _ in range(rng.randint(3, 25)):
        a, b, c = rng.choice(kinds)
        spots = [(0, 0), *((x + dx, y) for x, y, _, dx, _, _ in boxes)]
        spots += [(x, y + dy) for x, y, _, _, dy, _ in boxes]
        x, y = rng.choice([(x, y) for x, y in spots if x + a <= 1200 and y + b <= 800])
        under = (o for o in boxes if -o[3] < o[0] - x < a and -o[4] < o[1] - y < b)
        boxes.append((x, y, max((o[2] + o[5] for o in under), default=0), a, b, c))
    return boxes


def outcome(path, boxes, header, order):
    """Write a plan with its columns in some order, and tell how it is read."""
    path.write_text("\n".join([header, *(",".join(str(b[k]) for k in order) for b in boxes)]))

    def right(options):
        blocks = sheet(path, **options).cases[0].blocks
        return [(*b.size[2:], b.position[2]) for b in blocks] == [
            (b[5], b[2] + b[5] / 2) for b in boxes
        ]

    try:
        return "right" if right({}) else "misread"
    except Doubt as doubt:
        return "asked" if any(right(each.options) for each in doubt.readings) else "misled"


@pytest.mark.parametrize(
    ("header", "order", "allowed"),
    [
        (HEADER, (0, 1, 2, 3, 4, 5), {"right"}),
        (HEADER, (0, 2, 1, 3, 4, 5), {"asked", "right"}),
        ("x,y,z,w,h,d", (0, 2, 1, 3, 5, 4), {"asked", "right"}),
        ("x,y,z,width,length,depth", (0, 1, 2, 3, 4, 5), {"asked", "right"}),
    ],
)
def test_a_planners_pallet_is_never_misread(tmp_path, header, order, allowed):
    plans = (packed(random.Random(seed)) for seed in range(12))

    assert {outcome(tmp_path / "p.csv", plan, header, order) for plan in plans} <= allowed


def test_a_bed_bpp_order_goes_on_its_own_target(write):
    def on(target):
        orders = write(
            "o.json", f'{{"7": 1, "00100001": {{"properties": {{"target": "{target}"}}}}}}'
        )
        (case,) = import_file("bed-bpp", FILES / "roll-container.json", orders=orders).cases
        return case.deck, holds(case)

    assert on("rollcontainer") == ((800, 700), False)
    assert on("euro-pallet") == ((1200, 800), True)
    assert on("1000,600,2000") == ((1000, 600), True)
    with pytest.raises(InputError, match=r"no known target \('cage'"):
        on("cage")
    with pytest.raises(InputError, match="has no order '00100001'"):
        import_file("bed-bpp", FILES / "roll-container.json", orders=write("o.json", "{}"))


def test_without_its_orders_a_bed_bpp_plan_is_asked_about():
    question, found = offered("roll-container.json", "bed-bpp")

    assert "--orders" in question
    assert found == {"--set 'deck=[1200,800]'": [True], "--set 'deck=[800,700]'": [False]}


def test_a_bin_whose_walls_decide_the_verdict_is_asked_about():
    """The boxes are 600 wide and 1700 high, so they tip at 0.35 g."""

    def braking(g):
        return {"acceleration": [g, 0]}

    found = offered("pallet-as-bin.csv", "packingsolver", keys=braking(0.45))[1]
    gentle = import_file("packingsolver", FILES / "pallet-as-bin.csv", keys=braking(0.3))

    assert [(flags.split()[-1], stands) for flags, stands in found.items()] == [
        ("pallet", [False]),
        ("container", [True]),
    ]
    assert standing(gentle) == [True]


@pytest.mark.parametrize("options", [{"bin": "pallet"}, {"keys": {"deck": [1200, 800]}}])
def test_a_bin_can_be_an_open_pallet(options):
    (case,) = import_file("packingsolver", FILES / "pallet-as-bin.csv", **options).cases

    assert (case.deck, case.container) == ((1200, 800), None)


@pytest.mark.parametrize("z", [750, 100])
def test_nested_items_stand_on_each_other_and_keep_their_centres(write, z):
    text = (FILES / "nested-items.csv").read_text().replace(",750,", f",{z},")
    imported = import_file("packingsolver", write("s.csv", text))
    lower, upper = imported.cases[0].to_blocks()

    assert (lower.top, upper.bottom, lower.mass) == (z, z, upper.mass)
    assert (lower.centre_of_mass[2], upper.centre_of_mass[2]) == (400, z + 400)
    assert standing(imported) == [True]
