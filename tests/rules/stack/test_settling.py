import math
import pickle
from dataclasses import replace

import pytest

from physics_lab.work.sweeping.source import Source
from rules.stack import Block, Movement, equilibrium, vertical
from rules.stack.contacts.broad import gaps


def over_a_step(width, height, x, step=2):
    """A box with its centre `x` past the edge of the higher of two cartons."""
    return [
        Block((400, 300, 300), (-200, 0, 150)),
        Block((400, 300, 300 - step), (200, 0, 150 - step / 2)),
        Block((width, 300, height), (x, 0, 300 + height / 2)),
    ]


def before_a_wall(gap, wall_height=1500):
    wall = Block((50, 2000, wall_height), (225 + gap, 0, wall_height / 2), fixed=True)
    return [Block((400, 300, 200), (0, 0, 100)), wall]


def test_a_flush_stack_stands_and_nothing_moves():
    found = equilibrium(over_a_step(400, 150, 20, step=0))
    assert (found.fate, found.falls, found.settles_by, found.movements) == ("stands", False, 0, ())
    assert (found.doubt, found.friction_needed) == (None, 0)


def test_a_carton_rocks_down_a_step_and_rests():
    found = equilibrium(over_a_step(400, 150, 20, step=4))

    # It turns by 4/220 about the edge, and its far top corner is √(220² + 150²) from there.
    assert (found.fate, found.stands, found.falls) == ("settles", False, False)
    assert found.settles_by == pytest.approx(4 / 220 * math.hypot(220, 150), rel=0.03)
    assert found.movements == (Movement((2,), "tips", found.settles_by),)


def test_the_loads_of_a_stack_that_settles_are_those_at_rest():
    blocks = over_a_step(400, 150, 20, step=4)
    far = (20 + 75 * 4 / 220) / 220  # The lever rule, between the edge and the far end.

    loads = equilibrium(blocks).loads
    assert [load / blocks[2].mass for load in loads] == pytest.approx([1 - far, far, 0], abs=0.02)


@pytest.mark.parametrize(("limit", "falls"), [(4, True), (4.85, "marginal"), (6, False)])
def test_the_settle_limit_divides_settling_from_falling(limit, falls):
    found = equilibrium(over_a_step(400, 150, 20, step=4), settle_limit=limit)
    assert found.falls == falls
    assert (found.settles_by is None) == (falls is True)
    assert (found.doubt is not None) == (falls == "marginal")


@pytest.mark.parametrize(
    ("height", "fates"), [(400, {"settles"}), (1600, {"falls"}), (900, {"falls", "marginal"})]
)
def test_a_gap_within_the_tolerance_is_not_closed_under_a_slender_box(height, fates):
    # It leans by 2/34. At 900 its weight is still over its foot, but its momentum carries it on.
    blocks = over_a_step(60, height, 4)
    found = equilibrium(blocks, settle_limit=100)

    assert vertical(blocks).stands is True
    assert found.fate in fates
    assert found.stands is False
    assert found.margin == pytest.approx(-4)


def test_a_post_keeps_its_momentum_as_it_rocks_down_a_step():
    # It turns by t = step/106 about an edge 38 from its centre, and its centre drops 38 t + 500 t².
    # The impact leaves 99% of that. To topple, it must then rise by (68 − 1000 t)² / 2000.
    def post(step):
        blocks = over_a_step(136, 2000, 38, step)
        return equilibrium([*(replace(b, fixed=True) for b in blocks[:2]), blocks[2]])

    assert post(2).settles_by == pytest.approx(85, rel=0.08)  # 0.886 of the 1.207 that it needs.
    assert post(2.45).falls  # 1.133, and it needs 1.008.


def test_a_post_that_swings_just_past_the_limit_is_not_said_to_settle():
    case = Source("stack", 31337, ("hostile", "mixed")).case(12211)  # Both engines: 0.11 of 0.105.
    assert equilibrium(case.to_blocks(), friction=case.friction).falls


def test_a_wedge_that_only_friction_locks_by_chance_is_not_said_to_stay():
    case = Source("stack", 31337, ("hostile", "mixed")).case(5279)  # Both engines see it fall.
    assert equilibrium(case.to_blocks(), friction=case.friction, tilt=case.tilt).falls


def test_a_row_that_jams_only_by_a_perfect_fit_is_not_said_to_stand():
    # The first barely tips off its ledge. With any slack, the rest are gone before it grips them.
    ledge = Block((199.7, 250, 320), (99.85, 250, 160), fixed=True)
    row = [Block((400, 250, 48), (200 + 400 * n, 250, 344)) for n in range(4)]
    found = equilibrium([ledge, *row], friction=0.43, container=(1600, 500, 420))
    assert (bool(found.falls), bool(found.stands)) == (True, False)


@pytest.mark.parametrize(("braking", "stands"), [(2.2, True), (1.8, False)])
def test_a_box_hangs_on_a_wall_that_it_is_thrown_against(braking, stands):
    box = Block((100, 400, 400), (950, 500, 500))
    found = equilibrium([box], acceleration=(-braking, 0), container=(1000, 1000, 1000))
    assert found.stands is stands  # Friction holds half of the push.


def test_a_plan_rounded_to_whole_units_stands_and_says_how_far_it_drops():
    found = equilibrium([Block((400, 300, 200), (0, 0, z)) for z in (100, 301, 501.5)])
    assert (found.stands, found.fate, found.settles_by) == (True, "stands", 1.5)


@pytest.mark.parametrize(("gap", "fate"), [(0, "stands"), (3, "settles"), (40, "falls")])
def test_a_box_slides_as_far_as_the_wall(gap, fate):
    found = equilibrium(before_a_wall(gap), acceleration=(-0.8, 0))

    assert found.fate == fate
    assert found.settles_by == (None if fate == "falls" else pytest.approx(gap, abs=0.05))
    assert [(m.blocks, m.how) for m in found.movements] == [((0,), "slides")][: bool(gap)]


@pytest.mark.parametrize(("height", "distance"), [(10, 10), (50, None)])
def test_a_box_in_mid_air_is_unsupported_and_its_rider_is_not_blamed(height, distance):
    found = equilibrium([Block((400, 300, 200), (0, 0, z + height)) for z in (100, 300)])

    assert found.movements == (Movement((0,), "unsupported", distance),)
    assert (found.stands, found.gives_way, found.friction_needed) == (False, (0, 1), None)


def test_only_what_tips_is_blamed_and_not_the_block_under_it():
    found = equilibrium([Block((2, 1, 1), (x, 0, z + 0.5)) for z, x in enumerate((0, 1.2, 1.2))])
    assert (found.movements, found.gives_way) == ((Movement((1,), "tips"),), (1, 2))


@pytest.mark.parametrize(
    ("room", "friction", "fate"), [(5, 0.5, "falls"), (1.5, 0.1, "falls"), (1.5, 0.5, "settles")]
)
def test_a_flat_carton_with_room_to_turn_gets_through_unless_friction_jams_it(room, friction, fate):
    # Turning about the edge, its top corner moves out by 2.4 at most. Its diagonal is 601.3.
    neighbours = [Block((400, 400, 400), (x, 0, 200), mass=30) for x in (-200 - room, 800 + room)]
    pair = [
        Block((270, 400, 200), (135, 0, 100), mass=8),
        Block((600, 400, 40), (300, 0, 220), mass=8),
    ]
    found = equilibrium(neighbours + pair, friction=friction)

    assert (found.stands, found.fate, found.margin) == (False, fate, pytest.approx(-30))


def test_a_box_on_the_very_edge_is_marginal_and_says_why():
    found = equilibrium([Block((2, 1, 1), (x, 0, x + 0.5)) for x in (0, 1)])
    assert (found.stands, found.falls, found.gives_way) == ("marginal", "marginal", (1,))
    assert "edge" in found.doubt


def test_a_sliver_of_contact_does_not_make_a_clear_fall_marginal():
    # Turned a little, the supports reach under it only where y > 0. Its centre is at y = −120.
    supports = [Block((400, 300, 200), (400 * side, 0, 100), 0.2 * side) for side in (-1, 1)]
    blocks = [*supports, Block((400, 600, 200), (0, -120, 300))]

    for found in (equilibrium(blocks), vertical(blocks)):
        assert (found.stands, found.within(50)) == (False, False)
        assert found.margin == pytest.approx(-120, abs=1)


def test_an_uneven_interlocked_pallet_does_not_fall():
    blocks, heights = [], iter([150, 153, 151, 152, 153, 150, 152, 150, 151, 153, 150, 152])
    for layer in range(3):
        for x, half in ((0, -100), (0, 100), (400, -100), (400, 100)):
            crosswise = (layer + x // 400) % 2
            size, x, y = ((400, 200), x, half) if crosswise else ((200, 400), x + half, 0)
            carton = Block((*size, next(heights)), (x + 30 * layer, y + 30 * layer, 0))
            base = max((b.top for b in blocks if gaps(b, carton)[1] < 0), default=0)
            blocks.append(Block(carton.size, (*carton.position[:2], base + carton.size[2] / 2)))
    found = equilibrium(blocks)

    assert found.falls is False
    assert 1 < found.settles_by < 8


def test_an_answer_can_be_sent_to_another_process():
    found = equilibrium(over_a_step(400, 150, 20))
    assert pickle.loads(pickle.dumps(found)).settles_by == found.settles_by > 2


def test_with_no_room_to_settle_the_smallest_drop_is_a_fall():
    found = equilibrium([Block((1, 1, 1), (0, 0, 0.505))], settle_limit=0)
    assert (found.fate, found.movements) == ("falls", (Movement((0,), "unsupported"),))


@pytest.mark.parametrize("limit", [-1, math.inf, math.nan])
def test_an_impossible_settle_limit_is_refused(limit):
    with pytest.raises(ValueError, match="settle limit"):
        equilibrium([], settle_limit=limit)


def test_a_box_that_tips_against_a_loose_neighbour_is_not_surely_said_to_fall():
    # PyBullet and MuJoCo both see it stop after 2.81, and the limit is 3.57.
    support = Block((60, 33, 20), (56.7, 0, 10), mass=9.08)
    box = Block((107.477, 33, 27.654), (103.8645, 0, 33.827), mass=26.2)
    neighbour = Block((40, 33, 71.473), (178.299, 0, 35.7365), mass=27.6)
    assert equilibrium([support, box, neighbour], friction=0.47).falls is not True


def test_a_box_on_a_ramp_is_not_held_by_an_overhanging_kerb_that_it_slips_down():
    # Both engines see it fall within half a second.
    case = Source("stack", 9202, ("hostile", "mixed")).case(11079)
    assert equilibrium(case.to_blocks(), friction=case.friction).falls is True
