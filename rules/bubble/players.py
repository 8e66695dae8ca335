"""The players of the bubble shooter."""

import random
from typing import Any

from rules.bubble.game import Position, Shot
from rules.play import Budget, Choice, Game, Player, random_move
from rules.play.players import Searcher, first_best


def greedy(game: Game[Position, Any], state: Position, rng: random.Random) -> Choice[Shot]:
    """Play the best score. Failing that, stick the shot beside its own colour, and high up.

    It also keeps out of the last two rows, and away from the colour that comes next.
    """
    gains, board, following = game.gains(state), state.board, state.to_come[1:2]

    def merit(move: Shot) -> tuple[float, ...]:
        beside = [board.bubbles.get(cell) for cell in board.neighbours(move[:2])]
        safe, clear = move[0] < board.grid.rows - 2, following == move[2] or following not in beside
        return gains[move], safe, move[2] in beside, clear, -move[0], rng.random()

    move = max(gains, key=merit)
    return Choice(move, gains[move], gains)


# A shot's value is the number of shots that the whole game is then expected to take.
montecarlo = Searcher(Budget(samples=1500, horizon=4), as_costs=True)
planner = Searcher(Budget(samples=60, horizon=3), as_costs=True)

STANDARD: dict[str, Player] = {
    "random": random_move,
    "greedy": greedy,
    "planner": planner,
    "montecarlo": montecarlo,
}
ORIGINAL: dict[str, Player] = {"random": random_move, "greedy": first_best}
