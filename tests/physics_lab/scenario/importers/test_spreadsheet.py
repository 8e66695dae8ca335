import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics_lab import InputError
from physics_lab.scenario.importers.spreadsheet import read_csv
from rules.stack import Block, equilibrium

HEADER = "x,y,z,length,width,height"
PLAIN = f"{HEADER},mass,name\n0,-0.5,100,1200,400,200,6.5,Crème\n0,0,275,600,400,150,4,tins\n"
BLOCKS = [
    Block((1200, 400, 200), (0, -0.5, 100), mass=6.5, name="Crème"),
    Block((600, 400, 150), (0, 0, 275), mass=4, name="tins"),
]
GERMAN = PLAIN.replace(",", ";").replace(".", ",")


@pytest.fixture
def blocks_of(write):
    return lambda text, **options: (
        read_csv(write("p.csv", text), {}, **options).cases[0].to_blocks()
    )


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", " , ").replace("\n", "  \n"),
        PLAIN.replace(HEADER, "X,Y,Z,Length (mm),WIDTH/mm,height_mm").replace(
            "mass", "Weight [kg]"
        ),
        PLAIN.replace("name\n", "name\nmm,mm,mm,mm,mm,mm,kg,\n"),
        PLAIN.replace("-0.5", "−0.5").replace("1200", "1.2E3"),
        PLAIN.replace("-0.5", "(0.5)").replace("1200", '"1,200"').replace(",4,", ",4 kg,"),
        'Pallet 7, "rush"; Monday\n\n' + PLAIN.replace("\n", "\n,,,,,,,\n"),
        PLAIN + "Total,,,,,,10.5,\nPrinted on Monday\n",
        PLAIN + "0,-0.5,375,1800,800,350,10.5,Total\n",
        PLAIN + PLAIN.splitlines()[0],
        "".join(f",{line},\n" for line in PLAIN.splitlines()),
        GERMAN,
        "sep=;\n" + GERMAN.replace("1200", "1.200"),
        GERMAN.replace("1200", "1\xa0200,00"),
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "|"),
        "Corners x, y, z, then length, width, height\n" + GERMAN,
        GERMAN.replace("length", "Length, mm").replace("name", "name;Remarks, if any"),
        GERMAN.replace("length;width", '"Length\n(mm)";"Width\n(mm)"'),
    ],
)
def test_files_as_spreadsheets_save_them_give_the_same_blocks(blocks_of, content):
    assert blocks_of(content) == BLOCKS


def test_a_corner_is_the_minimum_corner_of_the_box_as_it_is_turned(blocks_of):
    blocks = blocks_of(f"{HEADER},yaw\n0,0,0,4,2,1,\n10,0,0,4,2,1,90\n", origin="corner")

    assert [block.position for block in blocks] == [(2, 1, 0.5), (11, 2, 0.5)]


@pytest.mark.parametrize(
    ("delimiter", "number"), [(";", "1.234"), (",", '"1,234"'), ("\t", "1.234")]
)
def test_a_number_with_two_readings_is_not_guessed(blocks_of, delimiter, number):
    text = f"{HEADER}\nN,0,1,2,2,2\n".replace(",", delimiter).replace("N", number)

    with pytest.raises(InputError, match=r":2: .* be 1\.234 or 1234\.\n.* --decimal"):
        blocks_of(text)
    point, comma = (blocks_of(text, decimal=mark)[0].position[0] for mark in ("point", "comma"))
    assert (point, comma) == ((1.234, 1234) if "." in number else (1234, 1.234))


@pytest.mark.parametrize("row", ["1.234,0,1,2,2,2", "1,234;0;1;2;2;2"])
def test_the_usual_mark_for_the_delimiter_is_a_decimal_mark(blocks_of, row):
    header = HEADER.replace(",", ";") if ";" in row else HEADER

    assert blocks_of(f"{header}\n{row}\n")[0].position[0] == 1.234


@pytest.mark.parametrize("height", [15, 45, 215])
def test_a_plan_rounded_to_whole_millimetres_stands(write, height):
    # round() takes halves to the even side, so gaps and overlaps of a whole millimetre alternate.
    rows = [f"0,0,{round((n + 0.5) * height)},400,300,{height}" for n in range(4)]
    (case,) = read_csv(write("p.csv", "\n".join([HEADER, *rows])), {}).cases

    assert equilibrium(case.to_blocks(), case.tolerance).stands is True


def test_what_was_not_used_is_said(write):
    imported = read_csv(write("p.csv", f"{HEADER},Mas\n0,0,5,1,1,1,3\nchecked\n"), {}, up="z")

    said = " ".join(imported.notes)
    assert all(words in said for words in ("not used: Mas", "Line 3", "4.5 above the ground"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ":1: has no column for x"),
        ("x,y,z,length,width\n0,0,0,1,1", ":1: has no column for height"),
        (f"{HEADER}\n", "has no boxes"),
        (f"{HEADER},shape\n0,0,1,2,2,2,Box\n5,0,1,2,2,2,Cylinder", ":3: the shape 'cylinder'"),
        (f"{HEADER},radius\n0,0,1,,,2,1", ":2: a round shape"),
        (f"{HEADER},pitch\n0,0,1,2,2,2,0\n5,0,1,2,2,2,15", ":3: the orientation pitch = 15"),
        (f"{HEADER},orientation\n0,0,1,2,2,2,3", ":2: the orientation"),
        (f"{HEADER},yaw (rad)\n0,0,1,2,2,2,1", "in degrees"),
        ("x (m),y,z,length (mm),width,height\n0,0,1,2,2,2", "Use one unit"),
        (f"{HEADER}\n0,0,1,2,2,", ":2: height is empty"),
        (f"{HEADER},name\n,,,2,2,2,Summer sale", ":2: x is empty"),
        (f"{HEADER}\n0,0,1,2,nan,2", ":2: width: expected a number"),
        (f"{HEADER}\n0,0,1,2,1e999,2", ":2: width: expected a number"),
        (f"{HEADER}\n0,0,1,2,0,2", ":2: width must be above 0"),
        (f"{HEADER}\n0,0,0,5,1,1,1", ":2: this row has more cells"),
        (f"{HEADER},x\n0,0,1,2,2,2,7", ":2: two columns give 'x'"),
        (f"{HEADER},mass\n0,0,1,2,2,2,3\n0,0,3,2,2,2,", ":3: mass is empty"),
        (f'{HEADER},name\n0,0,1,2,2,2,"a\n0,0,3,2,2,2,b', ":2: a quote is never closed"),
        (f"{HEADER}\n0,0,1,2,2,2\n\n0,0,2,2,2,2", ":4: block 1 overlaps block 0"),
        (f"{HEADER}\n0,0,0,2,2,2", "--origin corner"),
        pytest.param(HEADER + "\n0,0,1,2,2,2" * 10_001, "limit of 10,000", id="many"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(blocks_of, text, words):
    with pytest.raises(InputError, match=words):
        blocks_of(text)


CELLS = st.one_of(
    st.sampled_from(["", "1", "0", "-1", "1.234", "1,5", "1e308", "1e-320", '"', "90", "total"]),
    st.text("0123456789.,-e '()\"", max_size=8),
    st.text(max_size=8),
)


@given(
    st.sampled_from(",;\t"),
    st.sampled_from(["centre", "corner"]),
    st.dictionaries(st.integers(0, 26), CELLS, max_size=3),
)
def test_a_damaged_sheet_gives_a_stack_or_a_message(survives, delimiter, origin, damage):
    cells = f"{HEADER},mass,yaw,name,0,0,1,2,2,2,1,0,a,0,0,3,2,2,2,1,90,b".split(",")
    cells = [damage.get(n, cell) for n, cell in enumerate(cells)]

    text = "\n".join(delimiter.join(cells[n : n + 9]) for n in (0, 9, 18))
    survives(read_csv, text, origin=origin)


@given(
    st.text(max_size=12)
    | st.sampled_from(["nULL", "tRUE", "010", "1e3", "~", "a: b", "0?", "a:", "−1", ".InF"])
)
def test_any_name_loads_again_as_it_was(survives, name):
    survives(read_csv, f'{HEADER},name\n0,0,1,2,2,2,"{name.replace(chr(34), "")}"')


@given(st.binary(max_size=80))
def test_any_bytes_give_a_stack_or_a_message(survives, content):
    survives(read_csv, content)
    survives(read_csv, f"{HEADER}\n".encode() + content)


def two_boxes(write, first, second):
    return write("p.csv", f"pallet,x,y,z,l,w,h\n{first},0,0,1,2,2,2\n{second},0,0,3,2,2,2\n")


@pytest.mark.parametrize("other", ["Ge\u0300ne 1", "Gène\xa01", "Gène  1"])
def test_labels_that_look_alike_name_one_stack(write, other):
    (case,) = read_csv(two_boxes(write, "Gène 1", other), {}, split="pallet").cases

    assert (case.name, len(case.blocks)) == ("p pallet Gène 1", 2)


@pytest.mark.parametrize(("other", "words"), [("a", "one stack or two"), ("#N/A", "error #N/A")])
def test_a_doubtful_label_is_refused(write, other, words):
    with pytest.raises(InputError, match=f":3: .*{words}"):
        read_csv(two_boxes(write, "A", other), {}, split="pallet")


def test_a_row_of_failed_formulas_is_not_taken_for_a_comment(write):
    with pytest.raises(InputError, match=":3: x: the cell shows the error #BEZUG!"):
        read_csv(write("p.csv", "x,y,z,l,w,h\n0,0,1,2,2,2\n" + "#BEZUG!," * 6), {})
