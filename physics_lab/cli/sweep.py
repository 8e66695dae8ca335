"""`physics-lab sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.kinds import BUILT_IN_KINDS


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=", ".join(BUILT_IN_KINDS))],
    rule: Annotated[
        str | None,
        typer.Option(
            "--rule",
            metavar="RULE",
            help="A name, file.py:function or exec:COMMAND. [default: the exact rule]",
        ),
    ] = None,
    cases: options.Cases = 1000,
    seed: options.Seed = 0,
    save: options.Save = None,
    keep: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many of the smallest to keep.")
    ] = 10,
    against: Annotated[
        str,
        typer.Option(
            metavar="exact|simulation",
            help="Screen with the exact rule and confirm in the engine, or simulate every case.",
        ),
    ] = "exact",
    grounded: Annotated[
        bool,
        typer.Option("--grounded/--mid-air", help="Whether shrinking may leave things in mid-air."),
    ] = True,
    like: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep to the size, colours and other keys of this game."),
    ] = None,
    positions: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Try the moves on this file's own boards."),
    ] = None,
    families: options.Families = None,
    edge: options.Edge = False,
    keys: options.Keys = None,
    engines: options.Engines = None,
    as_json: options.Json = False,
    html: options.Html = None,
    journal: options.Results = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
    rule_timeout: options.RuleTimeout = limits.RULE_SECONDS,
) -> None:
    """Find the smallest cases on which a rule parts from physics."""
    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.registry import kind_named
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.show.registry import wording_of
    from physics_lab.show.sweeps import findings_in_text
    from physics_lab.work.judge import Judge
    from physics_lab.work.sweeping.campaign import Plan, sweep
    from physics_lab.work.sweeping.source import Source

    atomic.require_outputs([html, journal], [like, positions])
    chosen, screen = kind_named(kind), Screen(as_json)
    source = Source(chosen.name, seed, tuple(families or ()), edge, parse_keys(keys))
    plan = Plan(source.of_game(like, positions), cases, keep, against, grounded, save, journal)
    with Judge(
        wording_of,
        [chosen.name],
        rules=[rule or chosen.exact_rule],
        engines=engines or (),
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        rule_timeout=rule_timeout,
    ) as judge:
        with screen.progress() as progress:
            findings = sweep(judge, plan, progress)
        screen.show(findings_in_text(findings))
        screen.document(findings.to_json)
        if html is not None:
            from physics_lab.show.page.sweeps import sweep_report

            sweep_report(findings, judge.workers).save(html)
            screen.say(f"Wrote {html}")
    if findings.interrupted:
        raise typer.Exit(options.INTERRUPTED)
    raise typer.Exit(int(not findings.passed))
