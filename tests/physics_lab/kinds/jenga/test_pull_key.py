import numpy as np
import pytest

from benchmarks.judging import result_of
from physics_lab import InputError, make_case, sweep


def judged(record=False, **keys):
    return result_of(make_case("jenga", **keys), record=record)


@pytest.mark.parametrize(("above", "index", "way"), [(1, 1, "along"), (4, 2, "sideways")])
def test_the_engine_measures_the_force_of_theory(above, index, way):
    result = judged(layers=above + 2, preset="real", pull=[1, index], pull_direction=way)

    theory = (2 * above + 1) * 0.4
    assert result.exact["pull_force"] == pytest.approx(theory)
    assert result.simulation["pull_force"] == pytest.approx(theory, rel=0.05)
    assert result.simulation["stands"] is True
    assert result.simulation["moved"] < 1  # Millimetres.


def test_a_block_on_the_ground_comes_out_without_dragging_the_rest():
    assert judged(layers=3, pull=[0, 1]).simulation["drift"] < 0.05


@pytest.mark.parametrize(
    ("layers", "pull"), [("111/101/111", [1, 0]), ("111/010/111", [1, 1]), ("010/111", [0, 1])]
)
def test_the_tower_falls_if_what_is_left_cannot_stand(layers, pull):
    result = judged(layers=layers, pull=pull)

    assert (result.exact["stands"], result.simulation["stands"]) == (False, False)


def test_evidence_names_blocks_by_their_place_in_the_whole_tower():
    result = judged(layers="111/101/111", pull=[1, 0])

    assert set(result.exact["gives_way"]) >= {5, 6, 7}
    assert 3 not in result.exact["gives_way"]


def test_the_only_block_can_be_pulled():
    result = judged(layers=["010"], pull=[0, 1])

    assert result.status == "pass"
    assert result.simulation["pull_force"] == pytest.approx(0.5, rel=0.02)


def test_the_recording_shows_the_block_leave():
    result = judged(record=True, layers=3, pull=[1, 1])
    frames = np.array(result.recording["frames"])

    assert result.recording["pulled"] == 4
    assert frames[-1, 4, 0] > 3
    assert np.delete(frames[-1] - frames[0], 4, axis=0) == pytest.approx(0, abs=0.01)
    assert result.simulation == judged(layers=3, pull=[1, 1]).simulation


def test_the_preset_gives_defaults_only():
    case = make_case("jenga", layers=3, preset="Real", friction=0.2)

    assert (case.block, case.friction) == ((75, 25, 15), 0.2)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"pull": [1, 1]}, "no block 1 on level 1"),
        ({"pull": [7, 0]}, "no block 0 on level 7"),
        ({"pull": 1}, r"\[level, index\]"),
        ({"pull": [0, 1], "pull_direction": "sideways"}, "neighbour on each side"),
        ({"pull": [0, 1], "pull_direction": "sidways"}, "Did you mean 'sideways'"),
        ({"pull_direction": "sideways"}, "no block to pull"),
        ({"pull": [0, 1], "tilt": 3}, "'tilt' and 'pull'"),
        ({"pull": [0, 1], "build": True}, "'build' and 'pull'"),
        ({"pull": [0, 1], "noise": {"yaw": 1}}, "'noise' and 'pull'"),
        ({"preset": "giant"}, "unknown preset"),
    ],
)
def test_a_pull_that_makes_no_sense_is_refused(keys, words):
    with pytest.raises(InputError, match=words):
        make_case("jenga", layers="111/101/111", **keys)


@pytest.mark.slow
def test_a_sweep_draws_and_shrinks_only_towers_that_have_the_block():
    found = sweep("jenga", "original", cases=4, families=["short"], keys={"pull": [1, 1]}, jobs=1)

    assert not found.errors
    assert found.counterexamples[0].size <= 3


def test_a_pull_high_up_tips_a_thin_tower_that_a_slippery_one_survives():
    # 5 μmg, 5.75 above level 0, moves a load of 20 mg by 1.44 μ, and the edge is 0.5 away.
    keys = {"layers": ["010"] * 12 + ["111"] * 3, "pull": [12, 1]}
    rough, slippery = judged(friction=0.6, **keys), judged(friction=0.15, **keys)

    assert (rough.exact["stands"], rough.simulation["stands"]) == (False, False)
    assert rough.exact["margin"] == pytest.approx(0.5 - 0.6 * 5 * 5.75 / 20)
    assert "That force tips the tower at the top of level 0." in rough.notes
    assert (slippery.exact["stands"], slippery.simulation["stands"]) == (True, True)


@pytest.mark.parametrize(
    ("friction", "stands"), [(0.28, True), (0.3, "marginal"), (0.43, "marginal"), (0.44, False)]
)
def test_a_pull_within_a_fifth_of_the_force_that_tips_the_tower_is_marginal(friction, stands):
    # The tower above tips from 0.5 / 1.44, which is 0.29 × 1.2 and 0.435 × 0.8.
    case = make_case("jenga", layers=["010"] * 12 + ["111"] * 3, pull=[12, 1], friction=friction)
    assert result_of(case, simulate=False).exact["stands"] == stands
