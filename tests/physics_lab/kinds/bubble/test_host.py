import random

import pytest

from physics_lab import InputError, make_case
from physics_lab.kinds.bubble.host import BubbleHost
from physics_lab.scenario.cases import validate
from physics_lab.show.bubble.notation import BubbleNotation
from physics_lab.show.bubble.view import BubbleView
from rules.bubble.players import greedy
from rules.play import play

HOST = BubbleHost()


def level(**keys):
    return validate({"kind": "bubble"} | keys, question=False)


def seen(game, state):
    drawing = BubbleView().position(game, state)
    return (
        (state.board.rows, state.field.rows, state.field.first_indented, state.to_come),
        (state.score, state.ceiling_due, state.new_row_due, game.moves(state), game.winner(state)),
        (drawing["bubbles"], round(drawing["height"], 6), BubbleNotation().ending(game, state)),
    )


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ({"ceiling": 2}, "The ceiling has pushed"),
        ({"new_row": 2, "new_row_counts": "misses", "aim": [20, 170]}, "A new row has pushed"),
        ({"new_row": 3, "ceiling": 4, "odd_rows": "full", "launcher": [2, 9]}, "has pushed"),
        ({"moves": 3}, "No shots are left"),
        ({"launcher": [2.5, 3.4], "palette": 20}, "No shot can reach"),
        ({"board": ["RR"], "colours": "R"}, "is clear"),
    ],
)
def test_a_saved_position_reopens_with_the_same_future(keys, ending):
    start = level(**{"rows": 6, "columns": 5, "board": ["RGBYR", "BYRG"]} | keys)
    game, state = HOST.position(start, {}, 3)
    rng = random.Random(0)
    while True:
        saved = level(**HOST.position_keys(game, state))
        again, reopened = HOST.position(saved, {}, 0)
        assert seen(again, reopened) == seen(game, state)
        assert saved.shot or ending == "No shot can reach"
        if not (moves := game.moves(state)):
            break
        move = max(moves, key=game.gains(state).get) if "colours" in keys else rng.choice(moves)
        state = game.step(state, move)
        assert seen(again, again.step(reopened, move)) == seen(game, state)
    assert ending in BubbleNotation().ending(game, state)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"aim": 8}, "two angles"),
        ({"aim": [172, 8]}, "straight up"),
        ({"aim": ["61°", "119°"]}, "does not turn to 60°"),
        ({"contact": 1.6}, "1.5"),
        ({"new_row_counts": "turns"}, "misses"),
        ({"rows": 60, "progress": {"lowered": 5}}, "more than 64 rows"),
    ],
)
def test_impossible_keys_are_refused(keys, words):
    with pytest.raises(InputError, match=words):
        make_case("bubble", board=[], shot={"angle": 60, "colour": "R"}, **keys)


def test_the_ordinary_player_wins_a_level_that_beginners_win():
    # A player that pops when it can, and otherwise sticks to its own colour, wins 84% of games.
    board = ["RGBYRGBY", "BYRGBYR"] * 2
    easy = level(columns=8, rows=12, contact=0.82, board=board, moves=50, ceiling=8)
    game, _ = HOST.position(easy, {}, 0)
    assert sum(play(game, [greedy], seed).winner == 0 for seed in range(40)) >= 30
