"""Judge a case at each of its steps: those of a build, or before and after a pull."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from rules.stack import Equilibrium
from rules.stack.block import Solid
from rules.stack.equilibrium import conditions_of
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.scene import Scene

LONG_BUILD = 100  # Blocks. Beyond this many, placing them one by one beats judging each step anew.


class Step(NamedTuple):
    present: Sequence[int]  # Indices into the case's blocks, as are those of `found`.
    found: Equilibrium


def failing_step(case: BoxCase, answer: BoxAnswer, present: Sequence[int] | None) -> BoxAnswer:
    """Add the step of a build, counted from 1, at which these blocks are present and it falls."""
    step = None if present is None else len(present)
    return answer | BoxAnswer(failing_step=step) if case.build else answer


def standing_part(case: BoxCase, answer: BoxAnswer) -> Sequence[int]:
    """Return the blocks that are left in the end, or those placed before a build fails."""
    if answer.dragged:
        return []
    steps, failing = case.steps(len(case.to_blocks())), answer.failing_step
    return [[], *(step for step in steps if len(step) < failing)][-1] if failing else steps[-1]


def doubtful_steps(
    case: BoxCase, blocks: Sequence[Solid], margin: float = 0.0, bare: bool = False
) -> Iterator[Sequence[int]]:
    """Yield the steps that are not proved to stand with so much margin, and always the last.

    With `bare`, the proof is for the blocks alone, on a level floor without an edge.
    """
    steps = case.steps(len(blocks))
    plain = (bare or not case.steady_forces()) and not any(block.group for block in blocks)
    if not (case.build and plain and len(blocks) > LONG_BUILD):
        yield from steps
        return
    from rules.stack.builds.variants import unproved_steps  # NumPy is slow to import.

    scene = Scene(blocks, case.step_tolerance(), case.friction, deck=None if bare else case.deck)
    unproved = unproved_steps(scene, LEVEL if bare else lean_of(case.tilt), margin)
    yield from (steps[count - 1] for count in unproved if count < len(blocks))
    yield steps[-1]


def scene_of(case: BoxCase, blocks: Sequence[Solid]) -> Scene:
    around = (case.steady_forces(), case.deck, case.container)
    return Scene(blocks, case.tolerance, case.friction, *around, case.settle_limit)


def balances(
    case: BoxCase, blocks: Sequence[Solid], steps: Iterable[Sequence[int]] | None = None
) -> Iterator[Step]:
    """Yield the exact rule's findings on steps of the case, as built from `blocks`.

    By default, those steps are left out that are proved to stand. A load is built before it
    travels, so the last step of a build comes twice: at rest, and under its acceleration.
    """
    scene, travelling = scene_of(case, blocks), conditions_of(case.tilt, case.braking)
    loading = conditions_of(case.tilt, LEVEL) if case.build else travelling
    for present in doubtful_steps(case, blocks) if steps is None else steps:
        whole = len(present) == len(blocks)
        yield Step(present, Equilibrium(scene, loading, None if whole else set(present)))
        if whole and loading != travelling:
            yield Step(present, Equilibrium(scene, travelling))


def under_each_gravity(case: BoxCase) -> Iterator[Equilibrium]:
    for each in case.each_way():
        yield from (found for _, found in balances(each, each.to_blocks()))


def until_a_fall(case: BoxCase) -> list[Step]:
    """Return the steps as far as the first that falls. One that only settles is built on."""
    blocks, steps = case.to_blocks(), []
    weighed = case.steps(len(blocks)) if case.load_limits() else None
    for step in balances(case, blocks, weighed):
        steps.append(step)
        if step.found.falls is True:
            break
    return steps
