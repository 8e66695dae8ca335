"""`physics-lab hint`."""

from typing import Annotated

import typer

from physics_lab.cli import options


def command(
    paths: options.Paths,
    player: Annotated[
        str | None, typer.Option(metavar="P", help="Who advises. [default: the game's strongest]")
    ] = None,
    rules: options.RuleSet = "standard",
    every_move: Annotated[
        bool, typer.Option("--all", help="List the value of every move that was weighed.")
    ] = False,
    keyword: options.Keyword = "",
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Give the best move for each position in a file. It needs no shot or swap."""
    from rich.text import Text

    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT
    from physics_lab.scenario.loader import locate
    from physics_lab.show.hints import hint_json, hint_lines
    from physics_lab.work.play.hints import Hint, question

    found = locate(paths, keyword, question=False)
    questions = [question(each, rules, player, seed) for each in found]
    screen = Screen(as_json)
    hints: list[Hint] = []
    with screen.progress() as progress:
        for each in questions:
            progress("Thinking", len(hints), len(questions))
            hints.append(each.answer(seed))
            screen.show(map(Text, hint_lines(hints[-1], every_move)))
    screen.document(lambda: {"format": RESULTS_FORMAT, "cases": list(map(hint_json, hints))})
