"""The example planner under each option of `Stack`: what a candidate costs, and what it buys."""

import math
import statistics
import sys
from functools import partial

from benchmarks.common import cpu_seconds, print_header, print_machine, print_row
from benchmarks.judging import simulated
from examples import planner
from physics_lab import make_case
from physics_lab.kinds.registry import kind_named
from rules.stack import Stack

_NONE = {"margin": 0, "acceleration": 0, "max_load": None}
_ALL = {
    "margin": planner.MARGIN,
    "acceleration": planner.ACCELERATION,
    "max_load": planner.MAX_LOAD,
}
_NOISE = {"position": 5, "samples": 20, "simulations": 0}
_BRAKING = (-planner.ACCELERATION, 0)


def candidate_seconds(options, count):
    """Return the CPU time for a candidate with some options, and on the same boxes with none."""
    seconds, tried = [0, 0], 0

    def timed(stack, sizes, centres, mass):
        nonlocal tried
        plain = Stack(planner.DECK)
        for block in stack.blocks:
            plain.add(block)
        for n, each in enumerate((stack, plain)):
            seconds[n] += cpu_seconds(partial(each.can_place_many, sizes, centres, mass), 3)
        tried += len(sizes)
        return planner.by_stack(stack, sizes, centres, mass)

    for seed in range(1, count + 1):
        planner.pack(planner.cartons(seed), timed, **options)
    return seconds[0] / tried, seconds[1] / tried


def pallets(allowed, options, count):
    """Return a row of figures for the finished pallets."""
    loads = [
        planner.pack(planner.cartons(seed), allowed, **options) for seed in range(1, count + 1)
    ]
    cases, rule = [make_case(**planner.as_case(b)) for b in loads], kind_named("stack").exact
    room = math.prod(planner.DECK) * planner.HEIGHT
    careless = [rule.answer(case.changed(noise=_NOISE)) for case in cases]
    return (
        f"{statistics.fmean(sum(math.prod(b.size) for b in load) / room for load in loads):.0%}",
        sum(simulated(case).answer.falls is True for case in cases),
        sum(simulated(case.changed(acceleration=_BRAKING)).answer.falls is True for case in cases),
        f"{statistics.fmean(answer.collapse_probability for answer in careless):.0%}",
        sum(max(answer.loads or [0]) > planner.MAX_LOAD * 1.001 for answer in careless),
    )


def main(count=10):
    print_machine(["pybullet"])
    print_header(
        "rule", "cost of a candidate", "fill", "fall in PyBullet", "fall there when braking",
        "builds that collapse with 5 mm of error", "overloaded",
    )  # fmt: skip
    print_row("area", "", *pallets(planner.by_area, _NONE, count))
    for given in ({}, *({key: value} for key, value in _ALL.items()), _ALL):
        name = ", ".join(f"{key}={value}" for key, value in given.items()) or "Stack"
        seconds, plain = candidate_seconds(_NONE | given, count)
        cost = f"{seconds * 1e6:.2f} µs, {seconds / plain:.1f}×"
        print_row(name, cost, *pallets(planner.by_stack, _NONE | given, count))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
