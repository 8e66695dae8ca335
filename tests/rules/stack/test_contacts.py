import itertools
import math
import random

import pytest

from rules.bodies import polygon
from rules.bodies.setting import GROUND
from rules.stack import Block
from rules.stack.block import block_width, default_tolerance
from rules.stack.contacts.boxes import Patches, overlaps
from rules.stack.contacts.broad import overlapping_pairs

CUBE = Block((1, 1, 1), (0, 0, 0.5))


def upper_patch(block, tolerance=None):
    return [p for p in Patches([CUBE, block], tolerance).patches if p.lower != GROUND]


def test_a_patch_is_where_the_footprints_overlap():
    (patch,) = upper_patch(Block((1, 1, 1), (0.25, -0.5, 1.5)))
    assert polygon.bounds(patch.corners) == (-0.25, 0.5, -0.5, 0)


def test_a_square_turned_by_45_degrees_on_its_twin_gives_a_regular_octagon():
    (patch,) = upper_patch(Block((1, 1, 1), (0, 0, 1.5), yaw=45))
    assert len(patch.corners) == 8
    assert polygon.area(patch.corners) == pytest.approx(2 * (math.sqrt(2) - 1))


@pytest.mark.parametrize("distance", [0.25, -0.25])
def test_an_inset_moves_every_edge_of_a_turned_patch(distance):
    (patch,) = upper_patch(Block((1, 1, 1), (0, 0, 1.5), yaw=45))
    assert polygon.depth(patch.inset(distance, 1e-9), 0, 0) == pytest.approx(0.5 - distance)
    assert patch.inset(0.51, 1e-9) == []


@pytest.mark.parametrize(("gap", "touches"), [(0.001, 1), (-0.001, 1), (0.0011, 0)])
def test_faces_touch_within_the_tolerance(gap, touches):
    assert len(upper_patch(Block((1, 1, 1), (0, 0, 1.5 + gap)), 0.001)) == touches


@pytest.mark.parametrize("yaw", [0, 17, 30, 90])
def test_blocks_that_meet_along_an_edge_have_no_patch(yaw):
    x, y = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    blocks = [Block((1, 1, 1), (0, 0, 0.5), yaw), Block((1, 1, 1), (x, y, 1.5), yaw)]
    assert [patch.lower for patch in Patches(blocks).patches] == [GROUND]


def test_overlaps_are_found_by_shape_and_not_by_bounding_box():
    corner = Block((1, 1, 1), (0.9, 0.9, 0.5), yaw=45)  # Its face is 0.9√2 − 0.5 from the centre.
    assert list(overlaps([CUBE, corner], None)) == []
    deep = Block((1, 1, 1), (0.8, 0, 0.4))
    found = [(i, j, round(depth, 9)) for i, j, depth in overlaps([CUBE, deep], None)]
    assert found == [(1, GROUND, 0.1), (1, 0, 0.2)]


def test_the_block_width_is_the_narrower_side_of_the_median_free_block():
    sizes = ((9, 1, 5), (2, 9, 5), (9, 7, 5))
    floor = Block((99, 99, 1), (0, 0, 0), fixed=True)
    assert block_width([floor, floor, *(Block(size, (0, 0, 0)) for size in sizes)]) == 2


def test_the_default_tolerance_is_a_millimetre_for_a_small_carton_but_spares_a_sheet():
    carton = Block((300, 200, 100), (0, 0, 50))
    assert default_tolerance([carton]) == 1
    assert default_tolerance([carton, carton, Block((300, 200, 1), (0, 0, 0))]) < 0.5


@pytest.mark.parametrize("count", [10, 200])
def test_the_broad_phase_finds_just_the_pairs_that_meet(count):
    rng = random.Random(count)
    corners = [[rng.uniform(0, span) for span in (3, 20, 3)] for _ in range(count)]
    boxes = [tuple(v for low in corner for v in (low, low + 2)) for corner in corners]
    meeting = {
        (i, j)
        for i, j in itertools.combinations(range(count), 2)
        if all(abs(a - b) < 2 for a, b in zip(corners[i], corners[j], strict=True))
    }
    assert sorted(tuple(sorted(pair)) for pair in overlapping_pairs(boxes)) == sorted(meeting)


def test_a_blocks_mass_is_its_volume_and_its_centre_of_mass_turns_with_it():
    block = Block((2, 3, 4), (10, 0, 2), yaw=90, com=(0.5, 0, 1))
    assert (block.mass, block.centre_of_mass) == (24, (10, 0.5, 3))


@pytest.mark.parametrize("size", [(0, 1, 1), (-1, -1, 1), (1, math.nan, 1), (math.inf, 1, 1)])
def test_an_impossible_block_is_refused(size):
    with pytest.raises(ValueError, match="size"):
        Block(size, (0, 0, 0))
