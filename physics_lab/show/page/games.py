"""The page of played games: every move in order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.progress import Progress
from physics_lab.show.games import ending, ruling_line
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report
from physics_lab.work.checker import Checker
from physics_lab.work.judge import Judge, as_judgement
from physics_lab.work.play.match import GameRecord, Match
from physics_lab.work.play.referee import Ruling

_NOTES = 10  # Games whose outcome heads the page.


def games_report(
    judge: Judge,
    match: Match,
    games: Sequence[GameRecord],
    rulings: Sequence[Ruling],
    progress: Progress,
) -> Report:
    """The engine replays the moves in which something moves."""
    cases = [case for game in games for case in game.cases]
    moving = {id(case) for game in games for case in match.host.worth_replaying(game.cases)}
    refereed = zip(games, rulings, strict=False)
    moving |= {id(game.cases[ruling.judged - 1]) for game, ruling in refereed if ruling.parting}
    notes = [f"Seed {game.seed}: {ending(match, game)}" for game in games[:_NOTES]]
    notes += map(ruling_line, games[:_NOTES], rulings)
    tasks = [(case, id(case) in moving) for case in cases]
    moves = []
    for judged in map(as_judgement, cases, judge.workers.map(partial(_move, judge.checker), tasks)):
        moves.append(judged)
        progress("Replaying", len(moves), len(cases))
    title = f"{match.host.kind}: {' against '.join(match.players)}"
    return build_report(
        moves,
        title,
        replays=None,
        in_order=True,
        notes=notes,
        workers=judge.workers,
        progress=progress,
    )


def _move(checker: Checker, task: tuple[Case, bool]) -> AnyJudgement:
    return replace(checker, simulate=task[1])(task[0])
