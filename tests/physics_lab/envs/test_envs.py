import copy
import json
import random
import warnings

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

import physics_lab.envs  # noqa: E402, F401
from rules.bubble import players  # noqa: E402
from rules.bubble.game import Bubble  # noqa: E402
from rules.match3.game import Match3  # noqa: E402
from rules.match3.position import numbered_swaps  # noqa: E402

SMALL = {
    "physics_lab/Jenga-v0": {"layers": 4},
    "physics_lab/Bubble-v1": {"moves": 6, "ceiling": 2},
    "physics_lab/Match3-v0": {"moves": 5, "specials": True},
}
every_env = pytest.mark.parametrize("name", SMALL)


def legal_actions(masks, rng):
    return (masks * rng.uniform(1, 2, masks.shape)).argmax(-1)


@every_env
def test_the_checker_has_no_complaint(name):
    env = gymnasium.make(name).unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@every_env
@pytest.mark.parametrize("limit", [None, 3])
def test_a_batch_behaves_as_gymnasiums_own_vector_of_single_games(name, limit):
    settings = SMALL[name] | {"max_episode_steps": limit}
    ours = gymnasium.make_vec(name, 3, **settings)
    theirs = gymnasium.make_vec(name, 3, vectorization_mode="sync", **settings)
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
        endings += (result[2] | result[3]).sum()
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


@pytest.mark.parametrize("name", ["physics_lab/Bubble-v1", "physics_lab/Match3-v0"])
@pytest.mark.parametrize("setting", ["seconds", "speed"])
def test_a_setting_that_the_environment_does_not_have_is_refused(name, setting):
    with pytest.raises(TypeError, match=f"no setting '{setting}'"):
        gymnasium.make(name, **{setting: 3})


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
    env = gymnasium.make("physics_lab/Bubble-v1", colours=8, depth=1)
    before, info = env.reset(seed=0)
    row, column = divmod(info["action_mask"].nonzero()[0][0], 15)
    after, reward, *_ = env.step(15 * row + column)
    assert (row, after["colours"][0]) == (1, before["colours"][1])
    assert after["board"][row, column] == (0 if reward > 0 else before["colours"][0])


@every_env
def test_numpys_integers_seed_as_pythons_do(name):
    env, envs = gymnasium.make(name), gymnasium.make_vec(name, np.int64(2))
    assert data_equivalence(env.reset(seed=np.int64(5)), env.reset(seed=5))
    expected = envs.reset(seed=5)
    for seed in (np.int64(5), np.uint8(5), np.array(5), np.array([5, 6]), [np.int32(5), 6]):
        assert data_equivalence(envs.reset(seed=seed), expected)
    for seed in (-1, 1.5, "5", [5, -1]):
        with pytest.raises(gymnasium.error.Error, match="whole number"):
            envs.reset(seed=seed)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_reset_refuses_options_that_it_does_not_know(make):
    with pytest.raises(ValueError, match="does not know the option 'level'"):
        make("physics_lab/Match3-v0").reset(options={"level": 3})


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_generator_that_is_handed_in_deals_the_games(make):
    env, boards = make("physics_lab/Match3-v0").unwrapped, []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        boards.append(env.reset()[0]["board"].tolist())
    assert boards[0] == boards[2] != boards[1]


@every_env
def test_a_copy_plays_on_as_the_original_does(name):
    env = gymnasium.make(name, **SMALL[name])
    action = env.reset(seed=2)[1]["action_mask"].argmax()
    assert data_equivalence(copy.deepcopy(env).step(action), env.step(action))


def episode(env, player, seed):
    """Return the sum of the rewards, and the last info."""
    env.reset(seed=seed)
    batch, rng, total, ended = env.unwrapped._observer.batch, random.Random(seed), 0, False
    while not ended:
        row, column, *_ = player(Bubble(), batch.state(0), rng).move
        _, reward, ended, _, info = env.step(15 * row + column)
        total += reward
    return total, info


def test_bubble_v1_pays_more_for_any_win_than_for_any_loss():
    env = gymnasium.make("physics_lab/Bubble-v1", depth=3, colours=3, moves=60)
    for seed in range(2):
        lost, info = episode(env, players.STANDARD["random"], seed)
        assert lost < 1
        assert not info["is_success"]
        won, info = episode(env, players.planner, seed)
        assert 2 < won < 3
        assert info["is_success"]


def test_an_agent_sees_a_new_row_coming_and_which_rows_it_indents():
    env = gymnasium.make("physics_lab/Bubble-v1", columns=4, depth=1, new_row=2)
    first, _ = env.reset(seed=0)
    seen = [first, env.step(0)[0], env.step(0)[0]]  # Both shots are thrown away.
    assert [(*s["new_row_in"], *s["first_row_short"]) for s in seen] == [(2, 0), (1, 0), (2, 1)]
    assert seen[2]["board"][1].tolist() == first["board"][0].tolist()
    assert (seen[2]["board"][0] > 0).tolist() == [True, True, True, False]


def test_a_bubble_level_sets_the_board_the_shots_and_the_ceiling(write):
    level = write("level.yaml", "{kind: bubble, board: [aaG], colours: GaGG, moves: 8, ceiling: 2}")
    env = gymnasium.make("physics_lab/Bubble-v1", level=level)
    seen, _ = env.reset(seed=0)
    assert (seen["board"][0, :4].tolist(), seen["colours"].tolist()) == ([2, 2, 1, 0], [1, 2])
    rewards, ceilings = [], []
    for action in (3, 15, 4):  # One hangs, the a's pop, and then the greens do.
        seen, reward, ended, *_ = env.step(action)
        rewards.append(reward)
        ceilings.append((seen["ceiling_drops_in"].item(), seen["ceiling_rows"].item()))
    assert rewards == pytest.approx([-1 / 3, 2 / 3, 2 / 3 + 1 + 5 / 8])
    assert (ceilings, ended) == ([(1, 0), (2, 1), (1, 1)], True)
    with pytest.raises(ValueError, match="rows does not apply with a level"):
        gymnasium.make("physics_lab/Bubble-v1", level=level, rows=9)


def test_a_shaped_match3_level_shows_its_cells_and_pays_for_its_goal(write):
    keys = {"board": ["1x3.", "405.", "020_"], "goal": {"collect": {"0": 3}, "blockers": True}}
    level = write("level.json", json.dumps({"kind": "match3", "moves": 4} | keys))
    for settings in ({"level": level}, keys | {"moves": 4}):
        env = gymnasium.make("physics_lab/Match3-v0", **settings)
        seen, _ = env.reset(seed=0)
        assert seen in env.observation_space
        assert seen["cells"].tolist() == [[0, 3, 0, 2], [0, 0, 0, 2], [0, 0, 0, 0]]
        assert not seen["powers"].any()
        assert seen["goal"].tolist() == [0, 1, 3, 0, 0, 0, 0, 0, 0]
        # The 0s clear a row away from the blocker, which meets one of the goal's two parts.
        seen, reward, _, _, info = env.step(numbered_swaps(3, 4).index(((1, 1), (2, 1))))
        assert (seen["goal"][1:3].tolist(), reward, info["is_success"]) == ([1, 0], 0.5, False)
