"""How often `equilibrium` and the simulation contradict each other on the hostile families.

A contradiction is a confident `stands` or `falls` from one, and the opposite from the other.
Nothing is excused for being near the edge. With MuJoCo installed, it is asked about each.
"""

import argparse
import statistics
from collections import Counter

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import simulated
from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import witness_named
from physics_lab.kinds.stack.hostile import FAMILIES
from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium
from rules.stack.block import block_width

SOUND = "interlocked"
COLUMNS = (
    "cases",
    "stand",
    "settle",
    "fall",
    "rule marginal",
    "engine marginal",
    "either marginal",
    "either marginal on falls",
    "contradictions",
    "contradictions on falls",
)


def by_rule(case):
    conditions = {"tilt": case.tilt, "acceleration": case.acceleration, "friction": case.friction}
    return equilibrium(case.to_blocks(), **conditions)


def words(found):
    moved = "" if found.settles_by is None else f" by {found.settles_by:.3g}"
    return f"stands {found.stands}, falls {found.falls}{moved}"


def second_opinion(case):
    try:
        return words(witness_named("mujoco", "stack").simulate(case).answer)
    except InputError:
        return "not installed"


def tally(rule, engine):
    """Return the columns that a case counts in. Its fate is the engine's."""
    pairs = [{rule.stands, engine.stands}, {rule.falls, engine.falls}]
    unsure = ["marginal" in (found.stands, found.falls) for found in (rule, engine)]
    fates = [engine.stands is True, engine.stands is engine.falls is False, engine.falls is True]
    doubts = (*unsure, any(unsure), "marginal" in pairs[1])
    counts = (True, *fates, *doubts, {True, False} in pairs, pairs[1] == {True, False})
    return Counter(column for column, counted in zip(COLUMNS, counts, strict=True) if counted)


def hostile(seed, count):
    families = tuple(name for name in FAMILIES if name != SOUND)
    source, contradictions, ratios = Source("stack", seed, families), [], []
    tallies = {family: Counter() for family in families}
    for index in range(count):
        case = source.case(index)
        rule, engine = by_rule(case), simulated(case).answer
        tallies[source.family(index)] += (counted := tally(rule, engine))
        if counted["contradictions"]:
            contradictions.append((case, rule, engine))
        if counted["settle"] and rule.settles_by:
            ratios.append(rule.settles_by / engine.settles_by)
    print_header("family", *COLUMNS)
    for family, counts in (*tallies.items(), ("all", sum(tallies.values(), Counter()))):
        print_row(family, *(counts[column] for column in COLUMNS))
    low, *_, high = statistics.quantiles(ratios, n=20)
    print(f"\nThe rule's settles_by over the engine's, 5% to 95%: {low:.2f} to {high:.2f}")
    print_header("case", "margin, widths", "equilibrium", "PyBullet", "MuJoCo")
    for case, rule, engine in contradictions:
        margin = rule.margin and f"{rule.margin / block_width(case.to_blocks()):+.3f}"
        print_row(case.name, margin, words(rule), words(engine), second_opinion(case))


def pallets(seed, count):
    cases = [Source("stack", seed, (SOUND,)).case(index) for index in range(count)]
    print_header("sound pallets, by", "fall", "marginal", "settle by at most, widths")
    for name, judge in (("equilibrium", by_rule), ("PyBullet", lambda c: simulated(c).answer)):
        found = [(judge(case), block_width(case.to_blocks())) for case in cases]
        falls = Counter(each.falls for each, _ in found)
        farthest = max((each.settles_by or 0) / width for each, width in found)
        print_row(name, f"{falls[True]} of {count}", falls["marginal"], f"{farthest:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=8101)
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--pallets", type=int, default=100)
    options = parser.parse_args()
    print_machine()
    hostile(options.seed, options.cases)
    pallets(options.seed, options.pallets)


if __name__ == "__main__":
    main()
