import numpy as np
import pytest

from rules.match3 import Goal, has_match, legal_swaps
from rules.match3.batch import Match3Batch
from rules.match3.game import Match3, OriginalMatch3
from rules.match3.position import numbered_swaps
from rules.match3.supply import make_supply
from rules.play import greedy, play

SHAPE = (".????.", "??????", "?x??x?", "??????", "??..??", "??????")
BOARD, SWAP = ("3452", "x523", "0010", "4564"), ((2, 2), (2, 3))


@pytest.mark.parametrize(
    ("goal", "unmet"),
    [
        (Goal(score=30, collect={0: 3}, blockers=True), {}),
        (Goal(score=31), {"score": 1}),
        (Goal(collect={0: 4, 1: 2}, blockers=True), {"gem 0": 1, "gem 1": 2}),
    ],
)
def test_a_game_is_won_and_over_when_all_of_its_goal_is_met(goal, unmet):
    game = Match3(goal=goal, layout=BOARD)
    start = game.position(BOARD, make_supply(queue="6101"))
    assert (game.winner(start), start.unmet.get("blockers", 0)) == (None, int(goal.blockers))
    after = game.step(start, SWAP)
    won = not unmet
    assert (after.unmet, game.winner(after) == 0, not game.moves(after)) == (unmet, won, won)


def test_a_goal_that_is_met_by_the_last_move_wins():
    game = Match3(move_limit=1, goal=Goal(score=30), layout=BOARD)
    assert play(game, [greedy]).winner == 0


@pytest.mark.parametrize(
    ("goal", "message"), [(Goal(collect={5: 1}), "not in play"), (Goal(blockers=True), "has none")]
)
def test_a_goal_that_names_what_is_not_there_is_refused(goal, message):
    with pytest.raises(ValueError, match=message):
        Match3(kinds=5, goal=goal)


def test_each_seed_deals_a_layout_afresh_and_keeps_its_shape():
    game = Match3(kinds=4, layout=SHAPE, squares=True)
    boards = {game.start(seed).board for seed in range(20)}
    assert len(boards) == 20
    for board in boards:
        assert tuple(row.translate(dict.fromkeys(b"0123", "?")) for row in board) == SHAPE
        assert legal_swaps(board, squares=True)
        assert not has_match(board, squares=True)


def test_empty_cells_are_dealt_as_far_as_gems_reach_them():
    layout = ("____", "_x__", "____", "____")
    assert [row[1] for row in Match3(layout=layout).start(0).board[1:]] == ["x", "_", "_"]
    assert "_" not in "".join(Match3(layout=layout, diagonal=True).start(0).board)


@pytest.mark.parametrize(
    "board",
    [
        ("012012", "120120", "201201") * 2,
        ("012" * 4, "120" * 4, "201" * 4)
        * 4,  # Hardly any plain shuffle of this is without a line.
        ("012.1.2.3.4.5", "0............", ".3.4.5.6.6.0."),  # One place for a move, and three 0s.
    ],
)
def test_a_dead_start_is_reshuffled_with_the_same_gems(board):
    assert not legal_swaps(board)
    start = Match3(layout=board).start(0)
    assert sorted("".join(start.board)) == sorted("".join(board))
    assert legal_swaps(start.board)
    assert not has_match(start.board)


@pytest.mark.parametrize("board", [("012", "345", "601"), ("?.?", "...", "?x?"), ("00", "00"), "?"])
def test_a_board_that_no_shuffle_brings_to_life_ends_the_game(board):
    game = Match3(layout=tuple(board))
    played = play(game, [greedy])
    assert (played.moves, played.winner, game.is_stuck(played.states[0])) == ((), None, True)
    batch = Match3Batch(game, 1)
    batch.restart(batch.over.copy())
    assert batch.over.all()


@pytest.mark.parametrize(
    "level",
    [
        {"layout": SHAPE, "goal": Goal(collect={0: 10}, blockers=True)},
        {
            "layout": (".????.", "??.???", *("??????",) * 4),
            "squares": True,
            "refill_order": "columns-swapped",
            "goal": Goal(collect={0: 10}),
        },
        {"rows": 6, "columns": 6, "clearing": "highest-run", "goal": Goal(collect={0: 12})},
        {"layout": SHAPE, "goal": Goal(score=1500), "star_scores": (1500, 2000, 2500)},
        {
            "layout": ("??????", "?x+??+??", *SHAPE[2:4], "......", "......"),
            "jelly": ("..12..",) * 4 + ("......",) * 2,
            "goal": Goal(jelly=4, ingredients=1),
            "star_scores": (1, 900),
            "spare_move": 100,
        },
    ],
)
def test_a_batch_plays_the_same_games_as_single_steps(level):
    game = Match3(kinds=5, specials=["bomb"], move_limit=8, diagonal=True, **level)
    batch, swaps = Match3Batch(game, 30), numbered_swaps(6, 6)
    for number in range(30):
        batch.seed(number, number)
    batch.restart(np.ones(30, bool))
    states = [game.start(seed) for seed in range(30)]
    while not batch.over.all():
        actions = batch.legal.argmax(1)
        batch.step(actions)
        pairs = zip(states, actions, strict=True)
        states = [game.step(s, swaps[n]) if game.moves(s) else s for s, n in pairs]
        assert batch.over.tolist() == [not game.moves(state) for state in states]
    ends = [batch.state(number) for number in range(30)]
    assert [(s.board, s.score, s.moves_left) for s in ends] == [
        (s.board, s.score, s.moves_left) for s in states
    ]
    assert batch.won.tolist() == [game.winner(state) == 0 for state in states]
    assert [s.jelly for s in ends] == [s.jelly for s in states]
    assert batch.stars.tolist() == [game.stars(state) or 0 for state in states]
    assert 0 < batch.won.sum() < 30


@pytest.mark.parametrize("keys", [{"layout": SHAPE}, {"squares": True}, {"goal": Goal(score=9)}])
def test_the_original_game_knows_no_levels(keys):
    with pytest.raises(ValueError, match="Use the standard rules"):
        OriginalMatch3(**keys)
