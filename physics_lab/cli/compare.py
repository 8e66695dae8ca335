"""`physics-lab compare`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from physics_lab import limits
from physics_lab.cli import options

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.kinds.schema import Case
    from physics_lab.results import Result


def command(
    target: Annotated[
        str, typer.Argument(metavar="TOWER|FILE", help="A tower such as 111/100/111, or a file.")
    ],
    no_sim: options.NoSim = False,
    rules: options.Rules = None,
    keyword: options.Keyword = "",
    keys: options.Keys = None,
    as_json: options.Json = False,
    junit: options.Junit = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
    rule_timeout: options.RuleTimeout = limits.RULE_SECONDS,
) -> None:
    """Show a case in depth: every rule beside the simulation, and why."""
    from physics_lab.cli import judging
    from physics_lab.cli.screen import Screen
    from physics_lab.files import atomic
    from physics_lab.judge import Judge
    from physics_lab.output import summary, terminal
    from physics_lab.panel import convene
    from physics_lab.scenario.cases import parse_keys, with_keys
    from physics_lab.workers import Workers, cores

    cases = [with_keys(case, parse_keys(keys or [])) for case in _cases(target, keyword)]
    atomic.require_outputs([junit], [Path(target)])

    def view(index: int, result: "Result") -> Iterator["RenderableType"]:
        yield from [""] * bool(index)
        yield from terminal.in_depth(result)

    screen = Screen(as_json)
    with Workers(min(jobs or cores(), len(cases)), timeout=timeout) as workers:
        panel = convene(rules or [], (case.kind for case in cases), workers, rule_timeout)
        results = judging.judge_and_show(
            cases, Judge(panel, not no_sim, study=True), workers, screen, view
        )

    screen.document(lambda: summary.document(results, len(cases)))
    judging.write_junit(junit, results)
    raise typer.Exit(judging.exit_status(results, len(cases)))


def _cases(target: str, keyword: str) -> list["Case"]:
    from physics_lab.kinds import KIND_NAMES, kind_named
    from physics_lab.scenario.cases import make_case
    from physics_lab.scenario.loader import locate

    if not os.path.exists(target):
        for name in KIND_NAMES:
            if (keys := kind_named(name).shorthand(target)) is not None:
                return [make_case(name, name=target, **keys)]
    return [each.case for each in locate([Path(target)], keyword)]
