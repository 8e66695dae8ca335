"""What must not change a verdict, on stacks that are near an edge of some kind."""

import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from physics_lab.work.sweeping.source import Source
from rules.bodies import Body, Box, Cylinder, Hull, Sphere
from rules.stack import Block, equilibrium
from rules.stack.block import as_body

FAMILIES = ("uneven", "step", "gaps", "post", "slope", "slot", "shapes", "ladder", "heap", "wedge")
SOURCE = Source("stack", 23, FAMILIES)
CASES = st.integers(0, 999).map(SOURCE.case).filter(lambda case: case.container is None)
QUICK = settings(max_examples=30)


def judged(case, blocks=None, turn=0.0):
    """A turn of the stack about the vertical takes the slope with it."""
    x, y = case.lean
    lean = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
    blocks = case.to_blocks() if blocks is None else blocks
    return equilibrium(blocks, friction=case.friction, acceleration=(-lean[0], -lean[1]))


def assert_same(found, expected, unit=1.0):
    assert (found.stands, found.falls) == (expected.stands, expected.falls)
    if expected.fate == "settles":
        assert found.settles_by == pytest.approx(unit * expected.settles_by, rel=0.1)


def scaled(body, unit):
    shape = body.shape
    if isinstance(shape, Hull):
        shape = Hull([[unit * n for n in at] for at in shape.points])
    elif isinstance(shape, Box):
        shape = Box([unit * n for n in shape.size])
    elif isinstance(shape, Cylinder):
        shape = Cylinder(unit * shape.radius, unit * shape.height)
    else:
        shape = Sphere(unit * shape.radius)
    position, com = ([unit * n for n in each] for each in (body.position, body.com))
    return replace(body, shape=shape, position=position, com=com, mass=body.mass * 7 * unit)


@QUICK
@given(CASES, st.sampled_from([1e-3, 25.4, 1e3]))
def test_the_unit(case, unit):
    blocks = [scaled(as_body(block), unit) for block in case.to_blocks()]
    assert_same(judged(case, blocks), judged(case), unit)


@QUICK
@given(CASES, st.floats(-300, 300), st.sampled_from([0, math.radians(0.01), 2.0]))
def test_the_position_and_a_turn(case, widths, turn):
    shift = (widths * case.to_blocks()[0].width, 0, 0)
    blocks = [as_body(b).moved(shift, (0, 0, turn), (0, 0, 0)) for b in case.to_blocks()]
    assert_same(judged(case, blocks, turn=turn), judged(case))


@QUICK
@given(CASES, st.integers(0, 99))
def test_the_order(case, seed):
    blocks = random.Random(seed).sample(case.to_blocks(), len(case.to_blocks()))
    assert_same(judged(case, blocks), judged(case))


@QUICK
@given(CASES, st.sampled_from([1e-3, 30]))
def test_a_pile_far_away(case, size):
    blocks = case.to_blocks()
    side, far = size * blocks[0].width, 1e3 * max(abs(at) for b in blocks for at in b.bounds)
    slab = Block((side, side, side / 10), (far, 0, side / 20), friction=99)
    found, alone = judged(case, [*blocks, slab]), judged(case)
    assert (found.verdict, found.movements) == (alone.verdict, alone.movements)


@QUICK
@given(CASES)
def test_a_box_written_as_a_hull(case):
    def as_hull(body):
        if not isinstance(body.shape, Box):
            return body
        return Body(Hull(body.mesh.vertices), mass=body.mass, fixed=body.fixed)

    assert_same(judged(case, [as_hull(as_body(b)) for b in case.to_blocks()]), judged(case))


@QUICK
@given(CASES, st.integers(0, 99))
def test_one_block_turned_by_a_hundredth_of_a_degree_brings_no_opposite_verdict(case, which):
    blocks = list(case.to_blocks())
    which %= len(blocks)
    blocks[which] = as_body(blocks[which]).moved(turn=(0, 0, math.radians(0.01)))
    found, expected = judged(case, blocks), judged(case)
    assert {found.falls, expected.falls} != {True, False}
    assert {found.stands, expected.stands} != {True, False}


@QUICK
@given(CASES, st.floats(0.05, 0.3))
def test_a_stack_stands_with_more_than_the_friction_needed_and_not_with_less(case, share):
    needed = judged(case).friction_needed
    if needed and needed > 0.02 and judged(case).stands != "marginal":
        rough, smooth = (case.changed(friction=needed * (1 + n * share)) for n in (1, -1))
        assert judged(rough).stands is not False
        assert judged(smooth).stands is not True
