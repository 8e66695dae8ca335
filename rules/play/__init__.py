"""One interface for games, one for players, and the search that they share."""

from rules.play.game import Choice, Game, Player
from rules.play.loop import Played, play
from rules.play.players import greedy, random_move
from rules.play.search import Budget, search, solve

__all__ = [
    "Budget",
    "Choice",
    "Game",
    "Played",
    "Player",
    "greedy",
    "play",
    "random_move",
    "search",
    "solve",
]
