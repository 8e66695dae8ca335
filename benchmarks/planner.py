"""The example planner under `Stack` and under the `area` rule: its fill, and what falls."""

import math
import statistics
import sys
from collections import Counter

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import simulated
from examples import planner
from physics_lab import make_case
from rules.stack import equilibrium


def main(count=40):
    print_machine(["pybullet"])
    print_header("rule", "fill", "cartons", "falls by equilibrium", "falls in PyBullet")
    room = math.prod(planner.DECK) * planner.HEIGHT
    for allowed in (planner.by_stack, planner.by_area):
        loads = [planner.pack(planner.cartons(seed), allowed) for seed in range(1, count + 1)]
        cases = [make_case(**planner.as_case(blocks) | {"build": False}) for blocks in loads]
        print_row(
            allowed.__name__,
            f"{statistics.fmean(sum(b.mass for b in blocks) / room for blocks in loads):.1%}",
            f"{statistics.fmean(map(len, loads)):.1f}",
            dict(Counter(equilibrium(blocks, deck=planner.DECK).falls for blocks in loads)),
            dict(Counter(simulated(case).answer.falls for case in cases)),
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
