import pytest

from physics_lab import make_case
from physics_lab.kinds.registry import space_of
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium
from rules.stack.block import block_width

SPACE = space_of("stack")


def stack(*places):
    return make_case("stack", blocks=[{"size": [2, 1, 1], "position": place} for place in places])


@pytest.mark.parametrize("family", SPACE.families)
def test_each_family_stands_and_falls_and_can_keep_to_the_edge(family):
    stacks = [Source("stack", 0, (family,), edge=True).case(n).to_blocks() for n in range(20)]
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
