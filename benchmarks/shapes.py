"""How the rule and both engines fare on bodies of any shape, in any pose.

First on the textbook's cases, whose answers are known on paper. Then on generated stacks, where
the rule is held against the two engines wherever those agree.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from pathlib import Path

import physics_lab
from benchmarks.common import OUTSIDE, print_header, print_machine, print_row
from benchmarks.judging import answer_of
from physics_lab.core.intervals import wilson
from physics_lab.kinds.registry import witness_named
from physics_lab.scenario.saving import scenario_data
from physics_lab.work.sweeping.source import Source

RULE = "equilibrium"
ENGINES = ("bullet", "mujoco")
OUTCOMES = ("stands", "settles", "falls", "marginal")


def outcome(answer):
    if answer.does_not_apply or answer.falls == "marginal":
        return "marginal"
    return "falls" if answer.falls else "stands" if answer.stands is True else "settles"


def ask(judge, case):
    if judge == RULE:
        return answer_of(RULE, case)
    return witness_named(judge, case.kind).simulate(case).answer


def textbook():
    cases = physics_lab.load(OUTSIDE / "textbook.json")
    print_header(f"of {len(cases)} textbook cases", "right", "marginal", "wrong", "CPU seconds")
    for judge in (RULE, *ENGINES):
        start, counts = time.process_time(), Counter()
        for case in cases:
            said = ask(judge, case).stands
            word = "right" if said is case.expected()["stands"] else "wrong"
            counts["marginal" if said == "marginal" else word] += 1
        seconds = f"{time.process_time() - start:.1f}"
        print_row(judge, counts["right"], counts["marginal"], counts["wrong"], seconds)


def simulated(case, cache):
    """Return each engine's outcome. The cache knows a case by its keys, and not by its seed."""
    data = scenario_data([case])
    name = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
    path = cache and cache / f"{name}.json"
    if path and path.exists():
        return json.loads(path.read_text())["outcomes"]
    answers = {engine: ask(engine, case) for engine in ENGINES}
    outcomes = {engine: outcome(answer) for engine, answer in answers.items()}
    if path:
        evidence = {engine: answer.to_json() for engine, answer in answers.items()}
        path.write_text(json.dumps({"outcomes": outcomes, "answers": evidence, "scenario": data}))
    return outcomes


def generated(seed, count, cache):
    source, table, contradicted, split = Source("stack", seed, ("mixed",)), Counter(), [], []
    for case in map(source.case, range(count)):
        one, other = simulated(case, cache).values()
        said = outcome(ask(RULE, case))
        if "marginal" in (one, other):
            table["an engine is marginal", said] += 1
        elif (one == "falls") != (other == "falls"):
            table["the engines differ", said] += 1
            split.append(f"{case.name} (PyBullet: {one}, MuJoCo: {other}, the rule: {said})")
        else:
            table["both see a fall" if one == "falls" else "neither sees a fall", said] += 1
            if said != "marginal" and (said == "falls") != (one == "falls"):
                contradicted.append(f"{case.name} (the rule: {said}, the engines: {one})")
    print_header(f"of {count:,} mixed stacks", *(f"rule: {word}" for word in OUTCOMES))
    for row in sorted({row for row, _ in table}):
        print_row(row, *(table[row, word] for word in OUTCOMES))
    agreed = sum(n for (row, _), n in table.items() if row.endswith("a fall"))
    low, high = wilson(len(contradicted), agreed)
    print(f"\nThe rule contradicts both on {len(contradicted)} of {agreed}", end=" ")
    print(f"({low:.2%} to {high:.2%}). The target is 0.5% or less.")
    print(*contradicted, "\nThe engines differ on:", *split, sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7100)
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the engines' verdicts")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    print_machine(ENGINES)
    if (OUTSIDE / "textbook.json").exists():
        textbook()
    else:
        print(f"The textbook's cases were not checked: they are not in {OUTSIDE}.")
    if options.cases:
        generated(options.seed, options.cases, options.cache)


if __name__ == "__main__":
    main()
