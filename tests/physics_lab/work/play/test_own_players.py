"""`--player file.py:function`."""

import sys

import pytest

PLAYERS = """
import os, random, sys, time
import numpy as np
from rules.play import Choice

sys.imported_the_player = True

def first(game, state, rng):
    return np.array(game.moves(state)[0])

def vandal(game, state, rng):
    move = game.moves(state)[0]
    state.gems[:] = 0
    print("noise")
    return Choice(move, 7, {move: 7, "no move": 1})

def gambler(game, state, rng):
    return random.choice(game.moves(state))

def peeker(game, state, rng):
    move = game.moves(state)[0]
    return Choice(move, int("".join(game.step(state, move).board[0][:3])))

def raises(game, state, rng):
    return game.moves(state)[0] if state.moves_left == 20 else 1 / 0

def hangs(game, state, rng):
    time.sleep(60)

def dies(game, state, rng):
    os._exit(3)

def cheats(game, state, rng):
    return [[0, 0], [7, 7]]

def forgets(game, state, rng):
    pass
"""


@pytest.fixture(autouse=True)
def _players(write):
    write("My_Players.py", PLAYERS)
    yield
    assert not hasattr(sys, "imported_the_player")


def test_a_player_cannot_spoil_the_game_or_the_output(command):
    games = [
        command(f"play match3 --moves 4 --player My_Players.py:{name} --json")["games"]
        for name in ("first", "vandal")
    ]
    assert games[0] == games[1]
    assert len(games[0][0]["moves"]) == 4


def test_a_player_that_draws_from_the_global_generator_repeats_with_any_workers(command):
    line = "play jenga --player My_Players.py:gambler --games 4 --json --jobs"
    assert command(f"{line} 1") == command(f"{line} 2")


def test_a_hint_has_the_players_own_value_and_none_of_the_real_refills(command, write):
    write("board.yaml", "{kind: match3, board: 001/230/456, refill: 456}")
    (hint,) = command("hint board.yaml --player My_Players.py:vandal --json")["cases"]
    assert (hint["value"], hint["moves"]) == (7, [{"move": [[0, 2], [1, 2]], "value": 7}])
    (hint,) = command("hint board.yaml --player My_Players.py:peeker --json")["cases"]
    assert hint["value"] != 456
    assert "with (1, 2) (My_Players.py:first)" in command(
        "hint board.yaml --player My_Players.py:first"
    )


def test_a_person_can_face_their_own_player(command):
    shown = command("play jenga --layers 3 --player human --player My_Players.py:first", "0 1\n")
    assert "My_Players.py:first plays block 0 of level 0" in shown


@pytest.mark.parametrize(
    ("player", "status", "message"),
    [
        ("raises", 1, "at move 2 with seed 0, My_Players.py:raises raised ZeroDivisionError"),
        ("hangs --player-timeout 0.1", 1, "time limit of 0.1 s (--player-timeout)"),
        ("dies", 1, "My_Players.py:dies crashed: its process died with exit code 3"),
        ("cheats", 1, "chose [[0, 0], [7, 7]], which is not a legal move"),
        ("forgets", 1, "chose None"),
        ("frist", 2, "Did you mean 'first'?"),
        ("", 2, "Write file.py:function"),
    ],
)
def test_a_broken_player_is_named_with_its_fault(command, player, status, message):
    assert message in command(f"play match3 --player My_Players.py:{player}", status=status)
