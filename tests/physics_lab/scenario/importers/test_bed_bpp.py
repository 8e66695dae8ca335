import json
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.judging import result_of
from physics_lab import InputError, load
from physics_lab.scenario.files import json_stream
from physics_lab.scenario.importers.bed_bpp import read_bed_bpp
from rules.stack import Block

ITEM = {"article": "tea", "length/mm": 600, "width/mm": 400, "height/mm": 215, "weight/kg": 6.5}
EURO = {"deck": [1200, 800]}


def plan(**changes):
    first = {"item": ITEM, "flb_coordinates": [0, 0, 0], "orientation": 0}
    second = {"item": ITEM, "flb_coordinates": [100, 10, 215], "orientation": 1} | changes
    return json.dumps({"007": [first, second]}, indent=1)


@pytest.mark.parametrize("content", [plan(), plan().encode("utf-16"), plan(orientation="1")])
def test_corners_become_centres_and_orientation_1_swaps_the_sides(write, content):
    (case,) = read_bed_bpp(write("plan.json", content), EURO).cases

    assert case.to_blocks() == [
        Block((600, 400, 215), (300, 200, 107.5), mass=6.5, name="tea"),
        Block((400, 600, 215), (300, 310, 322.5), mass=6.5, name="tea"),
    ]
    assert (case.name, case.expected()) == ("order-007", {"falls": False})


def test_the_real_plan_gives_the_reference_pallets_and_all_five_fall(outside):
    cases = read_bed_bpp(outside("cases/raw/bed_bpp_packing_plan.json"), EURO).cases

    for case, right in zip(cases, load(outside("cases/bed_bpp_pallets.json")), strict=True):
        assert (case.name, case.tolerance) == (right.name, right.tolerance)
        assert [replace(block, name="") for block in case.to_blocks()] == right.to_blocks()
        assert result_of(case, simulate=False).exact["stands"] is False


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (plan(orientation=2), ":31: tea: orientation 2 cannot be modelled"),
        (plan(orientation=True), "orientation True"),
        (plan(item=ITEM | {"shape": "Cylinder"}), "the shape 'cylinder'"),
        (plan(item=ITEM | {"diameter/mm": 300}), "a round shape"),
        (plan(item=ITEM | {"weight/kg": 0}), "weight/kg: expected a number above 0"),
        (plan(item={"length/mm": 1}), "'width/mm' is missing"),
        (plan(flb_coordinates=[0, 0]), "three numbers"),
        (plan(flb_coordinates=[0, 0, 100]), ":18: order 007: block 1 .tea #2. overlaps block 0"),
        ('{"7": []}', "order '7' has no list of placements"),
        ("[]", "is not a packing plan"),
        ("{", "not valid JSON"),
    ],
)
def test_what_cannot_be_modelled_is_refused_by_name(write, text, words):
    with pytest.raises(InputError, match=words):
        read_bed_bpp(write("plan.json", text), EURO)


def orders(count, **changes):
    (actions,) = json.loads(plan(**changes)).values()
    return json.dumps({f"{n:05}": actions for n in range(count)})


@pytest.mark.parametrize("count", [9, 5000])
def test_orders_are_picked_from_a_small_file_or_a_large_one(write, count):
    path = write("plan.json", orders(count))

    cases = read_bed_bpp(path, EURO, order=["00007", "00002"]).cases

    assert [case.name for case in cases] == ["order-00007", "order-00002"]
    assert cases[0].blocks == read_bed_bpp(write("one.json", plan()), EURO).cases[0].blocks
    with pytest.raises(InputError, match=r"no order '7'.* are 00000, 00001, 00002\."):
        read_bed_bpp(path, EURO, order=["7"])


def test_a_large_file_is_never_held_whole(write):
    path = write("plan.json", orders(5000))
    read_bed_bpp(path, EURO, order=["00000"])  # Imports are not counted.
    tracemalloc.start()
    read_bed_bpp(path, EURO, order=["04999"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < path.stat().st_size


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (orders(5000, orientation=2), "placement 2 of order 04999: tea: orientation 2"),
        (orders(5000)[:-9], "not valid JSON"),
        (orders(5000).encode("utf-16"), "--encoding"),
        (f"[{orders(5000)}]", "not a packing plan"),
    ],
    ids=["placement", "cut", "utf-16", "list"],
)
def test_a_fault_in_a_large_file_is_named(write, content, words):
    with pytest.raises(InputError, match=words):
        read_bed_bpp(write("plan.json", content), EURO, order=["04999"])


def on_euro(path, _):
    return read_bed_bpp(path, EURO)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.just(10**400)
    | st.floats()
    | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=5,
)


@given(st.sampled_from([*ITEM, "item", "flb_coordinates", "orientation"]), VALUES)
def test_any_value_gives_a_stack_or_a_message(survives, key, value):
    survives(on_euro, plan(item=ITEM | {key: value}) if key in ITEM else plan(**{key: value}))
    survives(on_euro, json.dumps(value))


@given(st.integers(0, len(plan())), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_gives_a_stack_or_a_message(survives, at, lost, put):
    survives(on_euro, plan().encode()[:at] + put + plan().encode()[at + lost :])


def test_a_stream_does_not_gather_an_entry_without_end(write, monkeypatch):
    monkeypatch.setattr(json_stream, "_ENTRY", 2**20)
    plan = write("plan.json", json.dumps({"results": {str(n): ["x" * 999] for n in range(1200)}}))

    with pytest.raises(InputError, match=r"limit of 1 MB\. Check that the orders"):
        read_bed_bpp(plan, EURO, order=["7"])


def test_too_many_placements_are_refused_before_any_is_read(write):
    with pytest.raises(InputError, match="order '7' has over the limit of 10,000 boxes"):
        read_bed_bpp(write("plan.json", json.dumps({"7": [{}] * 10_001})), EURO)
