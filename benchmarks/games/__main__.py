"""Sweep the JavaScript games: sound, with each slip, and beside the same rule in Python.

python -m benchmarks.games [sound] [slips] [speed]
"""

import shlex
import sys
import tempfile
import time
from pathlib import Path

import physics_lab
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.games import JEWELS, SHOOTER, SLIPS
from physics_lab.kinds import BUILT_IN_KINDS
from physics_lab.scenario.saving import scenario_text

SEED = 2026


def sweep(game, cases):
    with tempfile.TemporaryDirectory() as folder:
        rule = game.rule(Path(folder))
        return physics_lab.sweep(game.kind, rule, like=game.like, cases=cases, seed=SEED, jobs=1)


def sound():
    print_header("game", "alarms in 2,000", "conventions")
    for game in (SHOOTER, JEWELS):
        found = sweep(game, 2000)
        conventions = ", ".join(f"{name} {count}" for name, count in found.conventions.items())
        print_row(game.name, found.cases - found.checked + found.disagreements, conventions)


def slips():
    print_header("game", "slip", "wrong in 1,000", "fault", "size")
    smallest = []
    for game in SLIPS:
        found = sweep(game, 1000)
        best = next(iter(found.counterexamples), None)
        print_row(
            game.name,
            game.slip,
            found.disagreements,
            *((best.fault, best.size) if best else ("", "")),
        )
        smallest += [scenario_text([best.case], f"{game.slip}\n{best.why}")] if best else []
    print("", *smallest, sep="\n")


def speed():
    """Sweep with the exact rules as a user's own, so that no time goes into shrinking."""
    print_header("kind", "Python, cases a second", "exec:", "ratio")
    program = f"exec:{shlex.quote(sys.executable)} -m benchmarks.games.exact_rules"
    for kind in BUILT_IN_KINDS:
        rules = f"benchmarks.games.exact_rules:{kind}", program
        turns = [[_seconds(kind, rule) for rule in rules] for _ in range(2)]
        function, served = map(min, zip(*turns, strict=True))
        print_row(kind, round(1000 / function), round(1000 / served), f"{function / served:.2f}")


def _seconds(kind, rule):
    """Time 1,000 cases by the clock, since the work is in other processes."""
    start = time.perf_counter()
    assert not physics_lab.sweep(kind, rule, seed=SEED, jobs=1).errors
    return time.perf_counter() - start


print_machine()
for part in sys.argv[1:] or ("sound", "slips", "speed"):
    {"sound": sound, "slips": slips, "speed": speed}[part]()
