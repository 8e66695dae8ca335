"""How often the exact rule and the engine agree under tilt, braking, building, noise and pulls."""

import argparse
import itertools
import random
from collections import Counter

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import answer_of, result_of, simulated
from physics_lab.work.sweeping.source import Source
from rules.jenga.original import without
from rules.jenga.tower import slots, to_blocks
from rules.stack import equilibrium

OUTCOMES = ("agrees", "marginal", "too close to call", "wrongly stands", "wrongly falls")


def pulls(seed):
    """Yield pulls that only drag can spoil: the tower stands before, and without the block."""
    for case in map(Source("jenga", seed, ("short",)).case, itertools.count()):
        rng = random.Random(case.name)
        level, index = rng.choice(slots(case.layers[:-2]) or slots(case.layers))
        towers = (case.layers, without(case.layers, level, index))
        if all(equilibrium(to_blocks(layers)).stands is True for layers in towers):
            way = "along" if index == 1 else rng.choice(["along", "sideways"])
            yield case.changed(
                name=case.name, pull=(level, index), pull_direction=way, preset="real"
            )


def verdicts(seed, count):
    def stacks(**keys):
        return map(Source("stack", seed, keys=keys).case, itertools.count())

    sets = {
        "stacks, `tilt: 12`": stacks(tilt=12),
        "stacks, `acceleration: [0.25, -0.3]`": stacks(acceleration=[0.25, -0.3]),
        "stacks, `build: true`": stacks(build=True),
        "Jenga, `pull`": pulls(seed),
    }
    print_header("Cases", "Count", "Fall", *OUTCOMES)
    wrong = []
    for name, cases in sets.items():
        results = [result_of(case) for case in itertools.islice(cases, count)]
        found = Counter(result.exact["comparison"] for result in results)
        falls = sum(result.simulation["stands"] is False for result in results)
        print_row(name, count, falls, *(found[outcome] for outcome in OUTCOMES))
        wrong += [f"{name}, {r.name}: {r.message}" for r in results if r.status != "pass"]
    print("", *wrong, sep="\n")


def probabilities(seed, count):
    """Rule and engine are given the same samples, so they should count the same collapses."""
    noise = {"position": 0.05, "yaw": 2, "mass": 0.1, "samples": 20, "simulations": 20}
    cases = map(Source("stack", seed, edge=True, keys={"noise": noise}).case, range(count))
    pairs = [(answer_of("equilibrium", case), simulated(case).answer) for case in cases]
    counts = [[round(20 * answer.collapse_probability) for answer in pair] for pair in pairs]
    rule, engine = map(sum, zip(*counts, strict=True))
    gaps = Counter(abs(a - b) for a, b in counts)
    print(f"\nOf {20 * count} noisy builds, the rule sees {rule} collapse and the engine {engine}.")
    print(f"Stacks by the difference in their counts: {dict(sorted(gaps.items()))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7003)
    parser.add_argument("--cases", type=int, default=100, help="For each row.")
    options = parser.parse_args()
    print_machine()
    verdicts(options.seed, options.cases)
    probabilities(options.seed, options.cases // 5)


if __name__ == "__main__":
    main()
