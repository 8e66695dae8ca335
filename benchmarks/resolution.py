"""The smallest margin that the engine gets right, on columns whose answer is known on paper.

A column is one block on the ground and a straight shaft of the rest, whose centre is `margin`
inside the first block's edge. It stands exactly when the margin is positive.
"""

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.defaults import stands_by_default
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from rules.stack import Block

MARGINS = (0.4, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001)  # Block widths.
HEIGHTS = (1, 2, 5, 10, 15, 20, 30)  # Block widths; a block is half a width high.
JENGA_WIDTH = 0.025  # Metres.


def column(height, margin, width=1.0):
    size = (width, width, width / 2)
    return [
        Block(size, ((0.5 - margin) * width * bool(n), 0, (n + 0.5) * width / 2), mass=1)
        for n in range(2 * height)
    ]


def lab(blocks):
    return decide(BULLET, build_scene(blocks, 0.5)).stands


def resolution(judge, height, width=1.0):
    """Return the last margin at which both signs, and those of all larger ones, come out right."""
    finest = "none"
    for margin in MARGINS:
        verdicts = [judge(column(height, sign * margin, width)) for sign in (1, -1)]
        if verdicts != [True, False]:
            return f"{finest} (then {'marginal' if 'marginal' in verdicts else 'wrong'})"
        finest = margin
    return f"{finest} or less"


def main():
    print_machine()
    print_header("height, widths", "the lab", "defaults, blocks 1 m wide", "defaults, 25 mm wide")
    for height in HEIGHTS:
        print_row(
            height,
            resolution(lab, height),
            resolution(stands_by_default, height),
            resolution(stands_by_default, height, JENGA_WIDTH),
        )


if __name__ == "__main__":
    main()
