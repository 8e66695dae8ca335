"""`physics-lab compare`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.show.text import printable

if TYPE_CHECKING:
    from physics_lab.cli.screen import Screen
    from physics_lab.core.case import Case
    from physics_lab.core.judgement import AnyJudgement
    from physics_lab.scenario.loader import Located
    from physics_lab.work.workers import Workers


def command(
    target: Annotated[
        str,
        typer.Argument(
            metavar="TOWER|FILE", help="A tower such as 111/100/111, or a file or folder."
        ),
    ],
    no_sim: options.NoSim = False,
    rules: options.Rules = None,
    keyword: options.Keyword = "",
    keys: options.Keys = None,
    engines: options.Engines = None,
    as_json: options.Json = False,
    junit: options.Junit = None,
    html: options.Html = None,
    replays: options.Replays = limits.REPORT_REPLAYS,
    image: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a picture: .png, .jpg, .webp, or animated .gif."),
    ] = None,
    gui: Annotated[bool, typer.Option("--gui", help="Play the simulation in a window.")] = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
    rule_timeout: options.RuleTimeout = limits.RULE_SECONDS,
) -> None:
    """Show a case in depth: every rule beside the simulation, and why."""
    from physics_lab.cli.judging import Judging, judge_for, title_of
    from physics_lab.cli.screen import Screen
    from physics_lab.scenario.cases import parse_keys, with_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.show import summary, terminal

    (written, found), settings = _cases(target, keyword), parse_keys(keys)
    cases = [with_keys(case, settings) for case in written]
    if image or gui:
        _require_showable(image, gui, no_sim)
    title = cases[0].name if len(cases) == 1 else title_of([Path(target)])
    atomic.require_outputs([junit, html, image], (each.path for each in found))

    screen, times = Screen(as_json), {"timeout": timeout, "rule_timeout": rule_timeout}
    judging = Judging(cases, found, screen, junit, html)
    with judge_for(cases, rules, engines, no_sim, jobs, study=True, **times) as judge:
        results = judging.results(judge, lambda _, judged: [*terminal.in_depth(judged), ""])
        screen.show(terminal.meaning(results, judge.checker, html is not None))
        screen.document(lambda: summary.document(results, len(cases)))
        status = judging.write_reports(judge, title, replays)
        if (image or gui) and status != options.INTERRUPTED:
            _show(_chosen(results, judge.workers), image, gui, screen)
    raise typer.Exit(status)


def _require_showable(image: Path | None, gui: bool, no_sim: bool) -> None:
    from physics_lab.show.pictures.figure import format_of
    from physics_lab.show.pictures.windows import require_display

    if image:
        format_of(image)
    if gui and no_sim:
        raise InputError("--gui shows the simulation, which --no-sim skips. Leave one of them out.")
    if gui:
        require_display()


def _chosen(results: list["AnyJudgement"], workers: "Workers") -> "AnyJudgement":
    """Return the most telling of the results, with its recording."""
    from physics_lab.show.words import by_interest
    from physics_lab.work.checker import recorded
    from physics_lab.work.workers import Broken

    judged = results[by_interest(results)[0]]
    if len(results) > 1:
        which = f"Showing {judged.name!r}, of {len(results)} cases. Choose another with -k."
        print(which, file=sys.stderr)
    outcome = workers.call(recorded, judged)
    if isinstance(outcome, Broken):
        print(f"There is no replay: {printable(outcome.cause)}", file=sys.stderr)
        return judged
    return outcome


def _show(judged: "AnyJudgement", image: Path | None, gui: bool, screen: "Screen") -> None:
    from physics_lab.show.pictures import windows
    from physics_lab.show.pictures.figure import Figure

    if image:
        Figure(judged).save(image)
        screen.say(f"Wrote {image}")
    if gui:
        attended = bool(sys.stdin and sys.stdin.isatty())  # A script must not wait for a click.
        if attended:
            print("Close the window to end.", file=sys.stderr)
        windows.show(judged, once=not attended)


def _cases(target: str, keyword: str) -> tuple[list["Case"], list["Located"]]:
    """Return the cases, and where each was read, unless it was typed in a word."""
    from physics_lab.kinds import BUILT_IN_KINDS
    from physics_lab.kinds.registry import kind_named
    from physics_lab.scenario.cases import make_case
    from physics_lab.scenario.loader import locate

    if not os.path.exists(target):
        for name in BUILT_IN_KINDS:
            if (keys := kind_named(name).shorthand(target)) is not None:
                if keyword:
                    raise InputError("-k chooses among the cases of a file. Leave it out.")
                return [make_case(name, name=target, **keys)], []
    found = locate([Path(target)], keyword)
    return [each.case for each in found], found
