"""How often `equilibrium` contradicts both engines on hostile and mixed stacks, or cannot say.

A contradiction is a confident `falls` or `stands` from the rule, and the opposite from PyBullet and
from MuJoCo. Nothing is excused for being near the edge. MuJoCo is asked only where PyBullet
contradicts the rule, since nowhere else can both.
"""

import argparse
import hashlib
import json
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.common import print_header, print_machine, print_row
from physics_lab.core.intervals import wilson
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.exact import screened
from physics_lab.kinds.registry import witness_named
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.scenario.saving import save
from physics_lab.work.sweeping.source import Source

KEPT = {"stands", "falls", "fate", "settles_by", "settle_limit", "shifts_by", "doubt"}
LISTED = ("both on falls", "both on stands", "rule marginal on falls", "PyBullet alone on falls")
COLUMNS = ("cases", "stands", "settles", "falls", "marginal", *LISTED)


class Answers:
    """One engine's answers, in a file that grows by a line for each stack that it has not seen."""

    def __init__(self, engine, folder):
        self.engine, self.path = engine, folder / f"{engine}.jsonl"
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        self.known = dict(map(json.loads, lines))

    def __call__(self, case):
        judged = case.as_data() | {"name": "", "blocks": list(map(block_data, case.to_blocks()))}
        key = hashlib.sha256(json.dumps(judged, sort_keys=True).encode()).hexdigest()[:16]
        if key not in self.known:
            answer = witness_named(self.engine, "stack").simulate(case).answer
            self.known[key] = answer.model_dump(mode="json", include=KEPT, exclude_none=True)
            with self.path.open("a") as file:
                file.write(json.dumps([key, self.known[key]]) + "\n")
        return BoxAnswer(**self.known[key])


def opposed(rule, seen):
    return {f for f in ("falls", "stands") if {getattr(rule, f), getattr(seen, f)} == {True, False}}


def trouble(rule, first, second):
    """Return the one of LISTED that a case counts in, if any."""
    both = opposed(rule, first) & opposed(rule, second) if second else ()
    found = (
        "falls" in both,
        "stands" in both,
        rule.falls == "marginal",
        "falls" in opposed(rule, first),
    )
    return next((column for column, holds in zip(LISTED, found, strict=True) if holds), None)


def words(answer):
    if answer is None:
        return "not asked"
    distance = answer.settles_by or answer.shifts_by
    moved = f" by {distance:g} of {answer.settle_limit or 0:g}" if distance else ""
    doubt = f": {answer.doubt}" if answer.doubt else ""
    return f"stands {answer.stands}, falls {answer.falls}{moved}{doubt}"


def measure(cases, bullet, mujoco):
    """Return the counts of each family, and the cases in each of LISTED with their answers."""
    counts, listed = defaultdict(Counter), defaultdict(list)
    for family, case in cases:
        start = time.process_time()
        rule = screened(case)
        counts[family]["seconds"] += time.process_time() - start
        first = bullet(case)
        second = mujoco(case) if opposed(rule, first) else None
        column = trouble(rule, first, second)
        counts[family].update(("cases", first.fate, column))
        if column:
            listed[column].append((case, rule, first, second))
    return counts, listed


def report(counts, listed):
    total = sum(counts.values(), Counter())
    print("The four fates are PyBullet's. A case counts in the first that fits of the next four.")
    print_header("family", *COLUMNS, "the rule's ms a case")
    for family, row in (*counts.items(), ("all", total)):
        pace = f"{1000 * row['seconds'] / row['cases']:.1f}"
        print_row(family, *(row[column] for column in COLUMNS), pace)
    print()
    for column in LISTED:
        low, high = wilson(total[column], total["cases"])
        print(f"{column}: {total[column] / total['cases']:.3%} ({low:.3%} to {high:.3%})")
    for column in filter(listed.get, LISTED):
        print_header(column, "equilibrium", "PyBullet", "MuJoCo")
        for case, *answers in sorted(listed[column], key=lambda row: row[0].name.split()[0]):
            print_row(case.name, *map(words, answers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--cases", type=int, default=20_000)
    parser.add_argument("--family", nargs="+", help="only those of the cases that are of these")
    parser.add_argument("--index", type=int, nargs="+", help="only the cases with these numbers")
    parser.add_argument("--cache", type=Path, help="keeps answers; empty it if an engine changes")
    parser.add_argument("--fill", action="store_true", help="ask PyBullet alone, for the cache")
    parser.add_argument("--save", type=Path, help="a folder for a scenario of each listed case")
    options = parser.parse_args()
    source = Source("stack", options.seed, ("hostile", "mixed"))
    families = ((source.family(index), index) for index in options.index or range(options.cases))
    cases = ((f, source.case(index)) for f, index in families if f in (options.family or [f]))
    with tempfile.TemporaryDirectory() as scratch:
        (folder := options.cache or Path(scratch)).mkdir(parents=True, exist_ok=True)
        bullet, mujoco = Answers("bullet", folder), Answers("mujoco", folder)
        if options.fill:
            print(dict(Counter(bullet(case).fate for _, case in cases)))
            return
        print_machine(["mujoco"])
        counts, listed = measure(cases, bullet, mujoco)
    report(counts, listed)
    for column, rows in listed.items() if options.save else ():
        (folder := options.save / column.lower().replace(" ", "-")).mkdir(
            parents=True, exist_ok=True
        )
        for case, *answers in rows:
            said = zip(("equilibrium", "PyBullet", "MuJoCo"), map(words, answers), strict=True)
            path = folder / f"{case.name.replace(' ', '-')}.yaml"
            save(path, [case], "\n".join(map(": ".join, said)))


if __name__ == "__main__":
    main()
