"""The critical angles of rule and engine, on single boxes and on random stacks that stand."""

import argparse
import itertools
import math
import statistics

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import stability, tilting
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.work.sweeping.source import Source
from rules.stack import Block, critical_angle, equilibrium

FRICTIONS = (0.3, 0.5, 0.8)
AGREEMENT = 2.0  # Degrees.


def boxes():
    """The engine starts its search from 20°, so it knows nothing of the answer."""
    errors = []
    for height, friction, yaw in itertools.product((0.5, 1, 2, 4, 8), (0.1, *FRICTIONS), (0, 30)):
        box = [Block((1, 2, height), (0, 0, height / 2), yaw)]
        theory = math.degrees(math.atan(min(friction, 1 / height)))
        found = critical_angle(box, friction=friction)
        seen = tilting.critical_angle(BULLET, build_scene(box, friction), found.direction).degrees
        errors.append((abs(found.angle - theory), abs(seen - theory)))
    rule, engine = map(max, zip(*errors, strict=True))
    print(f"{len(errors)} boxes, largest error: rule {rule:.4f}°, engine {engine:.2f}°")


def stands_elsewhere(scene, found):
    """Tell whether the engine bears out that no other direction is weaker."""
    slope = math.tan(math.radians(max(found.angle - AGREEMENT, 0)))
    turns = (math.radians(found.direction + turn) for turn in range(45, 360, 45))
    leaning = (scene.leaning(slope * math.cos(turn), slope * math.sin(turn)) for turn in turns)
    return all(stability.decide(BULLET, each).stands is True for each in leaning)


def stacks(seed, count):
    source = Source("stack", seed)
    cases = map(source.case, itertools.count())
    standing = (case for case in cases if equilibrium(case.to_blocks()).stands is True)
    rows = []
    for case, friction in zip(itertools.islice(standing, count), itertools.cycle(FRICTIONS)):
        found = critical_angle(case.to_blocks(), friction=friction)
        scene = build_scene(case.to_blocks(), friction, None)
        seen = tilting.critical_angle(BULLET, scene, found.direction, found.angle).degrees
        rows.append((case.name, friction, found, seen, stands_elsewhere(scene, found)))

    print_header("Family", "Stacks", "Tip", "Within 2°", "Median difference", "No weaker direction")
    for family in (*dict.fromkeys(row[0].split()[0] for row in rows), ""):
        chosen = [row for row in rows if row[0].startswith(family)]
        gaps = [abs(found.angle - seen) for _, _, found, seen, _ in chosen]
        print_row(
            family or "all",
            len(chosen),
            sum(row[2].mode == "tips" for row in chosen),
            sum(gap <= AGREEMENT for gap in gaps),
            f"{statistics.median(gaps):.2f}°",
            sum(row[4] for row in chosen),
        )
    print_header("Stack", "Friction", "Rule", "Toward", "Engine", "No weaker direction")
    for name, friction, found, seen, elsewhere in rows:
        if abs(found.angle - seen) > AGREEMENT or not elsewhere:
            rule = f"{found.mode} at {found.angle:.2f}°"
            print_row(name, friction, rule, f"{found.direction:.0f}°", f"{seen}°", elsewhere)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7001)
    parser.add_argument("--stacks", type=int, default=200)
    options = parser.parse_args()
    print_machine()
    boxes()
    stacks(options.seed, options.stacks)


if __name__ == "__main__":
    main()
