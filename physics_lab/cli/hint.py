"""`physics-lab hint`."""

from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits


def command(
    paths: options.Paths,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="P",
            help="A name, or file.py:function. [default: the strongest]",
        ),
    ] = None,
    rules: options.RuleSet = "standard",
    every_move: Annotated[
        bool, typer.Option("--all", help="List the value of every move that was weighed.")
    ] = False,
    keyword: options.Keyword = "",
    seed: options.Seed = 0,
    as_json: options.Json = False,
    player_timeout: options.PlayerTimeout = limits.RULE_SECONDS,
    timeout: options.Timeout = limits.CASE_SECONDS,
) -> None:
    """Give the best move for each position in a file. It needs no shot or swap."""
    from rich.text import Text

    from physics_lab.cli.screen import Screen
    from physics_lab.scenario.loader import locate
    from physics_lab.show.hints import hint_json, hint_lines
    from physics_lab.work.play.hints import Hint, Question, question
    from physics_lab.work.play.own_players import entrant
    from physics_lab.work.play.tasks import Venue

    found = locate(paths, keyword, question=False)
    adviser = None if player is None else entrant(player, player_timeout)
    questions = [question(each, rules, adviser, seed) for each in found]
    screen = Screen(as_json)
    hints: list[Hint] = []
    with screen.progress() as progress:
        progress("Thinking", 0, len(questions))
        advisers = [adviser] if adviser else []
        for hint in Venue(1, timeout=timeout).each_of(Question.answer, questions, advisers):
            hints.append(hint)
            progress("Thinking", len(hints), len(questions))
            screen.show(map(Text, hint_lines(hint, every_move)))
    screen.document(lambda: {"cases": list(map(hint_json, hints))})
