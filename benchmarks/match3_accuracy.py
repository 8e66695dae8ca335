"""The standard match-3 rule and the original beside Pymunk.

python -m benchmarks.match3_accuracy
"""

import argparse
import random
from collections import Counter

from benchmarks.bubble_accuracy import share
from benchmarks.common import print_header, print_machine, print_row
from physics_lab.kinds.base import AGREES
from physics_lab.kinds.match3 import KIND


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1_000, help="in each family")
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    print_machine()
    print_header("Boards", "Waves", "`standard` falls as in Pymunk", "`original` differs")
    for family in ("usual", "crowded"):
        rng, counts = random.Random(given.seed), Counter()
        for _ in range(given.boards):
            case = KIND.generate(rng, family, edge=False)
            truth = KIND.simulate(case).answer
            counts["waves"] += truth["depth"]
            for name, rule in KIND.rules.items():
                counts[name] += KIND.compare(rule(case), truth) == AGREES
        differs = share(given.boards - counts["original"], given.boards)
        print_row(family, f"{counts['waves']:,}", share(counts["standard"], given.boards), differs)


if __name__ == "__main__":
    main()
