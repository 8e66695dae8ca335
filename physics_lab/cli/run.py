"""`physics-lab run`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits

_LISTED = 20  # Cases. Of more than these, a terminal shows only those that did not pass.


def command(
    paths: options.Paths,
    no_sim: options.NoSim = False,
    rules: options.Rules = None,
    keyword: options.Keyword = "",
    engines: options.Engines = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every case, however many there are.")
    ] = False,
    as_json: options.Json = False,
    junit: options.Junit = None,
    html: options.Html = None,
    replays: options.Replays = limits.REPORT_REPLAYS,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List the verdicts changed since this `run --json`."),
    ] = None,
    journal: options.Results = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
    rule_timeout: options.RuleTimeout = limits.RULE_SECONDS,
) -> None:
    """Judge scenarios by the rules and the engine."""
    from rich.console import RenderableType

    from physics_lab.cli.judging import Judging, judge_for, title_of
    from physics_lab.cli.screen import Screen
    from physics_lab.core.judgement import AnyJudgement
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.loader import locate
    from physics_lab.show import summary, terminal
    from physics_lab.show.baseline import Baseline

    found = locate(paths, keyword)
    cases = [each.case for each in found]
    earlier = None if baseline is None else Baseline(baseline)
    atomic.require_outputs([junit, html, journal], (each.path for each in found))
    atomic.require_outputs([junit, html], [baseline])  # --results may resume it.

    screen = Screen(as_json)
    brief = screen.console.is_terminal and len(cases) > _LISTED and not verbose

    def view(index: int, judged: AnyJudgement) -> Iterator[RenderableType]:
        if judged.status != "pass":
            yield terminal.case_line(judged, found[index].place())
        elif judged.not_checked or not brief:
            yield terminal.case_line(judged)

    kept = as_json or junit or html or baseline or journal
    judging = Judging(cases, found, screen, junit, html)
    settings = {"scheduler": scheduler, "timeout": timeout, "rule_timeout": rule_timeout}
    bare = no_sim and not (rules or kept)
    with judge_for(cases, rules, engines, no_sim, jobs, brief=bare, **settings) as judge:
        results = judging.results(judge, view, journal)

        extras = {} if earlier is None else {"baseline": earlier.compare(results)}
        screen.show(terminal.tables(results))
        screen.show(terminal.meaning(results, judge.checker, html is not None))
        if brief:
            screen.say("Add -v to list the cases that passed.")
        screen.show(["", terminal.totals(results)])
        if extras:
            screen.show(terminal.changes(extras["baseline"], summary.versions_of(results)))
        screen.document(lambda: summary.document(results, len(cases)) | extras)
        raise typer.Exit(judging.write_reports(judge, title_of(paths), replays))
