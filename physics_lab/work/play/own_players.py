"""A user's function as a player. Like a rule, it runs only in a worker."""

import copy
import math
import random
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from physics_lab.core import limits
from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.kinds.host import player_name
from physics_lab.work.own_code import OwnCode, guarded, load_function, own_code
from physics_lab.work.workers import Broken, Workers, mark_activity
from rules.play import Choice, Game


@dataclass(frozen=True)
class OwnPlayer:
    code: OwnCode
    seconds: float = limits.RULE_SECONDS  # For each move.

    def __str__(self) -> str:
        return self.code.name

    def __call__(self, game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
        """Ask for a move, on copies that the function may spoil, and check what comes back."""
        mark_activity(f"loading {self}")
        function = guarded(self.code, self.seconds)
        # A function that draws from the global generators must not depend on its worker's past.
        luck = rng.getrandbits(32)
        random.seed(luck)
        np.random.seed(luck)
        mark_activity(str(self))
        said = function(*copy.deepcopy((game, state)), random.Random(f"own {luck}"))
        choice = said if isinstance(said, Choice) else Choice(said)
        legal = {move: move for move in game.moves(state)}
        move = _plain(choice.move)
        try:
            game.step(state, move := legal.get(move, move))
        except (ValueError, TypeError, LookupError):
            raise RuleFailed(
                f"{self} chose {reprlib.repr(choice.move)}, which is not a legal move. "
                f"Return one of game.moves(state), such as {next(iter(legal))}."
            ) from None
        weighed = choice.values.items() if isinstance(choice.values, Mapping) else ()
        values = {legal[m]: float(value) for m, value in weighed if m in legal and _is_value(value)}
        return Choice(move, float(choice.value or 0) if _is_value(choice.value) else None, values)

    def require_loadable(self, workers: Workers) -> None:
        if isinstance(outcome := workers.call(_load, self.code), Broken):
            raise InputError(outcome.cause)


Entrant = str | OwnPlayer  # A built-in player goes by its name.


def entrant(typed: str, seconds: float = limits.RULE_SECONDS) -> Entrant:
    """Read what was given for --player."""
    if ":" not in typed and not typed.endswith(".py"):
        return player_name(typed)
    if not 0 < seconds < 1e9:
        raise InputError(f"--player-timeout must be a number of seconds above 0, not {seconds}.")
    return OwnPlayer(own_code(typed, "player"), seconds)


@dataclass(frozen=True)
class Remote:
    """A user's player in a game that runs in this process, which sends each turn to a worker."""

    player: OwnPlayer
    workers: Workers

    def __call__(self, game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
        turn = self.player, game, state, rng.getrandbits(48)
        if isinstance(choice := self.workers.call(_take_turn, turn), Broken):
            raise RuleFailed(choice.cause)
        return choice


def _take_turn(turn: tuple[OwnPlayer, Game[Any, Any], Any, int]) -> Choice[Any]:
    player, game, state, seed = turn
    return player(game, state, random.Random(seed))


def _load(code: OwnCode) -> None:
    mark_activity(f"loading {code.name}")
    load_function(code)


def _plain(move: object) -> Any:
    """Return a move in built-in types, whether it came as lists or as NumPy's numbers."""
    if isinstance(move, np.ndarray | np.generic):
        move = move.tolist()
    if isinstance(move, list | tuple):
        return tuple(map(_plain, move))
    return move if type(move) in (int, float, str) else None


def _is_value(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
