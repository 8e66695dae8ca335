"""The players of the bubble shooter."""

from rules.play import Budget, Player, greedy, random_move
from rules.play.players import Searcher, first_best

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
