"""Does a stack keep its verdict when each pose is off by a degree and a millimetre?"""

import math
import random
import sys
from collections import Counter

from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium
from rules.stack.block import as_body, block_width

FAMILIES = ("column", "wall", "pile", "pallet", "shapes", "ramp", "ladder", "heap", "arch")
ERROR = 0.01  # Block widths: a millimetre on a block of 100 mm.
CLEAR = 0.05  # Block widths of margin. Within it, an error of place may rightly change a verdict.


def fate(case):
    return equilibrium(case.to_blocks(), tilt=case.tilt, friction=case.friction).fate


def measured(case, rng):
    def off(by):
        return [rng.uniform(-by, by) for _ in range(3)]

    bodies = [as_body(block) for block in case.to_blocks()]
    shift, turn = ERROR * block_width(bodies), math.radians(1)
    seen = [b if b.fixed else b.moved(off(shift), off(turn), b.centre) for b in bodies]
    longest = max(math.dist(b.bounds[::2], b.bounds[1::2]) for b in bodies if not b.fixed)
    pose_error = math.sqrt(3) * (shift + turn * longest / 2)
    return case.changed(blocks=[block_data(body) for body in seen], pose_error=pose_error)


def main(count=50, seed=0):
    for family in FAMILIES:
        tally = Counter()
        for index in range(count):
            case = Source("stack", seed, (family,)).case(index)
            if near_edge(case, CLEAR) or (true := fate(case)) not in ("stands", "falls"):
                continue
            try:
                found = fate(measured(case, random.Random(index)))
            except ValueError:
                found = "refused"
            tally["same" if found == true else f"{true} -> {found}"] += 1
            if found != true:
                print(f"  {case.name}: {true} -> {found}")
        print(f"{family:8}", dict(tally), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
