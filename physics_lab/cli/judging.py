"""What `run` and `compare` share: judge cases, show each in turn, and write the reports."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from rich.console import RenderableType

from physics_lab.cli.options import INTERRUPTED
from physics_lab.cli.screen import Screen
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.scenario.files import atomic
from physics_lab.scenario.loader import Located
from physics_lab.show.junit import junit_xml
from physics_lab.show.terminal import plain
from physics_lab.work.judge import Judge
from physics_lab.work.runner import judge_all


def judge_and_show(
    cases: Sequence[Case],
    judge: Judge,
    screen: Screen,
    view: Callable[[int, AnyJudgement], Iterable[RenderableType]],
    journal: Path | None = None,
) -> dict[int, AnyJudgement]:
    """Return the results by index, in order: after Ctrl-C, those that were done."""
    done: dict[int, AnyJudgement] = {}
    shown = 0
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        progress("Judging", 0, len(cases))
        for index, judged in judge_all(judge, cases, journal):
            done[index] = judged
            progress("Judging", len(done), len(cases))
            while shown in done:
                screen.show(view(shown, done[shown]))
                shown += 1
    for index in sorted(done)[shown:]:
        screen.show(view(index, done[index]))
    if len(done) < len(cases):
        print(f"Interrupted: {len(done)} of {len(cases)} cases were done.", file=sys.stderr)
    return dict(sorted(done.items()))


def write_junit(
    path: Path | None, done: Mapping[int, AnyJudgement], found: Sequence[Located]
) -> None:
    if path is not None:
        places = [found[index] for index in done] if found else []
        atomic.write(path, junit_xml(list(done.values()), places))


def write_html(
    path: Path | None,
    title: str,
    results: Sequence[AnyJudgement],
    cases: int,
    replays: int,
    judge: Judge,
    screen: Screen,
) -> bool:
    """Write the report, if one is asked for. Tell whether Ctrl-C cut its recording short."""
    if path is None:
        return False
    from physics_lab.show.page.building import build_report

    whole = len(results) == cases  # Whoever pressed Ctrl-C does not want to wait for replays.
    notes = [] if whole else [f"Interrupted: {len(results):,} of {cases:,} cases were done."]
    with screen.progress() as progress:
        report = build_report(
            results,
            title,
            replays=replays,
            record=whole,
            notes=notes,
            workers=judge.workers,
            progress=progress,
        )
    report.save(path)
    screen.show([plain(f"Wrote {path}")])
    return report.interrupted


def exit_status(results: Sequence[AnyJudgement], cases: int, interrupted: bool = False) -> int:
    if interrupted or len(results) < cases:
        return INTERRUPTED
    return int(any(judged.status != "pass" for judged in results))
