"""Players that suit any game."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from rules.play.game import Choice, Game, M, S
from rules.play.search import Budget, search


def best_of(values: Mapping[M, float], rng: random.Random) -> Choice[M]:
    """Choose a move of the highest value. Ties break by `rng`."""
    top = max(values.values())
    return Choice(rng.choice([move for move in values if values[move] == top]), top, values)


def random_move(game: Game[S, M], state: S, rng: random.Random) -> Choice[M]:
    """Play any legal move."""
    gains = game.gains(state)
    move = rng.choice(list(gains))
    return Choice(move, gains[move])


def greedy(game: Game[S, M], state: S, rng: random.Random) -> Choice[M]:
    """Play the move that gains most at once."""
    return best_of(game.gains(state), rng)


def first_best(game: Game[S, M], state: S, rng: random.Random) -> Choice[M]:
    """Play the first move that gains most at once, as the original players do."""
    gains = game.gains(state)
    move = max(gains, key=gains.__getitem__)
    return Choice(move, gains[move], gains)


@dataclass(frozen=True)
class Searcher:
    """Play the move that does best in a Monte Carlo search."""

    budget: Budget
    as_costs: bool = False  # Whether to report minus the playout results, so that less is better.

    def __call__(self, game: Game[S, M], state: S, rng: random.Random) -> Choice[M]:
        found = search(game, state, rng, self.budget)
        if not self.as_costs:
            return found
        costs = {move: 0.0 - value for move, value in found.values.items()}
        return Choice(found.move, costs[found.move], costs)
