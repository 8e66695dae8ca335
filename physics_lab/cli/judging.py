"""What `run` and `compare` share: judge cases, show each in turn, and write the reports."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from physics_lab.cli.options import INTERRUPTED
from physics_lab.cli.screen import Screen
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.phrases import listed
from physics_lab.scenario.files import atomic
from physics_lab.scenario.loader import Located
from physics_lab.show.junit import junit_xml
from physics_lab.show.registry import wording_of
from physics_lab.show.terminal import plain
from physics_lab.work.conclusion import provisional
from physics_lab.work.judge import Judge
from physics_lab.work.runner import judge_all, towers_first
from physics_lab.work.workers import cores


def judge_for(
    cases: Sequence[Case],
    rules: list[str] | None,
    engines: list[str] | None,
    no_sim: bool,
    jobs: int | None,
    **options: Any,
) -> Judge:
    """Turn the command's options into a judge, with no more workers than cases."""
    return Judge(
        wording_of,
        (case.kind for case in cases),
        rules=rules or (),
        engines=engines or (),
        simulate=not no_sim,
        jobs=min(jobs or cores(), len(cases)),
        **options,
    )


def judge_and_show(
    cases: Sequence[Case],
    judge: Judge,
    screen: Screen,
    view: Callable[[int, AnyJudgement], Iterable[RenderableType]],
    journal: Path | None = None,
) -> dict[int, AnyJudgement]:
    """Return the results by index, in order: after Ctrl-C, those that were done."""
    done: dict[int, AnyJudgement] = {}
    waiting = deque(towers_first(cases))  # To be shown.
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        progress("Judging", 0, len(cases))
        for index, judged in judge_all(judge, cases, journal):
            done[index] = judged
            progress("Judging", len(done), len(cases))
            while waiting and waiting[0] in done:
                if provisional(judge.checker, done[waiting[0]]):
                    break
                screen.show(view(waiting[0], done[waiting.popleft()]))
    for index in filter(done.__contains__, waiting):
        screen.show(view(index, done[index]))
    if len(done) < len(cases):
        print(_interrupted(len(done), len(cases)), file=sys.stderr)
    return dict(sorted(done.items()))


@dataclass(frozen=True)
class Reports:
    """The files that were asked for."""

    junit: Path | None
    html: Path | None
    replays: int
    title: str
    found: Sequence[Located]  # Where each case was read. Empty if it was typed as a word.

    def require_writable(self, other: Path | None) -> None:
        """`other` is the command's one further output."""
        atomic.require_outputs([self.junit, self.html, other], {at.path for at in self.found})

    def write(
        self, done: Mapping[int, AnyJudgement], cases: int, judge: Judge, screen: Screen
    ) -> int:
        """Return the command's exit status."""
        results = list(done.values())
        whole = len(results) == cases
        cut = "" if whole else _interrupted(len(results), cases)
        if self.junit is not None:
            places = [self.found[index] for index in done] if self.found else []
            atomic.write(self.junit, junit_xml(results, places, cut))
        if self.html is not None:
            from physics_lab.show.page.building import build_report

            with screen.progress() as progress:
                report = build_report(
                    results,
                    self.title,
                    replays=self.replays,
                    record=whole,  # Whoever pressed Ctrl-C does not want to wait for replays.
                    notes=[cut] if cut else [],
                    workers=judge.workers,
                    progress=progress,
                )
            report.save(self.html)
            screen.show([plain(f"Wrote {self.html}")])
            whole &= not report.interrupted
        return int(any(judged.status != "pass" for judged in results)) if whole else INTERRUPTED


def title_of(paths: Sequence[Path]) -> str:
    """Name the inputs without their folders, since a report is passed around."""
    return f"Rules against physics: {listed((path.resolve().name for path in paths), 2)}"


def _interrupted(done: int, cases: int) -> str:
    return f"Interrupted: {done:,} of {cases:,} cases were done."
