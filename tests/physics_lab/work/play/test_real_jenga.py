import json
import runpy
import warnings
from pathlib import Path

import numpy as np
import pytest

from physics_lab import make_case
from physics_lab.kinds.jenga.real_host import HOST
from physics_lab.work.learning.jenga import block_labels

EXAMPLES = Path(__file__).resolve().parents[4] / "examples"
EVEN = [15, 15, 15]


def position(heights, **settings):
    return HOST.position(make_case("jenga", preset="real", heights=heights), settings, 0)


def test_the_engine_keeps_the_tower_as_it_was_left():
    game, start = position([[15, 14.7, 15], EVEN, EVEN])
    tapped = game.step(start, (0, 1))
    moved = game.step(tapped, (0, 1, 1))
    later = game.step(moved, (0, 0))

    assert tapped.felt[0, 1][:2] == (pytest.approx(0.4, abs=0.05), True)
    assert tapped.tower.offsets[1][1] == pytest.approx(0.5, abs=0.1)
    assert moved.layers == ["101", "111", "111", "010"]
    assert moved.poses[-1][2] == pytest.approx(45 + 14.7 / 2, abs=0.05)
    assert not later.felt[0, 0].gives
    assert game.step(tapped, (0, 1, 1)) == moved


def test_a_saved_position_reopens_with_what_was_felt():
    game, start = position([[15, 14.7, 15], EVEN, EVEN], engine="rule")
    state = game.step(game.step(start, (0, 1, 1)), (1, 0))
    saved = make_case("jenga", **HOST.position_keys(game, state))

    assert HOST.position(saved, {"engine": "rule"}, 0)[1] == state


@pytest.mark.slow
def test_a_game_scores_each_rule_and_its_recording_runs(lab, tmp_path):
    record = tmp_path / "game.yaml"
    played = lab("play", "jenga", "--real", "--layers", 3, "--record", record, "--json")
    (game,) = json.loads(played.stdout)["games"]
    scores = game["rule_scores"]

    assert all(len(move) == 3 for move in game["moves"])
    assert game["taps"] == sum(len(each["move"]) == 2 for each in game["actions"]) > 0
    assert (scores["original"]["falls"], scores["original"]["falls_foreseen"]) == (1, 0)
    assert scores["equilibrium"]["blocks_right"] == scores["equilibrium"]["blocks"]
    assert lab("run", record, "--no-sim", "--jobs", 1).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["jenga", "--spread", 0.1], "Add --real"),
        (["bubble", "--real"], "play jenga --real"),
        (["jenga", "--real", "--spread", 5], "Use 0 to 0.75"),
        (["jenga", "--real", "--engine", "ode"], "unknown engine"),
        (["jenga", "--real", "--player", "minimax"], "unknown player"),
    ],
)
@pytest.mark.slow
def test_options_that_do_not_fit_are_refused(lab, arguments, words):
    assert words in lab("play", *arguments, status=2).stderr


def test_a_data_set_labels_each_block():
    case = make_case(
        "jenga", preset="real", layers="101/111/111", heights=[EVEN, [15, 15.2, 15], EVEN]
    )
    labels = block_labels(case, True)

    assert labels["loads"][:5] == pytest.approx([3, 3, 0, 3, 0], abs=0.01)
    assert labels["loose"] == [False, False, True, False, True, False, False, False]
    assert labels["outcomes"][:5] == ["falls", "falls", "slides", "drags", "slides"]


@pytest.fixture
def make():
    gymnasium = pytest.importorskip("gymnasium")
    import physics_lab.envs  # noqa: F401

    return lambda **settings: gymnasium.make("physics_lab/RealJenga-v0", **settings).unwrapped


@pytest.mark.parametrize("quick", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_gymnasiums_checker_has_no_complaint(make, quick):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(layers=3, quick=quick))


def test_a_tap_is_felt_and_costs_what_was_asked(make):
    env = make(layers=3, quick=True, tap_cost=0.1)
    env.reset(seed=0)
    observation, reward, ended, _, info = env.step(4 * 1 + 3)

    assert (reward, ended, info["action_mask"][7]) == (-0.1, False, 0)
    assert np.argwhere(observation["felt"]).tolist() == [[0, 1]]
    assert env.step(7)[2]


@pytest.mark.slow
@pytest.mark.usefixtures("make")
def test_the_example_policy_gains_by_its_taps():
    mean_score = runpy.run_path(str(EXAMPLES / "real_jenga_policy.py"))["mean_score"]
    heeding, ignoring = (mean_score(2, heed, quick=True, layers=6) for heed in (True, False))
    assert heeding > 1.5 * ignoring
