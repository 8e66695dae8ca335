"""The smallest margin that each engine gets right, on stacks whose answer is known on paper.

Each stack is built with its load `margin` inside the edge of its support, which is 1 wide. It
stands exactly when the margin is positive. Posts are tried in four directions.
"""

import math
import random
from functools import partial

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.defaults import stands_by_default
from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from rules.bodies import Body, Cylinder, Hull
from rules.stack import Block

MARGINS = (0.4, 0.2, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005)
HEIGHTS = (2, 5, 10, 15, 30)  # Of columns, whose blocks are half a width high.
DIRECTIONS = [random.Random(seed).uniform(0, math.tau) for seed in range(100, 104)]
ROUND = 0  # In place of a number of sides.
JENGA_WIDTH = 0.025  # Metres.


def column(height, margin, width=1.0):
    """One block on the ground, and a straight shaft of the rest."""
    size = (width, width, width / 2)
    return [
        Block(size, ((0.5 - margin) * width * bool(n), 0, (n + 0.5) * width / 2), mass=1)
        for n in range(2 * height)
    ]


def post(sides, height, bottom):
    if sides == ROUND:
        return Body(Cylinder(0.5, height), (0, 0, bottom + height / 2))
    turns = [math.tau * corner / sides for corner in range(sides)]
    ends = (bottom, bottom + height)
    return Body(Hull([(math.cos(a) / 2, math.sin(a) / 2, z) for a in turns for z in ends]))


def inside_edge(sides, direction, margin):
    """Return the point that lies in a direction from a post's axis, `margin` inside its edge."""
    distance = 0.5 - margin
    if sides != ROUND:
        half = math.pi / sides
        distance = (math.cos(half) / 2 - margin) / math.cos(direction % (2 * half) - half)
    return distance * math.cos(direction), distance * math.sin(direction)


def columns(height, margin):
    yield build_scene(column(height, margin), 0.5)


def boxes_on_post(sides, margin):
    for direction in DIRECTIONS:
        at = (*inside_edge(sides, direction, margin), 1.25)
        yield build_scene([post(sides, 1, 0), Block((1, 1, 0.5), at, 57 * direction, 0.1)], 0.5)


def tilted_posts(sides, margin):
    table = Block((3, 3, 1), (0, 0, 0.5), fixed=True)
    for direction in DIRECTIONS:
        x, y = inside_edge(sides, direction, margin)
        yield build_scene([table, post(sides, 3, 1)], 1).leaning(x / 1.5, y / 1.5)


def finest(verdicts, margins):
    """Return the last margin at which both signs, and those of all larger ones, come out right."""
    right = "none"
    for margin in margins:
        said = {(sign > 0, each) for sign in (1, -1) for each in verdicts(sign * margin)}
        if said != {(True, True), (False, False)}:
            wrong = said & {(True, False), (False, True)}
            return f"{right}, then {'wrong' if wrong else 'marginal'}"
        right = margin
    return f"{right} or less"


def by_engine(engine, scenes):
    def verdicts(margin):
        return (decide(engine, scene).stands for scene in scenes(margin))

    return f"{finest(verdicts, MARGINS[3:])} (claims {engine.resolution(next(scenes(0.1))):.2g})"


def by_defaults(height, width):
    return finest(lambda margin: [stands_by_default(column(height, margin, width))], MARGINS)


def main():
    from physics_lab.engines.mujoco.engine import MUJOCO  # Tests use `column` without the extra.

    print_machine([MUJOCO.name])
    rows = {f"column, {height} widths high": partial(columns, height) for height in HEIGHTS}
    for sides, name in ((4, "square"), (6, "six-sided"), (12, "twelve-sided"), (ROUND, "round")):
        rows[f"box on a {name} post"] = partial(boxes_on_post, sides)
        rows[f"{name} post on a tilted table"] = partial(tilted_posts, sides)
    print_header("stack", "PyBullet", "MuJoCo")
    for name, scenes in rows.items():
        print_row(name, by_engine(BULLET, scenes), by_engine(MUJOCO, scenes))
    print_header("column, widths high", "PyBullet's defaults, blocks 1 m wide", "25 mm wide")
    for height in HEIGHTS:
        print_row(height, by_defaults(height, 1.0), by_defaults(height, JENGA_WIDTH))


if __name__ == "__main__":
    main()
