"""`physics-lab play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from physics_lab.cli import options
from physics_lab.core.errors import InputError, unknown
from physics_lab.work.play import GAME_NAMES

if TYPE_CHECKING:
    from physics_lab.cli.screen import Screen
    from physics_lab.work.play.match import Match, Report
    from physics_lab.work.play.referee import Ruling

RuleSet = Annotated[
    str, Option("--rules", metavar="standard|original", help="The rules of the game.")
]
_PLAYERS = (
    "human, random or greedy; centre-first or minimax (jenga); montecarlo (jenga, bubble); "
    "mcts (match3). Twice for the two seats of jenga. [default: greedy]"
)


def _count(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = Option(metavar="N", min=1, help=meaning)
    return option


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=", ".join(GAME_NAMES))],
    players: Annotated[list[str] | None, Option("--player", metavar="P", help=_PLAYERS)] = None,
    rules: RuleSet = "standard",
    games: Annotated[int, _count("Play N games, with seeds S, S + 1, ...")] = 1,
    seed: options.Seed = 0,
    start: Annotated[
        Path | None, Option("--from", metavar="FILE", help="Start from the file's first case.")
    ] = None,
    keyword: options.Keyword = "",
    layers: Annotated[int | None, _count("Jenga: full layers. [default: 18]")] = None,
    rows: Annotated[int | None, _count("Bubble, match3: rows. [default: 20, 8]")] = None,
    columns: Annotated[int | None, _count("Bubble, match3: columns. [default: 15, 8]")] = None,
    colours: Annotated[
        int | None,
        Option(
            "--colours",
            "--colors",
            "--gems",
            metavar="N",
            help="Bubble, match3: colours or kinds of gem. [default: 4, 7]",
        ),
    ] = None,
    moves: Annotated[
        int | None, _count("Bubble, match3: moves allowed. [default: 200, 20]")
    ] = None,
    depth: Annotated[int | None, _count("Bubble: rows dealt. [default: 5]")] = None,
    ceiling: Annotated[int | None, _count("Bubble: lower the ceiling every N shots.")] = None,
    specials: Annotated[bool, Option("--specials", help="Match3: make special gems.")] = False,
    seconds: Annotated[float | None, Option(metavar="T", help="Match3: a time limit.")] = None,
    referee: Annotated[
        str, Option(metavar="rules|simulation", help="Whether the engine judges every move too.")
    ] = "rules",
    record: Annotated[
        Path | None, Option(metavar="FILE|DIR", help="Save each move as a scenario.")
    ] = None,
    html: options.Html = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
) -> None:
    """Play a game yourself, or have players play it."""
    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.host import player_name
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.loader import locate
    from physics_lab.show import games as summary
    from physics_lab.show.terminal import plain
    from physics_lab.work.play import recording
    from physics_lab.work.play.match import Match

    if referee not in ("rules", "simulation"):
        raise InputError(unknown("referee", referee, ["rules", "simulation"]))
    if keyword and start is None:
        raise InputError("-k chooses a case of --from FILE. Give both, or neither.")
    sizes = {"layers": layers, "rows": rows, "columns": columns, "colours": colours, "depth": depth}
    modes = {"moves": moves, "ceiling": ceiling, "specials": specials or None, "seconds": seconds}
    match = Match(
        game,
        tuple(map(player_name, players or ["greedy"])),
        rules,
        {key: value for key, value in (sizes | modes).items() if value is not None},
        None if start is None else locate([start], keyword, question=False)[0].case,
        with_cases=referee == "simulation" or record is not None or html is not None,
    )
    match.check()
    to_file = record is not None and recording.is_file(record)
    atomic.require_outputs([record if to_file else None, html], [start] if start else [])
    atomic.require_folder(None if to_file else record)

    screen = Screen(as_json)
    reports = _play(match, range(seed, seed + games), jobs, screen, as_json)
    if games > 1 and reports:
        screen.show(summary.totals_in_text(match, reports))
    if record is not None:
        screen.show(plain(f"Wrote {path}") for path in recording.record(record, match, reports))
    rulings = _referee(match, reports, jobs, screen) if referee == "simulation" else []
    if html is not None:
        with screen.progress() as progress:
            recording.replay(match, reports, rulings, jobs, progress).save(html)
        screen.show([plain(f"Wrote {html}")])
    screen.document(lambda: summary.document(match, reports, rulings))
    if len(reports) < games and all(report.finished for report in reports):
        raise typer.Exit(options.INTERRUPTED)
    raise typer.Exit(int(any(ruling.parting for ruling in rulings)))


def _play(
    match: "Match", seeds: range, jobs: int | None, screen: "Screen", as_json: bool
) -> list["Report"]:
    """Play the games: after Ctrl-C, or once a person quits, fewer than were asked for."""
    import contextlib

    from rich.console import Console

    from physics_lab.cli.human import seat_players
    from physics_lab.kinds.host import HUMAN
    from physics_lab.show.games import game_in_text
    from physics_lab.work.play.match import each_of
    from rules.play.loop import warm_up

    reports: list[Report] = []
    if HUMAN in match.players:
        console = Console(stderr=True) if as_json else screen.console
        with console.status("Setting up. Only the first game ever takes long."):
            warm_up(*match.set_up(seeds[0]))
        for seed in seeds:
            reports.append(match(seed, seat_players(match.host, match.players, console)))
            screen.show(game_in_text(match, reports[-1]))
            if not reports[-1].finished:
                break
        return reports
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        progress("Playing", 0, len(seeds))
        for report in each_of(match, seeds, jobs):
            reports.append(report)
            progress("Playing", len(reports), len(seeds))
    if len(seeds) == len(reports) == 1:
        screen.show(game_in_text(match, reports[0]))
    return reports


def _referee(
    match: "Match", reports: list["Report"], jobs: int | None, screen: "Screen"
) -> list["Ruling"]:
    from physics_lab.show.games import ruling_in_text
    from physics_lab.work.play.referee import referee
    from physics_lab.work.workers import Workers

    rulings = []
    with Workers(jobs) as workers:
        for report in reports:
            with screen.progress() as progress:
                rulings.append(referee(report.cases, match.rule, workers, progress))
            screen.show(ruling_in_text(report, rulings[-1]))
    return rulings
