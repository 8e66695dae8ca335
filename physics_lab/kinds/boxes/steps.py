"""Judge a case at each of its steps: those of a build, or before and after a pull."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from rules.bodies.setting import SteadyForce
from rules.stack import Equilibrium, NotApplicable, equilibrium
from rules.stack.block import Solid
from rules.stack.gravity import LEVEL
from rules.stack.scene import Scene

LONG_BUILD = 32  # Blocks. Beyond this many, placing them one by one beats judging each step anew.

# A rule on one step, given its blocks and the tolerance.
StepRule = Callable[[list[Solid], float | None], BoxAnswer]


class Step(NamedTuple):
    present: Sequence[int]  # Indices into the case's blocks.
    found: Equilibrium


def through_steps(
    rule: StepRule, case: BoxCase, steps: Iterable[Sequence[int]] | None = None
) -> BoxAnswer:
    """Return a rule's answer at the first step that falls, or else at the least safe.

    Give `steps` if the rule is known to pass all others.
    """
    blocks, tolerance = case.to_blocks(), case.step_tolerance()
    answers = []
    for present in steps or case.steps(len(blocks)):
        try:
            answer = rule([blocks[i] for i in present], tolerance)
        except NotApplicable as error:
            return BoxAnswer(does_not_apply=str(error))
        if answer.gives_way:
            answer |= BoxAnswer(gives_way=tuple(present[i] for i in answer.gives_way))
        if answer.stands is False:
            return answer | failing_step(case, present)
        answers.append(answer)
    return min(reversed(answers), key=_safety) | failing_step(case, None)


def failing_step(case: BoxCase, present: Sequence[int] | None) -> BoxAnswer:
    """Name the step of a build, counted from 1, at which these blocks are present."""
    step = None if present is None else len(present)
    return BoxAnswer(failing_step=step) if case.build else BoxAnswer()


def standing_part(case: BoxCase, answer: BoxAnswer) -> Sequence[int]:
    """Return the blocks that are left in the end, or those placed before a build fails."""
    if answer.dragged:
        return []
    step = answer.failing_step
    return range(step - 1) if step else case.steps(len(case.to_blocks()))[-1]


def doubtful_steps(
    case: BoxCase, blocks: Sequence[Solid], margin: float = 0.0, bare: bool = False
) -> Iterator[Sequence[int]]:
    """Yield the steps that are not proved to stand with so much margin, and always the last.

    With `bare`, the proof is for the blocks alone, on a level floor without an edge.
    """
    if not case.build or len(blocks) <= LONG_BUILD or (case.steady_forces() and not bare):
        yield from case.steps(len(blocks))
        return
    from rules.stack.builds.variants import unproved_steps  # NumPy is slow to import.

    scene = Scene(blocks, case.step_tolerance(), case.friction, deck=None if bare else case.deck)
    unproved = unproved_steps(scene, LEVEL if bare else case.lean, margin)
    yield from (range(count) for count in unproved if count < len(blocks))
    yield range(len(blocks))


def balances(
    case: BoxCase, blocks: Sequence[Solid], steps: Iterable[Sequence[int]] | None = None
) -> Iterator[Step]:
    """Yield the exact rule's findings on steps of the case, as built from `blocks`.

    By default, those steps are left out that are proved to stand.
    """
    tolerance = case.step_tolerance()
    limit = case.limit_of_settling(blocks)
    for present in doubtful_steps(case, blocks) if steps is None else steps:
        yield Step(
            present,
            equilibrium(
                blocks if len(present) == len(blocks) else [blocks[i] for i in present],
                tolerance,
                tilt=case.tilt,
                acceleration=case.braking,
                friction=case.friction,
                settle_limit=limit,
                forces=forces_on(case, present),
                deck=case.deck,
                container=case.container,
            ),
        )


def forces_on(case: BoxCase, present: Sequence[int]) -> list[SteadyForce]:
    """Return the steady forces on the blocks that are there, numbered among those."""
    acting = (force for force in case.steady_forces() if force.on in present)
    return [replace(force, on=present.index(force.on)) for force in acting]


def until_a_fall(case: BoxCase) -> list[Step]:
    """Return the steps as far as the first that falls. One that only settles is built on."""
    blocks, steps = case.to_blocks(), []
    weighed = case.steps(len(blocks)) if case.load_limits() else None
    for step in balances(case, blocks, weighed):
        steps.append(step)
        if step.found.falls is True:
            break
    return steps


def _safety(answer: BoxAnswer) -> tuple[bool, float]:
    margin = answer.margin if answer.gives("margin") else answer.probability
    return answer.stands is True, float("inf") if margin is None else margin
