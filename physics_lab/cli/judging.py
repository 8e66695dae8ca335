"""What `run` and `compare` share: judge cases, show each in turn, and write the reports."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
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


@dataclass
class Judging:
    """Some cases, and the files that their results are wanted in."""

    cases: Sequence[Case]
    found: Sequence[Located]  # Where each was read. Empty if it was typed as a word.
    screen: Screen
    junit: Path | None
    html: Path | None
    done: dict[int, AnyJudgement] = field(default_factory=dict)  # By index.

    def results(
        self,
        judge: Judge,
        view: Callable[[int, AnyJudgement], Iterable[RenderableType]],
        journal: Path | None = None,
    ) -> list[AnyJudgement]:
        """Show each as it comes, and return them in order: after Ctrl-C, those that were done."""
        done, waiting = self.done, deque(towers_first(self.cases))  # To be shown.
        with contextlib.suppress(KeyboardInterrupt), self.screen.progress() as progress:
            progress("Judging", 0, len(self.cases))
            for index, judged in judge_all(judge, self.cases, journal):
                done[index] = judged
                progress("Judging", len(done), len(self.cases))
                while waiting and waiting[0] in done:
                    if provisional(judge.checker, done[waiting[0]]):
                        break
                    self.screen.show(view(waiting[0], done[waiting.popleft()]))
        for index in filter(done.__contains__, waiting):
            self.screen.show(view(index, done[index]))
        if cut := self._interruption():
            print(cut, file=sys.stderr)
        return [done[index] for index in sorted(done)]

    def write_reports(self, judge: Judge, title: str, replays: int) -> int:
        """Return the command's exit status."""
        results, cut = [self.done[index] for index in sorted(self.done)], self._interruption()
        if self.junit is not None:
            places = [at for index, at in enumerate(self.found) if index in self.done]
            atomic.write(self.junit, junit_xml(results, places, cut))
        if self.html is not None:
            from physics_lab.show.page.building import build_report

            with self.screen.progress() as progress:
                report = build_report(
                    results,
                    title,
                    replays=replays,
                    record=not cut,  # Whoever pressed Ctrl-C does not want to wait for replays.
                    notes=[cut] if cut else [],
                    workers=judge.workers,
                    progress=progress,
                )
            report.save(self.html)
            self.screen.say(f"Wrote {self.html}")
            if report.interrupted:
                return INTERRUPTED
        return INTERRUPTED if cut else int(any(judged.status != "pass" for judged in results))

    def _interruption(self) -> str:
        done, cases = len(self.done), len(self.cases)
        return f"Interrupted: {done:,} of {cases:,} cases were done." if done < cases else ""


def title_of(paths: Sequence[Path]) -> str:
    """Name the inputs without their folders, since a report is passed around."""
    return f"Rules against physics: {listed((path.resolve().name for path in paths), 2)}"
