"""What the games on a level show."""

import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from physics_lab.core.intervals import mean_interval, wilson
from physics_lab.work.grading.entries import Entry
from physics_lab.work.play.match import Match


@dataclass(frozen=True)
class Outcome:
    """One game. If it ran out of moves, it was then played on for a while."""

    seed: int
    moves: tuple[Any, ...]  # Those within the limit.
    needed: int | None  # Moves to the win, within the limit or past it.
    unmet: Mapping[str, int]  # At the limit. Empty for a win.
    stuck: bool
    stars: int | None = None

    @property
    def won(self) -> bool:
        return not self.unmet


@dataclass(frozen=True)
class Shortfall:
    """A part of the goal that lost games left unmet."""

    part: str
    games: int
    mean_left: float


@dataclass(frozen=True)
class Showing:
    """How one player did on one level."""

    strength: str | None  # weak, ordinary or strong, if it is one of those three.
    match: Match
    allowed: int
    outcomes: tuple[Outcome, ...]

    @property
    def player(self) -> str:
        return self.match.players[0]

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.outcomes)

    @property
    def win_rate(self) -> float:
        return self.wins / len(self.outcomes)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, len(self.outcomes))

    @property
    def stuck(self) -> int:
        return sum(each.stuck for each in self.outcomes)

    @property
    def to_spare(self) -> tuple[float, tuple[float, float] | None] | None:
        """The mean of the moves that a win leaves, and its interval."""
        left = [self.allowed - (each.needed or 0) for each in self.outcomes if each.won]
        return (statistics.fmean(left), mean_interval(left)) if left else None

    @property
    def stars(self) -> list[float]:
        """The share of the games that earned one star or more, two or more, and so on."""
        most = len(getattr(self.match.start, "stars", ()))
        earned = [each.stars or 0 for each in self.outcomes]
        return [sum(n > star for n in earned) / len(earned) for star in range(most)]

    @property
    def shortfalls(self) -> list[Shortfall]:
        """The commonest first."""
        games = Counter(part for each in self.outcomes for part in each.unmet)
        return [
            Shortfall(part, count, sum(each.unmet.get(part, 0) for each in self.outcomes) / count)
            for part, count in games.most_common()
        ]

    @property
    def wins_by_moves(self) -> dict[int, int]:
        """Count the games that were won within each number of moves, up to the end of overtime."""
        needed, wins, counts = Counter(each.needed for each in self.outcomes), 0, {}
        for moves in range(1, self.allowed + overtime(self.allowed) + 1):
            counts[moves] = wins = wins + needed[moves]
        return counts


@dataclass(frozen=True)
class Grade:
    entry: Entry
    showings: tuple[Showing, ...]
    main: Showing  # The one whose win rate is the level's.

    @property
    def solution(self) -> tuple[Showing, Outcome] | None:
        """The shortest game that won, if any did."""
        won = [(by, each) for by in self.showings for each in by.outcomes if each.won]
        return min(won, key=lambda pair: len(pair[1].moves), default=None)


def overtime(allowed: int) -> int:
    """Return the further moves that a lost game gets, to show what a higher limit would do."""
    return min(max(allowed // 2, 5), 25)
