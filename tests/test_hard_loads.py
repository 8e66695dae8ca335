"""Loads on which it is easy to invent a force or to miss one, as the exact rule answers them."""

import json
import math
from pathlib import Path

import pytest

from benchmarks.judging import answer_of, result_of
from benchmarks.speed import large
from benchmarks.speed.commands import keys_of
from physics_lab import load, make_case
from physics_lab.scenario.saving import scenario_data
from physics_lab.work.sweeping.source import Source

FAULTS = Path(__file__).parent / "faults"


def answers(name):
    return [answer_of("equilibrium", case) for case in load(FAULTS / name)]


def ways(answer):
    return {name: movement.how for movement in answer.movements for name in movement.names}


def test_boxes_far_away_change_no_verdict():
    tall, tall_beside, carton, carton_beside = answers("far-neighbours.json")
    for alone, beside in ((tall, tall_beside), (carton, carton_beside)):
        for field in ("fate", "settles_by", "settle_limit", "shifts_by", "movements"):
            assert getattr(alone, field) == getattr(beside, field)
    # The tall pile is 1,400 high, and the carton's blocks are 300 wide.
    assert (tall.settle_limit, carton.settle_limit) == (70, 30)


def test_a_fresh_tower_settles_within_a_twentieth_of_its_height():
    (tower,) = answers("uneven-tower.json")
    assert (tower.fate, tower.settles_by) == ("settles", pytest.approx(3, abs=0.5))
    assert tower.settle_limit == pytest.approx(18 * 15.2 / 20, rel=0.01)


def test_cartons_shift_across_a_void_and_a_load_is_braked_only_once_it_is_built():
    void, tight = (
        result_of(case, simulate=False) for case in load(FAULTS / "void-in-container.yaml")
    )
    assert (void.exact["fate"], tight.exact["fate"]) == ("falls", "stands")
    assert "shifts by 50, past the limit of 40" in " ".join(void.notes)


def test_nothing_hangs_in_a_slot():
    for answer in answers("two-in-a-slot.yaml"):
        assert (answer.fate, answer.friction_needed) == ("falls", None)
        assert set(ways(answer).values()) == {"unsupported"}


def test_a_dome_thinner_than_heymans_limit_falls_whatever_its_friction():
    (dome,) = answers("thin-dome.json")
    assert (dome.fate, dome.friction_needed) == ("falls", None)
    assert dome.margin < 0


@pytest.mark.parametrize("tilt", [39, 40, 44, 45, 48, 54, 55, 57.3, 57.6, 58, 62])
def test_a_wedge_in_a_groove_has_one_threshold(tilt):
    # Its faces bear 2 W cos t. Its centre is 0.377 above their top corners, and 0.5 behind them.
    # Friction at the keel, 1 below, must be T = 0.377 W sin t − 0.5 W cos t, which leaves enough
    # at the corners while W sin t + 2 T ≤ 0.84 × 2 W cos t.
    case = load(FAULTS / "wedge.yaml")[0].changed(tilt=tilt)
    answer = answer_of("equilibrium", case)
    assert answer.stands is (tilt < math.degrees(math.atan(2.68 / 1.754)))
    assert answer.stands is (answer.friction_needed is not None and answer.friction_needed < 0.84)


def test_a_wedge_is_marginal_between_where_engines_let_go_and_where_it_must():
    case = load(FAULTS / "wedge.yaml")[0].changed(tilt=56)  # MuJoCo holds it to 55°.
    assert answer_of("equilibrium", case).fate == "marginal"


def test_a_flat_carton_that_jams_between_its_neighbours_settles():
    (answer,) = answers("between-neighbours.yaml")
    assert (answer.fate, ways(answer)) == ("settles", {"flat carton": "tips"})


def test_a_thinner_block_carries_nothing():
    (answer,) = answers("loose-block.yaml")
    assert answer.loads == pytest.approx([54, 54, 54, 54, 0, 54, 18, 18, 18, 0, 0, 0])


def test_a_load_does_not_jump_where_a_step_passes_the_tolerance():
    assert [answer.loads for answer in answers("load-at-a-step.yaml")] == [(60, 0, 0)] * 2


def test_a_push_from_the_side_is_no_load():
    steel, twins = answers("side-loads.yaml")
    assert steel.loads == twins.loads == (0, 0)
    # Each presses with 0.8 − 0.3 of its weight, and the wall has both.
    assert steel.side_loads == pytest.approx((250, 252), rel=0.005)
    assert twins.side_loads == pytest.approx((10, 20), rel=0.005)


def test_all_that_starts_to_move_is_named():
    (answer,) = answers("vase-and-foil.yaml")
    assert (ways(answer), answer.gives_way) == ({"vase": "tips", "foil pack": "slides"}, (1, 2))


def test_240_uneven_cartons_settle_and_the_floor_carries_them_all():
    answer = answer_of("equilibrium", make_case(**keys_of(large.uneven_cartons(240, 5))))
    assert answer.fate == "settles"
    on_floor = sum(force.magnitude for force in answer.forces if force.lower is None)
    assert on_floor == pytest.approx(240 * 5, rel=1e-3)


@pytest.mark.slow
def test_a_container_load_slides_to_the_front_wall():
    keys = {"container": [5898, 2352, 2393], "acceleration": "road", "friction": 0.4}
    answer = answer_of("equilibrium", make_case(**keys_of(large.container_load(), **keys)))
    assert (answer.fate, answer.settles_by) == ("settles", pytest.approx(5898 - 9 * 650, rel=0.1))


def test_a_terminal_shows_the_same_without_the_evidence_that_it_does_not_print(lab, tmp_path):
    source = Source("stack", 3, ("wall", "pallet", "step", "slot", "ladder", "measured", "rigged"))
    cases = [*map(source.case, range(28)), *load(FAULTS / "corbel.yaml")]
    (tmp_path / "cases.json").write_text(json.dumps(scenario_data(cases)))
    command = ("run", "cases.json", "--no-sim", "--jobs", 1)
    assert lab(*command).stdout == lab(*command, "--junit", "all.xml").stdout
