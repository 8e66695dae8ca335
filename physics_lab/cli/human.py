"""A person at the terminal, as a player."""

import random
import sys
from dataclasses import dataclass
from typing import Any

from rich.console import Console
from rich.text import Text

from physics_lab.kinds.host import HUMAN, Host
from physics_lab.show.games import notation_of
from physics_lab.show.text import printable
from physics_lab.work.play.match import Match, Watch, player_of
from physics_lab.work.play.own_players import Entrant, OwnPlayer, Remote
from physics_lab.work.workers import Workers
from rules.errors import IllegalMove
from rules.play import Choice, Game, Player
from rules.play.loop import Quit, Undo


def seat_players(match: Match, console: Console, workers: Workers | None) -> list[Player]:
    """Return the players for a game in which a person takes part, and sees the others' moves."""

    def seated(each: Entrant) -> Player:
        if each == HUMAN:
            return _Human(match.host, console)
        player = player_of(match.host, each)
        if isinstance(each, OwnPlayer) and workers is not None:
            player = Remote(each, workers)
        return _Announced(match.host, console, printable(str(each)), player)

    return list(map(seated, match.entrants))


def onlooker(match: Match, console: Console) -> Watch:
    """Return what tells a person how each move turned out."""

    def watch(before: Any, after: Any) -> None:
        if told := notation_of(match.host).outcome(before, after):
            console.print(Text(told, "bold"))

    return watch


@dataclass(frozen=True)
class _Announced:
    host: Host[Any, Any, Any]
    console: Console
    name: str
    player: Player

    def __call__(self, game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
        choice = self.player(game, state, rng)
        move = notation_of(self.host).describe(choice.move)
        self.console.print(Text(f"{self.name} plays {move}."))
        return choice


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
