import copy
import random

import numpy as np
import pytest

from benchmarks.speed.drops import fill
from examples import planner
from physics_lab import make_case
from rules.bodies import Body, Sphere
from rules.stack import Block, NotApplicable, Stack, area, vertical
from rules.stack.cheap.vertical import Vertical
from rules.stack.contacts.boxes import Patches, overlaps


def brick(x, level, mass=None, length=2):
    return Block((length, 1, 1), (x, 0.5, level + 0.5), mass=mass)


def stacked(*blocks, **setting):
    stack = Stack(**setting)
    for block in blocks:
        stack.add(block)
    return stack


def test_a_brick_may_overhang_by_half_less_the_marginal_band():
    stack = stacked(brick(0, 0))
    allowed = [stack.can_place(brick(x, 1)) for x in (0.98, 0.995, 1.01)]
    assert allowed == [True, False, False]


def test_a_box_that_rests_well_is_refused_if_it_tips_the_one_below():
    # The lower brick has 2 × 0.5 to spare about the edge at 1, and the new one acts 0.4 past it.
    stack = stacked(brick(0, 0), brick(0.5, 1))
    masses = stack.can_place_many((2, 1, 1), [(1.4, 0.5, 2.5)] * 2, masses=[2.3, 2.5])
    assert masses.tolist() == [True, False]


def test_a_lintel_can_press_on_the_tail_of_a_plank_that_would_tip():
    # The lintel's centre is 2 from its own far end, and the plank's tail 3.5. So it can press on
    # the tail with 10 × 2 / 3.5. That is 2 from the edge, and holds 7.6 at 1.5 beyond the edge.
    piers = brick(0, 0, 100), Block((2, 1, 2), (-5, 0.5, 1), fixed=True)
    stack = stacked(*piers, brick(0.9, 1, 1e-3, 3.8), brick(-2.5, 2, 10, 4))
    assert [stack.can_place(brick(2.5, 2, mass, 0.5)) for mass in (7.4, 7.8)] == [True, False]


def test_a_box_must_be_supported_clear_of_others_and_inside_the_container():
    stack = stacked(brick(1, 0), container=(6, 1, 2))
    places = {(3, 0): True, (2.5, 0): False, (4, 1): False, (5.5, 0): False, (3, -0.5): False}
    assert {place: stack.can_place(brick(*place)) for place in places} == places
    stack.add(brick(1, 1))
    assert not stack.can_place(brick(1, 2))


def test_a_deck_carries_only_to_its_edge():
    stack = Stack(deck=(4, 1))
    assert [stack.can_place(brick(x, 0)) for x in (3.9, 4.1, -0.1)] == [True, False, False]


def test_a_counterweight_steadies_a_stack_and_pop_goes_back():
    stack = stacked(brick(0, 0), brick(1.2, 1))
    assert not stack.stands
    assert [stack.can_place(brick(x, 2, 4, 0.5)) for x in (0.5, 1.0)] == [True, False]
    stack.add(weight := brick(0.5, 2, 4, 0.5))
    assert (stack.stands, len(stack)) == (True, 3)
    assert (stack.pop(), stack.stands) == (weight, False)
    stack.pop()
    assert stack.stands
    assert copy.deepcopy(stack).can_place(brick(0.9, 1))


def test_a_margin_is_kept_at_every_level():
    stack = stacked(brick(0, 0), margin=0.2)
    assert [stack.can_place(brick(x, 1)) for x in (0.79, 0.81)] == [True, False]
    stack.add(brick(0.6, 1))  # The two act at their mean, which must stay within 0.8.
    assert [stack.can_place(brick(x, 2)) for x in (0.99, 1.01)] == [True, False]
    stack.add(brick(1.1, 2))
    assert not stack.stands


def test_a_post_narrower_than_the_margin_holds_nothing_down():
    # The plank and its load act at 5 × 1.7 / 6 = 1.42, and the pier ends at 1.
    pier = Block((2, 1, 1), (0, 0.5, 0.5), fixed=True)
    post = Block((0.1, 0.1, 1), (-1.5, 0.5, 0.5), fixed=True)
    stack = stacked(pier, post, brick(0, 1, 1, 4), margin=0.2)
    assert stack.stands
    assert not stack.can_place(brick(1.7, 2, 5, 0.6))


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_an_acceleration_takes_its_share_of_the_margin_each_way(way):
    # The upper box's centre is 1 high, so 0.3 g throws its weight 0.3 outward. The edge is at 2.
    stack = stacked(Block((4, 4, 1), (0, 0, 0.5), mass=99), margin=0.2, acceleration=0.3)
    centres = [(way[0] * out, way[1] * out, 2) for out in (1.49, 1.51)]
    assert stack.can_place_many((2, 2, 2), centres).tolist() == [True, False]


def test_a_column_under_braking_is_only_as_high_as_its_width_allows():
    stack = Stack(acceleration=0.6, friction=0.7)  # It tips above 2 / 0.6 = 3.3.
    while stack.can_place(cube := Block((2, 2, 1), (0, 0, len(stack) + 0.5))):
        stack.add(cube)
    assert len(stack) == 3


def test_a_load_limit_counts_all_that_is_above_and_goes_with_its_box():
    stack = Stack()
    stack.add(brick(0, 0, 50), max_load=35)
    stack.add(brick(0, 1, 20))
    assert stack.can_place_many((2, 1, 1), [(0, 0.5, 2.5)] * 2, [15, 15.1]).tolist() == [1, 0]
    assert stack.can_place(brick(2, 0, 999))
    stack.add(brick(0, 2, 1), max_load=0)
    assert not stack.can_place(brick(0, 3, 0.1))
    stack.pop()
    stack.add(brick(0, 2, 1))
    assert [stack.can_place(brick(0, 3, mass)) for mass in (14, 14.1)] == [True, False]


def test_two_posts_share_a_load_by_the_lever_rule():
    stack = Stack()
    stack.add(brick(0, 0, 1, 0.1), max_load=30)
    stack.add(brick(10, 0, 1, 0.1))
    stack.add(brick(5, 1, 20, 20))
    # The first post has 10 of the plank, and 0.8 of a load at 2, or 1.2 of one at -2.
    for x, most in ((2, 25), (-2, 50 / 3)):
        allowed = [stack.can_place(brick(x, 2, share * most)) for share in (0.99, 1.01)]
        assert allowed == [True, False]


def test_supports_share_a_load_by_their_areas_whatever_was_there_before():
    stack = Stack()
    for x, length in ((-3, 1), (0, 2), (3, 1)):
        stack.add(brick(x, 0, length, length), max_load=10)
    aside = (7, 1, 1), [(-1, 0.5, 1.5)] * 300, np.linspace(1, 40, 300)
    before = stack.can_place_many(*aside).sum()
    stack.add(brick(1.25, 1, 9, 4.5))
    stack.pop()
    assert stack.can_place_many(*aside).sum() == before
    assert [stack.can_place(brick(0, 1, mass, 7)) for mass in (19.9, 20.1)] == [True, False]


def test_a_box_that_is_taken_back_steadies_nothing():
    stack = stacked(brick(0, 0), brick(0.5, 1), brick(0, 2, 100, 1))
    stack.pop()
    assert not stack.can_place(brick(1.4, 2, 2.5))


def test_a_gap_opens_once_small_boxes_have_lowered_the_tolerance():
    cubes = Block((10, 10, 10), (0, 0, 5)), Block((10, 10, 10), (0, 0, 15.05))
    stack = stacked(*cubes, brick(20, 0))
    assert stack.stands
    assert not stack.can_place(brick(30, 0))


def test_a_support_whose_gap_has_opened_bears_no_load():
    # The slab lies on a wide pier, and 0.05 over a post. That is within 1% of 10, but not of 1.
    stack = Stack()
    stack.add(Block((30, 10, 10), (0, 0, 5)), max_load=95)
    stack.add(Block((10, 10, 9.95), (25, 0, 4.975)))
    stack.add(Block((40, 10, 10), (10, 0, 15), mass=90))
    on_top = Block((10, 10, 10), (10, 0, 25), mass=6)
    assert stack.can_place(on_top)
    for x in (50, 60, 70, 80):
        stack.add(brick(x, 0))
    assert not stack.can_place(on_top)
    assert stack.can_place(Block(on_top.size, on_top.position, mass=4))
    while len(stack) > 3:
        stack.pop()
    assert stack.can_place(on_top)


def test_limits_hold_after_going_far_back():
    stack = Stack()
    stack.add(brick(0, 0), max_load=100)
    for level in range(1, 80):
        stack.add(brick(0, level, 1))
    while len(stack) > 3:
        stack.pop()
    assert [stack.can_place(brick(0, 3, mass)) for mass in (98, 98.1)] == [True, False]


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: Stack(deck=(1, 0)), ValueError),
        (lambda: Stack(tolerance=-1), ValueError),
        (lambda: Stack(margin=-1), ValueError),
        (lambda: Stack(acceleration=(0.2, 0)), ValueError),
        (lambda: Stack(acceleration=0.6), ValueError),
        (
            lambda: Stack(acceleration=0.3).add(Block((1, 1, 1), (0, 0, 0.5), friction=0.2)),
            ValueError,
        ),
        (lambda: Stack().add(brick(0, 0), max_load=np.nan), ValueError),
        (lambda: Stack().pop(), IndexError),
        (lambda: Stack().add(Body(Sphere(1))), NotApplicable),
        (lambda: Stack().can_place_many([(1, 1, 1)] * 2, [(0, 0, 0.5)] * 3), ValueError),
        (lambda: Stack().can_place_many([(1, 1, 1)], [(0, 0, 0.5)], [1, 2]), ValueError),
        (lambda: Stack().can_place_many([(1, 0, 1)], [(0, 0, 0.5)]), ValueError),
        (lambda: Stack().can_place_many([(1, 1, 1)], [(np.nan, 0, 0.5)]), ValueError),
    ],
)
def test_bad_input_is_refused(ask, error):
    with pytest.raises(error):
        ask()


def test_no_candidates_get_no_answers():
    assert Stack().can_place_many([], []).shape == (0,)


def test_drops_into_a_bin_get_the_answers_of_vertical():
    answers = []
    for stack, sizes, centres in fill(np.random.default_rng(0), count=30, lowest=True):
        boxes = list(map(Block, sizes, centres))
        truth = [vertical([*stack.blocks, box]).stands is True for box in boxes]
        assert stack.can_place_many(sizes, centres).tolist() == truth
        assert list(map(stack.can_place, boxes)) == truth
        answers += truth
    assert len(answers) > 500
    assert 0.2 < np.mean(answers) < 0.8


def odd_box(rng, unit, stack, lifts=(0.003, 0.007)):
    """A box of any size, yaw and weight on one of a few levels, with a gap near the tolerance."""
    size = [unit * rng.choice([0.4, 1, 2, rng.uniform(1, 4)]) for _ in range(2)] + [unit]
    level = rng.choice([0, *(round(block.top / unit) for block in stack.blocks)])
    lift = rng.choice([0] * 8 + [*lifts])
    place = [unit * x for x in (rng.uniform(0, 5), rng.uniform(0, 3), level + 0.5 + lift)]
    com = [rng.uniform(-0.3, 0.3) * side for side in size]
    yaw = rng.choice([0, 0, 90, rng.uniform(0, 360)])
    return Block(size, place, yaw, 10 ** rng.uniform(-2, 2), com, fixed=rng.random() < 0.04)


def wander(seed, steps=150, margin=0, acceleration=0):
    """Add and pop boxes at random. Yield each answer beside that of the rule from scratch."""
    rng = random.Random(seed)
    unit = rng.choice([0.001, 1, 1000])
    deck, tolerance = rng.choice([None, (4 * unit, 3 * unit)]), rng.choice([None, 0.005 * unit])
    stack = Stack(deck, tolerance=tolerance, margin=margin * unit, acceleration=acceleration)
    a = acceleration
    for _ in range(steps):
        blocks = [*stack.blocks, box := odd_box(rng, unit, stack)]
        if any(overlaps(blocks, tolerance)):
            continue
        seen = map(Patches(blocks, tolerance, deck).sheared, {(a, 0), (-a, 0), (0, a), (0, -a)})
        sound = all(v.stands is True and v.clears(margin * unit) for v in map(Vertical, seen))
        yield stack.can_place(box), sound
        if sound or rng.random() < 0.05:
            stack.add(box)
            yield stack.stands, sound
        while len(stack) and rng.random() < (0.05 if stack.stands else 0.5):
            stack.pop()


@pytest.mark.parametrize("seed", range(8))
def test_turned_fixed_and_lopsided_boxes_in_any_order_get_the_answers_of_vertical(seed):
    ours, theirs = zip(*wander(seed), strict=True)
    assert ours == theirs
    assert {True, False} == set(ours)


@pytest.mark.parametrize(("margin", "acceleration"), [(0.1, 0), (0, 0.2), (0.05, 0.1)])
def test_so_do_they_with_a_margin_and_an_acceleration(margin, acceleration):
    answers = [pair for seed in range(3) for pair in wander(seed, 150, margin, acceleration)]
    ours, theirs = zip(*answers, strict=True)
    assert ours == theirs
    assert {True, False} == set(ours)


def crushes(seed, steps=200):
    """Yield whether `Stack` finds that a box crushes another, and by how much the rule does."""
    rng = random.Random(seed)
    unit = rng.choice([0.001, 1, 1000])
    stack, limits = Stack(tolerance=0), []
    for _ in range(steps):
        blocks = [*stack.blocks, box := odd_box(rng, unit, stack, ())]
        if any(overlaps(blocks, 0)) or (found := vertical(blocks, 0)).stands is not True:
            continue
        over = max(
            (load / most for load, most in zip(found.loads, limits, strict=False)), default=0
        )
        yield not stack.can_place(box), over
        if over < 1:
            limits.append(found.loads[-1] + 10 ** rng.uniform(0, 2))
            stack.add(box, limits[-1])
        while len(stack) and rng.random() < 0.1:
            stack.pop()
            limits.pop()


def test_load_limits_go_by_the_loads_of_vertical():
    answers = [
        (said, over > 1)
        for seed in range(6)
        for said, over in crushes(seed)
        if abs(over - 1) > 1e-3
    ]
    ours, theirs = zip(*answers, strict=True)
    assert ours == theirs
    assert {True, False} == set(ours)


def test_the_example_planner_builds_a_pallet_that_stands_at_every_step():
    blocks = planner.pack(planner.cartons(seed=0, count=25))
    assert len(blocks) > 20
    assert not any(overlaps(blocks, None))
    assert all(vertical(blocks[: n + 1]).clears(planner.MARGIN) for n in range(len(blocks)))
    assert max(vertical(blocks).loads) <= planner.MAX_LOAD
    assert make_case(**planner.as_case(blocks)).deck == (1200, 800)
    assert area(planner.pack(planner.cartons(seed=0, count=12), planner.by_area)).stands
