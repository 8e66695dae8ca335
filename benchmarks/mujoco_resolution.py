"""The smallest margin that MuJoCo gets right, on stacks whose answer is known on paper.

Each stack is built with its load `margin` inside the edge of its support, in several directions.
It stands exactly when the margin is positive. Every support is 1 wide.
"""

import math
import random
from functools import partial

from benchmarks.common import print_header, print_machine, print_row
from benchmarks.resolution import column
from physics_lab.engines.mujoco.engine import MUJOCO
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from rules.bodies import Body, Cylinder, Hull
from rules.stack import Block

MARGINS = (0.1, 0.05, 0.02, 0.01, 0.005, 0.002)
DIRECTIONS = [random.Random(seed).uniform(0, math.tau) for seed in range(100, 108)]
ROUND = 0  # In place of a number of sides.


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


def right(scenes, margin):
    return all(
        decide(MUJOCO, scene).stands is (sign > 0)
        for sign in (1, -1)
        for scene in scenes(sign * margin)
    )


def main():
    print_machine([MUJOCO.name])
    print_header("stack", "right down to a margin of", "resolution claimed")
    rows = {f"column, {height} widths high": partial(columns, height) for height in (2, 10, 30)}
    for sides, name in ((4, "square"), (6, "six-sided"), (12, "twelve-sided"), (ROUND, "round")):
        rows[f"box on a {name} post"] = partial(boxes_on_post, sides)
        rows[f"{name} post on a tilted table"] = partial(tilted_posts, sides)
    for name, scenes in rows.items():
        finest = "none"
        for margin in MARGINS:
            if not right(scenes, margin):
                break
            finest = margin
        print_row(name, finest, f"{MUJOCO.resolution(next(scenes(0.1))):.2g}")


if __name__ == "__main__":
    main()
