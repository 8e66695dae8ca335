"""Judge a case at each of its stages: the steps of a build, or before and after a pull."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from physics_lab.core.kind import Answer
from physics_lab.kinds.boxes.case import BoxCase
from rules.stack import Block, Equilibrium, equilibrium

# A rule on one stage, given its blocks and the tolerance.
StageRule = Callable[[list[Block], float | None], Answer]


class Stage(NamedTuple):
    present: Sequence[int]  # Indices into the case's blocks.
    found: Equilibrium


def through_stages(rule: StageRule, case: BoxCase) -> Answer:
    """Return a rule's answer at the first stage that falls, or else at the least safe."""
    blocks, tolerance = case.to_blocks(), case.stage_tolerance()
    answers = []
    for present in case.stages(len(blocks)):
        answer = rule([blocks[i] for i in present], tolerance)
        if answer.get("gives_way"):
            answer["gives_way"] = [present[i] for i in answer["gives_way"]]
        if answer["stands"] is False:
            return answer | failing_step(case, present)
        answers.append(answer)
    return min(reversed(answers), key=_safety) | failing_step(case, None)


def failing_step(case: BoxCase, present: Sequence[int] | None) -> Answer:
    """Name the step of a build, counted from 1, at which these blocks are present."""
    return {"failing_step": None if present is None else len(present)} if case.build else {}


def balances(case: BoxCase, blocks: list[Block]) -> Iterator[Stage]:
    """Yield the exact rule's findings on each stage of the case, as built from `blocks`."""
    tolerance = case.stage_tolerance()
    for present in case.stages(len(blocks)):
        yield Stage(
            present,
            equilibrium(
                blocks if len(present) == len(blocks) else [blocks[i] for i in present],
                tolerance,
                tilt=case.tilt,
                acceleration=case.acceleration,
                friction=case.friction,
            ),
        )


def _safety(answer: Answer) -> tuple[bool, float]:
    margin = answer.get("margin", answer.get("probability"))
    return answer["stands"] is True, float("inf") if margin is None else margin
