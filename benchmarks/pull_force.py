"""The force that draws a block out of a real Jenga tower, against theory."""

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.judging import answer_of, simulated
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.show.registry import wording_of

PULLS = {"Middle": (1, "along"), "Side, along": (0, "along"), "Side, sideways": (0, "sideways")}


def main():
    verdict = wording_of("jenga").verdict
    print_machine()
    print("Forces are in μmg. In brackets: how far the other blocks moved, in mm.")
    print_header("Layers above", "Theory", "Estimate", *PULLS)
    for above in range(1, 16):
        cells = []
        for index, direction in PULLS.values():
            case = JengaCase(
                layers=above + 2, preset="real", pull=(1, index), pull_direction=direction
            )
            seen = simulated(case).answer
            outcome = f"{seen.moved:.2g}" if seen.stands is True else verdict(seen)
            cells.append(f"{seen.pull_force / case.friction:.2f} ({outcome})")
        estimate = answer_of("equilibrium", case).pull_force / case.friction
        print_row(above, 2 * above + 1, f"{estimate:.2f}", *cells)


if __name__ == "__main__":
    main()
