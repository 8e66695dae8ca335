"""`physics-lab grade`."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from physics_lab.cli import options
from physics_lab.core import limits

_PLAYERS = (
    "weak, ordinary, strong, a player's name or file.py:function. Repeatable. [default: all three]"
)


def command(
    paths: options.Paths,
    players: Annotated[list[str] | None, Option("--player", metavar="P", help=_PLAYERS)] = None,
    games: Annotated[
        int, Option(metavar="N", min=1, max=100_000, help="Games for each player and level.")
    ] = 100,
    seed: options.Seed = 0,
    moves: Annotated[
        int | None, Option(metavar="N", min=1, max=10_000, help="Try this limit on every level.")
    ] = None,
    keyword: options.Keyword = "",
    save: Annotated[
        Path | None, Option(metavar="DIR", help="Save each level's shortest win, as scenarios.")
    ] = None,
    html: options.Html = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    player_timeout: options.PlayerTimeout = limits.RULE_SECONDS,
    timeout: options.GameTimeout = limits.CASE_SECONDS,
) -> None:
    """Measure how hard match-3 and bubble levels are."""

    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.games import host_named
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.loader import locate
    from physics_lab.show.games import notation_of
    from physics_lab.show.grades import document, level_in_text
    from physics_lab.show.page.grades import grades_report
    from physics_lab.show.registry import wording_of
    from physics_lab.work.grading import wins
    from physics_lab.work.grading.entries import entries, in_play_order
    from physics_lab.work.grading.grading import grade, seeds_of
    from physics_lab.work.judge import Judge
    from physics_lab.work.play.own_players import entrant
    from physics_lab.work.play.tasks import Venue

    def describer(kind: str) -> Callable[[Any], str]:
        return notation_of(host_named(kind)).describe

    entrants = [entrant(typed, player_timeout) for typed in players or ()]
    found = in_play_order(locate(paths, keyword, question=False), paths)
    atomic.require_outputs([html], (each.path for each in found))
    atomic.require_folder(save)
    levels, venue = entries(found, moves), Venue(jobs, scheduler, timeout)
    screen, seeds = Screen(as_json), seeds_of(seed, games)
    grades = []
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        for each in grade(levels, entrants, seeds, describer, venue, progress):
            grades.append(each)
            screen.show(level_in_text(each))

    solved = [each for each in grades if each.solution]
    summary = f"Solved {len(solved)} of {len(grades)}, in {games:,} games for each player."
    if solved and not (save or html):
        summary += " To replay the wins, add --html FILE or --save DIR."
    screen.say(summary, style="bold")
    screen.document(lambda: document(grades, seed))
    won = list(map(wins.replay, grades)) if save or html else []
    screen.say(*(f"Wrote {wins.save(save, *each)}" for each in won if each and save))
    if grades and html:
        judge = Judge(wording_of, jobs=jobs, scheduler=scheduler)
        with judge, screen.progress() as progress:
            grades_report(judge, grades, won, progress).save(html)
        screen.say(f"Wrote {html}")
    raise typer.Exit(options.INTERRUPTED if len(grades) < len(levels) else 0)
