"""`physics-lab sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.kinds import KIND_NAMES


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=", ".join(KIND_NAMES))],
    rule: Annotated[
        str | None,
        typer.Option(
            "--rule",
            metavar="RULE",
            help="A name, file.py:function or module:function. [default: the exact rule]",
        ),
    ] = None,
    cases: Annotated[int, typer.Option(metavar="N", min=1, help="How many to generate.")] = 1000,
    seed: options.Seed = 0,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save counterexamples here, as scenarios.")
    ] = None,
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
        typer.Option("--grounded", help="Never shrink a case by leaving something in mid-air."),
    ] = False,
    families: options.Families = None,
    edge: options.Edge = False,
    keys: options.Keys = None,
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
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.show.sweeps import findings_in_text
    from physics_lab.show.terminal import plain
    from physics_lab.work.sweeping.campaign import Interrupted, sweep
    from physics_lab.work.workers import Workers

    atomic.require_outputs([html, journal])
    screen = Screen(as_json)
    try:
        with screen.progress() as progress:
            findings = sweep(
                kind,
                rule,
                cases=cases,
                seed=seed,
                families=families or (),
                edge=edge,
                keys=parse_keys(keys or []),
                against=against,
                grounded=grounded,
                keep=keep,
                save=save,
                jobs=jobs,
                scheduler=scheduler,
                timeout=timeout,
                rule_timeout=rule_timeout,
                results=journal,
                progress=progress,
            )
    except Interrupted as interruption:
        findings = interruption.findings
    screen.show(findings_in_text(findings))
    screen.document(findings.to_json)
    if html is not None:
        from physics_lab.show.page.sweeps import sweep_report

        with Workers(jobs, scheduler, timeout) as workers:
            sweep_report(findings, workers).save(html)
        screen.show([plain(f"Wrote {html}")])
    if findings.interrupted:
        raise typer.Exit(options.INTERRUPTED)
    raise typer.Exit(int(bool(findings.disagreements or findings.errors)))
