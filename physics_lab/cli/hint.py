"""`physics-lab hint`."""

import contextlib
from typing import Annotated, cast

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.core.errors import InputError


def command(
    paths: options.Paths,
    player: Annotated[
        str | None,
        typer.Option(metavar="P", help="A name, or file.py:function. [default: the strongest]"),
    ] = None,
    rules: options.RuleSet = "standard",
    every_move: Annotated[
        bool, typer.Option("--all", help="List every move that was weighed, or every body.")
    ] = False,
    no_sim: options.NoSim = False,
    engines: options.Engines = None,
    jobs: options.Jobs = None,
    keys: options.Keys = None,
    keyword: options.Keyword = "",
    seed: options.Seed = 0,
    as_json: options.Json = False,
    player_timeout: options.PlayerTimeout = limits.RULE_SECONDS,
    timeout: options.Timeout = limits.CASE_SECONDS,
) -> None:
    """Give the best move in each position, or what can be taken from each stack."""

    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.stack.case import StackCase
    from physics_lab.scenario.cases import parse_keys, with_keys
    from physics_lab.scenario.loader import locate
    from physics_lab.show.clearing import clearing_json, clearing_lines
    from physics_lab.show.hints import hint_json, hint_lines
    from physics_lab.work.mending.clearing import clear_each
    from physics_lab.work.play.hints import Question, question
    from physics_lab.work.play.own_players import entrant
    from physics_lab.work.play.tasks import Venue

    settings, found = parse_keys(keys), locate(paths, keyword, question=False)
    written = (at.case for at in found if isinstance(at.case, StackCase))
    stacks = [cast(StackCase, with_keys(case, settings)) for case in written]
    games = [at for at in found if not isinstance(at.case, StackCase)]
    if player is not None and not games:
        raise InputError("a stack has no player. Leave --player out.")
    if (keys or engines) and not stacks:
        raise InputError("--set and --engine are for stacks, and there is none. Leave them out.")
    adviser = None if player is None else entrant(player, player_timeout)
    questions = [question(each, rules, adviser, seed) for each in games]
    screen, entries = Screen(as_json), []
    with screen.progress() as progress:
        hints = Venue(1, timeout=timeout).each_of(
            Question.answer, questions, [adviser] if adviser else []
        )
        cleared = clear_each(stacks, engines or (), not no_sim, jobs, timeout, progress)
        with contextlib.closing(cleared):
            for done, each in enumerate(found):
                progress("Thinking", done, len(found))
                if isinstance(each.case, StackCase):
                    answer = next(cleared)
                    entries.append(clearing_json(each.case, answer))
                    lines = clearing_lines(each.case, answer, every_move)
                else:
                    entries.append(hint_json(hint := next(hints)))
                    lines = hint_lines(hint, every_move)
                screen.say(*lines)
        next(hints, None)  # Ends its workers.
    screen.document(lambda: {"cases": entries})
    raise typer.Exit(int(any("error" in entry for entry in entries)))
