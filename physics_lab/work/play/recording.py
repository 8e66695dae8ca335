"""Save played games as scenario files."""

from collections.abc import Sequence
from pathlib import Path

from physics_lab.scenario.files import atomic
from physics_lab.scenario.finding import SUFFIXES
from physics_lab.scenario.saving import save, scenario_text
from physics_lab.work.play.match import GameRecord, Match


def is_file(target: Path) -> bool:
    """Tell a file for all the games from a folder that gets a file for each."""
    return target.suffix.lower() in SUFFIXES


def record(target: Path, match: Match, games: Sequence[GameRecord]) -> list[Path]:
    """Write a case for each move, and return the files. Nothing in a folder is overwritten."""
    comment = f"{' against '.join(match.players)}, under the {match.host.rules} rules."
    played = [game for game in games if game.cases]
    if not is_file(target):
        names = (target / f"{match.host.kind}-seed-{game.seed}.yaml" for game in played)
        texts = (scenario_text(game.cases, comment) for game in played)
        return list(map(atomic.write_new, names, texts))
    if not (cases := [case for game in played for case in game.cases]):
        return []
    save(target, cases, comment)
    return [target]
