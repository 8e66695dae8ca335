"""Where the five pallets of BED-BPP's example plan first fail, by the rule and in PyBullet."""

import physics_lab
from benchmarks.common import OUTSIDE, print_header, print_machine, print_row
from benchmarks.judging import judgement


def main():
    print_machine()
    print_header("Order", "First step that falls", "In the engine", "Margin, mm", "What moves")
    for case in physics_lab.load(OUTSIDE / "bed_bpp_pallets.json"):
        judged = judgement(case.changed(build=True))
        exact, step = judged.exact, judged.simulation.failing_step
        moves = ", ".join(f"{' and '.join(each.names)} {each.how}" for each in exact.movements)
        print_row(
            case.name, f"{exact.failing_step} of {len(case.blocks)}", step, exact.margin, moves
        )


if __name__ == "__main__":
    main()
