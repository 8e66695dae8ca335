"""How much better the players that look ahead are than `greedy`, and how levels are graded.

    python -m benchmarks players [jenga] [bubble] [match3]

The players were tuned on seeds below 1,000. Times are CPU seconds, once the kernels are compiled.
"""

import argparse
import random
import statistics
import time

from benchmarks.bubble_accuracy import share
from benchmarks.common import print_header, print_machine, print_row
from physics_lab.core.intervals import mean_interval
from physics_lab.kinds.games import host_named
from physics_lab.work.levels.bubble import make_level
from physics_lab.work.levels.level import GRADES, orders
from rules.bubble import Board
from rules.bubble import players as shooters
from rules.bubble.game import Bubble
from rules.jenga.game import Jenga
from rules.match3.game import Match3
from rules.play import greedy, play, random_move


class Timed:
    def __init__(self, kind, name, game):
        self.player, self.seconds = host_named(kind).player(name), []
        self.player(game, game.start(0), random.Random(0))

    def __call__(self, *turn):
        start = time.process_time()
        choice = self.player(*turn)
        self.seconds.append(time.process_time() - start)
        return choice

    def __str__(self):
        return f"{statistics.fmean(self.seconds):.3f} mean, {max(self.seconds):.3f} most"


def mean(values):
    return "{:,.1f} ({:,.1f} to {:,.1f})".format(statistics.fmean(values), *mean_interval(values))


def change(pairs):
    """The ratio of the means less 1, with a bootstrap interval over the pairs."""
    rng = random.Random(0)

    def ratio(sample):
        return sum(new for new, _ in sample) / sum(old for _, old in sample) - 1

    cuts = statistics.quantiles(
        [ratio(rng.choices(pairs, k=len(pairs))) for _ in range(4000)], n=40
    )
    return f"{ratio(pairs):+.0%} ({cuts[0]:+.0%} to {cuts[-1]:+.0%})"


def jenga(seeds):
    game = Jenga(18)
    print_header(
        "Against `greedy`, 18 layers", "Wins moving first", "Wins moving second", "Seconds"
    )
    for name, games in (("minimax", 5 * len(seeds)), ("montecarlo", len(seeds) // 4)):
        player, chosen = Timed("jenga", name, game), range(seeds[0], seeds[0] + games)
        first = sum(play(game, [player, greedy], seed).winner == 0 for seed in chosen)
        second = sum(play(game, [greedy, player], seed).winner == 1 for seed in chosen)
        print_row(f"`{name}`", share(first, games), share(second, games), player)


def bubble(seeds):
    game = Bubble()
    levels = [make_level(order) for order in orders(len(seeds) * 3 // 4, seeds[0])]
    fresh = range(seeds[0], seeds[0] + 20)
    print_header("Grade", "Levels", "`greedy` wins", "`random` wins")
    for grade in GRADES:
        chosen = [each.keys for each in levels if each.grade == grade]
        starts = [game.position(Board.of(each["board"]), each["colours"]) for each in chosen]
        wins = [
            sum(play(game, [player], seed, start).winner == 0 for start in starts for seed in fresh)
            for player in (shooters.greedy, random_move)
        ]
        print_row(grade, len(starts), *(share(won, len(starts) * len(fresh)) for won in wins))

    # Each level's board, with new colours and 200 shots, so that both players can finish.
    searcher, pairs = Timed("bubble", "montecarlo", game), []
    for seed, level in zip(seeds, levels, strict=False):
        board = Board.of(level.keys["board"])
        colours = random.Random(seed).choices(sorted(set(board.bubbles.values())), k=200)
        start = game.position(board, "".join(colours))
        pairs.append([play(game, [player], seed, start) for player in (searcher, shooters.greedy)])
    shots = [
        [len(each.moves) for each in pair]
        for pair in pairs
        if pair[0].winner == pair[1].winner == 0
    ]
    print_header(
        "Player", "Levels cleared", f"Shots, on the {len(shots)} that both cleared", "Seconds"
    )
    for side, name in enumerate(("montecarlo", "greedy")):
        cleared = sum(pair[side].winner == 0 for pair in pairs)
        used = mean([pair[side] for pair in shots])
        print_row(f"`{name}`", f"{cleared} of {len(pairs)}", used, "" if side else searcher)
    print_row("Change", "", change(shots), "")


def match3(seeds):
    game = Match3(specials=True, move_limit=20)
    searcher = Timed("match3", "mcts", game)
    pairs = [[play(game, [player], seed).score for player in (searcher, greedy)] for seed in seeds]
    print_header("Player", f"Score in 20 moves, {len(seeds)} games", "Seconds")
    print_row("`mcts`", mean([new for new, _ in pairs]), searcher)
    print_row("`greedy`", mean([old for _, old in pairs]), "")
    print_row("Change", change(pairs), "")


def main():
    parts = {"jenga": jenga, "bubble": bubble, "match3": match3}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=20_260)
    given = parser.parse_args()
    print_machine()
    for part in given.parts:
        parts[part](range(given.seed, given.seed + given.games))


if __name__ == "__main__":
    main()
