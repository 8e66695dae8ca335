"""Save played games as scenario files, or as a page that replays them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from physics_lab.core.case import Case
from physics_lab.core.result import Result
from physics_lab.scenario.files import atomic
from physics_lab.scenario.loader import SUFFIXES
from physics_lab.scenario.saving import scenario_data, scenario_text
from physics_lab.show.games import ending, ruling_line
from physics_lab.work.checker import Judge
from physics_lab.work.play.match import Match, Report
from physics_lab.work.play.referee import Ruling
from physics_lab.work.runner import as_result
from physics_lab.work.workers import Workers

if TYPE_CHECKING:
    from physics_lab.show import page

_NOTES = 10  # Games whose outcome heads the page.


def is_file(target: Path) -> bool:
    """Tell a file for all the games from a folder that gets a file for each."""
    return target.suffix.lower() in SUFFIXES


def record(target: Path, match: Match, reports: Sequence[Report]) -> list[Path]:
    """Write a case for each move, and return the files. Nothing in a folder is overwritten."""
    comment = f"{' against '.join(match.players)}, under the {match.host.rules} rules."
    played = [report for report in reports if report.cases]
    if not is_file(target):
        names = (target / f"{match.host.kind}-seed-{report.seed}.yaml" for report in played)
        texts = (scenario_text(report.cases, comment) for report in played)
        return list(map(atomic.write_new, names, texts))
    if not (cases := [case for report in played for case in report.cases]):
        return []
    as_json = target.suffix.lower() == ".json"
    atomic.write(
        target, json.dumps(scenario_data(cases)) if as_json else scenario_text(cases, comment)
    )
    return [target]


def replay(
    match: Match,
    reports: Sequence[Report],
    rulings: Sequence[Ruling],
    jobs: int | None,
    progress: Callable[[str, int, int], None],
) -> "page.Report":
    """Make a page with every move in order. The engine replays those in which something moves."""
    from physics_lab.show.page import build_report

    cases = [case for report in reports for case in report.cases]
    moving = {id(case) for report in reports for case in match.host.worth_replaying(report.cases)}
    moving |= {
        id(r.cases[each.judged - 1])
        for r, each in zip(reports, rulings, strict=False)
        if each.parting
    }
    notes = [f"Seed {report.seed}: {ending(match, report)}" for report in reports[:_NOTES]]
    notes += map(ruling_line, reports[:_NOTES], rulings)
    results = []
    with Workers(jobs) as workers:
        tasks = [(case, id(case) in moving) for case in cases]
        for case, outcome in zip(cases, workers.map(_judge, tasks), strict=True):
            results.append(as_result(case, outcome))
            progress("Replaying", len(results), len(cases))
        title = f"{match.host.kind}: {' against '.join(match.players)}"
        return build_report(
            results,
            title,
            replays=None,
            in_order=True,
            notes=notes,
            workers=workers,
            progress=progress,
        )


def _judge(task: tuple[Case, bool]) -> Result:
    return Judge(simulate=task[1])(task[0])
