"""What both engines say of piles, builds, loads and movements. Values are from paper."""

import numpy as np
import pytest

import physics_lab
from physics_lab.engines.rigid import stability
from physics_lab.kinds.registry import witness_named


def box(size, x, bottom, y=0, **keys):
    return {"size": size, "position": [x, y, bottom + size[2] / 2]} | keys


def cube(x, bottom, **keys):
    return box([1, 1, 1], x, bottom, **keys)


def stack(*blocks, **keys):
    return physics_lab.make_case("stack", blocks=list(blocks), **keys)


@pytest.fixture(params=["bullet", "mujoco"])
def ask(request):
    if request.param == "mujoco":
        pytest.importorskip("mujoco")
    witness = witness_named(request.param, "stack")
    return lambda *blocks, **keys: witness.simulate(stack(*blocks, **keys)).answer


def named(answer):
    return {block: each.how for each in answer.movements for block in each.blocks}


def test_boxes_far_away_change_nothing(ask):
    step = box([300, 300, 200], -160, 0), box([300, 300, 194], 160, 0)
    pile = (*step, box([400, 300, 200], 60, 200))
    alone = ask(*pile)
    assert (alone.fate, alone.settle_limit) == ("settles", 30)
    for size in ([80, 60, 40], [1200, 1100, 1100]):
        assert ask(*pile, *(box(size, 2000 * n, 0) for n in range(10, 14))) == alone


def test_a_tall_pile_may_move_by_a_twentieth_of_its_height(ask):
    seen = ask(box([1, 1, 6], 0, 0.2))
    assert (seen.fate, seen.settle_limit) == ("settles", pytest.approx(0.3))


def test_what_moves_in_each_pile_is_named_in_the_users_order(ask):
    seen = ask(cube(50, 0), cube(0.8, 1), cube(90, 0.05), cube(0, 0))
    assert (seen.fate, named(seen)) == ("falls", {1: "tips", 2: "unsupported"})
    assert seen.fall.blocks == (1, 2)


def test_a_slow_topple_is_named_beside_a_quick_drop(ask):
    seen = ask(box([9, 3, 1], 0, 0), cube(-3, 1), cube(-2.485, 2), cube(5.02, 0.9))
    assert named(seen) == {2: "tips", 3: "unsupported"}


@pytest.mark.parametrize(("friction", "fate"), [(0.19, "falls"), (0.21, "stands")])
def test_a_slow_slide_is_not_taken_for_creep(ask, friction, fate):
    drum = {"shape": "cylinder", "radius": 0.7, "height": 0.6, "position": [0, 0, 0.3]}
    assert ask(drum, cube(0, 0.6), friction=friction, tilt=11).fate == fate  # tan 11° is 0.194.


def test_a_carton_slides_over_a_flush_seam(ask):
    row = [box([32, 17, 25], 16 + 32 * n, 0, 8.5, mass=m) for n, m in enumerate((2.5, 7.9, 4.4))]
    top = box([32, 17, 25], 16, 25, 8.5, mass=7.4)
    seen = ask(*row, top, friction=0.29, container=[96, 18.2, 50], acceleration=[-0.58, 0])
    assert (seen.fate, named(seen)) == ("falls", {3: "slides"})


def test_a_gap_that_is_a_hair_over_the_tolerance_is_not_said_to_be_within_it(ask):
    assert ask(cube(0, 0.0102), tolerance=0.01).stands is not True


def test_boxes_that_hang_above_each_other_are_each_unsupported(ask):
    seen = ask(*(cube(0, 1.1 * n) for n in range(5)))
    assert (seen.falls, named(seen)) == (True, dict.fromkeys(range(1, 5), "unsupported"))


def test_a_vase_tips_while_a_smooth_pack_slides(ask):
    vase, pack = box([2, 3, 8], -4, 2), box([4, 3, 1.5], 3, 2, friction=0.2)
    seen = ask(box([12, 8, 2], 0, 0), vase, pack, acceleration=[-0.4, 0], friction=0.7)
    assert named(seen) == {1: "tips", 2: "slides"}


@pytest.mark.parametrize(("step", "stands"), [(0.2, True), (0.8, "marginal"), (1.9, False)])
def test_closing_a_gap_within_the_tolerance_may_swing_a_box_out_of_its_place(ask, step, stands):
    # It turns by step / 100 about the edge, and its far top corner is 200 from there.
    supports = box([400, 300, 300], -200, 0), box([400, 300, 300 - step], 200, 0)
    seen = ask(*supports, box([160, 300, 173], 20, 300), tolerance=1.2 if step < 1 else 1.8)
    assert (seen.stands, seen.falls) == (stands, False)
    assert seen.fate == ("stands" if stands is True else "settles")


def test_gaps_above_one_another_add_up_to_no_movement(ask):
    seen = ask(*(cube(0, 1.008 * n) for n in range(5)), tolerance=0.01)
    assert (seen.fate, seen.settles_by) == ("stands", pytest.approx(0.032, rel=0.15))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_nothing_squeezes_cartons_that_fill_a_slot(ask, count):
    row = (box([12 / count, 4, 1], (n + 0.5) * 12 / count, 6, 4) for n in range(count))
    assert ask(*row, container=[12, 8, 10]).falls is True


def test_a_shift_to_a_wall_is_measured_though_it_is_past_the_limit(ask):
    row = (box([400, 800, 300], x, 0, 400) for x in (200, 600, 1000))
    seen = ask(*row, container=[1250, 800, 1000], acceleration="road", friction=0.4)
    assert (seen.falls, seen.settle_limit) == (True, 40)
    assert seen.shifts_by == pytest.approx(50, rel=0.03)


def test_a_shift_ends_at_another_pile(ask):
    row = cube(0.5, 0, y=0.5), cube(2, 0, y=0.5)
    seen = ask(*row, container=[2.5, 1, 2], acceleration=[-0.6, 0])
    assert (seen.falls, seen.shifts_by) == (True, pytest.approx(0.5, rel=0.03))


@pytest.mark.parametrize(("length", "step"), [(2, None), (3, 2)])
def test_only_the_finished_load_is_driven(ask, length, step):
    row = cube(0.5, 0, y=0.5), cube(1.5, 0, y=0.5)
    seen = ask(*row, container=[length, 1, 2], acceleration="road", build=True, friction=0.4)
    assert (seen.falls, seen.failing_step) == (step is not None, step)


def test_a_build_places_a_group_whole_and_weighs_the_right_blocks(ask):
    top, leg = box([3, 1, 0.2], 0, 1, group="T", mass=2), cube(0, 0, group="T", mass=1)
    seen = ask(top, cube(0, 1.2, mass=5), leg, build=True, max_load=4)
    assert (seen.fate, seen.overloaded) == ("stands", (0,))
    assert seen.loads == pytest.approx((5, 0, 0), abs=0.1)


def test_a_block_that_is_a_hair_thinner_carries_nothing(ask):
    level = (box([75, 25, 15 - 0.1 * (y == 0)], 0, 0, y, mass=18) for y in (-25, 0, 25))
    seen = ask(*level, box([25, 75, 15], 0, 15, mass=108), expect={"loads": [54, 0, 54, 0]})
    assert seen.loads == pytest.approx((54, 0, 54, 0), abs=1)


def test_a_fixed_block_carries_all_its_piles(ask):
    table = box([99, 9, 1], 0, 0, fixed=True, max_load=6)
    seen = ask(cube(-40, 1, mass=3), table, cube(40, 1, mass=4))
    assert (seen.loads, seen.overloaded) == (pytest.approx((0, 7, 0), abs=0.1), (1,))


def test_a_push_from_the_side_is_no_load(ask):
    # The steel needs 0.8 of its weight, and friction gives 0.3 of it at most.
    steel, eggs = box([4, 4, 3], 2, 0, 2, mass=500), box([4, 4, 3], 6, 0, 2, mass=4, max_load=100)
    seen = ask(steel, eggs, container=[8, 4, 10], friction=0.3, acceleration=[-0.8, 0])
    assert (seen.loads, seen.overloaded) == ((0, 0), ())
    assert seen.side_loads == pytest.approx((250, 252), rel=0.12)


def test_friction_on_a_slant_carries_its_share_of_a_load(ask):
    def drum(x, z):
        keys = {"radius": 1, "height": 4, "rotation": [90, 0, 0], "mass": 10}
        return {"shape": "cylinder", "position": [x, 0, z]} | keys

    seen = ask(drum(-1, 1), drum(1, 1), drum(0, 1 + 3**0.5), max_load=9)
    assert seen.loads == pytest.approx((5, 5, 0), abs=0.1)


def test_a_tower_that_pybullet_cannot_decide_is_not_run(monkeypatch):
    monkeypatch.delattr(stability, "watch")
    tower = physics_lab.make_case("jenga", layers=180)
    seen = witness_named("bullet", "jenga").simulate(tower, record=True).answer
    assert (seen.fate, "180 layers" in seen.doubt) == ("marginal", True)


def test_a_replay_has_every_pile_and_ends_at_rest():
    tower = [cube(0, 0), *(cube(0.6, n) for n in range(1, 12))]
    case = stack(cube(-90, 0), *tower, cube(90, 3))
    frames = np.array(witness_named("bullet", "stack").simulate(case, True).recording["frames"])
    assert frames[0, :, :3] == pytest.approx(np.array([b.position for b in case.blocks]), abs=1e-6)
    assert (frames[:, 0] == frames[0, 0]).all()
    assert frames[-1, :, 2].max() < 2.6
    assert abs(frames[-1] - frames[-6])[:, 2].max() < 0.01
