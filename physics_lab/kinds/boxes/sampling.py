"""The probability that a stack collapses, given its `noise`."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from physics_lab.core.intervals import wilson
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase, NoiseSpec
from physics_lab.kinds.boxes.steps import balances
from rules.stack.block import Solid
from rules.stack.scene import Scene

if TYPE_CHECKING:
    from rules.stack.builds.noise import Builds


def by_rule(case: BoxCase, noise: NoiseSpec, paired: bool = False) -> BoxAnswer:
    """A sample that settles is no collapse, and a marginal one counts by the sign of its margin.

    With `paired`, the collapses among the builds that the engine tries are counted too.
    """
    from rules.stack.builds.variants import sound_builds  # NumPy is slow to import.

    directions = case.each_way()
    scene = Scene(case.to_blocks(), case.tolerance, case.friction, case.steady_forces(), case.deck)
    tried = noise.simulations if paired else 0
    outcomes: list[bool] = []
    for builds in batches(case, noise, max(noise.samples, tried)):
        proofs = [(each, sound_builds(scene, each.lean, builds, case.build)) for each in directions]
        outcomes += (
            all(sound[n] or _holds(each, builds.blocks(n)) for each, sound in proofs)
            for n in range(len(builds))
        )
    answer = tally(outcomes[: noise.samples])
    return answer | BoxAnswer(paired_collapses=outcomes[:tried].count(False)) if tried else answer


def batches(case: BoxCase, noise: NoiseSpec, count: int) -> Iterator["Builds"]:
    """Yield the first of the case's endless series of builds, so rule and engine see the same."""
    from rules.stack.builds.noise import Noise, disturbed  # NumPy is slow to import.

    blocks = case.to_blocks()
    tolerance, errors = case.touch(blocks), Noise(noise.position, noise.yaw, noise.mass)
    rng = random.Random(f"noise/{noise.seed}")
    return disturbed(blocks, tolerance, errors, rng, count, case.deck, case.container)


def _holds(case: BoxCase, blocks: Sequence[Solid]) -> bool:
    verdicts = (found for _, found in balances(case, blocks))
    return all(v.falls is False or (v.falls is not True and v.clears(0)) for v in verdicts)


def tally(standing: Iterable[bool]) -> BoxAnswer:
    outcomes = list(standing)
    collapses = outcomes.count(False)
    low, high = wilson(collapses, len(outcomes))
    return BoxAnswer(
        collapse_probability=collapses / len(outcomes),
        collapse_interval=(round(low, 6), round(high, 6)),
        samples=len(outcomes),
    )
