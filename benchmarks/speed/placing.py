"""`Stack` on dropped boxes: against the first release, against `vertical`, and as it grows."""

import json
import subprocess
import sys

import numpy as np

from benchmarks.common import cpu_seconds, unpacked
from benchmarks.speed.drops import fill
from rules.stack import Block, vertical

_FROM_SCRATCH = """
import json, sys, time
import highspy, numpy  # So that no import is timed.
from rules.stack import Block, equilibrium

steps = [[[Block(*box) for box in boxes] for boxes in step] for step in json.load(sys.stdin)]
start = time.process_time()
for placed, candidates in steps:
    for candidate in candidates:
        equilibrium([*placed, candidate]).stands
print(time.process_time() - start)
"""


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


def against_the_release(candidates=10_000):
    """Return the seconds for a candidate: from scratch as released, together, and one by one."""
    steps, ours = [], np.zeros(2)
    for stack, sizes, centres in bins(17, candidates):
        ours += both_ways(stack, sizes, centres)
        placed = [(block.size, block.position) for block in stack.blocks]
        steps.append([placed, list(zip(sizes.tolist(), centres.tolist(), strict=True))])
    with unpacked() as old:
        command = [sys.executable, "-c", _FROM_SCRATCH]
        theirs = subprocess.check_output(command, cwd=old, input=json.dumps(steps), text=True)
    return np.array([float(theirs), *ours]) / sum(len(tried) for _, tried in steps)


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
