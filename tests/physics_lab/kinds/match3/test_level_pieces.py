"""Jelly, ingredients, locks and stars, from a file to the engine and the environment."""

import random

import numpy as np
import pytest

import physics_lab
from physics_lab import make_case
from physics_lab.kinds.match3.host import Match3Host
from physics_lab.kinds.registry import kind_named, space_of, witness_named
from physics_lab.scenario.cases import validate

KIND, HOST = kind_named("match3"), Match3Host()
LEVEL = {
    "board": ["??$??", "?????", "?+???x+", "?????", ".???."],
    "jelly": [".....", ".....", ".....", "12...", "....."],
    "gems": "RGBY",
    "specials": True,
    "diagonal": True,
    "moves": 12,
    "goal": {"jelly": True, "ingredients": 2, "locks": True, "collect": {"R": 5}},
    "stars": [1, 4000, 9000],
    "spare_move": 200,
}


def level_case(keys):
    return validate({"kind": "match3"} | keys, question=False)


def test_an_answer_has_the_jelly_that_is_left():
    keys = {"board": ["0102", "1023", "2345"], "swap": [[0, 1], [1, 1]], "refill": "456"}
    keys |= {"jelly": ["12..", "....", "...."], "goal": {"jelly": True, "ingredients": 2}}
    right = make_case("match3", **keys, expect={"jelly": ["0100", "0000", "0000"]})
    wrong = make_case("match3", **keys, expect={"jelly": ["....", "....", "...."]})
    passed, failed = physics_lab.run([right, wrong], jobs=1)
    assert (passed.status, failed.status) == ("pass", "fail")
    assert (
        passed.rules["standard"]["jelly"] == passed.simulation["jelly"] == [".1..", "....", "...."]
    )


def test_the_engine_drops_ingredients_and_rests_gems_on_locks():
    engine = witness_named("pymunk", "match3")
    case = make_case("match3", board="$23/15+6/000/4x+4", refill="3412")
    assert engine.simulate(case).answer.board == ("324", "$5+3", "1_6", "4x4")
    rng = random.Random(2)
    for case in (space_of("match3").generate(rng, "levels", False) for _ in range(15)):
        assert KIND.compare(KIND.exact.answer(case), engine.simulate(case).answer) == "agrees"


@pytest.mark.parametrize(
    "level",
    [
        LEVEL,
        {"rows": 4, "columns": 4, "gems": 4, "moves": 4, "refill": "0123" * 3},
        {"rows": 4, "columns": 4, "gems": 3, "moves": 5, "goal": {"score": 99}, "stars": [99, 999]},
        {"board": ["??.?", "???x"], "gems": 5, "moves": 9, "goal": {"collect": {"0": 50}}},
    ],
)
def test_every_state_of_a_game_is_saved_as_it_is(level):
    def seen(game, state):
        ending = game.unmet(state), game.stars(state), game.winner(state), game.is_stuck(state)
        return state.board, state.jelly, state.score, state.moves_left, game.moves(state), ending

    for seed in range(4):
        rng, (game, state) = (
            random.Random(seed),
            HOST.position(level_case(level), {}, seed),
        )
        while True:
            saved = validate({"kind": "match3"} | HOST.position_keys(game, state))
            again, start = HOST.position(saved, {}, 0)
            assert seen(again, start) == seen(game, state)
            assert KIND.exact.answer(saved).board
            if not game.moves(state):
                break
            move = rng.choice(game.moves(state))
            state = game.step(state, move)
            assert seen(again, again.step(start, move)) == seen(game, state)


def test_the_environment_shows_every_piece():
    gymnasium = pytest.importorskip("gymnasium")
    import physics_lab.envs  # noqa: F401

    level = level_case(LEVEL)
    env = gymnasium.make("physics_lab/Match3-v0", level=level, render_mode="rgb_array")
    seen, info = env.reset(seed=0)
    assert (seen["cells"][0, 2], seen["cells"][2].tolist()) == (4, [0, 0, 0, 0, 3])
    assert (seen["hits"][2].tolist(), seen["jelly"][3].tolist()) == (
        [1, 0, 0, 0, 2],
        [1, 2, 0, 0, 0],
    )
    assert seen["goal"].tolist() == [0, 0, 5, 0, 0, 0, 3, 2, 1, 0, 0, 0, 0]
    assert env.render().shape == (216, 216, 3)  # Five cells of 36 pixels, and one of margin.
    wins = 0
    for seed in range(10):
        (seen, info), total, ended = env.reset(seed=seed), 0, False
        while not ended:
            seen, reward, ended, _, info = env.step(np.flatnonzero(info["action_mask"])[-1])
            assert seen in env.observation_space
            total += reward
        assert (
            info["is_success"] == (total > 1.999) == (info["stars"] > 0) == (not seen["goal"].any())
        )
        wins += info["is_success"]
    assert 0 < wins < 10
