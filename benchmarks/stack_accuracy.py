"""How often `equilibrium` and the simulation agree, with each other and with outside labels."""

import argparse
import itertools
from collections import Counter

import physics_lab
from benchmarks.common import OUTSIDE, print_header, print_machine, print_row
from physics_lab.core.intervals import wilson
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium
from rules.stack.block import block_width

CLEAR = 0.05  # Block widths. From this margin on, "marginal" from either side is a miss.


def margin_in_widths(case):
    blocks = case.to_blocks()
    margin = equilibrium(blocks, case.tolerance).margin
    return float("-inf") if margin is None else margin / block_width(blocks)


def take(source, count, wanted):
    cases = map(source.case, itertools.count())
    return list(itertools.islice(filter(wanted, cases), count))


def jenga_positions(seed, count):
    source = Source("jenga", seed, ("full",))
    return [
        case
        for stands in (True, False)
        for case in take(
            source, count // 2, lambda c, s=stands: equilibrium(c.to_blocks()).stands is s
        )
    ]


def generated_stacks(seed, count):
    """Half are drawn freely, and half have |margin| from 0.05 to 0.2 widths."""
    families = ("column", "wall", "pallet")
    near = Source("stack", seed + 1, families, edge=True)
    return take(Source("stack", seed, families), count // 2, bool) + take(
        near, count // 2, lambda case: abs(margin_in_widths(case)) >= CLEAR
    )


def is_miss(result):
    verdicts = (result.exact["stands"], result.simulation["stands"])
    if "marginal" in verdicts:
        return abs(margin_in_widths(result.case)) >= CLEAR
    return verdicts[0] != verdicts[1]


def describe(result):
    friction = ", held by friction" if result.simulation.get("held_by_friction") else ""
    return (
        f"{result.name}: label {result.case.expected().get('stands')}, equilibrium "
        f"{result.exact['stands']} (margin {margin_in_widths(result.case):+.4f} widths), "
        f"simulation {result.simulation['stands']}{friction}"
    )


def share(right, total):
    low, high = wilson(right, total)
    return f"{right} of {total}, {right / total:.1%} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    print_machine()
    notes = []
    print_header("cases", "falling", "agree (95% interval)", *("original", "support", "area"))
    for make in (jenga_positions, generated_stacks):
        results = physics_lab.run(make(arguments.seed, arguments.cases), jobs=arguments.jobs)
        misses = list(filter(is_miss, results))
        notes += map(describe, misses)
        wrong = Counter(r for result in results for r, a in result.rules.items() if not a["agrees"])
        print_row(
            make.__name__,
            sum(result.exact["stands"] is False for result in results),
            share(len(results) - len(misses), len(results)),
            *(f"{wrong[rule]} wrong" for rule in ("original", "support", "area")),
        )
    print_header("outside file", "cases", "equilibrium matches", "simulation matches")
    for path in sorted(OUTSIDE.glob("*.json")):
        results = physics_lab.run(physics_lab.load(path), jobs=arguments.jobs)
        labels = [
            result.case.expected().get("stands", result.exact["stands"]) for result in results
        ]
        matches = [
            (result.exact["stands"] == label, result.simulation["stands"] == label)
            for result, label in zip(results, labels, strict=True)
        ]
        notes += [describe(r) for r, both in zip(results, matches, strict=True) if not all(both)]
        print_row(path.name, len(results), *map(sum, zip(*matches, strict=True)))
    print("\nEvery difference:", *notes, sep="\n")


if __name__ == "__main__":
    main()
