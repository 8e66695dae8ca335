"""The same stack gets the same verdicts, however it is written down."""

import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from physics_lab.kinds.stack.generate import FAMILIES, random_stack
from rules.stack import Block, area, equilibrium, original, support
from rules.stack.block import block_width
from rules.stack.contacts.boxes import overlaps

stacks = st.builds(
    lambda seed, family, edge: random_stack(random.Random(seed), family, edge),
    st.integers(0, 10**6),
    st.sampled_from(list(FAMILIES)),
    st.booleans(),
)
units = st.sampled_from([1, 0.025, 25, 400, 1e-3])
shifts = st.tuples(st.floats(-500, 500), st.floats(-500, 500))


def rewritten(blocks, unit, shift, turn, seed):
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    moved = []
    for block in blocks:
        x, y, z = block.position
        position = (cos * x - sin * y + shift[0], sin * x + cos * y + shift[1], z)
        size, position, com = ([v * unit for v in vs] for vs in (block.size, position, block.com))
        moved.append(
            Block(size, position, block.yaw + turn, block.mass * unit**3, com, block.fixed)
        )
    random.Random(seed).shuffle(moved)
    return moved


@given(stacks, units, shifts, st.floats(-360, 360), st.integers())
def test_the_rules(blocks, unit, shift, turn, seed):
    other = rewritten(blocks, unit, shift, turn, seed)
    for rule in (support, area, equilibrium):
        assert rule(other).stands == rule(blocks).stands
    margin = equilibrium(blocks).margin
    # A margin that friction adds to is found by halving, to 0.2% or a hundredth of the band.
    expected = None if margin is None else pytest.approx(margin * unit, 0.003, 2e-4 * unit)
    assert equilibrium(other).margin == expected


@given(stacks, units, shifts, st.sampled_from([0, 90, 180, 270]), st.integers())
def test_original_whose_rectangle_runs_along_the_axes(blocks, unit, shift, turn, seed):
    assert original(rewritten(blocks, unit, shift, turn, seed)).stands == original(blocks).stands


@settings(max_examples=25)
@given(stacks, units, shifts, st.floats(-360, 360), st.integers())
def test_the_simulation(blocks, unit, shift, turn, seed):
    exact = equilibrium(blocks)
    assume(not exact.within(0.05 * block_width(blocks)))
    for each in (blocks, rewritten(blocks, unit, shift, turn, seed)):
        assert decide(BULLET, build_scene(each, 0.5, None)).stands is exact.stands


@given(stacks)
def test_support_passes_whatever_equilibrium_passes(blocks):
    assert list(overlaps(blocks, None)) == []
    assert equilibrium(blocks).stands is not True or support(blocks).stands is True
