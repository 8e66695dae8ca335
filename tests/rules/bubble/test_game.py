import random

import pytest

from rules.bubble import Board, exact, make_grid, place
from rules.bubble.game import Bubble
from rules.bubble.players import greedy
from rules.errors import IllegalMove
from rules.play import Budget, play, random_move
from rules.play.players import Searcher

GAME = Bubble()
QUICK = Searcher(Budget(samples=150, horizon=3))


def position(rows, colours, game=GAME):
    return game.position(Board.of(rows, game.grid), colours)


def test_every_move_lands_and_scores_as_the_exact_rule_says():
    played = play(Bubble(ceiling=4, shots=30), [greedy], seed=3)
    assert len(played.moves) > 4  # The ceiling drops on the way.
    for before, move, after in zip(played.states, played.moves, played.states[1:], strict=False):
        assert all(exact(before.board, m[3]).cell == m[:2] for m in GAME.moves(before))
        landing = place(before.board, move[:2], move[2])
        assert (landing.board.rows, landing.score) == (after.board.rows, after.score - before.score)


def test_every_landing_of_a_whole_degree_is_offered():
    state = play(Bubble(shots=12), [random_move], seed=1).states[-2]
    offered = {move[:2] for move in GAME.moves(state)}
    assert offered >= {exact(state.board, angle).cell for angle in range(1, 180)}


def test_a_sealed_cell_is_not_offered():
    state = position([".R", "R"], "R")
    assert (0, 0) not in {move[:2] for move in GAME.moves(state)}
    with pytest.raises(IllegalMove):
        GAME.step(state, (0, 0, "R", 112.0))


def test_greedy_banks_a_shot_round_a_shelf():
    # The shelf hangs from the left wall's column and hides the reds from the launcher.
    rows = ["B........RR", *["B"] * 9, "BGBGBGBGBGB"]
    state = position(rows, "RG")
    choice = greedy(GAME, state, random.Random(0))
    assert choice.value == 30
    assert exact(state.board, choice.move[3]).bounces > 0


def test_clearing_the_board_wins_and_running_out_of_shots_loses():
    assert play(GAME, [greedy], start=position(["RR"], "RG")).winner == 0
    lost = play(GAME, [greedy], start=position(["RR"], "GB"))
    assert (lost.winner, len(lost.moves)) == (None, 2)


def test_the_ceiling_comes_down_until_it_crushes_the_board():
    game = Bubble(make_grid(rows=6), depth=1, ceiling=2)
    played = play(
        game, [greedy], start=position(["RGBYRGBYRGBYRGB"], "P" + "OCM123456789" * 2, game)
    )
    assert [state.field.rows for state in played.states[:5]] == [6, 6, 5, 5, 4]
    assert played.winner is None
    assert len(played.moves) <= 12


def test_a_launcher_turns_no_further_than_its_limits():
    game = Bubble(make_grid(aim=(80, 95)))
    state = game.start(0)
    assert all(80 <= move[3] <= 95 for move in game.moves(state))
    with pytest.raises(IllegalMove, match="between 80° and 95°"):
        game.shot_at(state, 79.9)


def shoot(game, state, *cells):
    for cell in cells:
        state = game.step(state, next(m for m in game.moves(state) if m[:2] == cell))
    return state


def test_a_new_row_moves_every_bubble_straight_down():
    game = Bubble(make_grid(6, 4), depth=1, new_row=2)
    state = shoot(game, position(["RGBY"], "PPOOOO", game), (1, 0))
    assert state.new_row_due == 1
    state = shoot(game, state, (1, 2))
    top, *rest = state.board.rows
    assert (rest, state.field.first_indented, state.new_row_due) == (["RGBY", "P.P"], True, 2)
    assert len(top) == 3
    assert set(top) <= set("RGBYP")


@pytest.mark.parametrize(("misses_only", "rows"), [(False, 2), (True, 1)])
def test_a_shot_that_pops_is_no_miss(misses_only, rows):
    game = Bubble(make_grid(6, 4), depth=1, new_row=1, misses_only=misses_only)
    assert len(shoot(game, position(["RRGB"], "RGB", game), (1, 0)).board.rows) == rows


def test_a_new_row_loses_a_full_board_and_never_spoils_a_clear_one():
    game = Bubble(make_grid(2, 4), depth=1, new_row=1)
    lost = shoot(game, position(["RGBY"], "POO", game), (1, 1))
    assert (lost.crushed, game.moves(lost), game.winner(lost)) == (True, [], None)
    assert game.winner(shoot(game, position([".RR"], "ROO", game), (1, 1))) == 0


def test_greedy_sticks_a_useless_shot_beside_its_own_colour_and_high():
    state = position(["BYBYBYGYBYBYBYB", "Y" * 5 + "..Y", "G"], "GR" * 9)
    assert {greedy(GAME, state, random.Random(n)).move[:2] for n in range(9)} == {(1, 5), (1, 6)}


def test_a_colour_that_has_left_the_board_is_replaced_when_it_is_loaded():
    state = position(["RR.G"], "RBRG")
    state = GAME.step(state, greedy(GAME, state, random.Random(0)).move)
    assert state.to_come == "BGG"  # B was in sight already, and stays.


@pytest.mark.parametrize("player", [random_move, greedy, QUICK])
def test_players_know_only_the_current_and_the_next_colour(player):
    rows = GAME.start(0).board.rows
    first, second = (
        player(GAME, position(rows, "RG" + rest * 20), random.Random(1)) for rest in ("RB", "YG")
    )
    assert first == second


def test_montecarlo_uses_the_next_colour():
    # Green scores nothing now. Hung under the reds it drops with them, and the game is over.
    played = play(GAME, [QUICK], start=position(["......RR"], "GR" + "G" * 9))
    assert (played.winner, len(played.moves)) == (0, 2)


def test_montecarlo_needs_fewer_shots_than_greedy():
    game = Bubble(depth=3, colours=3)
    shots = [sum(len(play(game, [p], seed).moves) for seed in range(3)) for p in (QUICK, greedy)]
    assert shots[0] < 0.85 * shots[1]
