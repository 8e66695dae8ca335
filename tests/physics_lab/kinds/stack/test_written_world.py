"""The world that is judged is the one that was written."""

import json
import math
from pathlib import Path

import pytest

import physics_lab
from physics_lab import make_case
from physics_lab.core.errors import InputError
from physics_lab.kinds.boxes.requests import written_out
from physics_lab.scenario.cases import validate
from physics_lab.scenario.loader import load, locate
from rules.stack.block import centre_of_mass

FAULTS = Path(__file__).parent / "faults"


def box(size, position, **keys):
    return {"size": size, "position": position, **keys}


def stack(*blocks, **keys):
    return make_case("stack", blocks=list(blocks), **keys)


def test_the_stored_faults_get_their_verdicts():
    names = ("floating-boxes", "group-overlap", "group-in-build")
    results = physics_lab.run(load(*(FAULTS / f"{name}.yaml" for name in names)), jobs=1)
    assert [result.status for result in results] == ["pass"] * 4


@pytest.mark.parametrize("count", [40, 45])
def test_a_wrapped_pallet_stands(count):
    places = (
        (150 + 300 * (n // 4 % 4), 100 + 200 * (n % 4), 100 + n // 16 * 200) for n in range(count)
    )
    case = stack(
        *(box([300, 200, 200], at, mass=6, group="w") for at in places), expect={"stands": True}
    )
    assert [result.status for result in physics_lab.run([case], jobs=1)] == ["pass"]


@pytest.mark.parametrize("shape", [{"rotation": [0, 0.05, 0]}, {"rotation": [1, 1, 0]}, {}])
def test_no_gap_is_closed_unasked(shape):
    ball = {"shape": "sphere", "radius": 50, "position": [0, 0, 160]}
    case = stack(box([100] * 3, [0, 0, 53], **shape), ball)
    assert case.to_blocks() == case.written_blocks()
    assert case.snapping is None


def test_a_pose_error_closes_the_gaps_that_it_explains_and_no_other():
    (case,) = load(FAULTS / "floating-boxes.yaml")
    for pose_error, bottoms in (
        (2, [0, 330, 660]),
        (35, [0, 300]),
        (125, [0, 300, 600, 900, 1200]),
    ):
        blocks = case.changed(pose_error=pose_error).to_blocks()
        assert [b.bottom for b in blocks[: len(bottoms)]] == pytest.approx(bottoms, abs=1e-3)
        moves = (
            math.dist(a.centre, b.centre) for a, b in zip(blocks, case.to_blocks(), strict=True)
        )
        assert max(moves) <= pose_error


def test_what_was_assumed_is_reported_and_given_to_a_program():
    case = stack(box([100] * 3, [0, 0, 51], rotation=[1, 0, 0]), pose_error=3)
    assert case.to_blocks()[0].bounds == pytest.approx((-50, 50, -50, 50, 0, 100), abs=1e-5)
    assert case.snapping[1:] == pytest.approx((1, 1))
    assert case.model_copy(update={"pose_error": None}).snapping is None
    (sent,) = written_out(case, case.model_dump(mode="json"))["blocks"]
    assert (sent["position"], "rotation" in sent) == (pytest.approx([0, 0, 50], abs=1e-5), False)


DRUM = {"shape": "cylinder", "radius": 50, "height": 100, "position": [0, 0, 47]}


def test_a_small_overlap_is_parted_in_its_own_pile_alone():
    case = stack(DRUM, box([100] * 3, [900, 0, 49.5]))
    assert [block.bottom for block in case.to_blocks()] == pytest.approx([0, -0.5], abs=1e-5)
    assert case.snapping == ((0,), pytest.approx(3), 0)


@pytest.mark.parametrize("keys", [{"pose_error": 1}, {"pose_error": 0}, {"tolerance": 0}])
def test_an_overlap_that_the_case_rules_out_is_refused(keys):
    with pytest.raises(InputError, match="overlaps the ground by 3, beyond"):
        stack(DRUM, **keys)


def test_an_overlap_that_cannot_be_parted_is_an_error():
    lid = box([200, 200, 10], [0, 0, 102], fixed=True)
    with pytest.raises(InputError, match="overlaps"):
        stack(DRUM, lid).to_blocks()


def test_a_stack_that_overlaps_can_be_opened_for_editing():
    blocks = [box([2, 2, 2], [0, 0, z]) for z in (0.5, 2)]
    case = validate({"kind": "stack", "blocks": blocks}, question=False)
    assert sorted(case.overlapping()) == [(0, -1, 0.5), (1, 0, 0.5)]


def test_a_far_away_speck_changes_no_tolerance_and_passes_no_limit():
    (case,) = load(FAULTS / "far-tiny-cube.json")
    speck = box([1e-4] * 3, [50, 0, 5e-5])
    for each in (case, case.changed(blocks=[*case.as_data()["blocks"][:3], speck])):
        assert each.to_blocks() == each.written_blocks()
        (result,) = physics_lab.run([each], jobs=1, simulate=False)
        assert result.exact["fate"] == "stands"


def test_many_hulls_are_worked_out_only_when_they_are_judged(write, monkeypatch):
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    hulls = [{"shape": "hull", "points": corners}] * 50
    path = write("a.json", json.dumps({"kind": "stack", "blocks": hulls}))
    with monkeypatch.context() as patch:
        patch.delattr("rules.bodies.shapes.convex_hull")
        (case,) = load(path)
    with pytest.raises(InputError, match=r"block \d+ overlaps block"):
        case.to_blocks()


def test_a_case_that_is_not_chosen_is_not_checked(write):
    cases = [{"name": z, "blocks": [box([2, 2, 2], [0, 0, z])]} for z in (0, 1)]
    path = write("a.json", json.dumps({"kind": "stack", "cases": cases}))
    assert [each.case.name for each in locate([path], "1")] == ["1"]


def test_a_missing_mass_is_an_error_of_its_case_alone():
    names = ("one-mass-missing", "strap-without-masses", "group-in-build")
    results = physics_lab.run(load(*(FAULTS / f"{n}.yaml" for n in names)), jobs=1, simulate=False)
    assert [result.status for result in results] == ["error", "error", "pass"]
    for result, name in zip(results, ("board", "crate"), strict=False):
        assert f"({name}) has no mass" in result.message
        assert "`density`" in result.message


@pytest.mark.parametrize("mm", [1, 0.1, 0.001, 1 / 25.4], ids=["mm", "cm", "m", "inch"])
@pytest.mark.parametrize(
    ("own", "keys"),
    [
        ({"mass": 10}, {}),
        ({"max_load": 30}, {}),
        ({}, {"max_load": 30}),
        ({}, {"forces": [{"on": 1, "force": [20, 0, 0]}]}),
    ],
)
def test_a_mass_is_missed_in_every_usual_unit(mm, own, keys):
    size = [400 * mm, 300 * mm, 200 * mm]
    case = stack(box(size, [0, 0, 100 * mm], **own), box(size, [0, 0, 300 * mm]), **keys)
    with pytest.raises(InputError, match="has no mass"):
        case.to_blocks()
    assert case.changed(density=12 / math.prod(size)).to_blocks()[1].mass == pytest.approx(12)


@pytest.mark.parametrize(
    ("own", "keys"),
    [
        ({"mass": 100}, {}),
        ({"mass": 0.02}, {}),
        ({"mass": 1e9, "fixed": True}, {}),
        ({}, {"max_load": 0}),
        ({}, {"max_load": 50}),
        ({}, {"forces": [{"on": 1, "force": [0, 0, -20]}]}),
    ],
)
def test_a_sketch_without_units_needs_no_masses(own, keys):
    case = stack(box([1] * 3, [0, 0, 0.5], **own), box([1] * 3, [0, 0, 1.5]), **keys)
    assert case.to_blocks()[1].mass == 1


def weighed(*pieces, **keys):
    blocks = stack(*(piece | {"group": "g"} for piece in pieces), **keys).to_blocks()
    return sum(block.mass for block in blocks), *centre_of_mass(blocks)


def test_the_space_that_pieces_share_weighs_once():
    bar, post = box([3, 1, 1], [1.5, 0, 0.5]), box([1, 1, 2], [0.5, 0, 1])
    assert weighed(bar, post) == pytest.approx((4, 1.25, 0, 0.75))
    assert weighed(bar, bar, post, bar, density=2) == pytest.approx((8, 1.25, 0, 0.75))
    # A piece with a mass of its own keeps it, and the space that it fills.
    assert weighed(bar | {"mass": 6}, post) == pytest.approx((7, 9.5 / 7, 0, 4.5 / 7))
    assert weighed(bar | {"mass": 3}, post | {"mass": 2})[0] == 5


def test_round_and_turned_pieces_are_weighed_as_one_solid_too():
    # Two balls a radius apart share a lens of 5π/12, and two squares at 45° an octagon.
    balls = ({"shape": "sphere", "radius": 1, "position": [x, 0, 1]} for x in (0, 1))
    assert weighed(*balls) == pytest.approx((9 * math.pi / 4, 0.5, 0, 1), abs=0.01)
    squares = (box([1] * 3, [0, 0, 0.5], yaw=yaw) for yaw in (0, 45))
    assert weighed(*squares)[0] == pytest.approx(4 - 2 * math.sqrt(2), rel=2e-3)
    # Two drums that cross share 16 r³ / 3.
    drum = {"shape": "cylinder", "radius": 1, "height": 4, "position": [0, 0, 2]}
    crossed = weighed(drum, drum | {"rotation": [90, 0, 0]})
    assert crossed[0] == pytest.approx(8 * math.pi - 16 / 3, rel=2e-3)


def test_only_the_whole_of_a_group_must_hold_its_centre_of_mass():
    bar = box([4, 1, 1], [0, 0, 0.5], mass=1)
    assert weighed(bar, box([1, 1, 1], [0, 0, 1.5], mass=1, com=[2, 0, 0]))[1] == 1
    with pytest.raises(InputError, match="outside the group 'g'"):
        weighed(bar, box([1, 1, 1], [0, 0, 1.5], mass=1, com=[5, 0, 0]))


def test_a_build_places_a_group_whole_with_its_first_piece():
    case = stack(
        *(box([1] * 3, [2 * i, 0, 0.5], group=g) for i, g in enumerate(["a", "", "a", ""])),
        build=True,
    )
    assert [list(step) for step in case.steps(4)] == [[0, 2], [0, 1, 2], [0, 1, 2, 3]]
    assert case.placed_by(3) == [(0, 2), (1,)]


def test_blocks_that_share_a_name_are_told_apart():
    case = stack(
        *(box([1] * 3, [2 * i, 0, 0.5], name=n) for i, n in enumerate(["a", "b", "a", ""]))
    )
    assert [case.own_name(i) for i in range(4)] == ["a #1", "b", "a #2", "block 3"]


def test_two_thousand_blocks_may_be_braked():
    blocks = [box([1] * 3, [i % 50, i // 50, 0.5]) for i in range(2001)]
    assert len(stack(*blocks[:-1], acceleration="road").blocks) == 2000
    with pytest.raises(InputError, match="2,001 blocks are over the limit of 2,000"):
        stack(*blocks, acceleration=[0.1, 0])
