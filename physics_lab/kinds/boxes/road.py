"""`acceleration: road`: a load is asked about in four directions, and the worst governs."""

import math
from collections.abc import Mapping

from physics_lab.kinds.boxes.answer import WORST_FIRST, BoxAnswer, Direction, fate_of
from physics_lab.kinds.boxes.case import B


def as_governed(case: B, answer: BoxAnswer) -> B:
    """Return the case with the one acceleration that an answer's evidence is about."""
    return case.directions()[answer.governs] if answer.governs else case


def combined(answers: Mapping[str, BoxAnswer]) -> BoxAnswer:
    """Return the answer of the direction that governs, with the most that any direction needs."""
    governs = min(answers, key=lambda direction: _safety(answers[direction]))
    each = list(answers.values())
    answer = answers[governs] | BoxAnswer(
        governs=governs, directions=tuple(map(_summary, answers, each))
    )
    if answer.gives("friction_needed"):
        needs = [found.friction_needed for found in each if found.friction_needed is not None]
        answer |= BoxAnswer(friction_needed=max(needs) if len(needs) == len(each) else None)
    if answer.loads is not None:
        answer |= BoxAnswer(loads=_greatest([found.loads for found in each]))
    if answer.side_loads is not None:
        answer |= BoxAnswer(side_loads=_greatest([found.side_loads for found in each]))
    overloads = sorted((over for found in each for over in found.overloads), key=lambda o: o.load)
    if worst := dict(sorted({over.block: over for over in overloads}.items())):
        answer |= BoxAnswer(overloaded=tuple(worst), overloads=tuple(worst.values()))
    return answer


def _greatest(loads: list[tuple[float, ...] | None]) -> tuple[float, ...]:
    return tuple(max(on_one) for on_one in zip(*filter(None, loads), strict=True))


def _safety(answer: BoxAnswer) -> tuple[float, ...]:
    """Of two that stand or fall alike, the worse is the one that moves, or has less to spare."""
    margin = -math.inf if answer.margin is None else answer.margin
    needed = math.inf if answer.friction_needed is None else answer.friction_needed
    fate = WORST_FIRST.index(fate_of(answer))
    return fate, answer.failing_step or 0, -(answer.settles_by or 0), -needed, margin


def _summary(name: str, answer: BoxAnswer) -> Direction:
    figures = {"margin", "friction_needed", "settles_by", "movements"} & answer.model_fields_set
    return Direction(
        name=name, fate=fate_of(answer), **{field: getattr(answer, field) for field in figures}
    )
