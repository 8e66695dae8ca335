"""Play the games that grade some levels."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.core.progress import Progress
from physics_lab.kinds.host import HUMAN
from physics_lab.work.grading.entries import Entry
from physics_lab.work.grading.grades import Grade, Outcome, Showing, overtime
from physics_lab.work.play.match import Match
from physics_lab.work.play.own_players import Entrant, OwnPlayer
from physics_lab.work.play.tasks import Venue
from rules.play import Game, Played

STRENGTHS = {"weak": "random", "ordinary": "greedy", "strong": "planner"}

# Game n of a run with seed S has the seed S × this + n, so that no two runs share a game.
SEEDS_IN_A_RUN = 1_000_000
_GAMES_IN_A_TASK = 10  # Of a built-in player. Fewer would take less time than sending them.


def grade(
    levels: Sequence[Entry],
    players: Sequence[Entrant],
    seeds: range,
    describer: Callable[[str], Callable[[Any], str]],
    venue: Venue,
    progress: Progress,
) -> Iterator[Grade]:
    """Yield each level's grade. With no players, those of the three strengths play.

    Every player gets the same seeds. `describer` gives what puts a kind's moves in words.
    """
    named = [STRENGTHS.get(p, p) if isinstance(p, str) else p for p in players or STRENGTHS]
    entrants = list(dict.fromkeys(named))
    if HUMAN in entrants:
        raise InputError("grading needs computer players. To play, use 'play GAME --from FILE'.")
    matches = [
        [Match(at.case.kind, (p,), describer(at.case.kind), start=at.case) for p in entrants]
        for at in levels
    ]
    tasks = []
    for match in itertools.chain(*matches):
        match.check()
        size = 1 if isinstance(match.entrants[0], OwnPlayer) else _GAMES_IN_A_TASK
        tasks += [(match, seeds[first : first + size]) for first in range(0, len(seeds), size)]

    def outcomes() -> Iterator[Outcome]:
        total = len(levels) * len(entrants) * len(seeds)
        progress("Playing", 0, total)
        played = itertools.chain.from_iterable(venue.each_of(_games, tasks, entrants))
        for done, outcome in enumerate(played, start=1):
            progress("Playing", done, total)
            yield outcome

    strengths, stream = {name: strength for strength, name in STRENGTHS.items()}, outcomes()
    for level, row in zip(levels, matches, strict=True):
        showings = []
        for match in row:
            games = tuple(itertools.islice(stream, len(seeds)))
            showings.append(Showing(strengths.get(match.players[0]), match, level.moves, games))
        yield Grade(level, tuple(showings), showings[0 if players else 1])


def seeds_of(seed: int, games: int) -> range:
    return range(seed * SEEDS_IN_A_RUN, seed * SEEDS_IN_A_RUN + games)


def _games(task: tuple[Match, range]) -> list[Outcome]:
    return [_game(task[0], seed) for seed in task[1]]


def _game(match: Match, seed: int) -> Outcome:
    game, start = match.set_up(seed)
    played = match.play(game, start, seed)
    end, needed = played.states[-1], _needed(game, played)
    if needed is None and game.moves_left(end) == 0:
        longer = game.extended(end, overtime(len(played.moves)), random.Random(f"overtime {seed}"))
        further = match.play(game, longer, seed, made=len(played.moves))
        more = _needed(game, further)
        needed = None if more is None else len(played.moves) + more
    return Outcome(seed, played.moves, needed, game.unmet(end), game.is_stuck(end), game.stars(end))


def _needed(game: Game[Any, Any], played: Played[Any, Any]) -> int | None:
    """Count the moves that a win took to meet its goal. It may have played on for stars."""
    if played.winner != 0:
        return None
    return next(number for number, state in enumerate(played.states) if not game.unmet(state))
