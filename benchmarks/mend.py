"""How few boxes `mend` moves: on the five pallets of a published plan, and on generated ones."""

import random
import time

import physics_lab
from benchmarks.common import OUTSIDE, print_header, print_machine, print_row
from benchmarks.judging import judgement
from physics_lab.work.mending.bench import Bench, rooms
from physics_lab.work.mending.building import build
from physics_lab.work.mending.repair import mend


def careless_plan(seed, count=35):
    """Drop cartons on a pallet, each at the lowest of a few places, with no thought of balance."""
    rng, placed, blocks = random.Random(f"careless/{seed}"), [], []
    for _ in range(count):
        a, b, c = (10 * rng.randint(*span) for span in ((25, 60), (16, 40), (11, 33)))
        places = []
        for _ in range(30):
            x, y = 10 * rng.randint(0, (1200 - a) // 10), 10 * rng.randint(0, (800 - b) // 10)
            under = [p for p in placed if p[0] < x + a and x < p[1] and p[2] < y + b and y < p[3]]
            z = max((p[4] for p in under), default=0)
            held = sum(
                (min(p[1], x + a) - max(p[0], x)) * (min(p[3], y + b) - max(p[2], y))
                for p in under
                if p[4] == z
            )
            places.append((z > 0 and held < 0.4 * a * b, z, x, y))
        _, z, x, y = min(places)
        placed.append((x, x + a, y, y + b, z + c))
        centre = x + a / 2, y + b / 2, z + c / 2
        blocks.append({"size": (a, b, c), "position": centre, "mass": rng.uniform(3, 12)})
    return physics_lab.make_case("stack", name=f"seed {seed}", blocks=blocks, deck=(1200, 800))


def main():
    print_machine()
    print_header("Plan", "Boxes", "Set aside", "Moved", "Height, mm", "Engine, each step", "CPU")
    published = physics_lab.load(OUTSIDE / "bed_bpp_pallets.json")
    for case in (*published, *map(careless_plan, range(5))):
        bench = Bench(case, rooms(case)[0], 0.012)
        aside = len(build(bench, dict(enumerate(bench.blocks)), pin=False).moved)
        start = time.process_time()
        repair = mend(case, judgement)
        seconds = time.process_time() - start
        moved = repair.moved if repair.outcome == "mended" else repair.outcome
        before, after = (max(b.top for b in each.to_blocks()) for each in (case, repair.case))
        falls = judgement(repair.case.changed(build=True)).simulation.falls
        built = {False: "holds", True: "falls"}.get(falls, falls)
        heights = f"{before:,.0f} to {after:,.0f}"
        print_row(
            case.name, len(repair.case.blocks), aside, moved, heights, built, f"{seconds:.0f} s"
        )


if __name__ == "__main__":
    main()
