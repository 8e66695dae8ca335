"""`Stack` on dropped boxes: against `vertical`, and as it grows."""

import numpy as np

from benchmarks.common import cpu_seconds
from benchmarks.speed.drops import fill
from rules.stack import Block, vertical


def bins(seed, candidates):
    """Yield the steps of filling one bin after another, until there have been enough candidates."""
    rng = np.random.default_rng(seed)
    while candidates > 0:
        for stack, sizes, centres in fill(rng):
            candidates -= len(sizes)
            yield stack, sizes, centres


def both_ways(stack, sizes, centres, repeats=2):
    """Return the seconds that some candidates take together, and one by one."""
    boxes = list(map(Block, sizes, centres))
    return (
        cpu_seconds(lambda: stack.can_place_many(sizes, centres), repeats),
        cpu_seconds(lambda: list(map(stack.can_place, boxes)), repeats),
    )


def against_vertical(candidates=10_000):
    """Return the seconds for a candidate: from scratch by `vertical`, together, and one by one."""
    total, tried = np.zeros(3), 0
    for stack, sizes, centres in bins(17, candidates):
        stacks = [[*stack.blocks, box] for box in map(Block, sizes, centres)]
        afresh = cpu_seconds(lambda stacks=stacks: list(map(vertical, stacks)))
        total, tried = (
            total + np.array([afresh, *both_ways(stack, sizes, centres)]),
            tried + len(sizes),
        )
    return total / tried


def differences(candidates=100_000):
    """Return how many candidates were tried, and on how many either way differs from `vertical`."""
    tried = wrong = 0
    for stack, sizes, centres in bins(18, candidates):
        together = stack.can_place_many(sizes, centres)
        for said, box in zip(together, map(Block, sizes, centres), strict=True):
            sound = vertical([*stack.blocks, box]).stands is True
            tried, wrong = tried + 1, wrong + (said != sound or stack.can_place(box) != sound)
    return tried, int(wrong)


def with_placed(count, room, lowest):
    """Return the seconds for a candidate, together and one by one, with about so many placed."""
    total, tried = np.zeros(2), 0
    for stack, sizes, centres in fill(np.random.default_rng(19), room, 200, lowest):
        if len(stack) > count - 10:
            total, tried = total + both_ways(stack, sizes, centres, 5), tried + len(sizes)
        if len(stack) == count + 10:
            return total / tried
    raise RuntimeError(f"The bin was full before {count} boxes were in it.")
