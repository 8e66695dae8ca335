"""What `run` and `compare` share: judge cases, show each in turn, and write the reports."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from rich.console import RenderableType

from physics_lab.cli.options import INTERRUPTED
from physics_lab.cli.screen import Screen
from physics_lab.files import atomic
from physics_lab.judge import Judge
from physics_lab.kinds.schema import Case
from physics_lab.output.junit import junit_xml
from physics_lab.results import Result
from physics_lab.runner import judge_all
from physics_lab.workers import Workers


def judge_and_show(
    cases: Sequence[Case],
    judge: Judge,
    workers: Workers,
    screen: Screen,
    view: Callable[[int, Result], Iterable[RenderableType]],
    journal: Path | None = None,
) -> list[Result]:
    """Return the results in the order of the cases: after Ctrl-C, those that were done."""
    done: dict[int, Result] = {}
    shown = 0
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        progress("Judging", 0, len(cases))
        for index, result in judge_all(cases, judge, workers, journal):
            done[index] = result
            progress("Judging", len(done), len(cases))
            while shown in done:
                screen.show(view(shown, done[shown]))
                shown += 1
    for index in sorted(done)[shown:]:
        screen.show(view(index, done[index]))
    if len(done) < len(cases):
        print(f"Interrupted: {len(done)} of {len(cases)} cases were done.", file=sys.stderr)
    return [done[index] for index in sorted(done)]


def write_junit(path: Path | None, results: Sequence[Result]) -> None:
    if path is not None:
        atomic.write(path, junit_xml(results))


def exit_status(results: Sequence[Result], cases: int) -> int:
    if len(results) < cases:
        return INTERRUPTED
    return int(any(result.status != "pass" for result in results))
