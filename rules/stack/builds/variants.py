"""Prove that many variants of a stack stand: the steps of a build, or Monte Carlo samples.

The boxes are placed one by one, on the forces that `Stack` keeps. A variant that is not proved may
stand all the same, by friction or on a gap, and must be judged by itself.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rules.bodies.polygon import Point
from rules.stack.block import Block
from rules.stack.builds.noise import Builds
from rules.stack.planner.proof import Proof, Setting, records
from rules.stack.planner.records import Records
from rules.stack.scene import Conditions, Scene
from rules.stack.statics.rest import Statics
from rules.stack.tolerances import ABOUT_TO_SLIDE

_MANY = 10_000  # Blocks, summed over all variants. Fewer are judged before the kernels have loaded.


def unproved_steps(scene: Scene, lean: Point, margin: float = 0.0) -> Iterator[int]:
    """Yield each n for which the first n blocks are not proved to stand with that much margin."""
    total = len(scene.blocks)
    if not (boxes := _boxes(scene, lean)):
        yield from range(1, total + 1)
        return
    setting = Setting(scene.deck, tolerance=0.0, margin=margin, leans=[lean])
    table = records(boxes)
    placed, wait = Proof(setting).extend_while_held(table), 1
    while placed < total:
        # Later boxes may steady it. Finding that out takes the solver, so ask ever less often.
        later = min(placed + 1 + wait, total)
        yield from range(placed + 1, later)
        if pushes := setting.pushes(boxes[:later]):
            proof = Proof.of(setting, boxes[:later], pushes)
            placed, wait = later + proof.extend_while_held(table[later:]), 1
        else:
            yield later
            placed, wait = later, 2 * wait


def sound_builds(
    scene: Scene, lean: Point, builds: Builds, every_step: bool = False
) -> NDArray[np.bool_]:
    """Tell which Monte Carlo samples are proved to stand: when finished, or after each block."""
    count = len(scene.blocks)
    work = len(builds) * (count * (count + 1) // 2 if every_step else count)
    if work <= _MANY or not (boxes := _boxes(scene, lean)):
        return np.zeros(len(builds), bool)
    order = np.argsort([0 if every_step else box.bottom for box in boxes], kind="stable")
    setting = Setting(scene.deck, tolerance=0.0, leans=[lean])
    held = (Proof(setting).extend_while_held(each[order]) for each in _misplaced(boxes, builds))
    return np.array([placed == count for placed in held])


def _boxes(scene: Scene, lean: Point) -> tuple[Block, ...]:
    """Return the blocks, if they are boxes on which forces straight against gravity may act."""
    patches = Statics(scene, math.inf).sheared(Conditions(lean, degrees=-ABOUT_TO_SLIDE))
    return patches.blocks if patches else ()


def _misplaced(boxes: tuple[Block, ...], builds: Builds) -> Records:
    """Return each box's record in each build, as (builds, boxes)."""
    dx, dy, turn, heavier = builds.errors.transpose(0, 2, 1)
    table = np.tile(records(boxes), (len(builds), 1))
    heading = (table["cos"] + 1j * table["sin"]) * np.exp(1j * np.radians(turn))
    table["position"][..., :2] += np.stack([dx, dy], axis=-1)
    table["cos"], table["sin"] = heading.real, heading.imag
    table["mass"] *= heavier
    return table
