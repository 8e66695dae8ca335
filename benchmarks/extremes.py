"""Stacks far from the engine's comfort: is a verdict ever confident and wrong?

Each is a column, so that its margin is known on paper: the least distance from the centre of mass
of what is above a joint to that joint's edge. Those nearer to it than a twentieth of the
narrowest block are left out.
"""

import itertools
import random
import sys
from collections import Counter

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from rules.stack import Block, equilibrium

# A block's (length and width, height, mass), where None is a mass equal to its volume.
FAMILIES = {
    "masses 1,000 to 1": lambda rng: (1, 1, rng.choice((1, 1000))),
    "masses 100,000 to 1": lambda rng: (1, 1, rng.choice((1, 100_000))),
    "sheets 1,000 times as wide as thick": lambda rng: (1, rng.choice((1, 0.001)), None),
    "posts 30 times as tall as wide": lambda rng: (1, rng.choice((1, 1, 30)), None),
    "blocks 100 times the size of others": lambda rng: (*[rng.choice((1, 100))] * 2, None),
    "slabs 1,000 times as wide as others": lambda rng: (rng.choice((1, 1, 1000)), 1, None),
}


def column(rng, make):
    blocks, x, bottom = [], 0.0, 0.0
    for _ in range(rng.randint(2, 4)):
        side, height, mass = make(rng)
        if blocks:
            x += rng.uniform(-0.62, 0.62) * blocks[-1].size[0]
        blocks.append(Block((side, side, height), (x, 0, bottom + height / 2), mass=mass))
        bottom += height
    return blocks


def margin_on_paper(blocks):
    margins = []
    for n, (lower, upper) in enumerate(itertools.pairwise(blocks), 1):
        centre = sum(b.mass * b.position[0] for b in blocks[n:]) / sum(b.mass for b in blocks[n:])
        left = max(b.position[0] - b.size[0] / 2 for b in (lower, upper))
        right = min(b.position[0] + b.size[0] / 2 for b in (lower, upper))
        margins.append(min(centre - left, right - centre))
    return min(margins)


def main(seed=2026, count=60):
    print_machine()
    outcomes = ("right", "marginal", "wrong")
    print_header("family", "equilibrium right", *(f"simulation {word}" for word in outcomes))
    for name, make in FAMILIES.items():
        rng, tally = random.Random(seed), Counter()
        columns = (column(rng, make) for _ in itertools.count())
        clear = (b for b in columns if abs(margin_on_paper(b)) >= 0.05 * min(x.size[0] for x in b))
        for blocks in itertools.islice(clear, count):
            truth = margin_on_paper(blocks) > 0
            tally["rule"] += equilibrium(blocks).stands is truth
            found = decide(BULLET, build_scene(blocks, 0.5))
            seen = found.stands
            tally["marginal" if seen == "marginal" else "right" if seen is truth else "wrong"] += 1
            if seen is (not truth):
                print(blocks, found.run, file=sys.stderr)
        print_row(name, f"{tally['rule']} of {count}", *(tally[word] for word in outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
