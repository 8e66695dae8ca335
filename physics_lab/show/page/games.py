"""The page of played games: every move in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.progress import Progress
from physics_lab.show.boxes.film import carried
from physics_lab.show.games import ending, ruling_line
from physics_lab.show.jenga import scores
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report
from physics_lab.show.registry import wording_of
from physics_lab.show.text import printable
from physics_lab.work.checker import Checker
from physics_lab.work.judge import Judge, as_judgement
from physics_lab.work.play.match import GameRecord, Match
from physics_lab.work.play.referee import Ruling


def games_report(
    judge: Judge,
    match: Match,
    games: Sequence[GameRecord],
    rulings: Sequence[Ruling],
    progress: Progress,
) -> Report:
    moves, told = replays(judge, [(match, game) for game in games], progress, rulings)
    title = f"{match.host.kind}: {' against '.join(match.players)}"
    return build_report(
        moves,
        title,
        replays=None,
        in_order=True,
        games=told,
        workers=judge.workers,
        progress=progress,
    )


def replays(
    judge: Judge,
    played: Sequence[tuple[Match, GameRecord]],
    progress: Progress,
    rulings: Sequence[Ruling] = (),
) -> tuple[list[AnyJudgement], list[Json]]:
    """Judge every move, with the engine where something moves, and tell which game it is of."""
    games = [(match, game, ruling) for (match, game), ruling in zip_longest(played, rulings)]
    tasks: list[tuple[Case, bool]] = []
    owners = [(match, game, n) for match, game in played for n in range(len(game.cases))]
    for match, game, ruling in games:
        moving = set(map(id, match.host.worth_replaying(game.cases)))
        telling = (_first_fall(game), ruling and ruling.parting and ruling.judged)
        tasks += [
            (case, id(case) in moving or n in telling) for n, case in enumerate(game.cases, 1)
        ]
    moves: list[AnyJudgement] = []
    outcomes = judge.workers.map(partial(_move, judge.checker), tasks)
    for (case, _), outcome, (match, game, n) in zip(tasks, outcomes, owners, strict=True):
        judged = match.replayed(as_judgement(case, outcome), game, n)
        moves.append(replace(judged, recording=judged.recording and carried(judged.recording)))
        progress("Replaying", len(moves), len(tasks))
    firsts = accumulate((len(game.cases) for _, game in played), initial=0)
    return moves, [
        _standings(game)
        | {
            "first": first,
            "outcome": [*_outcome(match, game, ruling, moves[first : first + len(game.cases)])],
        }
        for (match, game, ruling), first in zip(games, firsts, strict=False)
    ]


def _standings(game: GameRecord) -> Json:
    """Return lists that start before the first move."""
    standings = game.standings
    return {
        "name": f"Seed {game.seed}",
        "lost": game.losing_move,
        "summary": list(scores.sentences(game.details)) if game.details else [],
        "scores": [each.score for each in standings],
        "moves_left": [each.moves_left for each in standings],
        "unmet": {
            aim: [each.unmet.get(aim, 0) for each in standings] for aim in standings[0].unmet
        },
    }


def _outcome(
    match: Match, game: GameRecord, ruling: Ruling | None, moves: Sequence[AnyJudgement]
) -> Iterator[Json]:
    """Yield sentences, each with the move that shows it, if one does."""

    def told(text: str, move: int | None) -> Json:
        judged = moves[move - 1] if move else None
        seen = judged and judged.simulation and wording_of(match.game).verdict(judged.simulation)
        action = "Watch the fall" if seen == "falls" else f"Watch move {move}"
        return {"text": printable(text), "move": move, "action": action}

    yield told(ending(match, game), game.losing_move)
    if (fall := _first_fall(game)) and fall != game.losing_move:
        yield told(f"These rules play on, but the tower cannot stand after move {fall}.", fall)
    if ruling:
        yield told(ruling_line(game, ruling), ruling.judged if ruling.parting else None)


def _first_fall(game: GameRecord) -> int | None:
    """Number the first move after which a tower falls by the exact rule, if rules decide."""
    stands = (case.expected().get("stands") for case in game.cases if not game.details)
    return next((number for number, each in enumerate(stands, 1) if each is False), None)


def _move(checker: Checker, task: tuple[Case, bool]) -> AnyJudgement:
    return replace(checker, simulate=task[1])(task[0])
