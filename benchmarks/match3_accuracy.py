"""The standard match-3 rule and the original beside Pymunk.

python -m benchmarks match3_accuracy
"""

import argparse
import random
from collections import Counter

from benchmarks.bubble_accuracy import share
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import simulated
from physics_lab import make_case
from physics_lab.core.answer import AGREES
from physics_lab.kinds.registry import kind_named, space_of
from rules.match3 import deal, legal_swaps
from rules.match3.gems import MAX_SIDE

KIND = kind_named("match3")
SPACE = space_of("match3")


def largest(rng):
    board = deal(MAX_SIDE, MAX_SIDE, 7, rng.getrandbits(48))
    return make_case("match3", board=board, swap=rng.choice(legal_swaps(board)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    print_machine()
    print_header("Boards", "Waves", "`standard` falls as in Pymunk", "`original` differs")
    for family, boards in (
        ("usual", given.boards),
        ("crowded", given.boards),
        ("levels", given.boards),
        ("largest", given.boards // 10),
    ):
        rng, counts = random.Random(given.seed), Counter()
        for _ in range(boards):
            case = largest(rng) if family == "largest" else SPACE.generate(rng, family, edge=False)
            truth = simulated(case).answer
            counts["waves"] += truth.depth
            for rule in KIND.rules:
                counts[rule.name] += KIND.compare(rule.answer(case), truth) == AGREES
        wrong = boards - counts["original"]
        differs = "Does not apply" if family == "levels" else share(wrong, boards)
        print_row(family, f"{counts['waves']:,}", share(counts["standard"], boards), differs)


if __name__ == "__main__":
    main()
