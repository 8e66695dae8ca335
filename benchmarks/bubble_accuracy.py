"""The exact bubble rule and the original beside Pymunk, and what a fixed time step costs.

python -m benchmarks bubble_accuracy
"""

import argparse
import math
import random
from collections import Counter

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import answer_of, simulated
from physics_lab.core.intervals import wilson
from physics_lab.kinds.registry import space_of
from rules.bubble import original

SPACE = space_of("bubble")


def share(count, total):
    low, high = wilson(count, total)
    return f"{count:,} of {total:,} = {count / total:.2%} ({low:.2%} to {high:.2%})"


def random_shot(rng):
    """A generated board, any angle from 1° to 179° (half of them whole), and either contact."""
    angle = rng.randint(1, 179) if rng.random() < 0.5 else rng.uniform(1, 179)
    case = SPACE.generate(rng, rng.choice(SPACE.families), edge=False)
    contact = 0.82 if rng.random() < 0.25 else case.contact
    return case.changed(shot={"angle": angle, "colour": case.shot.colour}, contact=contact)


def flights(rng, count):
    agreed, flaws, gap = Counter(), Counter(), 0.0
    for _ in range(count):
        case = random_shot(rng)
        case = case.changed(shot={"angle": case.shot.angle, "colour": "Z"})  # No pop to simulate.
        truth, exact = simulated(case).answer, answer_of("exact", case)
        said = answer_of("original", case)
        same = (exact.cell, exact.bounces) == (truth.cell, truth.bounces)
        agreed["exact"] += same
        gap = max(gap, math.dist(exact.contact_point, truth.contact_point))
        if case.contact > 0.9:
            agreed["full size"] += 1
            agreed["original"] += said.cell == truth.cell
            flaws[said.cell is None or not case.position.is_vacant(tuple(said.cell))] += 1
    print_row("`exact` has Pymunk's cell and bounces", share(agreed["exact"], count))
    print_row("Largest gap between their contact points", f"{gap:.1e} diameters")
    total = agreed["full size"]
    print_row(
        "`original` has another cell (contact 0.999)", share(total - agreed["original"], total)
    )
    print_row("`original` is off the board or in an occupied cell", share(flaws[True], total))


def drops(rng, count):
    agreed = dropping = boards = 0
    while boards < count:
        case = SPACE.generate(rng, rng.choice(SPACE.families), edge=False)
        if moves := original.scoring_moves(case.position, case.shot.colour):
            row, column, colour = max(rng.choices(list(moves), k=3), key=moves.get)
            case = case.changed(shot={"cell": [row, column], "colour": colour})
            exact = answer_of("exact", case)
            agreed += exact.dropped == simulated(case).answer.dropped
            dropping += bool(exact.dropped)
            boards += 1
    print_row(f"The same bubbles drop (some do on {dropping:,})", share(agreed, count))


def fixed_steps(rng, count):
    cases = [SPACE.generate(rng, rng.choice(SPACE.families), edge=False) for _ in range(count)]
    print_header("Diameters a step", "Right cell", "Tunnels")
    for stride in (2, 1, 0.5, 0.1, 0.01):
        right = tunnels = 0
        for case in cases:
            shot = {"angle": case.shot.angle, "colour": "Z"}
            stepped = case.changed(shot=shot, engine={"speed": 60 * stride, "time_step": 1 / 60})
            answer = simulated(stepped).answer
            right += answer.cell == answer_of("exact", stepped).cell
            tunnels += answer.tunnelled
        print_row(stride, share(right, count), f"{tunnels / count:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shots", type=int, default=20_000)
    parser.add_argument("--boards", type=int, default=1_000)
    parser.add_argument("--stepped", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    print_machine()
    print_header("Measure", "Result (95% interval)")
    flights(random.Random(given.seed), given.shots)
    drops(random.Random(given.seed + 1), given.boards)
    fixed_steps(random.Random(given.seed + 2), given.stepped)


if __name__ == "__main__":
    main()
