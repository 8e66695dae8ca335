from itertools import chain

import pytest

from physics_lab import make_case
from physics_lab.kinds.registry import space_of
from physics_lab.kinds.stack.case import StackCase
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium
from rules.stack.block import block_width

SPACE = space_of("stack")


def stack(*places):
    return make_case("stack", blocks=[{"size": [2, 1, 1], "position": place} for place in places])


@pytest.mark.parametrize("family", SPACE.families)
def test_each_family_stands_and_falls_and_can_keep_to_the_edge(family):
    stacks = [Source("stack", 0, (family,), edge=True).case(n).to_blocks() for n in range(40)]
    margins = [equilibrium(blocks).margin / block_width(blocks) for blocks in stacks]
    assert -0.2 < min(margins) < 0 < max(margins) < 0.2


def test_a_mirror_image_moved_and_reordered_is_a_duplicate_and_another_overhang_is_not():
    case = SPACE.fingerprint(stack([0, 0, 0.5], [1.2, 0, 1.5]))
    assert SPACE.fingerprint(stack([3.8, 7, 1.5], [5, 7, 0.5])) == case
    assert SPACE.fingerprint(stack([0, 0, 0.5], [1.3, 0, 1.5])) != case


def test_rounding_comes_to_an_end_in_plain_numbers():
    case = stack([0.123, 4.567, 0.5], [1.071, 4.4, 1.5])
    while plainer := next(SPACE.rounder(case), None):
        case = plainer
    assert [block.position for block in case.blocks] == [(0, 0, 0.5), (1, 0, 1.5)]


def mixed(family, index=0):
    return Source("stack", 0, (family,)).case(index)


def stands(case):
    setting = {"forces": case.steady_forces(), "deck": case.deck, "tilt": case.tilt}
    return equilibrium(case.to_blocks(), friction=case.friction, **setting).stands


@pytest.mark.parametrize("family", SPACE.optional_families["mixed"])
def test_each_mixed_family_stands_and_falls_and_only_measured_poses_are_seated(family):
    verdicts = set()
    for index in range(30):
        case = mixed(family, index)
        assert (case.snapping is not None) == (family == "measured")
        verdicts.add(stands(case))
        if verdicts >= {True, False}:
            break
    assert verdicts >= {True, False}


BALL = {"shape": "sphere", "radius": 0.5, "position": [0.3, 0.1, 1.5]}
DRUM = {"shape": "cylinder", "radius": 1, "height": 1, "position": [0, 0, 0.5]}
PUSH = {"on": 1, "force": [1, 0, 0]}


def test_a_fingerprint_follows_bodies_groups_and_forces_through_a_mirror():
    def mark(blocks=(DRUM, BALL), force=PUSH, **keys):
        return SPACE.fingerprint(StackCase(blocks=list(blocks), forces=[force], **keys))

    mirrored = [BALL | {"position": [5.1, -0.3, 1.5]}, DRUM | {"position": [5, 0, 0.5], "yaw": 7}]
    assert mark(mirrored, {"on": 0, "force": [0, -1, 0]}) == mark()
    tied = [[block | {"group": name} for block in (DRUM, BALL)] for name in "ab"]
    assert mark(tied[0]) == mark(tied[1])
    others = [
        mark(tied[0]),
        mark([DRUM | {"radius": 1.1}, BALL]),
        mark([DRUM | {"friction": 0.1}, BALL]),
        mark(force=PUSH | {"on": 0}),
        mark(force=PUSH | {"force": [-1, 0, 0]}),
        mark(deck=[2, 2]),
        mark(tilt=3),
    ]
    assert len({mark(), *others}) == 8


def test_a_force_stays_on_its_body_as_others_are_cut_away():
    case = StackCase(blocks=[DRUM, BALL], forces=[PUSH])
    (alone, *_) = (c for c in SPACE.smaller(case) if [b.shape for b in c.blocks] == ["sphere"])
    assert alone.as_data()["forces"] == [{"on": 0, "force": [1, 0, 0], "at": [0.3, 0.1, 0.5]}]
    drums = [c for c in SPACE.smaller(case) if c.blocks[-1].shape == "cylinder"]
    assert {len(c.forces) for c in drums} == {0}


@pytest.mark.parametrize("family", ["rigged", "measured", "ladder"])
def test_a_mixed_stack_that_falls_shrinks_to_a_few_plain_bodies_that_still_fall(family):
    def falls(case):
        return stands(case) is False and not SPACE.in_mid_air(case)

    first = case = next(filter(falls, (mixed(family, index) for index in range(30))))
    while simpler := next(filter(falls, chain(SPACE.smaller(case), SPACE.rounder(case))), None):
        case = simpler
    assert len(case.blocks) <= 2
    assert case.snapping is None
    assert len(str(case.as_data())) < len(str(first.as_data()))


def test_a_body_is_in_mid_air_unless_it_or_its_group_rests_on_something():
    hovering = BALL | {"position": [3, 0, 2]}
    assert not SPACE.in_mid_air(StackCase(blocks=[DRUM, BALL]))
    assert SPACE.in_mid_air(StackCase(blocks=[DRUM, hovering]))
    assert not SPACE.in_mid_air(StackCase(blocks=[b | {"group": "g"} for b in (DRUM, hovering)]))
