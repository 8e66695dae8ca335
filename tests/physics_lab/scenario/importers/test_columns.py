import pytest

from physics_lab import InputError
from physics_lab.scenario.importers.spreadsheet import read_csv

HEADER = "x,y,z,length,width,height"


@pytest.fixture
def read(write):
    def read(*lines, columns="", **options):
        path = write("p.csv", "\n".join(lines))
        return read_csv(path, {}, columns=[columns], **options)

    return read


def said(imported):
    return " ".join(imported.notes)


@pytest.mark.parametrize(
    "header",
    [
        "Pos X,Pos Y,Pos Z,L,W,H,Gross weight",
        "position_x,position_y,position_z,size_x,size_y,size_z,weight_kg",
        "PosX;PosY;PosZ;Länge;Breite;Höhe;Gewicht",
        "X [mm],Y [mm],Z [mm],L (millimetres),B/mm,H in mm,Wt",
        "cx,cy,cz,dx,dy,dz,mass",
    ],
)
def test_the_usual_headings_are_known(read, header):
    row = "1,2,3,4,5,6,7".replace(",", ";" if ";" in header else ",")
    (block,) = read(header, row).cases[0].blocks

    assert (block.position, block.size, block.mass) == ((1, 2, 3), (4, 5, 6), 7)


def test_it_says_what_it_took_and_what_it_left(read):
    imported = read("x (cm),y,z,L,W,H,Net weight,Gross weight (kg),,", "0,0,1,2,2,2,3,4,red,")

    assert imported.cases[0].blocks[0].mass == 4
    assert imported.notes == [
        "Columns: x = x (cm), y = y, z = z, length = L, width = W, height = H, "
        "mass = Gross weight (kg).",
        "x, y and z are each box's centre, and z is up.",
        "Sizes: L along x, W along y, H along z.",
        "The load's outline is 2 along x by 2 along y, and 2 high.",
        "Columns that were not used: Net weight, column 9.",
    ]


def test_headings_can_say_that_they_are_a_corner(read):
    imported = read("min x,min y,min z,l,w,h", "0,0,0,2,4,6")

    assert imported.cases[0].blocks[0].position == (1, 2, 3)


@pytest.mark.parametrize(
    ("header", "row"), [(HEADER, "1,3,2,4,5,6"), ("x,y,z,lx,ly,lz", "1,3,2,4,6,5")]
)
def test_with_y_up_the_height_lies_along_y(read, header, row):
    (block,) = read(header, row, up="y").cases[0].blocks

    assert (block.position, block.size) == ((1, 2, 3), (4, 5, 6))


def test_with_y_up_a_turn_takes_x_toward_minus_z(read):
    assert read(f"{HEADER},yaw", "0,1,0,4,2,2,30", up="y").cases[0].blocks[0].yaw == -30


def test_a_pallet_whose_boxes_would_fall_off_any_usual_one_is_asked_about(read):
    header = f"Pallet,{HEADER}"

    assert read(header, "A,0,0,0,1300,800,200", origin="corner").parts == 1
    assert read(HEADER, "1100,0,0,400,300,200", origin="corner").parts == 1
    with pytest.raises(InputError, match=r"(?s)beyond any usual pallet.*deck=\[1200.*deck=null"):
        read(header, "A,1100,0,0,400,300,200", origin="corner")


TWO_PALLETS = (f"Pallet,{HEADER}", "A,0,0,1,2,2,2", "B,0,0,1,2,2,2", "A,0,0,3,2,2,2")


def test_split_makes_a_case_for_each_value(read):
    cases = read(*TWO_PALLETS, split="pallet").cases

    assert [(case.name, len(case.blocks)) for case in cases] == [
        ("p Pallet A", 2),
        ("p Pallet B", 1),
    ]


@pytest.mark.parametrize(
    ("lines", "options", "words"),
    [
        (TWO_PALLETS, {}, "(?s)overlaps .* --split pallet"),
        (TWO_PALLETS, {"split": "palet"}, "Did you mean 'pallet'"),
        ((*TWO_PALLETS, ",0,0,9,2,2,2"), {"split": "pallet"}, ":5: Pallet is empty"),
        (TWO_PALLETS, {"columns": "mass=kilos"}, r"no column for mass \('kilos'\)"),
        (TWO_PALLETS, {"columns": "hight=z"}, "Did you mean 'height'"),
        (TWO_PALLETS, {"columns": "height"}, "FIELD=HEADING"),
        ((HEADER, "0,0,0,4,2,2", "0,2,0,2,3,1"), {}, "--origin corner"),
        ((f"{HEADER},max load,Last", "0,0,1,2,2,2,50,4"), {}, ":2: max_load needs .* masses"),
        ((f"{HEADER},Box orientation", "0,0,1,2,2,2,WHL"), {}, "Box orientation = whl"),
    ],
)
def test_a_refusal_names_the_option_that_helps(read, lines, options, words):
    with pytest.raises(InputError, match=words):
        read(*lines, **options)


def test_leave_to_rotate_is_no_rotation(read):
    imported = read(f"{HEADER},rotation allowed,rotated", "0,0,1,2,2,2,yes,no")

    assert "not used: rotation allowed, rotated" in said(imported)
