"""The exact rule on uneven loads: against the engines, as it grows, and against another commit."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.common import ROOT, cpu_seconds, print_header, print_machine, print_row, unpacked
from benchmarks.speed import large
from benchmarks.speed.commands import keys_of
from physics_lab import make_case
from physics_lab.kinds.boxes.exact import from_equilibrium, screened
from physics_lab.kinds.registry import witness_named
from physics_lab.scenario.saving import scenario_data
from physics_lab.work.sweeping.source import Source
from rules.jenga import to_blocks
from rules.stack import equilibrium

LOADS = {
    "48 cartons": large.uneven_cartons(48, 4),
    "240 cartons": large.uneven_cartons(240, 5),
    "an uneven tower": large.uneven_tower(),
}

_TIMER = """
import json, sys, time, timeit
from rules.stack import Block, equilibrium

warm, blocks, repeats = json.load(sys.stdin)
warm, blocks = ([Block(*block) for block in each] for each in (warm, blocks))
equilibrium(warm).fate  # So that no import or compiler is timed.
timer = timeit.Timer(lambda: equilibrium(blocks).fate, timer=time.process_time)
print(min(timer.repeat(repeats, 1)))
"""


def report(what, above, below, unit="s"):
    print_row(what, f"{above:.3g} / {below:.3g} {unit}", f"{above / below:,.2f}")


def fate_seconds(blocks):
    return cpu_seconds(lambda: equilibrium(blocks).fate, 3)


def engines():
    for name, blocks in LOADS.items():
        case, ours = make_case(**keys_of(blocks)), fate_seconds(blocks)
        # MuJoCo takes minutes to decide the largest.
        for engine in ("bullet", "mujoco") if len(blocks) < 100 else ("bullet",):
            theirs = cpu_seconds(partial(witness_named(engine, "stack").simulate, case))
            report(f"{engine} / the rule, {name}", theirs, ours)


def growth():
    def peak(blocks):
        tracemalloc.start()
        equilibrium(blocks)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most / 1e6

    many, few = (
        [large.uneven_cartons(count, 5, seed) for seed in range(3)] for count in (1000, 100)
    )
    times = (sum(fate_seconds(blocks) for blocks in each) / 3 for each in (many, few))
    report("1,000 / 100 cartons, time", *times)
    report("1,000 / 100 cartons, memory", peak(many[0]), peak(few[0]), "MB")


def container():
    keys = {"container": [5898, 2352, 2393], "acceleration": "road", "friction": 0.4}
    load = make_case(**keys_of(large.container_load(), **keys))
    pallets = [make_case(**keys_of(large.uneven_cartons(48, 4, seed))) for seed in range(20)]
    for what, judge in (("the fate", screened), ("all evidence", from_equilibrium)):
        each = cpu_seconds(lambda judge=judge: list(map(judge, pallets))) / len(pallets)
        report(
            f"315 cartons on the road / 48 uneven, {what}", cpu_seconds(partial(judge, load)), each
        )


def against(commit):
    def seconds(folder, blocks, repeats):
        stacks = (LOADS["48 cartons"], blocks)
        given = [[(b.size, b.position, b.yaw, b.mass) for b in each] for each in stacks]
        command = [sys.executable, "-c", _TIMER]  # It imports from its own folder first.
        text = json.dumps([*given, repeats])
        return float(subprocess.check_output(command, cwd=folder, input=text, text=True))

    def run_seconds(folder, path):
        command = [sys.executable, "-m", "physics_lab", "run", path, "--no-sim", "--jobs", "1"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    with unpacked(commit) as old, tempfile.TemporaryDirectory() as folder:
        for name, blocks in (LOADS | {"a perfect tower": to_blocks(["111"] * 18)}).items():
            repeats = {"a perfect tower": 300, "48 cartons": 3}.get(name, 1)
            report(f"{commit} / now, {name}", *(seconds(at, blocks, repeats) for at in (old, ROOT)))
        path, source = Path(folder, "cases.json"), Source("stack")
        path.write_text(json.dumps(scenario_data([source.case(n) for n in range(1000)])))
        report(
            f"{commit} / now, 1,000 small stacks", *(run_seconds(at, path) for at in (old, ROOT))
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="compare with this commit instead")
    commit = parser.parse_args().against
    print_machine(["mujoco"])
    print_header("ratio of", "measured", "ratio")
    fate_seconds(LOADS["48 cartons"])  # Compiles, if it must.
    for measure in [partial(against, commit)] if commit else (engines, growth, container):
        measure()
