"""Bubble levels: a board, and a sequence of colours."""

import itertools
import random
from collections.abc import Sequence

from physics_lab.core.answer import AGREES
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.host import BubbleHost
from physics_lab.work.levels.level import (
    GRADING_GAMES,
    TRIAL_SEEDS,
    TRIES,
    Level,
    Order,
    engine_says,
    moves_for,
)
from rules.bubble.game import Bubble, Position, Shot
from rules.bubble.players import greedy
from rules.play import Budget, Played, play
from rules.play.players import Searcher

_BOARDS = ((2, 3), (3, 3), (4, 3), (3, 4), (4, 4))  # Rows and colours, from easy to hard.
_STEP_KEYS = ("board", "colours", "shot", "expect")
_SOLVER = Searcher(Budget(samples=300, horizon=3))


def make_level(order: Order) -> Level:
    """Deal boards until one is solved, in the rules and in Pymunk, and grades as wanted."""
    rng = random.Random(order.seed)
    depth, colours = _BOARDS[round(order.hardness * (len(_BOARDS) - 1))]
    game = Bubble(depth=depth, colours=colours)
    for _ in range(TRIES):
        solved = play(game, [_SOLVER], rng.getrandbits(48))
        if solved.winner is None:
            continue
        # With the colours as they were loaded, the solution needs no replacement to replay.
        board, sequence = solved.states[0].board, solved.states[-1].colours.tobytes().decode()
        trials = (play(game, [greedy], n, game.position(board, sequence)) for n in TRIAL_SEEDS)
        allowed = max(len(solved.moves), moves_for(order.aim, trials, game.shots))
        start = game.position(board, sequence[:allowed])
        cases = _solution_cases(game, solved, start.to_come)
        if any(engine_says(case) != AGREES for case in cases):
            continue
        wins = sum(play(game, [greedy], seed, start).winner == 0 for seed in range(GRADING_GAMES))
        if order.accepts(wins):
            task = f"Clear the board with at most {allowed} shots, in the order of `colours`."
            keys = {"board": board.rows, "colours": start.to_come}
            steps = tuple({key: case.as_data()[key] for key in _STEP_KEYS} for case in cases)
            return Level("bubble", task, keys, allowed, solved.moves, steps, wins)
    raise order.missed()


def _solution_cases(
    game: Bubble, solved: Played[Position, Shot], colours: str
) -> tuple[BubbleCase, ...]:
    cases = []
    steps = zip(itertools.pairwise(solved.states), solved.moves, strict=True)
    for (before, after), shot in steps:
        expect: dict[str, Sequence[object] | int] = {"cell": shot[:2]}
        expect["score"] = after.score - before.score
        if not after.board.rows:
            expect["board"] = []
        keys = BubbleHost().case_keys(game, before, shot, after)
        keys |= {"colours": colours[before.fired :], "expect": expect}
        cases.append(BubbleCase.model_validate(keys))
    return tuple(cases)
