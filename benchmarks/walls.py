"""Why a wall that `equilibrium` lets fall can seem to stand, even with a large margin."""

import math
import random
from collections import Counter

import physics_lab
from benchmarks.common import print_header, print_machine, print_row
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.kinds.stack.case import block_data
from rules.stack import Block, equilibrium, support

WALLS = 200
JOINTS = (0.0, 0.02, 0.2)  # Block widths between neighbours in a course.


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


def outcome(simulation):
    if simulation["stands"] is False:
        return "tips and comes to rest" if simulation["fall"]["came_to_rest"] else "falls"
    if simulation["stands"] == "marginal":
        return "marginal"
    return "held by friction" if simulation["held_by_friction"] else "unexplained"


def end_drift(case):
    """Return how far any block's centre has moved after four seconds, in widths."""
    with BULLET.open(build_scene(case.to_blocks(), case.friction), BULLET.ladder[0]) as world:
        tracker = Tracker(world)
        start = tracker.poses()[:, :3]
        world.advance(4 * world.settings.rate)
        return max(map(math.dist, start, tracker.poses()[:, :3]))


def main():
    print_machine()
    outcomes = ("falls", "tips and comes to rest", "held by friction", "marginal", "unexplained")
    print_header("joint, widths", *outcomes, "lowest margin held", "fall, but end within 0.25")
    for joint in JOINTS:
        walls = falling_walls(joint)
        results = physics_lab.run([next(walls) for _ in range(WALLS)])
        tally = Counter(outcome(result.simulation) for result in results)
        held = [r.exact["margin"] for r in results if r.simulation["stands"] is True]
        slight = sum(end_drift(r.case) < 0.25 for r in results if r.simulation["stands"] is False)
        print_row(joint, *(tally[word] for word in outcomes), f"{min(held, default=0):.2f}", slight)


if __name__ == "__main__":
    main()
