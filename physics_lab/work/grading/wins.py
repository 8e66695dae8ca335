"""The shortest win of a level, as a game to replay or to keep."""

import re
from dataclasses import replace
from pathlib import Path

from physics_lab.scenario.files import atomic
from physics_lab.scenario.saving import scenario_text
from physics_lab.work.grading.grades import Grade
from physics_lab.work.play.match import GameRecord, Match
from rules.play import Choice

_LONGEST_STEM = 50  # Characters, which may take four bytes each of a file's name.


def replay(grade: Grade) -> tuple[Match, GameRecord] | None:
    """Make its moves again, with a case for each. No player is asked."""
    if grade.solution is None:
        return None
    by, game = grade.solution
    match, moves = replace(by.match, with_cases=True, title=grade.entry.name), iter(game.moves)
    return match, match(game.seed, [lambda *_: Choice(next(moves))])


def save(folder: Path, match: Match, game: GameRecord) -> Path:
    """Write a win as a scenario file. Nothing is overwritten."""
    stem = re.sub(r"\W+", "-", match.title).strip("-")[:_LONGEST_STEM] or "level"
    comment = f"The shortest win that grading found, in the game with seed {game.seed}."
    return atomic.write_new(folder / f"{stem}-win.yaml", scenario_text(game.cases, comment))
