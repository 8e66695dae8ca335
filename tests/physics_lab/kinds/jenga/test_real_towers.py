from pathlib import Path

import pytest

from benchmarks.judging import answer_of, result_of
from physics_lab import InputError, make_case, run, sweep
from physics_lab.kinds.registry import witness_named
from physics_lab.work.sweeping.source import Source
from rules.jenga.layer import stands_by_layers

EXAMPLES = Path(__file__).resolve().parents[4] / "examples"
EVEN = [15, 15, 15]
THICK_MIDDLE = [EVEN, [15, 15.2, 15], EVEN, EVEN]


def real(**keys):
    return make_case("jenga", preset="real", **keys)


@pytest.fixture(params=["bullet", "mujoco"])
def seen(request):
    pytest.importorskip({"bullet": "pybullet"}.get(request.param, request.param))
    return lambda case: witness_named(request.param, case.kind).simulate(case).answer


@pytest.mark.parametrize(("index", "force"), [(0, 0.4), (1, 7 * 0.4)])
def test_an_engine_finds_and_feels_what_is_loose(seen, index, force):
    found = seen(real(heights=THICK_MIDDLE, probe=[1, index]))

    assert (found.stands, found.loose) == (True, ((1, 0), (1, 2)))
    assert found.probe_force == pytest.approx(force, rel=0.1)
    assert found.loads[3:6] == pytest.approx([0, 6, 0], abs=0.1)


def test_an_engine_never_sees_the_rule(seen, monkeypatch):
    monkeypatch.setattr("rules.jenga.resting.Corners", None)
    assert seen(real(heights=[[15, 14.7, 15], EVEN])).loose == ((0, 1),)


def test_the_middle_block_of_a_perfect_tower_drags_nothing(seen):
    # It rubs the layer above with a third of the load, and the sides hold that with two thirds.
    found = seen(real(layers=4, pull=[1, 1]))

    assert (found.stands, found.drags) == (True, False)
    assert found.pull_force == pytest.approx(5 * 0.4, rel=0.05)
    assert found.moved < 0.5


@pytest.mark.slow
def test_what_rides_on_a_block_goes_as_far_as_it_does(seen):
    case = real(heights=[[15, 15.2, 15], EVEN], pull=[0, 1])

    for found in (answer_of("equilibrium", case), seen(case)):
        assert found.pull_force == pytest.approx(4 * 0.4, rel=0.02)
        assert (found.drags, found.moved) == (True, pytest.approx(75, abs=3))


@pytest.mark.slow
def test_a_pull_that_twists_the_top_is_marginal(seen):
    case = real(layers=6, spread=0.1, seed=0, pull=[3, 2])

    for found in (answer_of("equilibrium", case), seen(case)):
        assert (found.drags, found.stands) == ("marginal", "marginal")


def test_a_seed_gives_the_same_blocks_in_any_unit():
    small = make_case("jenga", layers=5, block=[3, 1, 0.6], spread=0.004, seed=7)
    loose = [
        answer_of("equilibrium", case).loose for case in (small, real(layers=5, spread=0.1, seed=7))
    ]
    assert loose[0] == loose[1] != answer_of("equilibrium", real(layers=5, spread=0.1)).loose


@pytest.mark.parametrize(
    "row", [[14.9, 15.1], [14.9, 15.1, None], [14.9, 15.1, 0], [14.9, 15.1, 15]]
)
def test_a_gap_may_be_written_in_any_way(row):
    case = real(layers="110/111", heights=[row, EVEN])
    assert answer_of("equilibrium", case).loose == ((0, 0),)


def test_a_wrong_expectation_fails():
    case = real(heights=THICK_MIDDLE, expect={"loose": [[1, 1]]})
    assert "Expected loose" in result_of(case, simulate=False).message


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"preset": None, "spread": 0.1}, "preset: real"),
        ({"spread": -1}, "spread"),
        ({"seed": 3}, "only 'spread'"),
        ({"spread": 0.1, "heights": [EVEN] * 2}, "Keep one"),
        ({"heights": [EVEN]}, "1 rows for 2 layers"),
        ({"heights": EVEN}, "a list for each layer"),
        ({"heights": [EVEN, [15, None, 15]]}, "does not fit"),
        ({"heights": [EVEN, [15, 1.5, 15]]}, "20% off"),
        ({"offsets": [[[5, 0, 0], None, None], [None] * 3]}, "overlap by 4.5"),
        ({"probe": [2, 0]}, "no block 0 on level 2"),
        ({"probe": [0, 0], "pull": [0, 1]}, "one hand"),
        ({"spread": 0.1, "tilt": 2}, "'tilt' and 'spread'"),
        ({"expect": {"probe_force": 1}}, "only a case with 'probe'"),
        ({"layers": 301, "spread": 0.1}, "limit of 300"),
    ],
)
def test_keys_that_make_no_tower_are_refused(keys, words):
    with pytest.raises(InputError, match=words):
        make_case("jenga", **{"layers": 2, "preset": "real"} | keys)


@pytest.mark.slow
def test_a_sweep_shrinks_a_wrong_idea_of_loose_to_one_layer_and_its_load():
    rule = f"{EXAMPLES / 'loose_rule.py'}:thinnest"
    found = sweep("jenga", rule, cases=4, families=["real"], jobs=1)

    assert not found.errors
    assert found.counterexamples[0].size <= 4


def test_a_users_rule_is_given_the_real_thicknesses(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def thin(blocks):\n"
        "    return {'loose': [divmod(i, 3) for i, b in enumerate(blocks) if b.size[2] < 15]}\n"
    )
    cases = [real(heights=[row, EVEN]) for row in ([15, 14.8, 15], [15, 15.2, 15])]
    right, wrong = run(cases, rules=[f"{tmp_path / 'mine.py'}:thin"], simulate=False, jobs=1)

    assert right.status == "pass"
    assert "It misses block 0 of level 0, which carries nothing." in wrong.message


def box(x, z=0.5, **keys):
    return {"size": [2, 1, 1], "position": [x, 0, z]} | keys


@pytest.mark.parametrize(
    ("blocks", "keys", "words"),
    [
        ([box(0)], {"pull": "lid"}, "no block is named 'lid'"),
        ([box(0, fixed=True), box(5)], {"pull": 0}, "is fixed"),
        ([box(0), box(2, name="next")], {"pull": 0, "pull_direction": "+x"}, "next.* in the way"),
        ([box(0)], {"pull": 0, "pull_direction": [0, 0]}, "no direction"),
        ([box(0)], {"pull": 0, "pull_direction": "up"}, "unknown direction"),
        ([box(0)], {"pull": 0, "build": True}, "'build' and 'pull'"),
    ],
)
def test_a_block_of_a_stack_that_cannot_be_pulled_is_refused(blocks, keys, words):
    with pytest.raises(InputError, match=words):
        make_case("stack", blocks=blocks, **keys)


def test_a_block_of_a_stack_leaves_by_its_free_end():
    assert make_case("stack", blocks=[box(0), box(2)], pull=0).pull_path()[1] == (-1, 0)


def test_a_drum_on_a_tray_adds_only_its_weight_to_the_pull():
    drum = {"shape": "cylinder", "radius": 0.4, "height": 1, "position": [0, 0, 1.5], "mass": 1}
    case = make_case("stack", blocks=[box(0, mass=1), drum], pull=0)
    assert answer_of("equilibrium", case).pull_force == pytest.approx(0.5 * 2)


def test_most_generated_real_towers_stand():
    towers = [Source("jenga", 0, ("real",)).case(n) for n in range(40)]
    assert 24 <= sum(stands_by_layers(tower.layers) for tower in towers) < 40
