import pytest

import physics_lab
from benchmarks.judging import simulated
from benchmarks.resolution import column
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.rigid import replay
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from physics_lab.engines.rigid.world import Settings
from physics_lab.kinds.stack.blocks import block_data
from rules.stack import Block


def simulate(blocks, tolerance=None):
    blocks = [block_data(block) for block in blocks]
    case = physics_lab.make_case("stack", blocks=blocks, tolerance=tolerance, density=1)
    return simulated(case).answer.to_json()


def cubes(*places):
    return [Block((1, 1, 1), (x, 0, n + 0.5), mass=mass) for n, (x, mass) in enumerate(places)]


@pytest.mark.parametrize(("height", "margin"), [(1, 0.01), (5, 0.01), (10, 0.01), (15, 0.02)])
@pytest.mark.parametrize("sign", [1, -1])
def test_columns_at_the_stated_resolution(height, margin, sign):
    answer = simulate(column(height, sign * margin))
    assert (answer["stands"], answer["resolution"]) == (sign > 0, margin)


def test_free_fall_is_undamped():
    with BULLET.open(
        build_scene([Block((1, 1, 1), (0, 0, 50))], 0.5, None), Settings(960, 5)
    ) as world:
        world.advance(960)
        tracker = Tracker(world)
        assert tracker.farthest(tracker.shifts())[0] == pytest.approx(9.81 / 2, rel=2e-3)


def test_a_fall_says_when_and_where_in_the_users_own_order():
    answer = simulate(cubes((0, 1), (0, 1), (0.8, 1))[::-1])
    assert (answer["stands"], answer["fall"]["block"], answer["fall"]["blocks"]) == (False, 0, [0])
    assert 0 < answer["fall"]["time"] < answer["settings"]["duration"] < 1
    assert answer["drift"] >= 0.1


def test_the_unit_of_length_does_not_reach_the_engine():
    answers = [simulate(column(3, -0.1, width)) for width in (1, 0.025, 400)]
    assert answers[0]["drift"] == answers[1]["drift"] == answers[2]["drift"]


@pytest.mark.parametrize(("offset", "stands"), [(0.1, True), (0.3, False)])
def test_the_centre_of_mass_is_where_it_is_said_to_be(offset, stands):
    top = Block((1, 1, 1), (0, 0.3, 1.5), yaw=90, com=(offset, 0, 0))
    assert simulate([*cubes((0, 1)), top])["stands"] is stands


def test_a_block_that_leans_on_its_neighbour_has_fallen():
    answer = simulate([*cubes((0, 1), (0.6, 1)), Block((1, 1, 3), (1.63, 0, 1.5), fixed=True)])
    assert (answer["stands"], answer["fall"]["came_to_rest"]) == (False, True)


@pytest.mark.parametrize(("tolerance", "stands"), [(0.01, True), (0.001, False)])
def test_a_small_gap_is_a_drop_only_beyond_the_tolerance(tolerance, stands):
    blocks = [Block((1, 1, 1), (0, 0, 0.5 + 1.005 * n)) for n in range(4)]
    answer = simulate(blocks, tolerance)
    assert (answer["stands"], answer["settles_by"]) == (stands, pytest.approx(3 * 0.005, rel=0.15))


def test_neighbours_that_overlap_within_the_tolerance_do_not_push_each_other_apart():
    row = [Block((1, 1, 1), (0.95 * n, 0, 0.5)) for n in range(8)]
    assert simulate(row, tolerance=0.06)["stands"] is True


@pytest.mark.parametrize(
    ("blocks", "truth"),
    [
        (cubes((0, 1), (0.125, 1), (0.342, 1000), (0.265, 1)), True),
        (cubes((0, 1), (-0.326, 1000), (0.143, 1)), True),
        (cubes((0, 1), (0.7, 1000)), False),
        (cubes((0, 1), (0.125, 1), (0.342, 1e5), (0.265, 1)), True),
        ([*cubes((0, 1)), Block((100, 100, 100), (0.2, 0, 51))], True),
        ([Block((1, 1, 0.001), (0, 0, 0.0005)), Block((1, 1, 1), (0.6, 0, 0.501))], False),
    ],
)
def test_extreme_masses_and_sizes_get_the_verdict_of_paper(blocks, truth):
    assert simulate(blocks)["stands"] is truth


def test_a_block_that_tips_off_a_foil_too_thin_to_see_is_not_said_to_stand():
    answer = simulate([Block((1, 1, 1e-5), (0, 0, 0.5e-5)), Block((1, 1, 1), (0.6, 0, 0.50001))])
    assert (answer["stands"], "1/5,000 as thick" in answer["doubt"]) == ("marginal", True)


def test_a_heavy_block_that_rests_on_nothing_light_hides_no_fall():
    assert (
        simulate([*cubes((0, 1), (0.7, 1)), Block((3, 3, 3), (9, 0, 1.5), mass=1e6)])["stands"]
        is False
    )


def test_no_world_is_left_open_and_the_default_connection_stays_free():
    for _ in range(3):
        simulate(cubes((0, 1), (0.8, 1)))
    kept = [client for client in range(8) if pybullet.isConnected(client)]
    assert 0 not in kept
    assert {pybullet.getNumBodies(client) for client in kept} == {0}


def test_an_answer_does_not_depend_on_what_was_simulated_before():
    blocks = cubes((0, 1), (0.3, 1), (0.9, 1))
    first = simulate(blocks)
    simulate([Block((1, 1, 90), (0, 0, 45)), Block((9, 1, 1), (1, 0, 90.5), mass=1e4)])
    assert simulate(blocks) == first


def test_a_replay_starts_as_the_user_wrote_it_and_ends_on_the_ground():
    blocks = [Block((200, 100, 100), (1180, 50, 150)), Block((200, 100, 100), (1000, 50, 50))]
    scene = build_scene(blocks, 0.5, None)
    frames = replay.record(BULLET, scene, decide(BULLET, scene).run)["frames"]
    assert frames[0][0] == pytest.approx([1180, 50, 150, 0, 0, 0, 1])
    assert frames[-1][0][2] < 120


def test_outside_labels_of_ten_block_towers(outside):
    cases = physics_lab.load(outside("cases/gravity_world_model.json"))[::4]
    said = [simulate(case.to_blocks(), case.tolerance)["stands"] for case in cases]
    assert sum(s != case.expected()["stands"] for s, case in zip(said, cases, strict=True)) <= 1
