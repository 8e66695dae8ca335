"""`physics-lab play`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds import GAME_NAMES

_PLAYERS = (
    "human, random or greedy; centre-first or minimax (jenga); tapper (--real); "
    "montecarlo (jenga, bubble); "
    "planner (bubble, match3); mcts (match3); or file.py:function. "
    "Twice for the two seats of jenga. [default: greedy; tapper with --real]"
)


def _count(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = Option(metavar="N", min=1, help=meaning)
    return option


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=", ".join(GAME_NAMES))],
    players: Annotated[list[str] | None, Option("--player", metavar="P", help=_PLAYERS)] = None,
    rules: options.RuleSet = "standard",
    real: Annotated[
        bool, Option("--real", help="Jenga: uneven blocks, taps and a hand, in an engine.")
    ] = False,
    spread: Annotated[
        float | None,
        Option(metavar="MM", help="With --real: how much the thickness varies. [default: 0.1]"),
    ] = None,
    engine: Annotated[
        str | None,
        Option(
            metavar="NAME", help="With --real: bullet, mujoco, or rule for none. [default: bullet]"
        ),
    ] = None,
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
    new_row: Annotated[int | None, _count("Bubble: push in a new row every N shots.")] = None,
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
    player_timeout: options.PlayerTimeout = limits.RULE_SECONDS,
    timeout: options.GameTimeout = limits.CASE_SECONDS,
) -> None:
    """Play a game yourself, or have players play it."""
    from physics_lab.cli.human import play_along
    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.games import host_named
    from physics_lab.kinds.host import HUMAN
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.loader import locate
    from physics_lab.show.games import (
        document,
        game_in_text,
        notation_of,
        ruling_in_text,
        totals_in_text,
    )
    from physics_lab.show.page.games import games_report
    from physics_lab.show.registry import wording_of
    from physics_lab.work.judge import Judge
    from physics_lab.work.play import recording
    from physics_lab.work.play.match import Match
    from physics_lab.work.play.own_players import entrant
    from physics_lab.work.play.referee import referee as ruling_on
    from physics_lab.work.play.tasks import Venue

    if referee not in ("rules", "simulation"):
        raise InputError(unknown("referee", referee, ["rules", "simulation"]))
    if keyword and start is None:
        raise InputError("-k chooses a case of --from FILE. Give both, or neither.")
    if real and (rules != "standard" or host_named(game).kind != "jenga"):
        raise InputError("--real is Jenga under the standard rules. Use: play jenga --real.")
    rules = "real" if real else rules.lower()
    sizes = {"layers": layers, "rows": rows, "columns": columns, "colours": colours, "depth": depth}
    modes = {"moves": moves, "ceiling": ceiling, "specials": specials or None, "seconds": seconds}
    more = {"new_row": new_row, "spread": spread, "engine": engine}
    make: Callable[..., Match] = Match
    if rules == "real":
        from physics_lab.work.play.real_jenga import RealMatch

        make = partial(RealMatch, with_films=html is not None)
    match = make(
        game,
        tuple(
            entrant(typed, player_timeout)
            for typed in players or ["tapper" if rules == "real" else "greedy"]
        ),
        notation_of(host_named(game, rules)).describe,
        rules,
        {key: value for key, value in (sizes | modes | more).items() if value is not None},
        None if start is None else locate([start], keyword, question=False)[0].case,
        with_cases=referee == "simulation" or record is not None or html is not None,
    )
    match.check()
    to_file = record is not None and recording.is_file(record)
    atomic.require_outputs([record if to_file else None, html], [start])
    atomic.require_folder(None if to_file else record)

    screen, seeds, venue = Screen(as_json), range(seed, seed + games), Venue(jobs, timeout=timeout)
    if HUMAN in match.players:
        played = play_along(match, seeds, venue, screen)
    else:
        played = screen.gather("Playing", venue.each_of(match, seeds, match.entrants), games)
        if games == len(played) == 1:
            screen.show(game_in_text(match, played[0]))
    if games > 1 and played:
        screen.show(totals_in_text(match, played))
    if record is not None:
        screen.say(*(f"Wrote {path}" for path in recording.record(record, match, played)))
    rulings = []
    with Judge(wording_of, jobs=jobs) as judge:  # It starts no worker until one is needed.
        for each in played if referee == "simulation" else ():
            with screen.progress() as progress:
                rulings.append(ruling_on(judge, each.cases, match.rule, progress))
            screen.show(ruling_in_text(each, rulings[-1]))
        if html is not None:
            with screen.progress() as progress:
                games_report(judge, match, played, rulings, progress).save(html)
            screen.say(f"Wrote {html}")
    screen.document(lambda: document(match, played, rulings))
    if len(played) < games and all(each.finished for each in played):
        raise typer.Exit(options.INTERRUPTED)
    raise typer.Exit(int(any(not ruling.passed for ruling in rulings)))
