import re

import pytest

from physics_lab import InputError
from physics_lab.scenario.importers.packingsolver import read_packingsolver

STACKS = """TYPE,ID,COPIES,BIN,STACK,X,Y,Z,LX,LY,LZ,GROUP_ID,ROTATION
BIN,1,3,0,-1,0,0,0,20,9,9,,
DEFECT,0,3,0,-1,15,0,0,2,2,0,,,2
STACK,0,3,0,0,2,0,0,6,4,5,,
ITEM,0,3,0,0,2,0,0,6,4,3,0,XYZ,
ITEM,1,3,0,0,2,0,3,6,4,2,0,YXZ,
BIN,0,1,1,-1,0,0,0,8,8,8,,
"""
ITEMS = "ID,X,Y,Z,WEIGHT,MAXIMUM_WEIGHT_ABOVE\n0,6,4,3,12.5,40\n1,4,6,2,3,inf\n"


def test_items_are_boxes_and_stacks_and_copies_add_none(write):
    imported = read_packingsolver(write("s.csv", STACKS), {})
    (case,) = imported.cases

    assert (case.name, case.container) == ("s bin 0 (3 copies)", (20, 9, 9))
    assert [(block.size, block.position) for block in case.blocks] == [
        ((6, 4, 3), (5, 2, 1.5)),
        ((6, 4, 2), (5, 2, 4)),
    ]
    said = " ".join(imported.notes)
    assert all(words in said for words in ("no weights", "no case: 1", "1 STACK, 1 DEFECT"))


def test_the_items_file_gives_weights_and_limits(write):
    (case,) = read_packingsolver(write("s.csv", STACKS), {}, items=write("i.csv", ITEMS)).cases

    assert [(block.mass, block.max_load) for block in case.blocks] == [(12.5, 40), (3, None)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("TYPE,ID,COPIES,BIN,X,Y,LX,LY\nBIN,0,1,0,0,0,9,9", ":1: has no column Z, LZ"),
        (STACKS.splitlines()[0], "packed nothing"),
        (STACKS.replace("ITEM,1,3,0", "ITEM,1,3,5"), ":6: bin '5' has no BIN row"),
        (STACKS.replace("BIN,0,1,1", "BIN,0,1,0"), ":7: bin '0' has a second BIN row"),
        (STACKS.replace("ITEM,1", "ITME,1"), ":6: unknown TYPE"),
        (STACKS.replace("3,6,4,2", "3,six,4,2"), ":6: LX: expected a number"),
        (STACKS.replace("0,2,0,3,6,4,2", "1,2,0,2,6,4,2"), ":6: .* overlaps"),
        (STACKS.replace("3,6,4,2", "inf,6,4,2"), ":6: "),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(write, text, words):
    with pytest.raises(InputError, match=words):
        read_packingsolver(write("s.csv", text), {})


def test_the_solvers_own_items_need_no_weights(write):
    items = write("i.csv", "X,Y,Z,NESTING_HEIGHT,COPIES\n6,4,3,0,1\n4,6,2,0,1\n")

    assert read_packingsolver(write("s.csv", STACKS), {}, items=items).parts == 2


WIDE = "TYPE,ID,COPIES,BIN,X,Y,Z,LX,LY,LZ\nBIN,0,1,0,0,0,0,1200,800,9\nITEM,0,1,0,0,0,0,6,4,3\n"


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(\d+)", r"\1.0", WIDE),
        WIDE.replace("1200", "1\xa0200"),
        WIDE.replace(",", ";").replace("1200", "1.200,00"),
    ],
)
def test_a_spreadsheet_may_have_formatted_the_numbers(write, text):
    items = write("i.csv", "ID;X;Y;Z;WEIGHT\n0;6;4;3;12,5\n")
    (case,) = read_packingsolver(write("s.csv", text), {}, items=items).cases

    assert (case.name, case.container) == ("s bin 0", (1200, 800, 9))
    assert [(block.name, block.mass) for block in case.blocks] == [("item 0", 12.5)]


def test_a_number_with_two_readings_is_refused(write):
    with pytest.raises(InputError, match=r":2: LX: '1\.200' could be 1\.2 or 1200"):
        read_packingsolver(write("s.csv", WIDE.replace(",", ";").replace("1200", "1.200")), {})


def test_the_items_of_another_instance_or_in_another_order_are_refused(write):
    header, *rows = ITEMS.splitlines()
    items = write("i.csv", "\n".join([header, *reversed(rows)]))

    with pytest.raises(InputError, match=":5: item 0 has another size"):
        read_packingsolver(write("s.csv", STACKS), {}, items=items)
