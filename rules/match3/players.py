"""The players of match-3."""

from rules.play import Budget, Player, greedy, random_move
from rules.play.players import Searcher, first_best

# A swap's value is the moves expected to spare. With no goal, it is the score expected at the
# horizon, with the worth of the special gems left.
mcts = Searcher(Budget(samples=2000, horizon=4, depth=3))
planner = Searcher(Budget(samples=100, horizon=2))

STANDARD: dict[str, Player] = {
    "random": random_move,
    "greedy": greedy,
    "planner": planner,
    "mcts": mcts,
}
ORIGINAL: dict[str, Player] = {"random": random_move, "greedy": first_best}
