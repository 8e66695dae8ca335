"""Jelly, ingredients, locks, blockers with several hits, their goals, and stars, on paper."""

import pytest

from rules.match3 import Goal, legal_swaps, standard
from rules.match3.game import Match3
from rules.match3.supply import make_supply
from rules.play import greedy, play, random_move

BOARD, SWAP = ("0102", "1023", "2345"), ((0, 1), (1, 1))


def test_a_gem_that_clears_takes_one_layer_of_the_jelly_under_it():
    cascade = standard(BOARD, SWAP, "456", jelly=["12.1", "1...", "...."])
    assert cascade.jelly == (".1.1", "1...", "....")
    assert standard(BOARD, ((2, 0), (2, 1)), jelly=["12.1", "1...", "...."]).jelly[0] == "12.1"


def test_a_blocker_takes_one_hit_in_a_wave_however_many_gems_clear_beside_it():
    cascade = standard(["1x++2", "0x+3", "000"], None, "456")
    assert cascade.waves[0].worn == ((1, 1),)
    assert cascade.board == ("4x++5", "1x2", "0_3")


def test_a_locked_gem_matches_loses_a_lock_and_stays():
    cascade = standard(["123", "00++0"], None, "45", jelly=["...", "111"])
    assert (cascade.board, cascade.jelly, cascade.score) == (("425", "10+3"), ("...", ".1."), 30)


def test_a_locked_gem_cannot_be_swapped_and_nothing_falls_past_it():
    assert legal_swaps(["0010"]) == [((0, 2), (0, 3))]
    assert legal_swaps(["0010+"]) == legal_swaps(["001+0"]) == []
    assert standard(["123", "45+6", "000"], None, "34").board == ("324", "15+3", "4_6")


def test_a_blast_opens_a_lock_and_passes_over_an_ingredient():
    cascade = standard(["0h$1v+2", "0345", "0456"], None, "3123", specials=True)
    assert (cascade.board, cascade.score) == (("3$1v1", "2345", "3456"), 30 + 20)


def test_an_ingredient_falls_and_leaves_from_the_lowest_cell_of_its_column():
    cascade = standard(["123", "4$5", "000", "6.6"], None, "3451")
    assert [wave.delivered for wave in cascade.waves] == [(), ((2, 1),)]
    assert (cascade.board, cascade.score) == (("315", "143", "425", "6.6"), 30)


def test_an_ingredient_is_swapped_only_for_a_match():
    assert legal_swaps(["00$0", "1234"]) == [((0, 2), (0, 3))]
    assert legal_swaps(["r$", ".."]) == legal_swaps(["$$1$", "1234"]) == []


def test_ingredients_arrive_one_at_a_time_until_the_goal_has_enough():
    game = Match3(4, 5, 4, move_limit=200, goal=Goal(ingredients=3))
    played = play(game, [greedy], 1)
    assert "$" in played.states[0].board[0]
    assert ["".join(s.board).count("$") for s in played.states] == [1] * len(played.moves) + [0]
    assert played.winner == 0
    two = Match3(goal=Goal(ingredients=3), ingredients_at_once=2).start(0)
    assert two.board[0].count("$") == 2


@pytest.mark.parametrize(
    ("goal", "unmet"),
    [
        (Goal(blockers=True, locks=True, jelly=True), {"blockers": 1, "jelly": 1}),
        (Goal(blockers=1, jelly=1, lightning=1, specials=1), {}),
        (
            Goal(ingredients=True, bombs=2, specials=3),
            {"ingredients": 1, "bombs": 2, "specials": 2},
        ),
    ],
)
def test_a_goal_counts_what_has_cleared(goal, unmet):
    board, jelly = ("0h102+", "x0x+3", "23$5", "3456"), ("2...", "....", "....", "....")
    game = Match3(specials=True, layout=board, jelly=jelly, goal=goal)
    assert game.step(game.position(board, make_supply(queue="45614")), SWAP).unmet == unmet


@pytest.mark.parametrize(
    "goal", [Goal(jelly=True), Goal(locks=1), Goal(bombs=1), Goal(ingredients=True)]
)
def test_a_goal_that_no_game_could_meet_is_refused(goal):
    with pytest.raises(ValueError, match="the board has none"):
        Match3(goal=goal, specials=["lightning"])


def after_one_swap(**keys):
    game = Match3(move_limit=3, layout=("0102", "1023", "2322"), **keys)
    return game, game.step(game.position(game.layout, make_supply(queue="456")), SWAP)


def test_stars_need_the_goal_and_count_the_moves_to_spare():
    keys = {"star_scores": (30, 230, 231), "spare_move": 100}
    game, end = after_one_swap(goal=Goal(collect={0: 3}), **keys)
    assert (game.winner(end), end.score, game.stars(end)) == (0, 30, 2)
    game, end = after_one_swap(goal=Goal(collect={0: 4}), **keys)
    assert game.stars(end) == 0


def test_a_game_for_a_score_goes_on_for_its_last_star():
    game, state = after_one_swap(goal=Goal(score=30), star_scores=(30, 10**6))
    assert (game.winner(state), game.stars(state), bool(game.moves(state))) == (None, 1, True)
    assert play(game, [greedy], 0, state).winner == 0


@pytest.mark.parametrize(
    "level",
    [
        {"jelly": ("......",) * 4 + (".1111.",) * 2, "goal": Goal(jelly=True)},
        {"goal": Goal(ingredients=1)},
        {"layout": ("??????",) * 5 + ("?x+??x+?",), "goal": Goal(blockers=True)},
        {"layout": ("??????",) * 5 + ("??+???+?",), "goal": Goal(locks=True)},
        {"specials": True, "goal": Goal(specials=3)},
    ],
)
def test_the_greedy_player_pursues_each_kind_of_goal(level):
    game = Match3(6, 6, 5, move_limit=100, **level)
    moves = [sum(len(play(game, [p], n).moves) for n in range(20)) for p in (greedy, random_move)]
    assert moves[0] < 0.75 * moves[1]


@pytest.mark.parametrize(
    ("clearing", "cleared"),
    [("one-match", (1, 0)), ("lowest-run", (3, 0)), ("highest-run", (0, 3)), ("together", (0, 3))],
)
def test_the_order_of_clearing_picks_the_first_wave(clearing, cleared):
    wave = standard(["3452", "0002", "3452", "1113"], None, clearing=clearing).waves[0]
    assert (wave.cleared[0], len(wave.cleared)) == (cleared, 9 if clearing == "together" else 3)


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ({}, "450h6"),
        ({"special_place": "middle", "lightning_direction": "across"}, "40v56"),
        ({"special_place": "first", "lightning_direction": "column"}, "0v456"),
        ({"special_place": "last", "lightning_direction": "row"}, "4560h"),
    ],
)
def test_the_place_and_direction_of_lightning_follow_their_keys(keys, row):
    assert (
        standard(["0010", "2302"], ((0, 2), (1, 2)), "456", specials=True, **keys).board[0] == row
    )


@pytest.mark.parametrize(
    ("blast", "cells"),
    [("none", 3), ("plus", 5), ("square", 9), ("cross", 9), ("diamond", 13), ("large-square", 25)],
)
def test_a_bomb_clears_the_shape_of_its_key(blast, cells):
    board = ["12345", "34512", "500b04", "23451", "45123"]
    assert len(standard(board, None, specials=True, bomb_blast=blast).waves[0].cleared) == cells
