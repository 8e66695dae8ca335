"""Repairs whose best answer is known on paper."""

import json

import pytest

import physics_lab
from benchmarks.judging import judgement
from physics_lab.work.mending.repair import mend


def box(x, bottom, size=(1, 1, 1), **keys):
    return {"size": list(size), "position": [x, 0.5, bottom + size[2] / 2], "mass": 1} | keys


def mended(*blocks, **keys):
    return mend(physics_lab.make_case("stack", blocks=list(blocks), **keys), judgement)


def changes(repair):
    return [(change.block, change.how) for change in repair.changes]


@pytest.mark.parametrize("gap", [0, 0.03])
def test_a_plan_that_stands_or_only_settles_is_left_alone(gap):
    case = physics_lab.make_case("stack", blocks=[box(0.3, 1 + gap), box(0, 0)])
    repair = mend(case, judgement)
    assert (repair.outcome, repair.case, repair.changes) == ("sound", case, ())


def test_a_counterweight_goes_on_first_and_a_force_stays_on_its_block():
    seesaw = box(0, 0), box(0, 1, (5, 1, 0.2)), box(2, 1.2), box(-0.4, 1.2, mass=5)
    repair = mended(*seesaw, build=True, forces=[{"on": 3, "force": [0, 0, -0.1]}])
    assert (changes(repair), repair.moved) == ([(2, "reordered")], 0)
    assert [block.position[0] for block in repair.case.blocks] == [0, 0, -0.4, 2]
    assert repair.case.forces[0].on == 2


def test_an_overhang_is_shifted_a_little():
    repair = mended(box(0, 0), box(0.55, 1))
    (change,) = repair.changes
    assert (change.how, change.after[2]) == ("shifted", change.before[2])
    assert 0.05 < abs(change.after[0] - change.before[0]) <= 0.15


def test_one_support_is_moved_rather_than_the_tower_on_it():
    repair = mended(box(0, 0), *(box(0.6, level) for level in range(1, 5)))
    assert changes(repair) == [(0, "shifted")]


def test_two_spare_boxes_make_a_prop_that_neither_could_alone():
    # The beam's middle is 1.5 past a pier 1 high. To shift it would move its load too.
    pier, beam = box(0.5, 0, fixed=True), box(2.5, 1, (5, 1, 0.2), mass=50)
    load = [box(x, 1.2, (1, 1, 0.9)) for x in (0.5, 1.5, 3.5, 4.5)]
    spares = box(6.5, 0, (1, 1, 0.4)), box(7.5, 0, (1, 1, 0.6))
    repair = mended(pier, beam, *load, *spares, deck=[8, 1], build=True)

    assert {change.block for change in repair.changes if change.how != "reordered"} == {6, 7}
    lower, upper = (block for block in repair.case.to_blocks() if 0.3 < block.size[2] < 0.7)
    assert (lower.bottom, upper.top) == pytest.approx((0, 1))
    assert lower.position[:2] == upper.position[:2]


@pytest.mark.slow
def test_a_plan_of_many_boxes_is_mended_on_compiled_kernels():
    floor = [box(x + 3.5, 0) for x in range(14)]
    tower = [box(1.1, level) for level in range(1, 5)]
    repair = mended(box(0.5, 0), *tower, *floor, deck=[17, 1], build=True)
    assert repair.moved == 1


def test_a_box_that_only_settles_is_not_moved_for_a_fault_elsewhere():
    uneven = box(0, 0), box(1, 0, (1, 1, 0.98)), box(0.6, 1), box(0.6, 2)
    assert mended(*uneven, box(4, 0), box(4.6, 1)).moved == 1


def test_it_keeps_to_the_deck():
    (block,) = mended(box(2.2, 0), deck=[2, 1]).case.to_blocks()
    assert 0 <= block.bounds[0] < block.bounds[1] <= 2


def test_it_keeps_to_the_load_limits_and_the_container():
    repair = mended(box(0.5, 0, max_load=2), box(0.5, 1, mass=3), container=[2, 1, 2])
    assert repair.moved == 1
    weak, heavy = sorted(repair.case.to_blocks(), key=lambda block: block.mass)
    assert heavy.bottom == 0
    assert max(weak.bounds[1], heavy.bounds[1], weak.top) <= 2


def test_it_holds_on_the_road():
    # At 0.8 g, two cubes tip when one is on the other, and neither does alone.
    repair = mended(box(0.5, 0), box(0.5, 1), deck=[3, 1], friction=1, acceleration="road")
    assert [block.bottom for block in repair.case.to_blocks()] == [0, 0]


def test_what_slides_wherever_it_is_put_is_not_mended():
    repair = mended(box(0, 0), tilt=40)
    assert (repair.outcome, repair.changes) == ("not mended", ())
    assert "no change was found" in repair.reason
    assert "needs a friction of 0.84, and has 0.5" in repair.reason  # tan 40°


def test_the_command_lists_changes_keeps_every_box_and_fails_on_what_it_cannot_mend(lab, write):
    leaning = {"name": "leaning", "blocks": [box(0, 0, name="base"), box(0.55, 1, name="lid")]}
    steep = {"name": "steep", "blocks": [box(0, 0)], "tilt": 40}
    source = write("plan.json", json.dumps({"kind": "stack", "cases": [leaning, steep]}))
    output = source.with_name("out.yaml")
    said = lab("mend", source, "-o", output, status=1).stdout
    assert "is shifted by" in said
    assert "steep: not mended" in said
    first, second = physics_lab.load(output)
    assert {block.name for block in first.blocks} == {"base", "lid"}
    assert (first.expected(), second.tilt) == ({"falls": False}, 40)
    tower = write("tower.yaml", "{kind: jenga, layers: 3}")
    assert "only stacks" in lab("mend", tower, "-o", output, status=2).stderr


def test_a_box_in_mid_air_is_lowered_onto_what_is_under_it():
    repair = mended(box(0, 0), box(0.2, 1.5))
    assert changes(repair) == [(1, "lowered")]
    assert repair.changes[0].after == (0.2, 0.5, 1.5)


@pytest.mark.parametrize("pull", [2, "spare"])
def test_a_pull_keeps_to_its_block_when_the_order_changes(pull):
    ball = {"shape": "sphere", "radius": 0.5, "position": [9, 0.5, 0.5], "mass": 1, "fixed": True}
    repair = mended(box(0.55, 1), box(0, 0), box(5, 0, name="spare"), ball, pull=pull)
    assert repair.outcome == "mended"
    assert repair.case.blocks[repair.case.pull_path()[0]].name == "spare"
