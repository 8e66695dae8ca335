"""How few boxes `mend` moves to make the five pallets of a published plan hold."""

import time

import physics_lab
from benchmarks.common import OUTSIDE, print_header, print_machine, print_row
from benchmarks.judging import judgement
from physics_lab.work.mending.repair import mend


def main():
    print_machine()
    print_header("Order", "Boxes", "Outcome", "Moved", "Of those, only lowered", "Height", "CPU")
    for case in physics_lab.load(OUTSIDE / "bed_bpp_pallets.json"):
        start = time.process_time()
        repair = mend(case, judgement)
        seconds = time.process_time() - start
        lowered = sum(change.how == "lowered" for change in repair.changes)
        before, after = (max(b.top for b in each.to_blocks()) for each in (case, repair.case))
        row = (len(repair.case.blocks), repair.outcome, repair.moved, lowered)
        print_row(case.name, *row, f"{before:,.0f} to {after:,.0f} mm", f"{seconds:.0f} s")


if __name__ == "__main__":
    main()
