import json
import random
from dataclasses import replace

import pytest

from rules.errors import IllegalMove
from rules.jenga.actions import FINGER, Aim, on_top
from rules.jenga.real import RealJenga, State
from rules.jenga.real_players import PLAYERS
from rules.jenga.uneven import IN_PLACE, REAL_BLOCK, Tower
from rules.play import play
from rules.stack.contacts.broad import separating_axis

GAME = RealJenga()


def thin_middle(layers):
    """Level 0 has a loose middle block. The rest are perfect."""
    heights = (15, 14.8, 15, *[15] * (3 * layers - 3))
    return GAME.position(Tower(("111",) * layers, heights, (IN_PLACE,) * 3 * layers, REAL_BLOCK))


def test_a_tap_tells_a_loose_block_from_a_loaded_one_and_keeps_the_turn():
    state = GAME.step(GAME.step(thin_middle(8), (0, 1)), (0, 0))

    assert state.felt[0, 1][:2] == (0.4, True)
    assert state.felt[0, 0][:2] == (FINGER, False)
    assert (state.played, GAME.seat(state)) == (0, 0)
    with pytest.raises(IllegalMove, match="has been tapped"):
        GAME.step(state, (0, 1))


def test_a_block_keeps_its_thickness_on_top_and_lies_a_little_off():
    state = GAME.step(thin_middle(3), (0, 1, 2))

    assert state.layers == ["101", "111", "111", "001"]
    assert state.tower.heights[-1] == 14.8
    assert 0 < max(map(abs, state.tower.offsets[-1])) < 2.5
    assert (GAME.score(state), GAME.seat(state)) == (1, 1)


def test_the_hand_gives_up_on_a_block_under_a_whole_tower():
    # 16 layers above take (2 × 16 + 1) × 0.4 = 13.2 weights.
    state = GAME.step(thin_middle(18), (1, 1, 0))

    assert (state.last.result, state.played) == ("stuck", 0)
    assert not [move for move in GAME.moves(state) if move[:2] == (1, 1)]


def test_whoever_pulls_what_carries_the_tower_loses():
    state = GAME.step(GAME.step(thin_middle(4), (0, 1, 1)), (0, 0, 0))
    assert (state.fallen, GAME.winner(state), GAME.score(state)) == (True, 0, 1)


def test_a_player_cannot_tell_two_towers_apart_without_a_tap():
    small = RealJenga(layers=4, spread=0.01)
    first, second = (small.imagine(small.start(seed), random.Random(0)) for seed in (1, 2))
    assert first == second
    assert first.tower.heights != small.start(1).tower.heights


def test_a_state_survives_json():
    state = GAME.step(GAME.step(thin_middle(3), (0, 1, 2)), (1, 0))
    assert State.from_json(json.loads(json.dumps(state.to_json()))) == state


@pytest.mark.parametrize("yaw", [0, 50])
def test_a_block_laid_between_two_others_nudges_them_aside(yaw):
    tower = Tower.drawn(["111", "111"], 0, 0, REAL_BLOCK)
    tower = replace(tower, offsets=(IN_PLACE,) * 3 + ((0, 0, yaw),) * 3)
    for index, slot, off in ((0, 0, 2), (2, 2, -3), (1, 1, 1)):
        tower, _ = on_top(tower, (0, index), Aim(slot, (off, 0, 1)))
    left, middle, right = (block.footprint for block in tower.flat()[-3:])

    assert separating_axis(left, middle)[0] > 0 < separating_axis(middle, right)[0]


@pytest.mark.parametrize("name", ["tapper", pytest.param("montecarlo", marks=pytest.mark.slow)])
def test_those_who_tap_outlast_one_who_does_not(name):
    small = RealJenga(layers=6)
    blind, tapping = (
        sum(play(small, [PLAYERS[who]], seed).score for seed in (0, 1)) for who in ("greedy", name)
    )
    assert tapping >= max(2 * blind, 16)
