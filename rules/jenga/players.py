"""The players of Jenga."""

import random
from collections.abc import Iterator
from typing import NamedTuple, Self

from rules.jenga import original
from rules.jenga.game import Move, Position
from rules.jenga.tower import Layers
from rules.jenga.turns import LEAST_MARGIN
from rules.play import Budget, Choice, Game, Player, greedy, random_move, solve
from rules.play.players import Searcher, best_of, first_best

# A move's value is the probability that random play after it ends in the mover's own collapse.
# That comes within a few moves, so the horizon is all but never reached.
montecarlo = Searcher(Budget(samples=24_000, horizon=90, halving=False), as_costs=True)


class Counts(NamedTuple):
    """All that matters in the combinatorial game: no layer may be left empty or with one side.

    On towers reached by play, this is the standard game. Under a complete layer, the load is
    always within a third of a width of the middle, so every other layer bears it.
    """

    full: int  # Layers 111 below the highest complete one.
    pairs: int  # Layers 110 or 011 below it.
    top: int  # Blocks in an unfinished top layer.
    waiting: int = 0  # Pairs between the two, which only a tower set up by hand can have.

    @classmethod
    def of(cls, layers: Layers) -> Self:
        complete = max((n for n, layer in enumerate(layers) if layer == "111"), default=0)
        below, between = list(layers[:complete]), list(layers[complete + 1 : -1])
        pairs, waiting = (part.count("110") + part.count("011") for part in (below, between))
        return cls(below.count("111"), pairs, layers[-1].count("1") % 3, waiting)

    def options(self) -> Iterator["Counts"]:
        """Yield the results of taking the middle of a full layer, its side, or a pair's side."""
        full, pairs = self.full, self.pairs
        taken = [(full - 1, pairs), (full - 1, pairs + 1)] if full else []
        for full, pairs in taken + ([(self.full, self.pairs - 1)] if self.pairs else []):
            if self.top == 2:
                yield Counts(full + 1, pairs + self.waiting, 0)
            else:
                yield Counts(full, pairs, self.top + 1, self.waiting)


def minimax(game: Game[Position, Move], state: Position, rng: random.Random) -> Choice[Move]:
    """Play perfectly. A move's value is 1 if it wins against any defence, and -1 if not.

    In a lost position, leave the largest share of replies that throw the win away.
    """
    known: dict[Counts, bool] = {}
    ranks: dict[Move, float] = {}
    for move in game.moves(state):
        after = game.advance(state, move)
        if after.fallen:
            ranks[move] = -1
            continue
        replies = [solve(each, Counts.options, known) for each in Counts.of(after.layers).options()]
        ranks[move] = sum(replies) / len(replies) if replies else 1
    values = {move: 1.0 if rank == 1 else -1.0 for move, rank in ranks.items()}
    move = best_of(ranks, rng).move
    return Choice(move, values[move], values)


def centre_first(game: Game[Position, Move], state: Position, rng: random.Random) -> Choice[Move]:
    """Take the lowest middle block that leaves the tower standing; with none, play greedily."""
    gains = game.gains(state)
    middles = [move for move in gains if move[1] == 1 and gains[move] >= LEAST_MARGIN]
    lowest = {move: gains[move] for move in middles if move[0] == middles[0][0]}
    return best_of(lowest or gains, rng)


def original_centre_first(
    game: Game[Position, Move], state: Position, rng: random.Random
) -> Choice[Move]:
    """Take the lowest middle block, whatever follows; with none, play greedily."""
    for move in game.moves(state):
        if move[1] == 1:
            return Choice(move, original.margin(original.without(state.layers, *move)))
    return first_best(game, state, rng)


STANDARD: dict[str, Player] = {
    "random": random_move,
    "greedy": greedy,
    "centre-first": centre_first,
    "montecarlo": montecarlo,
    "minimax": minimax,
}
ORIGINAL: dict[str, Player] = {
    "random": random_move,
    "greedy": first_best,
    "centre-first": original_centre_first,
}
