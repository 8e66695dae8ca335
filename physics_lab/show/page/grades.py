"""The page of graded levels: their curves, and a replay of each one's shortest win."""

from collections.abc import Sequence

from physics_lab.core.answer import Json
from physics_lab.core.intervals import wilson
from physics_lab.core.progress import Progress
from physics_lab.show.grades import label, level_json, sentences, unmet_words
from physics_lab.show.page.building import Front, build_report
from physics_lab.show.page.games import replays
from physics_lab.show.page.page import Report
from physics_lab.show.text import counted, printable
from physics_lab.work.grading.grades import Grade, Showing
from physics_lab.work.judge import Judge
from physics_lab.work.play.match import GameRecord, Match


def grades_report(
    judge: Judge,
    grades: Sequence[Grade],
    wins: Sequence[tuple[Match, GameRecord] | None],
    progress: Progress,
) -> Report:
    """`wins` has an item for each grade."""
    moves, games = replays(judge, list(filter(None, wins)), progress)
    levels, told = [], iter(games)
    for grade, win in zip(grades, wins, strict=True):
        level = _level(grade)
        if win is not None:
            game = next(told)
            game["name"], level["first"] = level["name"], game["first"]
        levels.append(level)
    return build_report(
        moves,
        f"How hard: {grades[0].entry.name if len(grades) == 1 else counted(len(grades), 'level')}",
        replays=None,
        in_order=True,
        front=Front("assets/grades.js", {"levels": levels}, "The moves of the shortest wins"),
        games=games,
        workers=judge.workers,
        progress=progress,
    )


def _level(grade: Grade) -> Json:
    return {
        "name": printable(grade.entry.name),
        "moves": grade.entry.moves,
        "grade": level_json(grade)["grade"],
        "first": None,  # The case at which its replay starts.
        "sentences": list(sentences(grade)),
        "players": list(map(_player, grade.showings)),
    }


def _player(showing: Showing) -> Json:
    games = len(showing.outcomes)
    return {
        "name": label(showing),
        "games": games,
        "spare": showing.to_spare and round(showing.to_spare[0], 1),
        "unmet": unmet_words(showing),
        # For 1 move, 2 moves and so on: the win rate, and the ends of its interval.
        "curve": [
            [round(rate, 4) for rate in (wins / games, *wilson(wins, games))]
            for wins in showing.wins_by_moves.values()
        ],
    }
