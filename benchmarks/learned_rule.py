"""How right and how fast `learned` is, beside the other rules, on stacks that it has not seen."""

import argparse

import physics_lab
from benchmarks.common import OUTSIDE, cpu_seconds, print_header, print_machine, print_row
from physics_lab.work.learning.examples import Labeller
from physics_lab.work.sweeping.source import Source
from rules.stack import Block, equilibrium, support
from rules.stack.learned import learned
from rules.stack.learned.features import features

RULES = {
    "learned": lambda blocks, tolerance: learned(blocks, tolerance).stands,
    # The least depth under the first guess at the loads: what the features give with no network.
    "one feature": lambda blocks, tolerance: features(blocks, tolerance)[0] > 0,
    "support": lambda blocks, tolerance: support(blocks, tolerance).stands,
    "equilibrium": lambda blocks, tolerance: equilibrium(blocks, tolerance).stands,
}


def generated(source, count):
    examples = map(Labeller(source, balanced=True, samples=0), range(count))
    return [([Block(**block) for block in e["blocks"]], None, e["stands"]) for e in examples]


def labelled(name):
    cases = physics_lab.load(OUTSIDE / name)
    return [(case.to_blocks(), case.tolerance, case.expect.stands) for case in cases]


def report(name, stacks):
    shares, times = [], {}
    for rule, judge in RULES.items():
        right = sum(judge(blocks, tolerance) == label for blocks, tolerance, label in stacks)
        shares.append(f"{right / len(stacks):.1%}")
        if rule in ("learned", "equilibrium"):
            times[rule] = cpu_seconds(lambda j=judge: [j(*stack[:2]) for stack in stacks], 3)
    each = times["learned"] / len(stacks)
    speed = f"{each * 1000:.2f} ms, {times['learned'] / times['equilibrium']:.2f} ×"
    print_row(name, len(stacks), *shares, speed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7002)
    parser.add_argument("--stacks", type=int, default=500, help="For each row.")
    options = parser.parse_args()
    seed, count = options.seed, options.stacks
    print_machine()
    print_header("Stacks", "Count", *RULES, "Time of learned, and over equilibrium's")
    everything = []
    for family in ("column", "pile", "wall", "pallet"):
        stacks = generated(Source("stack", seed, (family,)), count)
        everything += stacks
        report(family, stacks)
    report("all four", everything)
    report("all four, near the edge", generated(Source("stack", seed + 1, edge=True), count))
    report("18-layer Jenga games", generated(Source("jenga", seed, ("full",)), count // 5))
    if OUTSIDE.exists():
        report("GravityWorldModel", labelled("gravity_world_model.json"))


if __name__ == "__main__":
    main()
