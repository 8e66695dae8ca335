"""The probability that a stack collapses, given its `noise`."""

import random
from collections.abc import Iterable, Iterator

from physics_lab.core.intervals import wilson
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase, NoiseSpec
from physics_lab.kinds.boxes.steps import balances
from rules.stack import Block
from rules.stack.noise import Noise, disturbed


def samples(case: BoxCase, noise: NoiseSpec, count: int) -> Iterator[list[Block]]:
    """Yield the first of the case's endless series of builds, so rule and engine see the same."""
    blocks = case.to_blocks()
    tolerance, errors = case.touch(blocks), Noise(noise.position, noise.yaw, noise.mass)
    rng = random.Random(f"noise/{noise.seed}")
    return (disturbed(blocks, tolerance, errors, rng) for _ in range(count))


def by_rule(case: BoxCase, noise: NoiseSpec) -> BoxAnswer:
    """A marginal sample counts by the sign of its margin."""

    def stands(blocks: list[Block]) -> bool:
        verdicts = (found for _, found in balances(case, blocks))
        return all(v.stands is True or (v.stands is not False and v.clears(0)) for v in verdicts)

    return tally(map(stands, samples(case, noise, noise.samples)))


def tally(standing: Iterable[bool]) -> BoxAnswer:
    outcomes = list(standing)
    collapses = outcomes.count(False)
    low, high = wilson(collapses, len(outcomes))
    return BoxAnswer(
        collapse_probability=collapses / len(outcomes),
        collapse_interval=(round(low, 6), round(high, 6)),
        samples=len(outcomes),
    )
