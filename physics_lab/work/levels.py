"""Bubble levels: a board, a sequence of colours, a solution and a measured grade."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core.answer import AGREES
from physics_lab.core.intervals import wilson
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.host import BubbleHost
from physics_lab.kinds.bubble.kind import BubbleKind
from physics_lab.kinds.host import move_to_json
from physics_lab.kinds.registry import witness_named
from physics_lab.scenario import FORMAT
from physics_lab.scenario.files.yaml_writer import to_yaml
from rules.bubble import Board
from rules.bubble.game import Bubble, Position, Shot
from rules.play import Budget, Played, greedy, play
from rules.play.players import Searcher

GRADING_GAMES = 100  # By `greedy`, with seeds 0 to 99.
GRADES = {"easy": 0.7, "medium": 0.35, "hard": 0.0}  # By the least win rate.

_BOARDS = ((2, 3), (3, 3), (4, 3), (3, 4), (4, 4))  # Rows and colours, from easy to hard.
_EASIEST, _HARDEST = 0.95, 0.1  # The win rates to aim at.
_TRIAL_SEEDS = range(GRADING_GAMES, GRADING_GAMES + 30)  # Set the shots allowed, not the grade.
_SOLVER = Searcher(Budget(samples=300, horizon=3))


@dataclass(frozen=True)
class Level:
    board: Board
    colours: str  # One for each shot allowed.
    solution: tuple[Shot, ...]
    cases: tuple[BubbleCase, ...]  # One for each shot of the solution.
    wins: int

    @property
    def win_rate(self) -> float:
        return self.wins / GRADING_GAMES

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.win_rate >= least)

    def to_json(self) -> dict[str, Any]:
        return {
            "grade": self.grade,
            "win_rate": self.win_rate,
            "interval": wilson(self.wins, GRADING_GAMES),
            "board": self.board.rows,
            "colours": self.colours,
            "solution": move_to_json(self.solution),
        }

    def text(self, name: str) -> str:
        """Return the scenario file. Its first case is the level; all of them are the solution."""
        comment = (
            f"Clear the board with at most {len(self.colours)} shots, in the order of `colours`.\n"
            f"The greedy player won {self.wins} of {GRADING_GAMES} games.\n"
            f"The cases are a solution in {len(self.solution)} shots, which `run` replays.\n"
            "To try it yourself: physics-lab play bubble --player human --from FILE"
        )
        cases = []
        for number, case in enumerate(self.cases, start=1):
            data = case.as_data()
            keys = {key: data[key] for key in ("board", "colours", "shot", "expect")}
            cases.append({"name": f"{name}, shot {number}"} | keys)
        head = {"format": FORMAT, "kind": "bubble", "grade": self.grade, "win_rate": self.win_rate}
        return to_yaml(head | {"cases": cases}, comment)


def orders(count: int, seed: int) -> list[tuple[str, float]]:
    """Return the seed of each level in a set, and its hardness from 0 to 1."""
    return [(f"level {seed} {n}", n / max(count - 1, 1)) for n in range(count)]


def make_level(order: tuple[str, float]) -> Level:
    """Deal boards until one is solved, in the rules and in Pymunk, and then measure it."""
    rng, hardness = random.Random(order[0]), order[1]
    depth, colours = _BOARDS[round(hardness * (len(_BOARDS) - 1))]
    game = Bubble(depth=depth, colours=colours)
    for seed in iter(lambda: rng.getrandbits(48), None):
        solved = play(game, [_SOLVER], seed)
        if solved.winner is None:
            continue
        # With the colours as they were loaded, the solution needs no replacement to replay.
        board, sequence = solved.states[0].board, solved.states[-1].colours.tobytes().decode()
        aim = _EASIEST + hardness * (_HARDEST - _EASIEST)
        allowed = max(len(solved.moves), _shots_for(aim, game, game.position(board, sequence)))
        start = game.position(board, sequence[:allowed])
        cases = _solution_cases(game, solved, start.to_come)
        if all(map(_borne_out, cases)):
            break
    wins = sum(play(game, [greedy], seed, start).winner == 0 for seed in range(GRADING_GAMES))
    return Level(board, start.to_come, solved.moves, cases, wins)


def _borne_out(case: BubbleCase) -> bool:
    kind = BubbleKind()
    seen = witness_named(kind.engine, kind.name).simulate(case).answer
    return kind.compare(kind.exact.answer(case), seen) == AGREES


def _shots_for(win_rate: float, game: Bubble, start: Position) -> int:
    """Estimate how many shots the grading player needs to win this often."""
    trials = (play(game, [greedy], seed, start) for seed in _TRIAL_SEEDS)
    needed = sorted(game.shots if each.winner is None else len(each.moves) for each in trials)
    return needed[math.ceil(win_rate * len(needed)) - 1]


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
