import gc
import json
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import physics_lab
from benchmarks.common import (
    OUTSIDE,
    cpu_seconds,
    print_header,
    print_machine,
    print_row,
)
from benchmarks.defaults import stands_by_default
from benchmarks.judging import result_of, simulated
from benchmarks.lab import compare_and_edit
from benchmarks.speed import commands, large, peers, placing
from benchmarks.stack_accuracy import jenga_positions
from physics_lab.scenario.saving import scenario_data
from physics_lab.work.sweeping.source import Source
from rules.jenga import stands_batch, to_blocks
from rules.stack import equilibrium


def rounded(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def report(what, above, below, at_least=None, at_most=None, unit="ms"):
    ratio = above / below
    met = ratio >= at_least if at_most is None else ratio <= at_most
    target = f"{at_least} or more" if at_most is None else f"{at_most} or less"
    scale = {"ms": 1e3, "µs": 1e6, "MB": 1e-6}[unit]
    figures = f"{rounded(above * scale)} / {rounded(below * scale)} {unit}"
    print_row(what, figures, rounded(ratio), target, "met" if met else "MISSED")


def against_compas_cra():
    blocks = to_blocks(["111"] * 18)
    theirs = cpu_seconds(peers.compas_cra(blocks))
    ours = cpu_seconds(lambda: equilibrium(blocks), 10)
    report("compas_cra / equilibrium, 54 blocks", theirs, ours, at_least=100)


def arch():
    theirs = peers.compas_cra(large.arch(20), 0.7)
    assert equilibrium(large.arch(20), friction=0.7).stands is True

    def ours():
        stones = large.arch(20)  # New ones, or their corners and faces would be cached.
        return cpu_seconds(lambda: equilibrium(stones, friction=0.7))

    turns = [(cpu_seconds(theirs), ours()) for _ in range(10)]
    what = "compas_cra / equilibrium, an arch of 20 stones"
    report(what, *map(min, zip(*turns, strict=True)), at_least=20)


def under_tilt():
    for make in (large.wall, large.pallet):
        stacks = make(500), make(50)
        assert all(equilibrium(blocks, tilt=10).stands is True for blocks in stacks)
        turns = [[cpu_seconds(partial(equilibrium, b, tilt=10)) for b in stacks] for _ in range(9)]
        what = f"500 / 50 blocks at a tilt of 10°, {make.__name__}"
        report(what, *map(min, zip(*turns, strict=True)), at_most=40)


def building():
    def judged(keys):
        return result_of(physics_lab.make_case(**keys), simulate=False)

    judged(commands.keys_of(large.wall(500), build=True))  # Compiles, if it must.
    for make in (large.cartons, large.wall, large.pallet):
        times = (commands.command_seconds(make(count), build=True) for count in (500, 50))
        what = f"500 / 50 blocks with `build`, {make.__name__}"
        report(f"{what}, the command", *times, at_most=15)
        cases = [commands.keys_of(make(count), build=True) for count in (500, 50)]
        turns = [[cpu_seconds(partial(judged, keys)) for keys in cases] for _ in range(5)]
        report(f"{what}, warm", *map(min, zip(*turns, strict=True)), at_most=15)


def drops():
    scratch, together, alone = placing.against_vertical()
    report("vertical / can_place_many, a drop", scratch, together, at_least=20, unit="µs")
    report("vertical / can_place, a drop", scratch, alone, at_least=5, unit="µs")
    for how, room, lowest in (
        ("anywhere", (56, 56, 20), False),
        ("lowest first", (44, 44, 20), True),
        ("in a tall bin", (30, 30, 60), False),
    ):
        times = (placing.with_placed(count, room, lowest) for count in (500, 50))
        for call, many, few in zip(("can_place_many", "can_place"), *times, strict=True):
            report(f"500 / 50 boxes placed {how}, {call}", many, few, at_most=3, unit="µs")
    tried, wrong = placing.differences()
    what = "drops on which Stack differs from vertical"
    print_row(what, f"{wrong} of {tried:,}", "", "0", "MISSED" if wrong else "met")


def ten_block_towers():
    cases = physics_lab.load(OUTSIDE / "gravity_world_model.json")
    towers = [(case.to_blocks(), case.tolerance) for case in cases]
    ours = cpu_seconds(lambda: [equilibrium(*tower) for tower in towers], 3) / len(towers)
    for peer, target in ((peers.fixed_simulation, 100), (peers.linprog, 2)):
        theirs = sum(cpu_seconds(peer(*tower)) for tower in towers) / len(towers)
        report(f"{peer.__name__} / equilibrium, ten blocks", theirs, ours, at_least=target)


def scaling():
    def seconds(blocks, times):
        return cpu_seconds(lambda: [equilibrium(blocks).stands for _ in range(times)]) / times

    def peak(blocks):
        gc.collect()  # Empties the free lists, from which a small stack would take unseen.
        tracemalloc.start()
        assert equilibrium(blocks).stands is True
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    for make in (large.wall, large.pallet, large.bracketed_wall):
        big, small = make(2000), make(200)
        # In turns of about equal length, so that a change in the machine's speed hits both alike.
        turns = [(seconds(big, 1), seconds(small, 10)) for _ in range(15)]
        what = f"2,000 / 200 blocks, {make.__name__}"
        report(f"{what}, time", *map(statistics.median, zip(*turns, strict=True)), at_most=25)
        report(f"{what}, memory", peak(big), peak(small), at_most=12, unit="MB")


def batch():
    # Only layers that keep their middle or both sides, so that no tower ends the kernel early.
    layers = np.array([[1, 1, 1], [1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 1, 1]], np.uint8)
    towers = layers[np.random.default_rng(0).integers(5, size=(1_000_000, 18))]
    ours, summing = cpu_seconds(lambda: stands_batch(towers), 3), cpu_seconds(towers.sum, 3)
    report("stands_batch / sum, a million towers", ours, summing, at_most=20)


def simulation():
    cases = jenga_positions(seed=8, count=60)
    truths = [equilibrium(case.to_blocks()).stands for case in cases]
    ours, theirs = [], []
    quick = cpu_seconds(lambda: ours.extend(simulated(case).answer.stands for case in cases))
    slow = cpu_seconds(lambda: theirs.extend(stands_by_default(c.engine_blocks()) for c in cases))
    right = [sum(a == b for a, b in zip(said, truths, strict=True)) for said in (theirs, ours)]
    what = "defaults / simulation, {} Jenga positions (right: {} / {})".format(len(cases), *right)
    report(what, slow / len(cases), quick / len(cases), at_least=5)


def start_up():
    def seconds(*command):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    script = Path(sys.executable).with_name("physics-lab")
    pairs = [
        (seconds(script, "--help"), seconds(sys.executable, "-c", "import numpy"))
        for _ in range(15)
    ]
    report("--help / import numpy", *map(min, zip(*pairs, strict=True)), at_most=3)


def live_lab():
    what = "compare --no-sim / an edit in the live lab, 54 blocks"
    report(what, *compare_and_edit(), at_least=20)


def loading():
    source = Source("stack", seed=8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.json")
        path.write_text(json.dumps(scenario_data([source.case(n) for n in range(10_000)])))
        cases = []
        reading = cpu_seconds(lambda: cases.extend(physics_lab.load(path)))
    judging = cpu_seconds(lambda: list(map(partial(result_of, simulate=False), cases)))
    report("loading / judging with --no-sim, 10,000 stacks", reading, judging, at_most=1)


MEASURES = (
    against_compas_cra,
    arch,
    under_tilt,
    building,
    drops,
    ten_block_towers,
    scaling,
    batch,
    simulation,
    start_up,
    live_lab,
    loading,
)

print_machine()
print_header("ratio of", "measured", "ratio", "target", "")
for measure in MEASURES:
    if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
        try:
            measure()
        except (ImportError, subprocess.CalledProcessError, physics_lab.InputError) as error:
            print_row(measure.__name__, f"not measured: {error}", "", "", "")
