"""Judge a case at each of its steps: those of a build, or before and after a pull."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from rules.bodies.setting import SteadyForce
from rules.stack import Equilibrium, NotApplicable, equilibrium
from rules.stack.block import Solid, default_settle_limit

# A rule on one step, given its blocks and the tolerance.
StepRule = Callable[[list[Solid], float | None], BoxAnswer]


class Step(NamedTuple):
    present: Sequence[int]  # Indices into the case's blocks.
    found: Equilibrium


def through_steps(rule: StepRule, case: BoxCase) -> BoxAnswer:
    """Return a rule's answer at the first step that falls, or else at the least safe."""
    blocks, tolerance = case.to_blocks(), case.step_tolerance()
    answers = []
    for present in case.steps(len(blocks)):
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


def balances(case: BoxCase, blocks: Sequence[Solid]) -> Iterator[Step]:
    """Yield the exact rule's findings on each step of the case, as built from `blocks`."""
    tolerance = case.step_tolerance()
    limit = case.settle_limit or default_settle_limit(blocks)
    for present in case.steps(len(blocks)):
        yield Step(
            present,
            equilibrium(
                blocks if len(present) == len(blocks) else [blocks[i] for i in present],
                tolerance,
                tilt=case.tilt,
                acceleration=case.acceleration,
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
    steps = []
    for step in balances(case, case.to_blocks()):
        steps.append(step)
        if step.found.falls is True:
            break
    return steps


def _safety(answer: BoxAnswer) -> tuple[bool, float]:
    margin = answer.margin if answer.gives("margin") else answer.probability
    return answer.stands is True, float("inf") if margin is None else margin
