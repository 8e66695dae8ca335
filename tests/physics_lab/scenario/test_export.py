import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics_lab import InputError, import_file, load, make_case
from physics_lab.scenario.export import csv_text

BASE = {"size": [0.4, 0.3, 0.2], "position": [0.3, 0.25, 0.1], "mass": 12.5, "name": "base"}
TOP = {"size": [0.2, 0.1, 0.1], "position": [0.3, 0.25, 0.25], "mass": 1.234, "name": "=1+1"}


def stack(*blocks, **keys):
    return make_case("stack", blocks=list(blocks), expect={"falls": False}, **keys)


def test_a_row_has_the_name_order_corner_and_mass():
    rows = list(csv.DictReader(io.StringIO(csv_text([stack(BASE, TOP | {"yaw": 90})]))))
    keys = ("order", "name", "min_x", "min_y", "min_z", "mass")

    assert [[row[key] for key in keys] for row in rows] == [
        ["1", "base", "0.1", "0.1", "0", "12.5"],
        ["2", "'=1+1", "0.25", "0.15", "0.2", "1.234"],
    ]


@pytest.mark.parametrize(
    "cases",
    [
        [stack(BASE, TOP, deck=[1.2, 0.8], acceleration="road", build=True, name="Größe, 1")],
        [stack(BASE | {"fixed": True}, TOP | {"yaw": 30, "com": [0.01, 0, 0], "friction": 0})],
        [stack(BASE | {"max_load": 0, "group": "a"}, TOP | {"yaw": -90, "group": "a"})],
        [stack(BASE, forces=[{"on": "base", "force": [0, 0, -1]}]), stack(BASE), stack(TOP)],
        [
            stack(
                {"size": [2, 2, 2], "position": [1, 1, 1]},
                {"size": [2, 2, 2], "position": [2, 3, 1]},
            )
        ],
    ],
)
@pytest.mark.parametrize("options", [{}, {"origin": "corner"}])
def test_a_sheet_is_read_back_as_the_same_stacks(write, cases, options):
    assert import_file("csv", write("p.csv", csv_text(cases)), **options).cases == cases


def test_a_sheet_that_was_sorted_keeps_its_order_of_building(write):
    header, *rows = csv_text([case := stack(BASE, TOP)]).splitlines()

    assert import_file("csv", write("p.csv", "\n".join([header, *rows[::-1]]))).cases == [case]


@given(st.text("'=+-@#,;\"|aé1", min_size=1, max_size=6))
def test_any_name_stays_text_and_comes_back(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "names.csv"
    path.write_text(text := csv_text([stack(BASE | {"name": name}, name=name)]), "utf-8")
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))

    assert not {row["name"][0], row["stack"][0]} & {*"=+-@"}
    assert import_file("csv", path).cases[0].blocks[0].name == name


def test_other_shapes_are_refused_by_name():
    with pytest.raises(InputError, match=r"block 0 \(ball\) is not an upright box"):
        csv_text([stack({"shape": "sphere", "radius": 1, "position": [0, 0, 1], "name": "ball"})])


def test_the_commands_make_a_round_trip(lab, write, tmp_path):
    source = write("in.json", json.dumps(stack(BASE | {"name": "é"}, TOP).as_data()))

    lab("export", "csv", source, "-o", "out.csv", status=0)
    lab("import", "csv", "out.csv", "-o", "back.yaml", status=0)

    assert load(tmp_path / "back.yaml") == load(source)


def test_a_deck_is_not_lost_with_the_row_that_held_it(write):
    header, _, row = csv_text([stack(BASE, TOP, deck=[1, 1])]).splitlines()

    with pytest.raises(InputError, match=":2: this stack has no stack_keys"):
        import_file("csv", write("p.csv", f"{header}\n{row}"))
