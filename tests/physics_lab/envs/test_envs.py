import warnings

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

import physics_lab.envs  # noqa: E402, F401
from rules.match3.game import Match3  # noqa: E402
from rules.match3.position import numbered_swaps  # noqa: E402

SMALL = {
    "physics_lab/Jenga-v0": {"layers": 4},
    "physics_lab/Bubble-v0": {"moves": 6, "ceiling": 2},
    "physics_lab/Match3-v0": {"moves": 5, "specials": True},
}
every_env = pytest.mark.parametrize("name", SMALL)


def legal_actions(masks, rng):
    return (masks * rng.uniform(1, 2, masks.shape)).argmax(-1)


@every_env
def test_the_checker_has_no_complaint(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name).unwrapped)


@every_env
def test_a_batch_behaves_as_gymnasiums_own_vector_of_single_games(name):
    ours = gymnasium.make_vec(name, 3, **SMALL[name])
    theirs = gymnasium.make_vec(name, 3, vectorization_mode="sync", **SMALL[name])
    assert not isinstance(ours.unwrapped, gymnasium.vector.SyncVectorEnv)
    rng, endings = np.random.default_rng(0), 0
    result = ours.reset(seed=7)
    assert data_equivalence(result, theirs.reset(seed=7), exact=True)
    for turn in range(25):
        masks = result[-1]["action_mask"]
        actions = legal_actions(1 - masks if turn == 3 else masks, rng)
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        assert result[0] in ours.observation_space
        endings += result[2].sum()
    assert endings >= 6
    mask = {"reset_mask": np.array([True, False, False])}
    assert data_equivalence(ours.reset(options=dict(mask))[0], theirs.reset(options=mask)[0])


@every_env
def test_both_render_modes_show_the_game_change(name):
    for mode in ("ansi", "rgb_array"):
        env = gymnasium.make(name, render_mode=mode, **SMALL[name])
        _, info = env.reset(seed=1)
        before = env.render()
        env.step(env.action_space.sample(info["action_mask"]))
        assert not np.array_equal(before, env.render())
        assert np.shape(before) == np.shape(env.render())


@every_env
def test_misuse_is_refused(name):
    env = gymnasium.make(name, **SMALL[name]).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    for action in (-1, env.action_space.n, 0.5, [0, 1]):
        with pytest.raises(ValueError, match=r"[Aa]ction"):
            env.step(action)


def test_match3_is_the_game_that_the_players_play():
    env, game = gymnasium.make("physics_lab/Match3-v0", specials=True), Match3(specials=True)
    (_, info), state, swaps = env.reset(seed=3), game.start(3), numbered_swaps(8, 8)
    for left in reversed(range(20)):
        numbers = info["action_mask"].nonzero()[0]
        assert sorted(swaps[n] for n in numbers) == game.moves(state)
        seen, reward, ended, _, info = env.step(numbers[0])
        before, state = state, game.step(state, swaps[numbers[0]])
        assert (reward, ended) == (state.score - before.score, left == 0)
        assert np.array_equal(seen["board"] + 8 * seen["powers"], state.gems)


def test_jenga_rewards_a_move_that_stands_and_ends_with_one_that_does_not():
    env = gymnasium.make("physics_lab/Jenga-v0", layers=2)
    assert env.reset()[1]["action_mask"].nonzero()[0].tolist() == list(range(9))
    seen, reward, ended, *_ = env.step(3 * 1 + 2)  # The middle of level 0, to slot 2.
    assert (seen["tower"][:3].tolist(), reward, ended) == (
        [[1, 0, 1], [1, 1, 1], [0, 0, 1]],
        1,
        False,
    )
    assert env.step(0)[1:3] == (0, True)


def test_a_bubble_lands_in_the_chosen_cell_and_the_next_colour_moves_up():
    env = gymnasium.make("physics_lab/Bubble-v0", colours=8, depth=1)
    before, info = env.reset(seed=0)
    row, column = divmod(info["action_mask"].nonzero()[0][0], 15)
    after, reward, *_ = env.step(15 * row + column)
    assert (row, after["colours"][0]) == (1, before["colours"][1])
    assert after["board"][row, column] == (0 if reward else before["colours"][0])
