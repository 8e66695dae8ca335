"""How long to wait for some slow things. Each is run once, and timed by CPU time."""

import math
import os
import random
import resource
import subprocess
import sys
import tempfile

from benchmarks.common import ROOT, cpu_seconds, print_header, print_machine, print_row
from benchmarks.judging import answer_of
from benchmarks.speed import large
from benchmarks.speed.released import keys_of
from physics_lab import make_case
from physics_lab.work.sweeping.source import Source
from rules.jenga import to_blocks
from rules.stack import critical_angle, equilibrium

LAB = ("-m", "physics_lab")
FIRST_USES = {
    "`Stack`": ("-c", "from rules.stack import *; Stack().add(Block((1, 1, 1), (0, 0, 0.5)))"),
    "a game of Jenga": (*LAB, "play", "jenga", "--layers", "4", "--player", "greedy"),
    "a game of bubble": (*LAB, "play", "bubble", "--player", "greedy"),
    "a game of match-3": (*LAB, "play", "match3", "--player", "greedy"),
}


def command(*arguments, **variables):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    given = {"cwd": ROOT, "env": os.environ | variables, "check": True, "capture_output": True}
    subprocess.run([sys.executable, *arguments], **given)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def uneven_pallet():
    cases = map(Source("stack", 8101, ("interlocked",)).case, range(100))
    blocks = next(case for case in cases if len(case.blocks) == 48).to_blocks()
    found = equilibrium(blocks)
    return found.fate, found.margin, found.friction_needed


def measured_cartons(count):
    rng, keys = random.Random(0), keys_of(large.pallet(count))
    for block in keys["blocks"]:
        block["rotation"] = [rng.uniform(-0.5, 0.5) for _ in range(3)]
    return keys | {"pose_error": 0.02 * max(keys["blocks"][0]["size"])}


def drums_of_points(count):
    ring = [(math.cos(n * math.tau / 250), math.sin(n * math.tau / 250)) for n in range(250)]
    points = [(x, y, z) for x, y in ring for z in (0, 1)]
    return [{"shape": "hull", "points": points, "position": (0, 0, n)} for n in range(count)]


def tasks():
    yield "`physics-lab run scenarios`", command(*LAB, "run", "scenarios")
    for blocks in (to_blocks(["111"] * 18), large.pallet(200)):
        seconds = cpu_seconds(lambda blocks=blocks: critical_angle(blocks))
        yield f"The rule's critical angle, {len(blocks)} blocks", seconds
    yield "48 uneven cartons: fate, margin and friction needed", cpu_seconds(uneven_pallet)
    careless = make_case(**keys_of(large.wall(50), noise={"position": 0.25, "samples": 100}))
    answers = []
    seconds = cpu_seconds(lambda: answers.append(answer_of("equilibrium", careless)))
    share = f"{answers[0].collapse_probability:.0%}"
    yield f"100 careless builds of a wall of 50 bricks, of which {share} collapse", seconds
    yield "Snapping 200 measured cartons", cpu_seconds(make_case(**measured_cartons(200)).prepare)
    hulls = drums_of_points(10)
    yield "Checking ten hulls of 500 points", cpu_seconds(make_case("stack", blocks=hulls).prepare)
    for what, arguments in FIRST_USES.items():
        with tempfile.TemporaryDirectory() as cache:
            for when in ("first", "later"):
                yield f"{what}, {when}", command(*arguments, NUMBA_CACHE_DIR=cache)


if __name__ == "__main__":
    print_machine()
    print_header("Task", "Seconds")
    for task, seconds in tasks():
        print_row(task, f"{seconds:.1f}")
