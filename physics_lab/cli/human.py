"""A person at the terminal, as a player."""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import Console
from rich.text import Text

from physics_lab.kinds.host import HUMAN, Host
from physics_lab.show.games import notation_of
from rules.errors import IllegalMove
from rules.play import Choice, Game, Player
from rules.play.loop import Quit, Undo


def seat_players(host: Host[Any, Any, Any], names: Sequence[str], console: Console) -> list[Player]:
    """Return the players for a game in which a person takes part, and sees the others' moves."""
    return [
        _Human(host, console) if name == HUMAN else _Announced(host, console, name)
        for name in names
    ]


@dataclass(frozen=True)
class _Announced:
    host: Host[Any, Any, Any]
    console: Console
    name: str

    def __call__(self, game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
        choice = self.host.player(self.name)(game, state, rng)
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
        value = f"{notation.meaning(name)} {choice.value:.4g}"
        self.console.print(Text(f"{name} would play {notation.describe(choice.move)} ({value})."))
