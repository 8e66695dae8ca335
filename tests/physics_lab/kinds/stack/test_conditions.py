"""The keys tilt, acceleration, noise, build and max_load, from a case to its result."""

import json
import math
from statistics import NormalDist

import pytest

import physics_lab
from benchmarks.judging import result_of
from physics_lab import InputError, make_case
from physics_lab.kinds.registry import space_of

SPACE = space_of("stack")
CUBE = [{"size": [1, 1, 1], "position": [0, 0, 0.5]}]
TALL = [{"size": [1, 2, 4], "position": [0, 0, 2]}]

POST = {"size": [2, 1, 1], "position": [0, 0, 0.5]}
PLANK = {"size": [5, 1, 0.5], "position": [0.5, 0, 1.25], "mass": 1, "name": "plank"}
LOAD = {"size": [1, 1, 1], "position": [2.2, 0, 2], "mass": 1, "name": "load"}
WEIGHT = {"size": [1, 1, 1], "position": [-1.2, 0, 2], "mass": 1}

SHELF = {"size": [10, 10, 1], "position": [-5, 0, 0.5], "fixed": True}
NEAR_EDGE = [SHELF, {"size": [2, 2, 1], "position": [-0.2, 0, 1.5]}]


def judged(blocks, options=None, **keys):
    return result_of(make_case("stack", blocks=blocks, **keys), **options or {})


@pytest.mark.parametrize(
    ("blocks", "keys", "stands"),
    [
        (CUBE, {"tilt": 25}, True),
        (CUBE, {"tilt": "28°"}, False),
        (TALL, {"tilt": 12}, True),
        (TALL, {"tilt": -16}, False),
        (TALL, {"acceleration": [0, 0.4]}, True),
        (TALL, {"acceleration": [0.4, 0]}, False),
        (TALL, {"tilt": 10, "acceleration": [-0.15, 0]}, False),
    ],
)
def test_rule_and_engine_agree_with_theory_on_one_box(blocks, keys, stands):
    result = judged(blocks, **keys)

    assert (result.exact["stands"], result.simulation["stands"]) == (stands, stands)


def test_a_slide_within_the_engines_resolution_is_never_a_failure():
    case = make_case("stack", blocks=CUBE, tilt=26.62)

    assert result_of(case).status == "pass"
    assert not SPACE.clear_cut(case)
    assert SPACE.clear_cut(case.changed(tilt=30))
    assert SPACE.clear_cut(case.changed(tilt=20))


def test_the_recording_says_which_way_is_down():
    recording = judged(CUBE, {"record": True}, tilt=30).recording

    assert recording["gravity"] == pytest.approx([0.5, 0, -math.sqrt(3) / 2])
    assert recording["frames"][-1][0][0] > 0.1


def test_compare_gives_the_critical_angle_and_run_does_not_pay_for_it(lab, write):
    path = write("tall.json", json.dumps({"kind": "stack", "blocks": TALL}))

    (case,) = json.loads(lab("compare", path, "--json", status=0).stdout)["cases"]
    assert case["rules"]["equilibrium"]["critical_angle"] == pytest.approx(14.036, abs=0.01)
    assert case["simulation"]["critical_angle"] == pytest.approx(14.036, abs=1)
    assert "14.04°, or 0.25 g toward +x: something then tips" in lab("compare", path).stdout
    assert "critical_angle" not in judged(TALL).exact


def test_a_build_fails_at_its_first_bad_step_though_the_whole_stands():
    blocks = [POST, PLANK, LOAD, WEIGHT]
    result = judged(blocks, {"record": True, "study": True}, build=True)

    assert judged(blocks).exact["stands"] is True
    assert (result.exact["failing_step"], result.simulation["failing_step"]) == (3, 3)
    assert result.exact["margin"] == pytest.approx(1 - 1.35)
    assert "step 3 of 4, on placing block 2 (load)" in result.notes[1]
    assert "critical angle after step 2" in result.notes[2]
    shown, frames = result.recording["shown"], result.recording["frames"]
    assert (shown[0], shown[-1], len(shown)) == (1, 3, len(frames))
    assert {len(frame) for frame in frames} == {len(result.recording["sizes"])} == {4}


def test_a_build_that_stands_has_the_margin_of_its_weakest_step():
    # The plank alone is 0.1 inside the edge. With the weight on it, they are 0.5 inside.
    plank = PLANK | {"position": [0.9, 0, 1.25]}
    result = judged([POST, plank, WEIGHT], build=True)

    assert (result.exact["failing_step"], result.simulation["stands"]) == (None, True)
    assert result.exact["margin"] == pytest.approx(0.1)
    assert result.exact["loads"] == pytest.approx([2, 1, 0])


def test_a_users_rule_is_asked_about_every_step():
    case = make_case("stack", blocks=[POST, PLANK, WEIGHT], build=True)

    (result,) = physics_lab.run(case, rules=lambda blocks: len(blocks) != 2, simulate=False, jobs=1)

    assert result.status == "fail"
    assert list(result.rules.values())[-1]["failing_step"] == 2


def test_a_build_on_a_slope_fails_once_it_is_tall_enough():
    # n cubes tip where tan(tilt) passes 1 / n, and tan 16° is 1 / 3.49.
    column = [{"size": [1, 1, 1], "position": [0, 0, n + 0.5]} for n in range(5)]
    result = judged(column, build=True, tilt=16)

    assert (result.exact["failing_step"], result.simulation["failing_step"]) == (4, 4)


def test_noise_in_position_gives_the_normal_tail():
    result = judged(NEAR_EDGE, noise={"position": 0.4, "simulations": 40})

    for answer in (result.exact, result.simulation):
        low, high = answer["collapse_interval"]
        assert low < NormalDist().cdf(-0.5) < high
        assert answer["stands"] is True
    assert (result.exact["samples"], result.simulation["samples"]) == (1000, 40)


def test_noise_in_mass_tips_a_balance():
    # A plank 0.5 inside the edge carries a load 1 beyond it, and tips if that is over half its
    # mass. The logarithm of their ratio, 0.4, has a deviation of 0.2 √2.
    plank = {"size": [4, 1, 0.5], "position": [-0.5, 0, 1.25], "mass": 1}
    load = {"size": [1, 1, 1], "position": [1, 0, 2], "mass": 0.4}
    exact = judged([SHELF, plank, load], {"simulate": False}, noise={"mass": "20%"}).exact

    low, high = exact["collapse_interval"]
    assert low < NormalDist().cdf(-math.log(0.5 / 0.4) / (0.2 * math.sqrt(2))) < high


def test_noise_adds_to_a_tilt_and_repeats_with_its_seed():
    def probability(seed):
        # The slope moves the weight 0.2 toward the edge, which is right onto it.
        noise = {"position": 0.1, "samples": 200, "seed": seed}
        exact = judged(NEAR_EDGE, {"simulate": False}, acceleration=[-0.4, 0], noise=noise).exact
        return exact["collapse_probability"]

    assert probability(1) == probability(1) == pytest.approx(0.5, abs=0.1)
    assert probability(1) != probability(2)


def test_only_loads_above_the_limit_are_flagged():
    column = [{"size": [1, 1, 1], "position": [0, 0, n + 0.5], "mass": 0.1} for n in range(5)]
    column[3]["max_load"] = 0
    result = judged(column, max_load=0.3)

    assert result.exact["loads"] == pytest.approx([0.4, 0.3, 0.2, 0.1, 0])
    assert result.simulation["loads"] == pytest.approx([0.4, 0.3, 0.2, 0.1, 0], rel=0.02)
    assert result.exact["overloaded"] == result.simulation["overloaded"] == [0, 3]
    assert result.status == "fail"
    assert judged(column, max_load=0.3, expect={"overloaded": [0, 3]}).status == "pass"


@pytest.mark.parametrize(
    "expect",
    [{"critical_angle": 26.7}, {"failing_step": 1}, {"collapse_probability": 0.5}, {"loads": [1]}],
)
def test_a_wrong_expectation_fails(expect):
    keys = {"build": True, "noise": {"yaw": 1, "samples": 20}, "expect": expect}

    assert judged(CUBE, {"simulate": False}, **keys).status == "fail"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"tilt": 90}, "tilt: expected 89 or less"),
        ({"tilt": math.nan}, "tilt"),
        ({"acceleration": 0.5}, "two numbers"),
        ({"acceleration": [1, 2, 3]}, "two numbers"),
        ({"noise": {"position": -1}}, "noise.position"),
        ({"noise": {"position": 5}}, "own unit"),
        ({"noise": {"mass": 10}}, "noise.mass"),
        ({"noise": {"postion": 1}}, "Did you mean 'position'"),
        ({"noise": {"samples": 10**9}}, "noise.samples"),
        ({"max_load": -1}, "max_load"),
        ({"pull": [0, 0]}, "a block's number or name"),
        ({"expect": {"failing_step": 1}}, "build: true"),
    ],
)
def test_bad_keys_are_refused(keys, words):
    with pytest.raises(InputError, match=words):
        make_case("stack", blocks=CUBE, **keys)


def test_a_build_has_a_limit_on_blocks():
    with pytest.raises(InputError, match="limit of 500"):
        make_case("jenga", layers=200, build=True)


def test_a_sweep_keeps_its_keys_through_shrinking(tmp_path):
    keys = {"tilt": 20, "build": True}
    found = physics_lab.sweep("stack", "support", cases=6, keys=keys, save=tmp_path, jobs=1)

    (result, *_) = physics_lab.run(physics_lab.load(*found.paths), rules="support", jobs=1)
    assert (result.case.tilt, result.case.build, result.status) == (20, True, "fail")
    assert len(result.case.blocks) <= 2


def test_an_empty_tower_stands_under_any_conditions():
    noise = {"position": 0.1, "samples": 2, "simulations": 1}
    case = make_case("jenga", layers=["000"], tilt=40, build=True, noise=noise, max_load=0)

    result = result_of(case, record=True, study=True)

    assert (result.exact["stands"], result.simulation["stands"]) == (True, True)
    assert "No step of the build falls, of 0." in result.notes
