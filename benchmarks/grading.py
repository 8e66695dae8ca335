"""Whether grades repeat, and how far the strong player is ahead, on generated middling levels.

    python -m benchmarks grading [match3] [bubble] [--levels 20] [--games 100] [--strong-games 30]

The players were tuned on other levels. Times are CPU seconds, once the kernels are compiled.
"""

import argparse
import random
import statistics
import time
from pathlib import Path

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.core.progress import unwatched
from physics_lab.kinds.registry import kind_named
from physics_lab.work.grading.entries import Entry
from physics_lab.work.grading.grading import grade, seeds_of
from physics_lab.work.levels import bubble, match3
from physics_lab.work.levels.level import orders
from physics_lab.work.play.tasks import Venue


def change(pairs):
    """The ratio of the means less 1, with a bootstrap interval over the pairs."""
    rng = random.Random(0)

    def ratio(sample):
        return sum(new for new, _ in sample) / sum(old for _, old in sample) - 1

    ratios = [ratio(rng.choices(pairs, k=len(pairs))) for _ in range(4000)]
    cuts = statistics.quantiles(ratios, n=40)
    return f"{ratio(pairs):+.0%} ({cuts[0]:+.0%} to {cuts[-1]:+.0%})"


def showings(levels, player, seed, games):
    """Return the player's showing on each level, and the seconds that 100 games took."""

    def run(levels, games):
        seeds = seeds_of(seed, games)
        return list(grade(levels, [player], seeds, lambda _: str, Venue(1), unwatched))

    run(levels[:1], 1)
    start = time.process_time()
    found = [each.main for each in run(levels, games)]
    return found, (time.process_time() - start) * 100 / (len(levels) * games)


def measure(kind, given):
    make = {"bubble": bubble, "match3": match3}[kind].make_level
    made = map(make, orders(given.levels, given.seed, "medium"))
    levels = [
        Entry("", Path(), kind_named(kind).case_type(**each.keys), each.allowed) for each in made
    ]
    games = {"weak": given.strong_games, "ordinary": given.games, "strong": given.strong_games}
    played = {name: showings(levels, name, 1, count) for name, count in games.items()}
    ordinary, again = played["ordinary"][0], showings(levels, "ordinary", 2, given.games)[0]
    overlapping = sum(
        a.interval[0] <= b.interval[1] and b.interval[0] <= a.interval[1]
        for a, b in zip(ordinary, again, strict=True)
    )
    pairs = [(a.win_rate, b.win_rate) for a, b in zip(played["strong"][0], ordinary, strict=True)]
    print_row(
        kind,
        *(f"{statistics.fmean(s.win_rate for s in found):.0%}" for found, _ in played.values()),
        change(pairs),
        f"{overlapping} of {len(levels)}",
        ", ".join(f"{seconds:.1f}" for _, seconds in played.values()),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["match3", "bubble"])
    parser.add_argument("--levels", type=int, default=20)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--strong-games", type=int, default=30, help="The weak player's too.")
    parser.add_argument("--seed", type=int, default=20_260)
    given = parser.parse_args()
    print_machine()
    players = "Weak wins", "Ordinary wins", "Strong wins", "Strong over ordinary"
    print_header("Game", *players, "Intervals that overlap", "Seconds for 100 games")
    for kind in given.kinds:
        measure(kind, given)


if __name__ == "__main__":
    main()
