"""What the engine makes of walls that `equilibrium` rejects and `support` passes."""

import random
import sys
from collections import Counter

import physics_lab
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import simulated
from physics_lab.kinds.stack.case import block_data
from rules.stack import Block, equilibrium, support

JOINTS = (0.0, 0.02, 0.2)  # Block widths between neighbours in a course.
OUTCOMES = ("falls", "settles", "stands", "marginal")


def wall(rng, joint):
    blocks, start, count = [], 0.0, rng.randint(2, 4)
    for course in range(rng.randint(3, 6)):
        places = (start + (2 + joint) * n for n in range(count))
        blocks += [Block((2, 1, 0.6), (x, 0, 0.3 + 0.6 * course)) for x in places]
        start += rng.uniform(-1.3, 1.3)
        count = max(1, count + rng.choice((-1, 0, 0, 1)))
    return blocks


def falling_walls(joint, seed=2026):
    """Yield walls whose margin is from −0.05 to −0.5 widths, though each level is over the next.

    In the others a whole load topples, which nothing can stop.
    """
    rng = random.Random(seed)
    while True:
        if support(blocks := wall(rng, joint)).stands is not True:
            continue
        found = equilibrium(blocks)
        if found.stands is False and found.within(0.5) and not found.within(0.05):
            yield physics_lab.make_case("stack", blocks=[block_data(block) for block in blocks])


def outcome(seen):
    fates = {(False, True): "falls", (False, False): "settles", (True, False): "stands"}
    return fates.get((seen.stands, seen.falls), "marginal")


def main(count=100):
    print_machine()
    print_header("joint, widths", *OUTCOMES)
    for joint in JOINTS:
        walls = falling_walls(joint)
        tally = Counter(outcome(simulated(next(walls)).answer) for _ in range(count))
        print_row(joint, *(tally[word] for word in OUTCOMES))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
