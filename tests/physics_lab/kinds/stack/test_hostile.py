import pytest

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack import hostile
from physics_lab.work.sweeping.source import Source
from rules.stack import support


def test_hostile_is_every_hostile_family_in_turn_and_none_is_swept_unasked():
    count = len(hostile.FAMILIES)
    assert [Source("stack", 1, ("hostile",)).family(n) for n in range(count)] == [*hostile.FAMILIES]
    assert {Source("stack").family(n) for n in range(20)} == {"column", "wall", "pile", "pallet"}
    with pytest.raises(InputError, match="hostile"):
        Source("stack", 1, ("hostil",))


@pytest.mark.parametrize("family", hostile.FAMILIES)
def test_cases_are_valid_repeatable_and_in_several_units(family):
    cases = [Source("stack", 1, (family,)).case(n) for n in range(15)]
    assert cases[3] == Source("stack", 1, (family,)).case(3)
    longest = [max(block.size) for case in cases for block in case.to_blocks()]
    assert max(longest) > 20 * min(longest)


@pytest.mark.parametrize("family", ["uneven", "step", "sliver", "overhang", "masses"])
def test_a_family_has_stacks_on_both_sides_of_a_cheap_rule(family):
    cases = map(Source("stack", 1, (family,)).case, range(40))
    assert {True, False} <= {support(case.to_blocks()).stands for case in cases}
