"""Taking a pile apart, on stacks that are worked out on paper."""

import json
import math
from itertools import combinations

import pytest

from physics_lab import make_case
from physics_lab.core.witness import Simulated
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.stack.clearing import clearing
from rules.stack.clearing import clearing_order


def brick(x, level, length=2, **keys):
    return {"size": [length, 2, 1], "position": [x, 0, level + 0.5], **keys}


def stack(*blocks, **keys):
    return make_case("stack", blocks=list(blocks), **keys)


def order_of(found):
    return [i for each in found.order for i in each.blocks]


# The plank's centre is 0.5 past the edge, and only the weight on its tail holds it.
PLANK = [brick(0, 0), brick(1.5, 1, 5, mass=1), brick(-0.5, 2, 1, mass=3)]


def arch(stones=5):
    def joint(k):
        turn = math.pi * k / stones
        return [(r * math.cos(turn), y, r * math.sin(turn)) for r in (4, 5.5) for y in (-1, 1)]

    return [{"shape": "hull", "points": joint(k) + joint(k + 1)} for k in range(stones)]


def test_only_the_top_of_a_column_can_go_and_it_leaves_the_margin_of_the_rest():
    found = clearing(stack(brick(0, 0), brick(0.25, 1), brick(0, 2)))
    assert (found.removable, order_of(found), found.confirmed) == ([2], [2, 1, 0], None)
    assert found.removals[2].margin == pytest.approx(0.75, abs=1e-3)


def test_the_middle_of_three_supports_can_go():
    found = clearing(stack(*(brick(x, 0, 1) for x in (-2, 0, 2)), brick(0.8, 1, 7)))
    assert found.removable == [0, 1, 3]


def test_a_counterweight_that_can_never_go_leaves_no_order():
    found = clearing(stack(*PLANK))
    assert (found.removable, found.order, found.clearable) == ([], None, False)


def test_the_highest_body_waits_while_it_is_a_counterweight():
    # The plank balances alone. About the edge at 1, the load gives 2 × 2 and the plank 0.5 back.
    plank, load = brick(0.5, 1, 6, mass=1), brick(3, 2, 1, mass=2)
    tail = [brick(-0.5, level, 1, mass=m) for level, m in ((2, 0.5), (3, 3))]
    found = clearing(stack(brick(0, 0, mass=50), plank, load, *tail))
    assert (found.removable, order_of(found)) == ([2], [2, 4, 3, 1, 0])


def test_an_arch_is_locked_whatever_else_is_there():
    crates = [brick(6 + n, 0, 1) for n in range(12)]
    found = clearing(stack(*arch(), *crates, friction=0.7))
    assert (found.removable, found.clearable) == (list(range(5, 17)), False)
    assert [each.blocks for each in found.locked] == [(i,) for i in range(5)]


def test_a_group_goes_whole_with_its_forces_and_fixed_blocks_stay():
    tied = [brick(0, 1, group="tied"), brick(0, 2, group="tied")]
    push = {"on": 3, "force": [0, 0, -1]}
    found = clearing(stack(brick(0, 0, fixed=True), *tied, brick(9, 0), forces=[push]))
    assert (found.removable, sorted(order_of(found))) == ([1, 2, 3], [1, 2, 3])
    assert [each.name for each in found.removals] == ["tied", "block 3"]


def test_a_support_stays_if_its_neighbours_could_not_bear_its_load():
    posts = [brick(x, 0, 1, mass=1, max_load=12) for x in (-2, 0, 2)]
    found = clearing(stack(*posts, brick(0, 1, 5, mass=30)))
    assert (found.removable, found.removals[1].overloads) == ([3], (0, 2))


def test_braking_counts_at_every_step():
    # At 0.4 g a post that is 1 wide and 4 high tips, unless the crate ahead of it is there.
    post = {"size": [1, 2, 4], "position": [0, 0, 2], "mass": 1}
    crate = {"size": [9, 2, 4], "position": [5, 0, 2], "mass": 50}
    assert clearing(stack(post, crate)).removable == [0, 1]
    assert order_of(clearing(stack(post, crate, acceleration=[-0.4, 0], friction=0.9))) == [0, 1]


def test_what_the_engine_sees_fall_is_not_advised():
    class Wary:
        def simulate(self, case):
            return Simulated(BoxAnswer(falls=[b.name for b in case.blocks] == ["a"], stands=True))

    found = clearing(stack(brick(0, 0, name="a"), brick(2, 0, name="b")), [Wary()])
    assert (found.removable, order_of(found), found.confirmed) == ([0], [0, 1], False)


def test_the_search_goes_back_and_finds_an_order_exactly_where_one_exists():
    parts = [(0,), (1,), (2,)]
    between = [frozenset(each) for n in (1, 2) for each in combinations(parts, n)]
    for bits in range(2**6):
        good = {frozenset(), *(state for k, state in enumerate(between) if bits >> k & 1)}
        found = clearing_order(parts, good.__contains__, lambda *_: True, 100)
        exists = any(len(a) == 1 and a < b for a in good for b in good)
        assert (found.order is not None, found.exhausted) == (exists, not exists)
        assert not exists or all(frozenset(found.order[n:]) in good for n in (1, 2))


def test_a_search_that_gives_up_claims_nothing():
    found = clearing_order([(i,) for i in range(20)], lambda s: len(s) > 2, lambda *_: True, 99)
    assert (found.order, found.exhausted) == (None, False)


def test_the_command_answers_for_each_stack_and_the_engine_confirms_it(lab, write):
    cases = [
        {"name": "column", "blocks": [brick(0, 0), brick(0.25, 1), brick(0, 2)]},
        {"name": "plank", "blocks": [PLANK[0] | {"mass": 9}, *PLANK[1:]]},
        {"name": "unweighed", "blocks": [brick(0, 0, mass=1e-6), brick(0, 1)]},
    ]
    write("a.json", json.dumps({"kind": "stack", "cases": cases}))
    column, plank, bad = json.loads(lab("hint", "a.json", "--json", status=1).stdout)["cases"]
    assert (column["removable"], column["order"], column["confirmed"]) == ([2], [2, 1, 0], True)
    assert (plank["order"], plank["locked"], plank["confirmed"]) == (None, [0, 1, 2], True)
    assert "block 1 has no mass" in bad["error"]
