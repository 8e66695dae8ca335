"""How runs and sweeps scale with workers and with cases. Run it on an otherwise idle machine."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import physics_lab
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.stack_accuracy import jenga_positions


def workers():
    cases = jenga_positions(seed=8, count=80)
    wall, busy = {1: [], 2: []}, {1: 0.0, 2: 0.0}
    for jobs in (1, 2, 2, 1, 1, 2):  # In turns, since the machine's own speed wanders.
        start, before = time.perf_counter(), os.times()
        physics_lab.run(cases, jobs=jobs)
        wall[jobs].append(time.perf_counter() - start)
        busy[jobs] += sum(os.times()[2:4]) - sum(before[2:4])
    turns = ", ".join(f"{one / two:.2f}" for one, two in zip(*wall.values(), strict=True))
    report(
        f"80 Jenga simulations, 1 worker / 2 (three turns: {turns})", *map(sum, wall.values()), "s"
    )
    report("CPU time of two workers / wall time", busy[2], sum(wall[2]), "s")


def peak_megabytes(*arguments):
    """Return the most resident memory that a sweep's main process and workers had together."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "physics_lab", "sweep", "stack", "--jobs", "2"]
        command += [*map(str, arguments), "--results", Path(folder, "results.jsonl")]
        process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    return peak / 1e6


def sweep_memory():
    cheap = ("--rule", "support", "--family", "column")  # The exact rule would be simulated.
    peaks = (peak_megabytes(*cheap, "--cases", cases) for cases in (100_000, 10_000))
    report("memory of a sweep, 100,000 cases / 10,000", *peaks, "MB")


def simulation_memory():
    peaks = (peak_megabytes("--against", "simulation", "--cases", cases) for cases in (5000, 500))
    report("memory over 5,000 simulations / 500", *peaks, "MB")


def report(what, above, below, unit):
    print_row(what, f"{above:.1f} / {below:.1f} {unit}", f"{above / below:.2f}")


if __name__ == "__main__":
    print_machine()
    print_header("ratio of", "measured", "ratio")
    for measure in (workers, sweep_memory, simulation_memory):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
