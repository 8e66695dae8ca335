"""What a level is, and how one is asked for and measured."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.core.intervals import wilson
from physics_lab.kinds.host import move_to_json
from physics_lab.kinds.registry import kind_named, witness_named
from physics_lab.scenario import FORMAT
from physics_lab.scenario.files.yaml_writer import to_yaml
from rules.play import Played

GRADING_GAMES = 100  # By `greedy`, with seeds 0 to 99.
TRIAL_SEEDS = range(GRADING_GAMES, GRADING_GAMES + 30)  # Set the moves allowed, not the grade.
GRADES = {"easy": 70, "medium": 35, "hard": 0}  # By the least percentage of wins.
TRIES = 200  # Boards to deal for one level. About every second one serves.

_EASIEST, _HARDEST = 0.95, 0.1  # The win rates to aim at.
_NARROWEST_BAND = 10  # Percentage points. The measurement is about twice as uncertain.


@dataclass(frozen=True)
class Order:
    """One level that is wanted."""

    seed: str
    hardness: float  # From 0 to 1.
    aim: float  # A win rate.
    band: range  # The percentages of wins that will do.

    def accepts(self, wins: int) -> bool:
        return 100 * wins // GRADING_GAMES in self.band

    def missed(self) -> InputError:
        band = f"{self.band[0]}% to {self.band[-1]}%"
        return InputError(f"none of {TRIES} levels had a win rate of {band}. Widen --difficulty.")


@dataclass(frozen=True)
class Level:
    kind: str
    task: str  # In a sentence.
    keys: Mapping[str, Any]  # Of the level alone.
    allowed: int  # Moves.
    solution: tuple[Any, ...]
    steps: tuple[Mapping[str, Any], ...]  # The keys of a case for each move of the solution.
    wins: int

    @property
    def move_noun(self) -> str:
        return "shot" if self.kind == "bubble" else "move"

    @property
    def win_rate(self) -> float:
        return self.wins / GRADING_GAMES

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, GRADING_GAMES)

    @property
    def grade(self) -> str:
        return grade_of(self.win_rate)

    def to_json(self) -> dict[str, Any]:
        measured = {"grade": self.grade, "win_rate": self.win_rate, "interval": self.interval}
        return {**measured, **self.keys, "solution": move_to_json(self.solution)}

    def text(self, name: str) -> str:
        """Return the scenario file. Its first case is the level; all of them are the solution."""
        noun = self.move_noun
        comment = (
            f"{self.task}\n"
            f"The greedy player won {self.wins} of {GRADING_GAMES} games.\n"
            f"The cases are a solution in {len(self.solution)} {noun}s, which `run` replays.\n"
            f"To try it yourself: physics-lab play {self.kind} --player human --from FILE"
        )
        cases = [{"name": f"{name}, {noun} {n}", **step} for n, step in enumerate(self.steps, 1)]
        head = {"format": FORMAT, "kind": self.kind, "grade": self.grade, "win_rate": self.win_rate}
        return to_yaml(head | {"cases": cases}, comment)


def grade_of(win_rate: float) -> str:
    return next(grade for grade, least in GRADES.items() if win_rate >= least / 100)


def orders(count: int, seed: int, difficulty: str | None = None) -> list[Order]:
    """Spread a set of levels from easy to hard, within a band of difficulty if one is given."""
    band = range(101) if difficulty is None else _band(difficulty)
    made = []
    for number in range(count):
        hardness = number / max(count - 1, 1)
        aim = _EASIEST + hardness * (_HARDEST - _EASIEST)
        if difficulty is not None:
            aim = (band[-1] - (number + 0.5) / count * (band[-1] - band[0])) / 100
            hardness = min(max((aim - _EASIEST) / (_HARDEST - _EASIEST), 0), 1)
        made.append(Order(f"level {seed} {number}", hardness, aim, band))
    return made


def _band(typed: str) -> range:
    """Read a grade, or win rates as "30-50%" or "0.3-0.5"."""
    text = typed.strip().lower()
    if text in GRADES:
        easier = [least for least in GRADES.values() if least > GRADES[text]]
        return range(GRADES[text], min(easier, default=101))
    number = r"(\d{1,3}(?:\.\d+)?|\.\d+)\s*%?"
    if found := re.fullmatch(rf"{number}\s*(?:-|–|to|,|:)\s*{number}", text):
        scale = 100 if "%" not in text and float(found[2]) <= 1 else 1
        low, high = (round(scale * float(each)) for each in found.groups())
        if low + _NARROWEST_BAND <= high <= 100:
            return range(low, high + 1)
    raise InputError(
        f"cannot read the difficulty {typed!r}. Give {', '.join(GRADES)}, or a band of win rates "
        f"at least {_NARROWEST_BAND} points wide, such as 30-50%."
    )


def moves_for(win_rate: float, trials: Iterable[Played[Any, Any]], most: int) -> int:
    """Estimate how many moves it takes to win this often, from games that allowed `most`."""
    needed = sorted(most if each.winner is None else len(each.moves) for each in trials)
    return needed[math.ceil(win_rate * len(needed)) - 1]


def engine_says(case: Case) -> str:
    """Compare the exact rule with the engine."""
    kind = kind_named(case.kind)
    seen = witness_named(kind.engine, kind.name).simulate(case).answer
    return kind.compare(kind.exact.answer(case), seen)
