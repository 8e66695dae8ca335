"""A person at the terminal, as a player."""

import random
import sys
from dataclasses import dataclass
from typing import Any

from rich.console import Console
from rich.text import Text

from physics_lab.cli.screen import Screen
from physics_lab.kinds.host import HUMAN, Host
from physics_lab.show.games import game_in_text, notation_of
from physics_lab.show.text import printable
from physics_lab.work.play.match import GameRecord, Match, player_of
from physics_lab.work.play.own_players import Entrant, OwnPlayer, Remote
from physics_lab.work.play.tasks import Venue
from physics_lab.work.workers import Workers
from rules.errors import IllegalMove
from rules.play import Choice, Game, Player
from rules.play.loop import Quit, Undo, warm_up


def play_along(match: Match, seeds: range, venue: Venue, screen: Screen) -> list[GameRecord]:
    """Play games in which a person takes part, and sees the others' moves, until they quit."""
    console = Console(stderr=True) if screen.as_json else screen.console
    notation, played = notation_of(match.host), list[GameRecord]()

    def seated(each: Entrant, workers: Workers) -> Player:
        if each == HUMAN:
            return _Human(match.host, console)
        player = player_of(match.host, each)
        if isinstance(each, OwnPlayer):
            player = Remote(each, workers)

        def announced(game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
            choice = player(game, state, rng)
            console.print(Text(f"{printable(str(each))} plays {notation.describe(choice.move)}."))
            return choice

        return announced

    def watch(before: Any, after: Any) -> None:
        if told := notation.outcome(before, after):
            console.print(Text(told, "bold"))

    with console.status("Setting up. Only the first game ever takes long."):
        warm_up(*match.set_up(seeds[0]))
    with venue.workers(1, [e for e in match.entrants if isinstance(e, OwnPlayer)]) as workers:
        for seed in seeds:
            played.append(match(seed, [seated(each, workers) for each in match.entrants], watch))
            screen.show(game_in_text(match, played[-1]))
            if not played[-1].finished:
                break
    return played


@dataclass(frozen=True)
class _Human:
    host: Host[Any, Any, Any]
    console: Console

    def __call__(self, game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
        notation = notation_of(self.host)
        help_text = Text(f"{notation.how_to_move} Or: hint, undo, quit.", "dim")
        self.console.print(Text(), notation.draw(state), help_text, sep="\n")
        while True:
            text = self._ask(f"seat {game.seat(state)}> " if game.seats > 1 else "> ")
            match text.lower():
                case "q" | "quit" | "exit":
                    raise Quit
                case "u" | "undo":
                    raise Undo
                case "h" | "hint":
                    self._hint(game, state)
                case "" | "?" | "help":
                    self.console.print(help_text)
                case _:
                    try:
                        return Choice(notation.read(game, state, text))
                    except IllegalMove as error:
                        self.console.print(Text(f"Not played: {error}", "yellow"))

    def _ask(self, prompt: str) -> str:
        self.console.print(Text(prompt, "bold"), end="")
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        except UnicodeDecodeError:
            line = "?"
        if not line or not sys.stdin.isatty():
            self.console.print()
        return line.strip() if line else "quit"

    def _hint(self, game: Game[Any, Any], state: Any) -> None:
        name, notation = self.host.adviser, notation_of(self.host)
        with self.console.status(Text(f"{name} is thinking")):
            choice = self.host.player(name)(game, state, random.Random(0))
        self.console.print(Text(notation.advice(name, game, choice)))
