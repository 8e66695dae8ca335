import random

import pytest

from rules.match3 import Goal
from rules.match3.game import Match3
from rules.match3.players import planner
from rules.match3.supply import make_supply
from rules.play import Budget, greedy, play
from rules.play.players import Searcher

# Two swaps: three 0s along the top, beside a blocker, or three 6s along the bottom.
BOARD = ["001x", "2304", "4512", "1263", "6645"]
ZEROS, SIXES = ((0, 2), (1, 2)), ((3, 2), (4, 2))
TREE = Searcher(Budget(samples=200, horizon=3, depth=2))


@pytest.mark.parametrize("player", [greedy, planner, TREE])
@pytest.mark.parametrize(
    ("goal", "swap"),
    [(Goal(collect={0: 3}), ZEROS), (Goal(blockers=True), ZEROS), (Goal(score=150), SIXES)],
)
def test_a_player_takes_the_swap_that_meets_the_goal(player, goal, swap):
    game = Match3(layout=tuple(BOARD), goal=goal, move_limit=1)
    state = game.start(0)
    assert game.moves(state) == [ZEROS, SIXES]
    assert player(game, state, random.Random(0)).move == swap


def test_a_part_of_the_goal_that_is_met_draws_no_more_moves():
    game = Match3(layout=tuple(BOARD), goal=Goal(collect={0: 3, 6: 3}))
    state = game.start(0)
    state.collected[6] = 3
    assert greedy(game, state, random.Random(0)).move == ZEROS


def test_the_planner_does_not_know_the_new_gems():
    game = Match3(kinds=5, goal=Goal(collect={0: 30}))
    states = [game.position(game.start(1).board, make_supply(n, 5, "0" * 99 * n)) for n in (0, 1)]
    assert planner(game, states[0], random.Random(1)) == planner(game, states[1], random.Random(1))


def test_the_planner_meets_a_goal_sooner_than_greedy():
    game = Match3(kinds=5, specials=True, move_limit=60, goal=Goal(collect={0: 40, 1: 40}))
    moves = [sum(len(play(game, [p], seed).moves) for seed in range(10)) for p in (planner, greedy)]
    assert moves[0] < 0.85 * moves[1]
