"""The critical angles of rule and engine, on single boxes and on random stacks that stand.

Each searches all directions by itself.
"""

import argparse
import itertools
import math
import statistics

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.tilting import weakest
from physics_lab.work.sweeping.source import Source
from rules.stack import Block, critical_angle, equilibrium

FRICTIONS = (0.3, 0.5, 0.8)
AGREEMENT = 2.0  # Degrees.


def angles(blocks, friction):
    seen = weakest(BULLET, [build_scene(blocks, friction)])
    return critical_angle(blocks, friction=friction).angle, seen.degrees


def boxes():
    errors = []
    for height, friction, yaw in itertools.product((0.5, 1, 2, 8), FRICTIONS, (0, 45)):
        theory = math.degrees(math.atan(min(friction, 1 / height)))
        found = angles([Block((1, 2, height), (0, 0, height / 2), yaw)], friction)
        errors.append([abs(angle - theory) for angle in found])
    rule, engine = map(max, zip(*errors, strict=True))
    print(f"{len(errors)} boxes, largest error: rule {rule:.4f}°, engine {engine:.2f}°")


def stacks(seed, count):
    cases = map(Source("stack", seed).case, itertools.count())
    standing = (case for case in cases if equilibrium(case.to_blocks()).stands is True)
    gaps = []
    print_header(f"over {AGREEMENT:g}° apart", "friction", "rule", "engine")
    for case, friction in zip(itertools.islice(standing, count), itertools.cycle(FRICTIONS)):
        rule, engine = angles(case.to_blocks(), friction)
        gaps.append(abs(rule - engine))
        if gaps[-1] > AGREEMENT:
            print_row(case.name, friction, f"{rule:.2f}°", f"{engine}°")
    near, median = sum(gap <= AGREEMENT for gap in gaps), statistics.median(gaps)
    print(f"\n{near} of {count} stacks within {AGREEMENT:g}°. The median is {median:.2f}°.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7001)
    parser.add_argument("--stacks", type=int, default=50)
    options = parser.parse_args()
    print_machine()
    boxes()
    stacks(options.seed, options.stacks)


if __name__ == "__main__":
    main()
