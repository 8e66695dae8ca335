import itertools
import math
import random
from dataclasses import replace

import pytest

from rules import tiers
from rules.match3 import Goal, has_match, legal_swaps, standard
from rules.match3.game import Match3
from rules.match3.gems import split_row
from rules.match3.supply import make_supply
from rules.match3.swaps import follow
from rules.play import Budget, greedy, play, random_move
from rules.play.players import Searcher

GAME = Match3(specials=True)
QUICK = Searcher(Budget(samples=300, horizon=3, depth=2))


def gems(board):
    return sorted(gem for row in board for gem in split_row(row))


@pytest.mark.parametrize("game", [Match3(), GAME, Match3(5, 9, 4, specials=True, move_limit=30)])
def test_compiled_turns_are_those_of_the_standard_rule(game):
    played = play(game, [random_move], seed=5)
    assert len(played.moves) == game.move_limit
    for before, move, after in zip(played.states, played.moves, played.states[1:], strict=False):
        cascade = follow(before.board, move, before.supply.copy(), game.ruleset)
        assert cascade.score == after.score - before.score
        assert cascade.board == after.board or not legal_swaps(cascade.board)
        assert game.moves(before) == legal_swaps(before.board)


def test_a_dead_board_is_reshuffled_with_the_same_gems():
    board, swap = ["133", "320", "201"], ((0, 0), (1, 0))
    dead = standard(board, swap, "012").board
    assert (dead, legal_swaps(dead)) == (("012", "120", "201"), [])
    after = GAME.step(GAME.position(board, make_supply(queue="012")), swap)
    assert gems(after.board) == gems(dead)
    assert legal_swaps(after.board)
    assert not has_match(after.board)


def test_a_board_too_small_for_any_move_ends_the_game():
    state = GAME.position(["r0"], make_supply(queue="12"))
    played = play(GAME, [greedy], start=state)
    assert (len(played.moves), played.score) == (1, 10)


def test_an_endless_cascade_is_cut_short_and_play_goes_on():
    state = GAME.position(["001", "230", "456"], make_supply(queue="0" * 4000))
    after = GAME.step(state, ((0, 2), (1, 2)))
    assert after.score == 30 * sum(range(1, 1001))
    assert GAME.moves(after)


def test_greedy_counts_specials_and_falls_but_no_new_gems():
    state = GAME.position(["00h106", "23452", "44543"], make_supply(queue="6" * 50))
    # 30 for the run and 15 + 50 for the lightning, against 90 for three 4s.
    choice = greedy(GAME, state, random.Random(0))
    assert choice.values[(0, 2), (0, 3)] == 95
    assert choice.values[(2, 2), (2, 3)] == 90
    assert (choice.move, choice.value) == (((1, 2), (2, 2)), 240)


@pytest.mark.parametrize("player", [random_move, greedy, QUICK])
def test_no_player_sees_the_real_refills(player):
    state = GAME.start(0)
    futures = (make_supply(1), make_supply(2), make_supply(queue="6" * 200))
    choices = [player(GAME, replace(state, supply=each), random.Random(1)) for each in futures]
    assert choices[0] == choices[1] == choices[2]


def test_even_a_player_that_tries_to_peek_is_handed_another_future():
    foreseen = []

    def peeker(game, state, rng):
        choice = greedy(game, state, rng)
        foreseen.append(game.step(state, choice.move).board)
        return choice

    played = play(GAME, [peeker])
    assert sum(s.board == board for s, board in zip(played.states[1:], foreseen, strict=True)) < 2


def test_a_move_after_the_time_is_up_does_not_count():
    clock = itertools.count(100, 7).__next__  # Moves come after 7, 14, 21, 28 and 35 seconds.
    played = play(Match3(move_limit=1000, seconds=30), [greedy], clock=clock)
    assert len(played.moves) == 4
    assert played.states[-1].seconds_left == 0


def test_mcts_outscores_greedy():
    scores = [sum(play(GAME, [p], seed).score for seed in range(4)) for p in (QUICK, greedy)]
    assert scores[0] > 1.2 * scores[1]


def test_a_game_is_the_same_whether_or_not_its_deals_and_shuffles_are_compiled(monkeypatch):
    def boards(spent):
        monkeypatch.setattr(tiers, "_spent", spent)
        monkeypatch.setattr(tiers, "_loaded", set())
        game = Match3(
            4, 4, 6, specials=True, move_limit=40, goal=Goal(ingredients=30)
        )  # Often dead.
        return [state.board for state in play(game, [random_move], 3).states]

    assert boards(-math.inf) == boards(math.inf)
