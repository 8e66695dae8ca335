"""Sweep the JavaScript games: sound, with each slip, and beside the same rule in Python.

python -m benchmarks games [sound] [slips] [speed]
"""

import shlex
import sys
import tempfile
import time
from pathlib import Path

import psutil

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
        function, served = (_seconds(kind, rule) for rule in rules)
        print_row(kind, round(1000 / function), round(1000 / served), f"{function / served:.2f}")


def _seconds(kind, rule):
    """Return the CPU time of 1,000 cases in all the processes, their start included."""
    physics_lab.sweep(kind, rule, cases=1, jobs=1)  # So that neither side pays for our imports.
    start, spent = time.process_time(), []

    def at_the_end(stage, done, total):
        if done == total:
            others = (child.cpu_times() for child in psutil.Process().children(recursive=True))
            spent.append(time.process_time() - start + sum(t.user + t.system for t in others))

    found = physics_lab.sweep(kind, rule, seed=SEED, jobs=1, rule_timeout=200, progress=at_the_end)
    assert not found.errors, found.errors
    return spent[0]


print_machine()
for part in sys.argv[1:] or ("sound", "slips", "speed"):
    {"sound": sound, "slips": slips, "speed": speed}[part]()
