import random
from dataclasses import dataclass

import pytest

from rules.play import Budget, Choice, Game, greedy, play, search, solve
from rules.play.loop import Quit, Undo


@dataclass(frozen=True)
class Doors(Game):
    """Two choices in a row. The best prize is behind the door that looks worse."""

    seats: int = 1
    prizes = {"a": 5, "b": 0, "aa": 0, "ab": 1, "ba": -20, "bb": 20}  # noqa: RUF012

    def start(self, seed):
        return ""

    def moves(self, state):
        return ["a", "b"] if len(state) < 2 else []

    def advance(self, state, move):
        return state + move

    def seat(self, state):
        return len(state) % self.seats

    def score(self, state):
        return sum(self.prizes[state[: n + 1]] for n in range(len(state)))

    def gains(self, state):
        return {move: self.prizes[state + move] for move in self.moves(state)}

    def playout(self, state, seat, horizon, luck):
        return self.score((state + random.Random(luck).choice("ab"))[:2])


def searched(game, **budget):
    return search(game, "", random.Random(0), Budget(2000, horizon=2, **budget))


def scripted(*steps):
    waiting = list(steps)

    def player(game, state, rng):
        if isinstance(step := waiting.pop(0), str):
            return Choice(step)
        raise step

    return player


def test_plain_monte_carlo_averages_over_random_continuations():
    assert searched(Doors()).values == pytest.approx({"a": 5.5, "b": 0}, abs=1.5)


def test_the_tree_finds_what_random_continuations_miss():
    assert play(Doors(), [greedy]).score == 6
    assert searched(Doors(), depth=2).move == "b"


def test_the_tree_expects_an_opponent_to_choose_what_is_worst_for_us():
    assert searched(Doors(seats=2), depth=2).move == "a"


def test_minimax_solves_a_subtraction_game_longer_than_the_stack():
    def take_one_or_two(heap):
        return range(max(heap - 2, 0), heap)

    known = {}
    assert solve(5000, take_one_or_two, known)
    assert all(wins == (heap % 3 != 0) for heap, wins in known.items())


def test_undo_takes_back_the_reply_too():
    doors = type("Longer", (Doors,), {"moves": lambda _, s: ["a", "b"] if len(s) < 3 else []})(2)
    players = [scripted(Undo, "a", Undo, "b", Quit), scripted("a", "b")]
    played = play(doors, players)
    assert (played.moves, played.states, played.finished) == (("b", "b"), ("", "b", "bb"), False)
